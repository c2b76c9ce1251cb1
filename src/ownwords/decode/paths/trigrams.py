"""The best order-preserving trigram path of each cost through a lattice.

The table is [node, the token before it, cost so far]. O(nodes · tokens² · cost) time.
"""

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.bounds import judged, optimistic_path
from ownwords.decode.compiled import IMPOSSIBLE, improve, kernel
from ownwords.decode.paths.lattice import NONE, Lattice
from ownwords.decode.problem import Budget, Scores, Structure
from ownwords.decode.trees.eisner import best_tree


class TrigramSearch:
    """Exact for a path alone. With arcs it finds a good output and a bound, for the ILP's use."""

    def __init__(self, scores: Scores, trigram: Floats, lattice: Lattice, budget: Budget) -> None:
        self._scores, self._lattice = scores, lattice
        self._parts = optimistic_path(scores, len(trigram)), trigram, budget.cost
        high = min(budget.high, int(budget.cost.max(axis=0).sum()))
        self._prefix = _best_prefixes(lattice, *self._parts, high)
        self.bounds: Floats = self._prefix[-1].max(axis=0)

    def best(self, low: int, high: int) -> Structure | None:
        fitting = self.bounds[low : high + 1]
        if not len(fitting) or fitting.max() == -np.inf:
            return None
        total = low + int(fitting.argmax())
        tokens = _trace(self._lattice, *self._parts, self._prefix, total).tolist()
        tree_score, heads = 0.0, None
        if self._scores.arc is not None:
            tree_score, heads = best_tree(self._scores.arc, tokens)
        if tree_score == -np.inf:
            return None
        found = Structure(tokens, heads, self._scores.of(tokens, heads), optimal=False)
        return judged(found, float(self.bounds[total]) if self._lattice.complete else np.inf)


@kernel
def _best_prefixes(
    lattice: Lattice, bigram: Floats, trigram: Floats, cost: Ints, high: int
) -> Floats:
    size = len(bigram)
    prefix = np.full((len(lattice.token), size, high + 1), IMPOSSIBLE)
    prefix[0, 0, 0] = 0
    for node, j in enumerate(lattice.token):
        for i in range(max(j, 1)):
            if prefix[node, i].max() == IMPOSSIBLE:
                continue
            for k in range(j + 1, size):
                after = lattice.following[node, k]
                if after != NONE:
                    gain = bigram[j, k] + trigram[i, j, k] if j else bigram[j, k]
                    improve(prefix[after, j, cost[j, k] :], gain, prefix[node, i])
    return prefix


@kernel
def _trace(
    lattice: Lattice, bigram: Floats, trigram: Floats, cost: Ints, prefix: Floats, total: int
) -> Ints:
    tokens = []
    node = len(prefix) - 1
    j = int(np.argmax(prefix[node, :, total]))
    while j:
        tokens.append(j)
        k = lattice.token[node]
        total -= cost[j, k]
        best, choice = IMPOSSIBLE, (0, 0)
        for before in range(node):
            if lattice.token[before] == j and lattice.following[before, k] == node:
                for i in range(j):
                    candidate = prefix[before, i, total] + (bigram[j, k] + trigram[i, j, k])
                    if candidate > best:
                        best, choice = candidate, (before, i)
        node, j = choice
    return np.array(tokens[::-1])
