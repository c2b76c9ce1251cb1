"""The best bigram path of each cost through a lattice (Thadani 2015, 4.1.2).

Tables are [node, cost so far]. O(nodes · tokens · cost) time.
"""

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.compiled import IMPOSSIBLE, improve, kernel, light_kernel
from ownwords.decode.paths.lattice import NONE, Lattice


@light_kernel
def best_prefixes(lattice: Lattice, bigram: Floats, cost: Ints, high: int) -> Floats:
    """The best score from START to each node. The last row has the best path of every cost."""
    prefix = np.full((len(lattice.token), high + 1), IMPOSSIBLE)
    prefix[0, 0] = 0
    for node, i in enumerate(lattice.token):
        least, most = _occupied(prefix[node])
        for j in range(i + 1, len(bigram)):
            after, step = lattice.following[node, j], cost[i, j]
            if after != NONE and least < most:
                improve(
                    prefix[after, least + step : most + step], bigram[i, j], prefix[node, least:]
                )
    return prefix


@light_kernel
def best_suffixes(lattice: Lattice, bigram: Floats, cost: Ints, low: int, prefix: Floats) -> Floats:
    """The best score from each node to an END that has cost at least `low`."""
    suffix = np.full(prefix.shape, IMPOSSIBLE)
    suffix[-1, low:] = 0
    for node in range(len(prefix) - 2, -1, -1):
        i = lattice.token[node]
        least, most = _occupied(prefix[node])
        for j in range(i + 1, len(bigram)):
            after, step = lattice.following[node, j], cost[i, j]
            end = min(most, prefix.shape[1] - step)
            if after != NONE and least < end:
                improve(suffix[node, least:end], bigram[i, j], suffix[after, least + step :])
    return suffix


@light_kernel
def trace_path(lattice: Lattice, bigram: Floats, cost: Ints, prefix: Floats, total: int) -> Ints:
    """The tokens of the best path that costs `total`."""
    tokens = []
    node = len(prefix) - 1
    while node:
        j = lattice.token[node]
        best, choice = IMPOSSIBLE, 0
        for before in range(node):
            i = lattice.token[before]
            if lattice.following[before, j] == node and cost[i, j] <= total:
                candidate = prefix[before, total - cost[i, j]] + bigram[i, j]
                if candidate > best:
                    best, choice = candidate, before
        total -= cost[lattice.token[choice], j]
        node = choice
        tokens.append(lattice.token[node])
    return np.array(tokens[::-1][1:])


@light_kernel
def cost_range(lattice: Lattice, cost: Ints) -> tuple[int, int]:
    """The least and the most that any path costs; the most is negative if there is no path."""
    least = np.full(len(lattice.token), np.iinfo(np.int32).max)
    most = np.full(len(lattice.token), -1)
    least[0] = most[0] = 0
    for node, i in enumerate(lattice.token):
        for j in range(i + 1, len(cost)):
            after = lattice.following[node, j]
            if after != NONE and most[node] >= 0:
                least[after] = min(least[after], least[node] + cost[i, j])
                most[after] = max(most[after], most[node] + cost[i, j])
    return least[-1], most[-1]


@kernel
def _occupied(row: Floats) -> tuple[int, int]:
    start, end = 0, len(row)
    while start < end and row[start] == IMPOSSIBLE:
        start += 1
    while start < end and row[end - 1] == IMPOSSIBLE:
        end -= 1
    return start, end
