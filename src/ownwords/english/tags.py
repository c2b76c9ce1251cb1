"""Classes of Penn tags."""

ADJECTIVE = frozenset(["JJ", "JJR", "JJS"])
CLAUSE_VERB = frozenset(["VB", "VBD", "VBP", "VBZ"])  # can head a sentence with no auxiliary
CONNECTIVE = frozenset(["CC", "IN", "TO"])
FINITE = frozenset(["VBD", "VBP", "VBZ", "MD"])  # a verb that has a tense
NUMERAL = frozenset(["CD"])
PROPER_NOUN = frozenset(["NNP", "NNPS"])
STOP = frozenset(["."])
