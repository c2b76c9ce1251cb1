"""The head that learned from news: bigram and arc scores from one encoder pass."""

from pathlib import Path

import numpy as np

from ownwords.arrays import Flags, Floats
from ownwords.decode.catalogue import Decoder
from ownwords.decode.problem import Scores
from ownwords.score.analyser import Analysis
from ownwords.score.grounding import Grounded
from ownwords.score.linear.graph_features import GraphFeatures
from ownwords.score.manifest import Manifest
from ownwords.score.runtime import open_session
from ownwords.score.shipped_frames import frame_weights

STYLES = ("edit", "headline")
_MARK_AS_HEAD = -30.0  # not -inf: a line of nothing but punctuation still needs a tree
_STEP_BACK = 1.0  # below the easiest place at which to break the sentence
# Chosen on the dev sets. A model stores its own copy, so these can change without changing it.
CALIBRATION = {
    "lost_head_weight": 0.3,
    "likely_edge_weight": 1.3,
    # Added for each word when there is no budget, so that lengths match the references'.
    "free_bonus": {"edit": -0.3, "headline": 0.05},
    # Added for each word under "at most N", so that the budget is spent.
    "spending_bonus": {"edit": 1.0, "headline": 2.5},
}


def style_number(style: str) -> int:
    """This head edits as news is edited, so to it `news` is another name for `edit`."""
    return int(style == "headline")


class NeuralScorer:
    parts = frozenset({"bigram", "arc", "graph"})

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._session = open_session(folder / "network.onnx")
        self.calibration = {name: manifest["calibration"][name] for name in CALIBRATION}

    def can_score(self, decoder: Decoder) -> bool:
        return self.parts.issuperset(decoder.parts)

    def bonuses(self, style: str, decoder: Decoder) -> tuple[float, float]:
        """What a word earns with no budget, and under one."""
        style = STYLES[style_number(style)]
        return self.calibration["free_bonus"][style], self.calibration["spending_bonus"][style]

    def graph_gains(self, grounded: Grounded) -> Floats:
        return GraphFeatures(grounded, {}).gains(frame_weights())

    def score(
        self, analysis: Analysis, style: str, decoder: Decoder | None = None, reorder: bool = False
    ) -> Scores:
        inputs = {
            "layers": analysis.layers[None],
            "shapes": analysis.shapes[None],
            "syntax": analysis.syntax[None],
            "attachment": analysis.attachment[None],
            "style": np.array([style_number(style)], dtype=np.int64),
        }
        bigram, heads, keep = (output[0] for output in self._session.run(None, inputs))
        arc = arc_scores(heads, keep, analysis.sentence.is_mark, self.calibration)
        return Scores(with_backward_joins(bigram) if reorder else bigram, arc)


def arc_scores(heads: Floats, keep: Floats, is_mark: Flags, calibration: Manifest) -> Floats:
    """From each word's log chance of each head in an output, and its log odds of being there."""
    # A word's likeliest head is free, so the first term charges only for a head that was cut.
    # The second rewards the chance that an editor's version has this very edge.
    stays = 1 / (1 + np.exp(-keep[:, None]))
    lost_head, likely_edge = heads - heads.max(axis=1, keepdims=True), stays * np.exp(heads) - 0.5
    lost_head[is_mark], likely_edge[is_mark] = 0, (stays[is_mark] - 0.5) / 2
    arc = calibration["lost_head_weight"] * lost_head.T
    arc += calibration["likely_edge_weight"] * likely_edge.T
    arc[is_mark] = arc[0, is_mark] = _MARK_AS_HEAD
    return np.ascontiguousarray(arc)


def with_backward_joins(bigram: Floats) -> Floats:
    """The head never saw a step back, so one scores as ending a sentence and starting another."""
    restart = bigram[:, -1:] + bigram[:1]
    easiest_break = np.max(np.diagonal(restart - bigram, 1)[1:-1], initial=0)
    backward = np.tri(len(bigram), dtype=np.bool_)
    return np.where(backward, restart - easiest_break - np.float32(_STEP_BACK), bigram)
