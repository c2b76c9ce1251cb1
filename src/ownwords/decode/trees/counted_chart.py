"""The compressive Eisner chart with the cost of each item counted (Thadani 2015, 5.1.4.1).

The items and rules are those of `eisner.py`. Each item [u, v] is a run of cells, one for each
cost that the span from u to v can have in an output that fits the budget, so it does not
matter whether few words are kept or few dropped. O(nodes³ · width²) time.
"""

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.compiled import IMPOSSIBLE, inlined, kernel
from ownwords.decode.trees.eisner import DROPPED, FACING, LEFT, RIGHT
from ownwords.decode.trees.pruning import Survivors


@kernel
def best_counted_compression(pruned: Survivors, arc: Floats) -> tuple[float, Ints]:
    """The best score, and each node's head or DROPPED. `arc` is indexed by token."""
    token, least, width = pruned.token, pruned.least, pruned.width
    size = len(token)
    end = size - 1
    start, cells = cell_starts(width)
    chart = np.full((3, cells), IMPOSSIBLE)
    right, left, facing = chart[RIGHT], chart[LEFT], chart[FACING]
    nothing = np.float32(0)
    for u in range(end - 1, -1, -1):
        for v in range(u + 1, size):
            if 0 <= pruned.cost[u, v] - least[u, v] < width[u, v]:
                right[start[u, v] + pruned.cost[u, v] - least[u, v]] = pruned.bigram[u, v]
        for x in range(u + 1, end):
            join(facing, right, left, nothing, u, x, x, end, least, width, start)
            first = x + 1 if u else end
            join(
                right,
                facing,
                right,
                arc[token[u], token[x]],
                u,
                x,
                first,
                size,
                least,
                width,
                start,
            )
        left[start[u, u]] = 0
        for x in range(u, end - 1):
            if width[u, x]:
                for v in range(x + 1, end):
                    if width[x, v] and width[u, v]:
                        attach = arc[token[v], token[x]]
                        join(left, left, facing, attach, u, x, v, v + 1, least, width, start)

    heads = np.full(size, DROPPED)
    goals = right[start[0, end] : start[0, end] + width[0, end]]
    if len(goals) == 0 or goals.max() == IMPOSSIBLE:
        return -np.inf, heads
    pending = [(RIGHT, 0, end, least[0, end] + np.argmax(goals))]
    while pending:
        item, u, v, total = pending.pop()
        is_bigram = item == RIGHT and pruned.cost[u, v] == total
        best, split, share = pruned.bigram[u, v] if is_bigram else IMPOSSIBLE, DROPPED, 0
        for x in range(u, v + 1):
            if item == RIGHT and u < x < v and (u > 0 or v == end):
                before, after, attach = facing, right, arc[token[u], token[x]]
            elif item == LEFT and x < v:
                before, after, attach = left, facing, arc[token[v], token[x]]
            elif item == FACING and x > u:
                before, after, attach = right, left, nothing
            else:
                continue
            candidate, spent = best_share(before, after, u, x, v, total, least, width, start)
            if candidate + attach > best:
                best, split, share = candidate + attach, x, spent
        if split == DROPPED:
            continue
        if item == RIGHT:
            heads[split] = u
            pending.extend([(FACING, u, split, share), (RIGHT, split, v, total - share)])
        elif item == LEFT:
            heads[split] = v
            pending.extend([(LEFT, u, split, share), (FACING, split, v, total - share)])
        else:
            pending.extend([(RIGHT, u, split, share), (LEFT, split, v, total - share)])
    return float(goals.max()), heads


@kernel
def cell_starts(width: Ints) -> tuple[Ints, int]:
    """Where each item's run of cells starts in a flat chart, and the chart's length."""
    start = np.empty(width.shape, np.int64)
    cells = 0
    for u in range(len(width)):
        for v in range(len(width)):
            start[u, v] = cells
            cells += width[u, v]
    return start, cells


@inlined
def join(
    result: Floats,
    before: Floats,
    after: Floats,
    score: np.float32,
    u: int,
    x: int,
    first: int,
    stop: int,
    least: Ints,
    width: Ints,
    start: Ints,
) -> None:
    """Apply result[u, v] = before[u, x] + after[x, v] + score, for v from `first` up to `stop`."""
    for k in range(width[u, x]):
        addend = before[start[u, x] + k] + score
        if addend > IMPOSSIBLE:
            for v in range(first, stop):
                shift = least[u, x] + k + least[x, v] - least[u, v]
                source, target = start[x, v], start[u, v] + shift
                for q in range(max(0, -shift), min(width[x, v], width[u, v] - shift)):
                    # Unsigned indices spare Numba its check for negative ones.
                    cell = np.uint64(target + q)
                    result[cell] = max(result[cell], addend + after[np.uint64(source + q)])


@kernel
def best_share(
    before: Floats,
    after: Floats,
    u: int,
    x: int,
    v: int,
    total: int,
    least: Ints,
    width: Ints,
    start: Ints,
) -> tuple[np.float32, int]:
    """The best before[u, x] + after[x, v] that costs `total`, and what its first part costs."""
    best, share = IMPOSSIBLE, 0
    for k in range(width[u, x]):
        q = total - least[u, x] - k - least[x, v]
        if 0 <= q < width[x, v] and before[start[u, x] + k] + after[start[x, v] + q] > best:
            best, share = before[start[u, x] + k] + after[start[x, v] + q], least[u, x] + k
    return best, share
