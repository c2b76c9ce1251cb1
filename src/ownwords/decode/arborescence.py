"""The best tree over given tokens, projective or not: Chu, Liu and Edmonds's algorithm."""

from collections.abc import Sequence

import numpy as np

from ownwords.arrays import Doubles, Floats, Ints
from ownwords.decode.problem import Scores, Structure


def best_arborescence(arc: Floats, tokens: Sequence[int]) -> list[int] | None:
    """The head of each token, with a single root; None if forbidden arcs leave no tree."""
    nodes = np.array([0, *tokens])
    weight = arc[np.ix_(nodes, nodes)].astype(np.float64)
    np.fill_diagonal(weight, -np.inf)
    weight[:, 0] = -np.inf
    # A toll larger than any difference between trees makes a second root the last resort.
    weight[0] -= 1 + 2 * len(nodes) * np.abs(weight[np.isfinite(weight)]).max(initial=0)
    heads = _contract(weight)
    if heads is None or np.count_nonzero(heads[1:] == 0) > 1:
        return None
    return list(nodes[heads[1:]].tolist())


def with_best_tree(scores: Scores, tokens: list[int]) -> Structure | None:
    """A path, and its best tree where arcs are scored."""
    heads = None
    if scores.arc is not None and (heads := best_arborescence(scores.arc, tokens)) is None:
        return None
    score = scores.of(tokens, heads)
    return Structure(tokens, heads, score, optimal=False) if score > -np.inf else None


def _contract(weight: Doubles) -> Ints | None:
    """Take each node's best head. A cycle becomes one node, and is opened where it is entered."""
    heads: Ints = weight.argmax(axis=0)
    if (weight[:, 1:].max(axis=0) == -np.inf).any():
        return None
    cycle = np.array(_cycle(heads.tolist()), dtype=np.int64)
    if not len(cycle):
        return heads
    rest = np.delete(np.arange(len(weight)), cycle)
    entering = weight[np.ix_(rest, cycle)] - weight[heads[cycle], cycle]
    leaving = weight[np.ix_(cycle, rest)]
    smaller = np.full((len(rest) + 1,) * 2, -np.inf)
    smaller[:-1, :-1] = weight[np.ix_(rest, rest)]
    smaller[:-1, -1], smaller[-1, :-1] = entering.max(axis=1), leaving.max(axis=0)
    outer = _contract(smaller)
    if outer is None:
        return None
    exits = cycle[leaving.argmax(axis=0)]
    heads[rest] = np.where(outer[:-1] == len(rest), exits, np.append(rest, 0)[outer[:-1]])
    heads[cycle[entering[outer[-1]].argmax()]] = rest[outer[-1]]
    return heads


def _cycle(heads: list[int]) -> list[int]:
    rooted = {0}
    for node in range(1, len(heads)):
        walk: list[int] = []
        while node not in rooted:
            if node in walk:
                return walk[walk.index(node) :]
            walk.append(node)
            node = heads[node]
        rooted.update(walk)
    return []
