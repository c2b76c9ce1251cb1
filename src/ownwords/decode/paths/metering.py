"""A second budget, made part of a lattice's states."""

import numpy as np
from numpy.typing import NDArray

from ownwords.arrays import Flags, Ints
from ownwords.decode.compiled import kernel
from ownwords.decode.paths.bigrams import best_prefixes, best_suffixes
from ownwords.decode.paths.lattice import NONE, Lattice
from ownwords.decode.problem import Budget

MOST_CELLS = 4_000_000  # nodes times tokens


def within_budget(lattice: Lattice, budget: Budget) -> Lattice:
    """The lattice of the paths that meet `budget`: a node for each old node and cost so far."""
    level = np.zeros(budget.cost.shape, np.float32)
    high = min(budget.high, int(budget.cost.max(axis=0).sum()))
    prefix = best_prefixes(lattice, level, budget.cost, high)
    usable = np.isfinite(prefix + best_suffixes(lattice, level, budget.cost, budget.low, prefix))
    room = max(MOST_CELLS // len(level) // len(usable), 1)
    complete = lattice.complete and usable.sum() <= room * len(usable)
    if not complete:  # keep the costs nearest to spending the budget at an even pace
        pace = lattice.token[:-1, None] / (len(level) - 1) * high
        distance = np.where(usable[:-1], np.abs(np.arange(high + 1) - pace), np.inf)
        usable[:-1] &= distance.argsort(axis=1).argsort(axis=1) < room
    return Lattice(*_expand(lattice, budget.cost, usable), bool(complete))


@kernel
def _expand(lattice: Lattice, cost: Ints, usable: Flags) -> tuple[Ints, NDArray[np.int32]]:
    usable[0, 0] = True
    nodes, spent = np.nonzero(usable[:-1])
    number = np.full(usable.shape, NONE)
    for k in range(len(nodes)):
        number[nodes[k], spent[k]] = k
    number[-1] = np.where(usable[-1], len(nodes), NONE)
    following = np.full((len(nodes) + 1, len(cost)), NONE, np.int32)
    for k, node in enumerate(nodes):
        i = lattice.token[node]
        for j in range(i + 1, len(cost)):
            if lattice.following[node, j] != NONE and spent[k] + cost[i, j] < usable.shape[1]:
                following[k, j] = number[lattice.following[node, j], spent[k] + cost[i, j]]
    return np.append(lattice.token[nodes], len(cost) - 1), following
