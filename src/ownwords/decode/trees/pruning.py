"""The part of a lattice that could beat a score, laid out for a chart that counts cost."""

from typing import NamedTuple

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.compiled import IMPOSSIBLE, kernel
from ownwords.decode.paths.lattice import NONE, Lattice


class Survivors(NamedTuple):
    """Nodes renumbered from START to END. All but `token` are [u, v]."""

    token: Ints
    bigram: Floats  # -inf where no surviving edge leads from u to v
    cost: Ints
    least: Ints  # the span from u to v costs from `least` up to `least + width - 1`
    width: Ints


@kernel
def surviving_nodes(prefix: Floats, suffix: Floats, threshold: float) -> Ints:
    """Rows of (node, least, most): the costs so far with which a node can reach `threshold`."""
    rows = np.empty((len(prefix), 3), np.int64)
    count = 0
    for node in range(len(prefix)):
        least = most = NONE
        for spent in range(prefix.shape[1]):
            through = prefix[node, spent] + suffix[node, spent]
            if through >= threshold and through > IMPOSSIBLE:
                least, most = spent if least == NONE else least, spent
        if least != NONE:
            rows[count, 0], rows[count, 1], rows[count, 2] = node, least, most
            count += 1
    return rows[:count]


@kernel
def survivors(
    lattice: Lattice,
    nodes: Ints,
    bigram: Floats,
    optimistic: Floats,
    cost: Ints,
    prefix: Floats,
    suffix: Floats,
    threshold: float,
) -> Survivors:
    """`prefix` and `suffix` are the path tables under the `optimistic` bigram scores."""
    size = len(nodes)
    token = np.array([lattice.token[node] for node in nodes[:, 0]])
    edges = np.full((size, size), IMPOSSIBLE)
    costs = np.zeros((size, size), np.int64)
    for u in range(size):
        for v in range(u + 1, size):
            i, j = token[u], token[v]
            if lattice.following[nodes[u, 0], j] == nodes[v, 0]:
                step = cost[i, j]
                first = max(nodes[u, 1], nodes[v, 1] - step)
                for spent in range(first, min(nodes[u, 2], nodes[v, 2] - step) + 1):
                    through = prefix[nodes[u, 0], spent] + suffix[nodes[v, 0], spent + step]
                    if through + optimistic[i, j] >= threshold:
                        edges[u, v], costs[u, v] = bigram[i, j], step
                        break

    far = 1 << 40
    least, most = np.full((size, size), far), np.full((size, size), -far)
    for u in range(size - 1, -1, -1):
        least[u, u] = most[u, u] = 0
        for x in range(u + 1, size):
            if edges[u, x] > IMPOSSIBLE:
                for v in range(x, size):
                    least[u, v] = min(least[u, v], costs[u, x] + least[x, v])
                    most[u, v] = max(most[u, v], costs[u, x] + most[x, v])
    width = np.zeros((size, size), np.int64)
    for u in range(size):
        for v in range(u, size):
            least[u, v] = max(least[u, v], nodes[v, 1] - nodes[u, 2])
            width[u, v] = max(min(most[u, v], nodes[v, 2] - nodes[u, 1]) - least[u, v] + 1, 0)
    return Survivors(token, edges, costs, least, width)


@kernel
def chart_work(width: Ints) -> float:
    """About how many steps the counted chart takes over these survivors."""
    work = 0.0
    for x in range(len(width)):
        before = after = 0
        for other in range(len(width)):
            before += width[other, x] + (width[other, x] > 0)
            after += width[x, other] + (width[x, other] > 0)
        work += before * after
    return work
