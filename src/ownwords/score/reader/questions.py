"""The two questions that the reader answers, each as a run of word pieces with their roles."""

import unicodedata
from collections.abc import Collection, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from tokenizers.models import Unigram

from ownwords.arrays import Ints
from ownwords.score.pieces import MARK_FORMS
from ownwords.text.tokens import PLAIN, Kind, Sentence

RELATIONS = ("same", "beside", "apart", "clash")
WORD_LABELS = ("new", "disputed")
REACH = 40  # pieces; all greater distances look alike

_FIRST, _PARTING, _UNKNOWN = 1, 2, 3
_SPACE = "▁"
_MOST_PIECES, _MOST_LETTERS = 6, 40  # of one token
_STEM = 5  # letters


class Role(IntEnum):
    """The first piece says what is asked. The second sentence's words have `SECOND` added."""

    PAIR = 0
    GRAFT = 1
    OWN = 2
    SHARED = 3
    MOVED = 4


SECOND = 3
ROLES = Role.MOVED + SECOND + 1


class Question(NamedTuple):
    pieces: Ints
    roles: Ints
    firsts: Ints  # the first piece of each token, of one sentence and then the other


class Questions:
    def __init__(self, vocabulary: Sequence[tuple[str, float]]) -> None:
        self._model = Unigram(list(vocabulary), _UNKNOWN, False)
        self._split = lru_cache(maxsize=30_000)(self._pieces)

    def pair(self, one: Sentence, other: Sentence) -> Question:
        """How are they related, and which words of each are new, or in dispute?"""
        sides = (_forms(one), _roles(one, other)), (_forms(other), _roles(other, one))
        return self._question(Role.PAIR, *sides)

    def graft(
        self, donor: Sentence, moved: Collection[int], joined: Sentence, places: Collection[int]
    ) -> Question:
        """What verdict would a sentence get, now that it has some tokens of the donor?"""
        first = _forms(donor), _roles(donor, joined, moved)
        return self._question(Role.GRAFT, first, (_forms(joined), _roles(joined, donor, places)))

    def _question(self, asked: Role, *sides: tuple[list[str], list[Role]]) -> Question:
        pieces, roles, firsts = [_FIRST], [int(asked)], []
        for shift, side in zip((0, SECOND), sides, strict=True):
            for form, role in zip(*side, strict=True):
                firsts.append(len(pieces))
                pieces += (own := self._split(form))
                roles += [role + shift] * len(own)
            pieces.append(_PARTING)
            roles.append(asked)
        return Question(*(np.array(each, np.int64) for each in (pieces, roles, firsts)))

    def _pieces(self, form: str) -> list[int]:
        encodable = form.encode(errors="replace").decode()  # a lone surrogate is legal in JSON
        found = self._model.tokenize(unicodedata.normalize("NFKC", encodable))
        return [piece.id for piece in found[:_MOST_PIECES]] or [_UNKNOWN]


def _forms(sentence: Sentence) -> list[str]:
    """Spaced as in print, however the text was, and not all in capitals."""
    kinds, full, forms = sentence.kinds, sentence.language.writing.FULL_FORMS, []
    words = sentence.words[1:-1]
    for token, word in enumerate(sentence.lower[1:-1] if "".join(words).isupper() else words, 1):
        is_spaced = kinds[token] in (Kind.WORD, Kind.OPEN) and kinds[token - 1] != Kind.OPEN
        plain = MARK_FORMS.get(word, word)[:_MOST_LETTERS].translate(PLAIN)
        is_spaced |= plain == "-" or plain in full
        forms.append(_SPACE * is_spaced + full.get(plain, plain))
    return forms


def _roles(sentence: Sentence, other: Sentence, moved: Collection[int] = ()) -> list[Role]:
    theirs = {_stem(word) for word in other.lower}
    return [
        Role.MOVED if token in moved else Role.SHARED if _stem(word) in theirs else Role.OWN
        for token, word in enumerate(sentence.lower[1:-1], 1)
    ]


def _stem(word: str) -> str:
    return word[:_STEM] if word.isalpha() else word
