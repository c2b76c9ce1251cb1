"""A gate looks at every window, and the reader at those that may answer."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ownwords.arrays import Doubles, Floats, Ints
from ownwords.errors import ModelError
from ownwords.score.answers.reranker import Early, Late, Reranker
from ownwords.score.answers.windows import Line, Window, Windows
from ownwords.score.manifest import SHIPPED, read_manifest, reading
from ownwords.score.pretrained import RERANKER
from ownwords.score.runtime import open_session

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

GATE = "gate"
Each = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]
# In log odds. Chosen on the dev questions.
_NEAR, _LIKELY, _UNREAD, _NEVER = 4.0, -1.0, 2.0, -30.0
# In windows.
_LEAST, _MOST_NEAR, _MOST_LIKELY, _WORDS_A_WINDOW, _WINDOWS_A_READING = 2, (4, 16), 40, 100, 2.5
_MOST_HELD = 200  # among more, the early layers run again for those that pass


def gate_inputs(window: Window, early: Early) -> dict[str, Floats]:
    return early._asdict() | {"question": window.question, "membership": window.membership}


def reader_inputs(window: Window, late: Late) -> dict[str, Floats]:
    return gate_inputs(window, Early(late.states, late.notice)) | {"score": late.score}


@dataclass(frozen=True)
class Finding:
    """What the model makes of one line."""

    odds: float  # that it holds the answer, as a logarithm
    offsets: Ints | None = None  # [piece, 2], if the reader saw it
    edges: Floats | None = None  # [piece, 2]: scores as the answer's first and last

    def spans(self, tokens: Sequence[tuple[int, int]]) -> Doubles | None:
        """[first, last]: if the answer is in this line, the chance that it is just those tokens."""
        if self.offsets is None or self.edges is None:
            return None
        owner = np.searchsorted([end for _, end in tokens], self.offsets[:, 0], "right")
        owner = owner.clip(0, len(tokens) - 1)
        first, last = (np.bincount(owner, np.exp(self.edges[:, k]), len(tokens)) for k in range(2))
        weights = np.triu(np.outer(first, last))
        return np.asarray(weights / weights.sum())


class RelevanceModel:
    def __init__(self, folder: Path | None, encoder_folder: Path | None) -> None:
        self.folder = folder or SHIPPED / "relevance"
        manifest = read_manifest(self.folder, "relevance")
        with reading(self.folder):
            if manifest["reranker"]["sha256"] != RERANKER.sha256:
                raise ModelError(f"The model {self.folder} was trained on another reranker.")
        self.reranker, self._windows = Reranker(encoder_folder), Windows(encoder_folder)
        self._gate = open_session(self.folder / GATE / "network.onnx")
        self._reader = open_session(self.folder / "network.onnx")

    def find(
        self, question: str, lines: Sequence[Line], words: int, each: Each = map
    ) -> list[Finding]:
        """`words` is about how many will be kept, and `each` maps a function over the windows."""
        windows = list(self._windows.of(question, lines))
        holds_states = len(windows) <= _MOST_HELD

        def glance(window: Window) -> tuple[Floats, Early | None]:
            early = self.reranker.early(window)
            [odds] = _run(self._gate, gate_inputs(window, early))
            return odds, early if holds_states else None

        def read(k: int) -> list[Floats]:
            early = glances[k][1] or self.reranker.early(windows[k])
            late = self.reranker.late(windows[k], early)
            return _run(self._reader, reader_inputs(windows[k], late))

        glances = list(each(glance, windows))
        promise = [
            np.logaddexp.reduce(odds[[not stretch.is_title for stretch in window.stretches]])
            for window, (odds, _) in zip(windows, glances, strict=True)
        ]
        passed = _passed(np.array(promise), words)
        readings = dict(zip(passed, each(read, passed), strict=True))
        findings = [Finding(_NEVER)] * len(lines)
        for k, window in enumerate(windows):
            odds, edges = readings.get(k) or (glances[k][0] - _UNREAD, None)
            for stretch, own in zip(window.stretches, odds.tolist(), strict=True):
                if not stretch.is_title and own > findings[stretch.line].odds:
                    its_edges = None if edges is None else edges[stretch.start : stretch.stop]
                    findings[stretch.line] = Finding(own, stretch.offsets, its_edges)
        return findings


def _run(session: "InferenceSession", inputs: dict[str, Floats]) -> list[Floats]:
    outputs = session.run(None, {name: array[None] for name, array in inputs.items()})
    return [output[0] for output in outputs]


def _passed(promise: Floats, words: int) -> list[int]:
    """The windows that come near the best, and any other that may well answer."""
    ranked = np.argsort(-promise, kind="stable")
    near = np.count_nonzero(promise >= promise.max(initial=_NEVER) - _NEAR)
    most = int(np.clip(len(promise) / _WINDOWS_A_READING, *_MOST_NEAR)) + words // _WORDS_A_WINDOW
    count = max(min(near, most), _LEAST)
    likely = min(np.count_nonzero(promise >= _LIKELY), _MOST_LIKELY)
    return list(ranked[: max(count, likely)].tolist())
