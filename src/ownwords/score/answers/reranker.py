"""The frozen reranker, run over a window in two steps."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Floats
from ownwords.cache import cached
from ownwords.score.answers.windows import Window
from ownwords.score.pretrained import RERANKER
from ownwords.score.runtime import open_session


class Early(NamedTuple):
    states: Floats  # [piece, feature], as are the others
    notice: Floats


class Late(NamedTuple):
    states: Floats
    notice: Floats  # of all the layers
    score: Floats  # [1]: the reranker's own, of the whole window


class Reranker:
    def __init__(self, folder: Path | None) -> None:
        self._early, self._late = (
            open_session(cached(RERANKER.cache_name(f"{half}.onnx"), partial(_graph, half, folder)))
            for half in ("early", "late")
        )

    def early(self, window: Window) -> Early:
        inputs = {"pieces": window.pieces, "segments": window.segments, "question": window.question}
        return Early(*self._early.run(None, inputs))

    def late(self, window: Window, early: Early) -> Late:
        inputs = {"states": early.states, "question": window.question}
        states, notice, score = self._late.run(None, inputs)
        return Late(states, np.concatenate([early.notice, notice], axis=1), score[0])


def _graph(half: str, folder: Path | None) -> bytes:
    from ownwords.score.answers.graph import early_graph, late_graph

    return (early_graph if half == "early" else late_graph)(folder)
