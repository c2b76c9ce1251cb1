"""The best tree over given tokens, projective or not: Chu, Liu and Edmonds's algorithm."""

from collections.abc import Sequence

import numpy as np

from ownwords.arrays import Doubles, Floats, Ints
from ownwords.decode.compiled import light_kernel
from ownwords.decode.problem import Scores, Structure


def best_arborescence(arc: Floats, tokens: Sequence[int]) -> list[int] | None:
    """The head of each token, with a single root; None if forbidden arcs leave no tree."""
    nodes = np.array([0, *tokens])
    weight = arc[nodes][:, nodes].astype(np.float64, order="C")
    # A toll larger than any difference between trees makes a second root the last resort.
    weight[0] -= 1 + 2 * len(nodes) * np.abs(weight[np.isfinite(weight)]).max(initial=0)
    heads = _best_heads(weight)[1:]
    if np.count_nonzero(heads == 0) != 1 or heads.min() < 0:
        return None
    return list(nodes[heads].tolist())


def with_best_tree(scores: Scores, tokens: list[int]) -> Structure | None:
    """A path, and its best tree where arcs are scored."""
    heads = None
    if (arc := scores.arc) is not None:
        if scores.leftward is not None:
            arc, square = arc.copy(), np.ix_(tokens, tokens)
            arc[square] += np.tril(scores.leftward[square], -1)
        if (heads := best_arborescence(arc, tokens)) is None:
            return None
    score = scores.of(tokens, heads)
    return Structure(tokens, heads, score, optimal=False) if score > -np.inf else None


@light_kernel
def _best_heads(weight: Doubles) -> Ints:
    """Each node takes its best head. A cycle becomes a new node, opened where it is entered."""
    size = len(weight)
    outermost, around = np.arange(size), np.full(2 * size, -1)  # of a token; of any node
    head, dependent = np.full(2 * size, -1), np.full(2 * size, -1)  # the arc into a node
    node, count = 1, size
    while node < count:
        best = -np.inf
        inside = [d for d in range(size) if outermost[d] == node]
        for d in inside:
            for h in range(size):
                if outermost[h] != node and weight[h, d] > best:
                    best, head[node], dependent[node] = weight[h, d], h, d
        if best == -np.inf:
            return np.full(size, -1)
        for d in inside:
            for h in range(size):
                weight[h, d] -= best  # from now on, what it costs to enter otherwise
        above = outermost[head[node]]
        while 0 < above < node:
            above = outermost[head[above]]
        if above == node:
            while around[above] < 0:
                around[above], above = count, outermost[head[above]]
            for d in range(size):
                outermost[d] = count if around[outermost[d]] == count else outermost[d]
            count += 1
        node += 1

    heads, is_opened = np.zeros(size, np.int64), np.zeros(count, np.bool_)
    for node in range(count - 1, 0, -1):
        if not is_opened[node]:
            inner = dependent[node]
            heads[inner] = head[node]
            while inner != node:
                is_opened[inner], inner = True, around[inner]
    return heads
