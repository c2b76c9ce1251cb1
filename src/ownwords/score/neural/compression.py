"""The compression head: bigram and arc scores from one encoder pass."""

from pathlib import Path

import numpy as np

from ownwords.decode.problem import Scores
from ownwords.score.analyser import Analysis
from ownwords.score.manifest import Manifest
from ownwords.score.runtime import open_session

STYLES = ("edit", "headline")
_MARK_AS_HEAD = -30.0  # not -inf: a line of nothing but punctuation still needs a tree
# Chosen on the dev sets. A model stores its own copy, so these can change without changing it.
CALIBRATION = {
    "lost_head_weight": 0.3,
    "likely_edge_weight": 1.3,
    # Added for each word when there is no budget, so that lengths match the references'.
    "free_bonus": {"edit": -0.3, "headline": 0.05},
    # Added for each word under "at most N", so that the budget is spent.
    "spending_bonus": {"edit": 1.0, "headline": 2.5},
}


class NeuralScorer:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._session = open_session(folder / "network.onnx")
        self.calibration = manifest["calibration"]

    def score(self, analysis: Analysis, style: str) -> Scores:
        inputs = {
            "layers": analysis.layers[None],
            "shapes": analysis.shapes[None],
            "syntax": analysis.syntax[None],
            "attachment": analysis.attachment[None],
            "style": np.array([STYLES.index(style)], dtype=np.int64),
        }
        bigram, heads, keep = (output[0] for output in self._session.run(None, inputs))
        # A word's likeliest head is free, so the first term charges only for a head that was cut.
        # The second rewards the chance that an editor's version has this very edge.
        stays = 1 / (1 + np.exp(-keep[:, None]))
        lost_head, likely_edge = (
            heads - heads.max(axis=1, keepdims=True),
            stays * np.exp(heads) - 0.5,
        )
        is_mark = analysis.sentence.is_mark
        lost_head[is_mark], likely_edge[is_mark] = 0, (stays[is_mark] - 0.5) / 2
        arc = self.calibration["lost_head_weight"] * lost_head.T
        arc += self.calibration["likely_edge_weight"] * likely_edge.T
        arc[is_mark] = arc[0, is_mark] = _MARK_AS_HEAD
        return Scores(bigram, np.ascontiguousarray(arc))
