"""Letter case and kind of token, which the lower-cased encoder cannot see."""

import numpy as np

from ownwords.arrays import Ints
from ownwords.text.tokens import Kind, Sentence

# Shapes below CASELESS are the values of `Kind`.
CASELESS, LOWER, TITLE, UPPER, MIXED, NUMBER, SYMBOL = range(7, 14)
SHAPES = 14


def shapes(sentence: Sentence) -> Ints:
    result = np.array(
        [
            _word_shape(word) if kind == Kind.WORD else kind
            for word, kind in zip(sentence.words, sentence.kinds, strict=True)
        ],
        dtype=np.int64,
    )
    lower = np.count_nonzero(result == LOWER)
    capitals = np.count_nonzero((result >= TITLE) & (result <= MIXED))
    # Case says nothing in ALL CAPITALS, in all lower case or In A Headline.
    return without_case(result) if capitals == 0 or lower == 0 else result


def without_case(cased: Ints) -> Ints:
    return np.where((cased >= LOWER) & (cased <= MIXED), CASELESS, cased)


def _word_shape(word: str) -> int:
    if word.islower() and word[0].isalpha():
        return LOWER
    if any(character.isdigit() for character in word):
        return NUMBER
    if word.isupper():
        return UPPER if len(word) > 1 else TITLE
    if word[0].isupper():
        return TITLE
    return MIXED if word.lower() != word.upper() else SYMBOL
