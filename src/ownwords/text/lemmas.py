"""The dictionary form of a word."""

from functools import lru_cache

_CLASSES = {"VB": "VERB", "NN": "NOUN", "JJ": "ADJ", "RB": "ADV"}
_CONTRACTED = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have"}


@lru_cache(maxsize=50_000)
def lemma(word: str, tag: str) -> str:
    """Of a word in lower case with its Penn tag: `left` is `leave` only as a verb."""
    from lemminflect import getLemma

    if tag.startswith("VB") and word in _CONTRACTED:
        return _CONTRACTED[word]
    if tag[:2] not in _CLASSES or tag.startswith("NNP") or not word.isalpha():
        return word
    return str(next(iter(getLemma(word, _CLASSES[tag[:2]])), "") or word)
