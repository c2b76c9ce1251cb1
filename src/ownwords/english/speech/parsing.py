"""The parse of a spoken sentence, without the slips that a parser of news makes there."""

from dataclasses import replace

from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence


def as_speech(sentence: Sentence, parse: Parse) -> Parse:
    labels = [
        "npadvmod" if _is_addressed(sentence, parse, token) else label
        for token, label in enumerate(parse.labels)
    ]
    # A word that may lean on the root, or on its own dependent, would be held by nothing.
    rivals = {
        token: [head for head in heads if head and token not in parse.ancestors(head)]
        for token, heads in parse.rival_heads.items()
    }
    return replace(parse, labels=labels, rival_heads=rivals)


def _is_addressed(sentence: Sentence, parse: Parse, token: int) -> bool:
    """In "Tom, are you there?" Tom is no subject."""
    if (parse.labels[token], parse.tags[token]) != ("nsubj", "NNP"):
        return False
    later = (t for t in parse.children[parse.heads[token]] if t > token)
    subjects = [sentence.lower[t] for t in later if parse.labels[t] == "nsubj"]
    return sentence.words[token + 1] == "," and subjects in (["i"], ["you"])
