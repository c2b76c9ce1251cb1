"""The fusion head: bigram and arc scores within and between sentences."""

from pathlib import Path

import numpy as np

from ownwords.arrays import Floats
from ownwords.decode.catalogue import Decoder
from ownwords.decode.problem import Scores
from ownwords.score.group import Group
from ownwords.score.manifest import Manifest
from ownwords.score.neural.fusion_inputs import fusion_inputs, positions
from ownwords.score.runtime import open_session
from ownwords.score.stops import with_free_stops
from ownwords.text.tokens import Kind

_MARK_AS_HEAD = -30.0
# Chosen by cross-validation. A model stores its own copy, so these can change without changing it.
CALIBRATION = {
    "lost_head_weight": 0.3,
    "word_weight": 0.3,  # for the chance that the reference has the word
    "join_bonus": 0.8,
    "turned_arc": 1.0,  # the charge, where arcs are oriented, for changing a word's side
    "free_bonus": 0.0,
    "spending_bonus": 1.0,
}


class NeuralFusionScorer:
    parts = frozenset({"bigram", "arc", "leftward"})
    limits_repeats = True

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._session = open_session(folder / "network.onnx")
        self.calibration = {name: float(manifest["calibration"][name]) for name in CALIBRATION}
        self.bonuses = self.calibration["free_bonus"], self.calibration["spending_bonus"]

    def score(self, group: Group, decoder: Decoder) -> Scores:
        inputs = {name: array[None] for name, array in fusion_inputs(group).items()}
        steps, heads, keep = (output[0] for output in self._session.run(None, inputs))
        bigram, heads = path_over_group(steps, group), over_group(heads.T, group)
        is_join = group.owner[1:-1, None] != group.owner[1:-1]
        bigram[1:-1, 1:-1] += self.calibration["join_bonus"] * is_join
        is_mark = group.sentence.is_mark
        stays = np.pad(1 / (1 + np.exp(-keep[positions(group), 0])), 1)
        token = self.calibration["word_weight"] * (stays - 0.5) * ~is_mark
        # A word's likeliest head is free, so a tree costs only what it has lost.
        arc = self.calibration["lost_head_weight"] * (heads - heads[:-1].max(axis=0))
        arc[:, is_mark] = 0
        arc[is_mark] = arc[0, is_mark] = _MARK_AS_HEAD
        leftward = None
        if "leftward" in decoder.parts:
            was_left = np.arange(group.size) < group.parse.heads
            charge = self.calibration["turned_arc"] * ~is_mark
            leftward = np.tile(np.where(was_left, charge, -charge), (group.size, 1)).astype(
                np.float32
            )
            arc[1:] -= charge * was_left
        return with_free_stops(
            Scores(bigram, arc, token.astype(np.float32), leftward=leftward), group
        )


def path_over_group(steps: Floats, group: Group) -> Floats:
    """The head, like the one that it grew from, scores an ending on the step to the full stop."""
    bigram = over_group(steps, group)
    for stop in np.flatnonzero(group.sentence.kind_array == Kind.STOP).tolist():
        before = slice(group.blocks[group.owner[stop]].start, stop)
        bigram[before, -1] = bigram[before, stop]
    return bigram


def over_group(values: Floats, group: Group) -> Floats:
    """With one START and one END in place of each sentence's own."""
    at, owner = positions(group), group.owner[1:-1]
    starts = np.array([at[block[0] - 1] - 1 for block in group.blocks])
    ends = np.array([at[block[-1] - 1] + 1 for block in group.blocks])
    result = np.zeros((group.size,) * 2, np.float32)
    result[1:-1, 1:-1] = values[np.ix_(at, at)]
    result[0, 1:-1], result[1:-1, -1] = values[starts[owner], at], values[at, ends[owner]]
    return result
