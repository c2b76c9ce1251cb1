"""The reader, opened from its folder."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Floats
from ownwords.cache import cached
from ownwords.score.manifest import SHIPPED, read_manifest
from ownwords.score.odds import softmax
from ownwords.score.reader.questions import RELATIONS, Question, Questions
from ownwords.score.runtime import open_session
from ownwords.text.tokens import Sentence

SHIPPED_READER = SHIPPED / "reader"
WEIGHTS, VOCABULARY = "weights.npz", "pieces.json"


class Relation(NamedTuple):
    """Chances that add up to 1, and for each sentence, those of its tokens 0 to n + 1."""

    same: float  # they tell of one event
    beside: float  # of different facts in one story
    apart: float  # of two events
    clash: float  # they contradict each other
    new: tuple[Floats, Floats]  # the other sentence does not say it
    disputed: tuple[Floats, Floats]

    def turned(self) -> "Relation":
        return self._replace(new=self.new[::-1], disputed=self.disputed[::-1])


class Verdicts(NamedTuple):
    good: float
    false: float
    broken: float
    weak: float


class Reader:
    def __init__(self, folder: Path = SHIPPED_READER) -> None:
        weights = read_manifest(folder, "read")["files"][WEIGHTS]
        self._session = open_session(cached(f"reader-{weights[:12]}.onnx", lambda: _graph(folder)))
        self._questions = Questions(
            list(map(tuple, json.loads((folder / VOCABULARY).read_bytes())))
        )

    def relation(self, one: Sentence, other: Sentence) -> Relation:
        question = self._questions.pair(one, other)
        whole, words = self._answers(question)
        each = np.split(1 / (1 + np.exp(-words[question.firsts])), [len(one)])
        ours, theirs = (np.pad(side.T, [(0, 0), (1, 1)]) for side in each)
        same, beside, apart, clash = softmax(whole[: len(RELATIONS)]).tolist()
        return Relation(same, beside, apart, clash, (ours[0], theirs[0]), (ours[1], theirs[1]))

    def on_graft(
        self, donor: Sentence, moved: Collection[int], joined: Sentence, places: Collection[int]
    ) -> Verdicts:
        whole, _ = self._answers(self._questions.graft(donor, moved, joined, places))
        return Verdicts(*softmax(whole[len(RELATIONS) :]).tolist())

    def _answers(self, question: Question) -> tuple[Floats, Floats]:
        whole, words = self._session.run(None, {"pieces": question.pieces, "roles": question.roles})
        return whole[0], words


def _graph(folder: Path) -> bytes:
    from ownwords.score.reader.graph import reader_graph

    with np.load(folder / WEIGHTS) as stored:
        return reader_graph(dict(stored))
