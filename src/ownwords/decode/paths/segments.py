"""The best path through a lattice whose tokens fall into segments, each with its own budget.

A state is what the current segment has spent, or WHOLE: none of it is lost so far, and it is
excused its budget. O(nodes · tokens · the largest budget) time.
"""

from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Floats, Ints
from ownwords.decode.compiled import kernel
from ownwords.decode.paths.lattice import NONE, Lattice

_FORFEIT = 1e7  # for an excused segment: more than any difference between scores


class Segments(NamedTuple):
    """By token. Keeping j after i makes the sum `max(sum, floor[j]) + cost[i, j]`, which may not
    pass `ceiling[j]`, and is 0 again at a new segment.

    So a lower ceiling caps the start of a segment, and a floor caps its end.
    """

    number: Ints  # rises by one at each new segment; START and END are segments of their own
    floor: Ints
    ceiling: Ints  # negative in a segment that must stay whole


def best_segmented_path(
    lattice: Lattice, bigram: Floats, cost: Ints, segments: Segments
) -> list[int] | None:
    """Each segment keeps a token, and meets its budget or stays whole. As many as can meet theirs
    do, and among such paths this is the best."""
    best, came_from = _fill(lattice, bigram, cost, segments)
    states = best.shape[1]
    if best[-1, -1] == -np.inf:
        return None
    tokens, cell = [], int(came_from[-1, -1])
    while cell >= states:
        tokens.append(int(lattice.token[cell // states]))
        cell = int(came_from.flat[cell])
    return tokens[::-1]


@kernel
def _fill(lattice: Lattice, bigram: Floats, cost: Ints, segments: Segments) -> tuple[Doubles, Ints]:
    """Tables of [node, state]: the best score, and the flat index of the cell before."""
    number, floor, ceiling = segments
    whole = max(ceiling.max(), 0) + 1
    best = np.full((len(lattice.token), whole + 1), -np.inf)
    came_from = np.zeros(best.shape, np.int64)
    best[0, whole] = 0
    for node, i in enumerate(lattice.token[:-1]):
        reached = np.flatnonzero(best[node] > -np.inf)
        for j in range(i + 1, len(bigram)):
            after, crosses = lattice.following[node, j], number[j] != number[i]
            if after == NONE or number[j] > number[i] + 1:
                continue
            for state in reached:
                if state == whole and j > i + 1 and number[i + 1] == number[i]:
                    continue
                score, cell = best[node, state] + bigram[i, j], node * (whole + 1) + state
                if crosses or state != whole:
                    spent = max(0 if crosses else state, floor[j]) + cost[i, j]
                    if spent <= ceiling[j] and j < len(bigram) - 1 and score > best[after, spent]:
                        best[after, spent], came_from[after, spent] = score, cell
                if number[j - 1] != number[j] if crosses else state == whole:
                    score -= _FORFEIT * crosses
                    if score > best[after, whole]:
                        best[after, whole], came_from[after, whole] = score, cell
    return best, came_from
