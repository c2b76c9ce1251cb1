"""A backoff language model, asked about every n-gram of a sentence at once."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.formats.arpa import END, ORDER, START, UNKNOWN, WORD_BITS, Ngrams

_UNSEEN = np.float32(-7)  # for an unknown word, in a model with no <unk>


class LanguageModel:
    def __init__(self, vocabulary: Sequence[str], tables: Sequence[Ngrams]) -> None:
        self._numbers = {word: number for number, word in enumerate(vocabulary)}
        self._tables = tables

    def to_arrays(self) -> dict[str, Any]:
        arrays = {"vocabulary": np.frombuffer(json.dumps([*self._numbers]).encode(), np.uint8)}
        for order, table in enumerate(self._tables, 1):
            arrays |= {f"{name}{order}": values for name, values in vars(table).items()}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Any]) -> "LanguageModel":
        tables = [
            Ngrams(*(arrays[f"{field.name}{order}"] for field in fields(Ngrams)))
            for order in range(1, ORDER + 1)
        ]
        return cls(json.loads(arrays["vocabulary"].tobytes()), tables)

    def log_probabilities(self, words: Sequence[str], order: int) -> Floats:
        """[..., i, j]: log10 P(token j | ..., token i), with START and END round `words`."""
        numbers = np.array([self._number(word) for word in (START, *words, END)], dtype=np.int64)
        history, result = numbers, self._look_up(0, numbers, "probability", _UNSEEN)
        for known in range(1, order):
            backoff = self._look_up(known - 1, history, "backoff", np.float32(0))
            history = history[..., None] << WORD_BITS | numbers
            result = self._look_up(known, history, "probability", backoff[..., None] + result)
        return result

    def _number(self, word: str) -> int:
        spellings = (word, word.lower(), word.upper(), UNKNOWN, UNKNOWN.upper())
        return next((self._numbers[s] for s in spellings if s in self._numbers), len(self._numbers))

    def _look_up(self, index: int, keys: Ints, field: str, absent: Floats | np.float32) -> Floats:
        table = self._tables[index]
        if not len(table.keys):
            return np.broadcast_to(absent, keys.shape)
        at = np.searchsorted(table.keys, keys).clip(0, len(table.keys) - 1)
        return np.where(table.keys[at] == keys, getattr(table, field)[at], absent)
