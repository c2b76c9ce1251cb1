"""Sentences in windows that the reranker can read at once, each with the question and a title."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from ownwords.arrays import Floats, Ints
from ownwords.score.pretrained import RERANKER

_START, _SEPARATOR, _COLON = 101, 102, 1024
_MOST_ASKED, _MOST_TITLE = 64, 24  # pieces


class Line(NamedTuple):
    """A sentence, or a block that is read as one."""

    text: str
    document: int
    titles: tuple[int, ...] = ()  # the lines that it stands under, outermost first


class Stretch(NamedTuple):
    """Pieces `start` to `stop` of a window, which come from one line."""

    line: int
    start: int
    stop: int
    offsets: Ints  # [piece, 2], in the line's text
    is_title: bool  # it is here only to be read


@dataclass(frozen=True, eq=False)
class Window:
    pieces: Ints
    asked: int  # the pieces before the text
    stretches: list[Stretch]

    def __len__(self) -> int:
        return len(self.pieces)

    @property
    def segments(self) -> Ints:
        return (np.arange(len(self)) >= self.asked).astype(np.int64)

    @property
    def question(self) -> Floats:
        """[piece]: weights that average over the question."""
        weights = np.zeros(len(self), np.float32)
        weights[1 : self.asked - 1] = 1 / max(self.asked - 2, 1)
        return weights

    @property
    def membership(self) -> Floats:
        """[stretch, piece]"""
        member = np.zeros((len(self.stretches), len(self)), np.float32)
        for row, stretch in zip(member, self.stretches, strict=True):
            row[stretch.start : stretch.stop] = 1
        return member


class Windows:
    def __init__(self, folder: Path | None) -> None:
        self._tokenizer = Tokenizer.from_file(str(RERANKER.vocabulary(folder)))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._encoded = lru_cache(maxsize=2000)(self._encode)  # titles come again and again

    def of(self, question: str, lines: Sequence[Line]) -> Iterator[Window]:
        """No window spans two documents. A line that is too long for one is read in several."""
        asked = [_START, *self._encoded(question)[0][:_MOST_ASKED], _SEPARATOR]
        for _, numbers in groupby(range(len(lines)), lambda k: lines[k].document):
            parts = [part for k in numbers for part in self._parts(k, lines[k].text)]
            for group in _evenly(parts):
                above = [k for k in lines[group[0].line].titles if k < group[0].line]
                titles = [
                    part for k in above for part in self._parts(k, lines[k].text, _MOST_TITLE)[:1]
                ]
                headings = {k for part in group for k in lines[part.line].titles}
                yield _window(asked, titles, group, headings)

    def _parts(self, line: int, text: str, most: int = RERANKER.window) -> list["_Part"]:
        ids, offsets = self._encoded(text)
        return [
            _Part(line, ids[start : start + most], offsets[start : start + most])
            for start in range(0, len(ids), most)
        ]

    def _encode(self, text: str) -> tuple[list[int], Ints]:
        encodable = text.encode(errors="replace").decode()  # a lone surrogate is legal in JSON
        encoded = self._tokenizer.encode(encodable, add_special_tokens=False)
        return encoded.ids, np.array(encoded.offsets, np.int64)


class _Part(NamedTuple):
    line: int
    ids: list[int]
    offsets: Ints


def _evenly(parts: list[_Part]) -> Iterator[list[_Part]]:
    """In groups of about one size, so that none is a stub with nothing round it."""
    left = sum(len(part.ids) for part in parts)
    group: list[_Part] = []
    size = 0
    for part in parts:
        share = left / ceil(left / RERANKER.window)
        if group and size + len(part.ids) / 2 > share:
            yield group
            group, left, size = [], left - size, 0
        group.append(part)
        size += len(part.ids)
    if group:
        yield group


def _window(asked: list[int], titles: list[_Part], own: list[_Part], headings: set[int]) -> Window:
    pieces, stretches = list(asked), []
    for k, part in enumerate([*titles, *own]):
        start, is_title = len(pieces), k < len(titles)
        pieces += part.ids
        stretches.append(Stretch(part.line, start, len(pieces), part.offsets, is_title))
        pieces += [_COLON] * (is_title or part.line in headings)
    return Window(np.array([*pieces, _SEPARATOR], np.int64), len(asked), stretches)
