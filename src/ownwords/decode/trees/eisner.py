"""The compressive Eisner chart with a single root, at no set length (Thadani 2015, 5.1.2).

Over nodes u < v, from START (0) to END (the last), the items are:

    right[u, v]   u, its right dependents, and the bigram on to v, the next node kept
    left[u, v]    v and its left dependents, u being the first of them
    facing[u, v]  the right half of u beside the left half of v, ready for an arc either way

    right[u, v]  = bigram[u, v]  or  facing[u, x] + arc[u, x] + right[x, v]
    left[u, v]   = 0 if u = v    or  left[u, x] + facing[x, v] + arc[v, x]
    facing[u, v] = right[u, x] + left[x, v]

START takes its one dependent only on reaching END. O(nodes³) time.
"""

from collections.abc import Sequence

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.compiled import IMPOSSIBLE, improve, kernel, light_kernel

RIGHT, LEFT, FACING = 0, 1, 2
DROPPED = -1


@kernel
def best_compression(bigram: Floats, arc: Floats) -> tuple[float, Ints]:
    """The best score, and each node's head or DROPPED."""
    size = len(bigram)
    end = size - 1
    right = bigram.copy()
    left = np.full((size, size), IMPOSSIBLE)
    facing = np.full((size, size), IMPOSSIBLE)
    leftward = np.full((size, size), IMPOSSIBLE)  # facing[u, v] + arc[v, u]
    for u in range(end - 1, -1, -1):
        for x in range(u + 1, end):
            if right[u, x] > IMPOSSIBLE:
                improve(facing[u, x:end], right[u, x], left[x, x:])
            attached = facing[u, x] + arc[u, x]
            if attached > IMPOSSIBLE:
                first = x + 1 if u else end
                improve(right[u, first:], attached, right[x, first:])
            leftward[u, x] = facing[u, x] + arc[x, u]
        left[u, u] = 0
        for x in range(u, end - 1):
            if left[u, x] > IMPOSSIBLE:
                improve(left[u, x + 1 : end], left[u, x], leftward[x, x + 1 :])

    heads = np.full(size, DROPPED)
    pending = [(RIGHT, 0, end)]
    while pending and right[0, end] > IMPOSSIBLE:
        item, u, v = pending.pop()
        best, split = bigram[u, v] if item == RIGHT else IMPOSSIBLE, DROPPED
        for x in range(u, v + 1):
            if item == RIGHT and u < x < v and (u > 0 or v == end):
                candidate = facing[u, x] + arc[u, x] + right[x, v]
            elif item == LEFT and x < v:
                candidate = left[u, x] + leftward[x, v]
            elif item == FACING and x > u:
                candidate = right[u, x] + left[x, v]
            else:
                continue
            if candidate > best:
                best, split = candidate, x
        if split == DROPPED:
            continue
        if item == RIGHT:
            heads[split] = u
            pending.extend([(FACING, u, split), (RIGHT, split, v)])
        elif item == LEFT:
            heads[split] = v
            pending.extend([(LEFT, u, split), (FACING, split, v)])
        else:
            pending.extend([(RIGHT, u, split), (LEFT, split, v)])
    return float(right[0, end]), heads


@light_kernel
def _best_tree(arc: Floats, path: Ints) -> tuple[float, Ints]:
    bigram = np.full((len(path), len(path)), IMPOSSIBLE)
    among = np.empty((len(path), len(path)), np.float32)
    for u in range(len(path)):
        for v in range(len(path)):
            among[u, v] = arc[path[u], path[v]]
        if u:
            bigram[u - 1, u] = 0
    score, heads = best_compression(bigram, among)
    for u in range(len(path)):
        heads[u] = path[max(heads[u], 0)]
    return score, heads


def best_tree(arc: Floats, tokens: Sequence[int]) -> tuple[float, list[int]]:
    """The best projective tree over exactly `tokens`: its score, and the head of each."""
    path = np.array([0, *tokens, len(arc) - 1], dtype=np.int64)
    score, heads = _best_tree(np.ascontiguousarray(arc), path)
    return score, heads[1:-1].tolist()


def best_parse(arc: Floats) -> list[int]:
    """A head for every token, indexed like the sentence."""
    return [0, *best_tree(arc, range(1, len(arc) - 1))[1], 0]
