"""All that is English: a lexicon, and the rules that read it."""
