"""The second-order compressive chart, with costs counted (Thadani 2015, 5.1.3 and 5.1.4.1).

It has the items of `eisner.py`, in the cells of `counted_chart.py`, and three more:

    step[u, v]       the bigram from u to v
    rightward[u, v]  u has just taken v as a dependent
    leftward[u, v]   v has just taken u

    right[u, v]     = step[u, v]  or  rightward[u, x] + right[x, v]
    facing[u, v]    = right[u, x] + left[x, v]
    rightward[u, v] = step[u, x] + left[x, v] + first(u, v)
                      or  rightward[u, x] + facing[x, v] + after(u, x, v)
    leftward[u, v]  = right[u, v] + first(v, u)  or  facing[u, x] + leftward[x, v] + after(v, x, u)
    left[u, v]      = 0 if u = v  or  left[u, x] + leftward[x, v]
"""

from collections.abc import Sequence

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.compiled import IMPOSSIBLE, inlined, kernel
from ownwords.decode.trees.counted_chart import best_share, cell_starts, join
from ownwords.decode.trees.eisner import DROPPED
from ownwords.decode.trees.pruning import Survivors

STEP, RIGHT, FACING, RIGHTWARD, LEFTWARD, LEFT = range(6)
# Rows of (result, first premise, second premise), in an order in which a span can be filled.
_RULES = np.array(
    [
        (RIGHT, STEP, LEFT),
        (RIGHT, RIGHTWARD, RIGHT),
        (FACING, RIGHT, LEFT),
        (RIGHTWARD, STEP, LEFT),
        (RIGHTWARD, RIGHTWARD, FACING),
        (LEFTWARD, RIGHT, LEFT),
        (LEFTWARD, FACING, LEFTWARD),
        (LEFT, LEFT, LEFTWARD),
    ]
)


@inlined
def _splits(result: int, before: int, u: int, v: int, end: int) -> tuple[int, int]:
    """The range of x over which a rule applies. START takes one dependent, and END none."""
    if (v == end and result != RIGHT) or (u == 0 and result != RIGHT and before != STEP):
        return 0, 0
    if (result == RIGHT and before == STEP) or (result == LEFTWARD and before == RIGHT):
        return v, v + 1  # the second premise is the empty left[v, v]
    return u, v + 1


@inlined
def _gain(
    result: int, before: int, u: int, x: int, v: int, arc: Floats, sibling: Floats
) -> np.float32:
    """What a rule adds, given the tokens at its three nodes."""
    if result == RIGHTWARD:
        return np.float32(arc[u, v] + sibling[u, u if before == STEP else x, v])
    if result == LEFTWARD:
        return np.float32(arc[v, u] + sibling[v, x, u])
    return np.float32(0)


@kernel
def best_sibling_compression(pruned: Survivors, arc: Floats, sibling: Floats) -> tuple[float, Ints]:
    """The best score, and each node's head or DROPPED. The scores are indexed by token."""
    token, least, width = pruned.token, pruned.least, pruned.width
    end = len(token) - 1
    start, cells = cell_starts(width)
    chart = np.full((6, cells), IMPOSSIBLE)
    for u in range(end, -1, -1):
        chart[LEFT, start[u, u]] = 0
        for v in range(u + 1, end + 1):
            if width[u, v] == 0:
                continue
            if 0 <= pruned.cost[u, v] - least[u, v] < width[u, v]:
                chart[STEP, start[u, v] + pruned.cost[u, v] - least[u, v]] = pruned.bigram[u, v]
            for rule in range(len(_RULES)):
                result, before, after = _RULES[rule]
                into, first, second = chart[result], chart[before], chart[after]
                low, high = _splits(result, before, u, v, end)
                for x in range(low, high):
                    if width[x, v]:
                        gain = _gain(result, before, token[u], token[x], token[v], arc, sibling)
                        join(into, first, second, gain, u, x, v, v + 1, least, width, start)

    heads = np.full(end + 1, DROPPED)
    goals = chart[RIGHT, start[0, end] : start[0, end] + width[0, end]]
    if len(goals) == 0 or goals.max() == IMPOSSIBLE:
        return -np.inf, heads
    pending = [(RIGHT, 0, end, least[0, end] + np.argmax(goals))]
    while pending:
        item, u, v, total = pending.pop()
        if item == STEP or u == v:
            continue
        if item == RIGHTWARD:
            heads[v] = u
        elif item == LEFTWARD:
            heads[u] = v
        best, choice = IMPOSSIBLE, (0, 0, 0, 0)
        for rule in range(len(_RULES)):
            result, before, after = _RULES[rule]
            low, high = _splits(result, before, u, v, end)
            for x in range(low, high if result == item else low):
                score, spent = best_share(
                    chart[before], chart[after], u, x, v, total, least, width, start
                )
                score += _gain(result, before, token[u], token[x], token[v], arc, sibling)
                if score > best:
                    best, choice = score, (before, after, x, spent)
        before, after, x, spent = choice
        pending.extend([(before, u, x, spent), (after, x, v, total - spent)])
    return float(goals.max()), heads


def best_sibling_tree(
    arc: Floats, sibling: Floats, tokens: Sequence[int]
) -> tuple[float, list[int]]:
    """The best second-order projective tree over exactly `tokens`."""
    path = np.array([0, *tokens, len(arc) - 1], dtype=np.int64)
    bigram = np.where(np.eye(len(path), k=1, dtype=np.bool_), np.float32(0), IMPOSSIBLE)
    free = np.zeros(bigram.shape, np.int64)
    chain = Survivors(path, bigram, free, free, np.triu(free + 1))
    score, heads = best_sibling_compression(chain, arc, sibling)
    return score, path[heads[1:-1].clip(0)].tolist()
