"""Questions as windows with their answers marked, and the reranker's features, kept on disk."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats
from ownwords.formats.markup import as_document
from ownwords.formats.questions import Question
from ownwords.score.answers.model import gate_inputs, reader_inputs
from ownwords.score.answers.reranker import Early, Late, Reranker
from ownwords.score.answers.windows import Line, Window, Windows
from ownwords.tasks.summarize.lines import lines_of
from ownwords.tasks.summarize.passages import read_passages
from ownwords.text.language import DEFAULT_LANGUAGE
from ownwords.training.neural.disk_cache import DiskCache

Place = tuple[int, int, int]  # a stretch, and the first and last piece of an answer in it
_WORD = re.compile(r"\w+")
_MOST_ANSWERING, _CLOSEST_RIVALS = 2, 2
_STEP = np.float32(1 / 20)  # features are stored in a byte each
_LENGTH_STEP = 24


@dataclass(frozen=True)
class Example:
    answering: list[tuple[Window, list[Place]]]
    rivals: list[Window]

    @property
    def windows(self) -> list[Window]:
        return [window for window, _ in self.answering] + self.rivals

    def __len__(self) -> int:
        """Rounded, so that a batch can be made of examples that need little padding."""
        return (max(map(len, self.windows)) // _LENGTH_STEP + 1) * _LENGTH_STEP


def example_of(question: Question, windows: Windows) -> Example | None:
    """With the rivals that share most with the question, and one more. None if nothing answers."""
    lines, sources = _lines(tuple(question.documents))
    marks = _marks(lines, question.answers)
    answering, rivals = [], []
    for window in windows.of(question.query, lines):
        if not (places := list(_places(window, marks))):
            rivals.append(window)
        elif question.gold in (None, sources[window.stretches[-1].line]):
            answering.append((window, places))
    if not answering:
        return None
    rivals = _by_shared_pieces(rivals)
    others = rivals[_CLOSEST_RIVALS:]
    extra = random.Random(question.query).sample(others, min(len(others), 1))
    return Example(answering[:_MOST_ANSWERING], rivals[:_CLOSEST_RIVALS] + extra)


@lru_cache(maxsize=1)  # a story's questions come together
def _lines(documents: tuple[str, ...]) -> tuple[list[Line], list[int]]:
    read = (as_document(text, DEFAULT_LANGUAGE) for text in documents)
    passages = list(read_passages(read, False, False, False, False, DEFAULT_LANGUAGE))
    return lines_of(passages), [passage.source for passage in passages]


def _marks(lines: Sequence[Line], answers: Sequence[str]) -> dict[int, set[tuple[int, int]]]:
    """The characters of each line that are an answer, or its longest part of one."""
    found = [(k, match) for k, line in enumerate(lines) for match in _WORD.finditer(line.text)]
    words = [match[0].lower() for _, match in found]
    marks: dict[int, set[tuple[int, int]]] = {}
    for wanted in filter(None, (_WORD.findall(answer.lower()) for answer in answers)):
        for start, word in enumerate(words):
            if word == wanted[0] and words[start : start + len(wanted)] == wanted:
                run = found[start : start + len(wanted)]
                [(line, _)] = Counter(k for k, _ in run).most_common(1)
                own = [match for k, match in run if k == line]
                marks.setdefault(line, set()).add((own[0].start(), own[-1].end()))
    return marks


def _places(window: Window, marks: dict[int, set[tuple[int, int]]]) -> Iterator[Place]:
    for number, stretch in enumerate(window.stretches):
        for start, end in () if stretch.is_title else sorted(marks.get(stretch.line, ())):
            inside = np.flatnonzero((stretch.offsets[:, 1] > start) & (stretch.offsets[:, 0] < end))
            if len(inside):
                yield number, stretch.start + int(inside[0]), stretch.start + int(inside[-1])


def _by_shared_pieces(windows: list[Window]) -> list[Window]:
    shared = [
        set(w.pieces[: w.asked].tolist()) & set(w.pieces[w.asked :].tolist()) for w in windows
    ]
    counts = Counter(piece for pieces in shared for piece in pieces)
    rarity = [sum(log((len(windows) + 1) / counts[p]) for p in sorted(each)) for each in shared]
    return [windows[k] for k in np.argsort(-np.array(rarity), kind="stable")]


class StoredInputs:
    """What each head reads of a window, computed once."""

    def __init__(self, folder: Path | None, cache: Path) -> None:
        self._reranker = Reranker(folder)
        self._early = DiskCache(cache / "reranker-early.sqlite", "early", "states", "notice")
        self._late = DiskCache(cache / "reranker-late.sqlite", "late", "states", "notice", "score")

    def for_gate(self, window: Window) -> dict[str, Floats]:
        def run() -> tuple[bytes, ...]:
            return tuple(map(_packed, self._reranker.early(window)))

        stored = self._early.get(_key(window), run)
        return gate_inputs(window, Early(*(_unpacked(blob, window) for blob in stored)))

    def for_reader(self, window: Window) -> dict[str, Floats]:
        def run() -> tuple[bytes, ...]:
            states, notice, score = self._reranker.late(window, self._reranker.early(window))
            return _packed(states), _packed(notice), score.tobytes()

        states, notice, score = self._late.get(_key(window), run)
        whole = np.frombuffer(score, np.float32)
        late = Late(_unpacked(states, window), _unpacked(notice, window), whole)
        return reader_inputs(window, late)


def _key(window: Window) -> list[str]:
    return [window.pieces.tobytes().hex()]


def _packed(features: Floats) -> bytes:
    return bytes(np.rint(features / _STEP).clip(-127, 127).astype(np.int8).tobytes())


def _unpacked(blob: bytes, window: Window) -> Floats:
    features: Floats = np.frombuffer(blob, np.int8).reshape(len(window), -1) * _STEP
    return features
