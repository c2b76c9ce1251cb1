"""The classes of tags and words that scorers and measures count.

Stored models were trained on exactly these, so they are kept apart from the lexicon, which grows.
"""

# A class of tags is the starts of its Penn tags.
NOUN, VERB, ADJECTIVE, ADVERB = ("NN",), ("VB",), ("JJ",), ("RB",)
OPEN_CLASS = (*NOUN, *VERB, *ADJECTIVE, *ADVERB, "CD")
INTERJECTION = ("UH",)
NAME_OR_NUMBER = ("NNP", "CD")
_COARSE = {"NN": "N", "VB": "V", "JJ": "J", "RB": "R", "RP": "R", "WD": "W", "WP": "W", "WR": "W"}

NEGATION = frozenset(
    ["not", "n't", "no", "never", "none", "nor", "neither", "nothing", "nobody", "cannot"]
)
NOT_CONTENT = frozenset(  # though their tags are of an open class
    ["be", "is", "are", "was", "were", "been", "being", "am", "'s", "'re", "'m"]
) | {"have", "has", "had", "do", "does", "did", "not", "n't"}
NOT_IN_INITIALS = frozenset(["of", "the", "and", "for"])


def coarse_tag(tag: str) -> str:
    return _COARSE.get(tag[:2], tag)
