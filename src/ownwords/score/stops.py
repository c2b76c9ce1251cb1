"""A fusion always ends on its last sentence's full stop, so scorers treat that as END."""

import numpy as np

from ownwords.arrays import Floats
from ownwords.decode.problem import Scores
from ownwords.score.group import Group
from ownwords.text.tokens import Kind

_NEVER = -30.0


def with_free_stops(scores: Scores, group: Group) -> Scores:
    """The step to a full stop scores as the step to END, and all else about the stop is free."""
    parts: dict[str, Floats] = {part: values.copy() for part, values in scores.by_part().items()}
    for stop in np.flatnonzero(group.sentence.kind_array == Kind.STOP).tolist():
        after = slice(stop, group.blocks[group.owner[stop]].stop)
        for part, values in parts.items():
            values[..., after] = 0
            if part == "bigram":
                values[:, stop], values[after] = values[:, -1], 0
            elif part == "arc":
                values[after] = values[0, after] = _NEVER
    return Scores(**parts, graph=None)
