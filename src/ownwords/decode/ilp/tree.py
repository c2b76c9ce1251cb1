"""A dependency tree over the kept tokens, projective or not (3.3.1)."""

import numpy as np

from ownwords.arrays import Doubles, Floats, Ints
from ownwords.decode.ilp.flow import add_flow
from ownwords.decode.ilp.program import Edges, Program


def add_tree(program: Program, tokens: Ints, scores: Floats, most: int) -> Edges:
    possible = scores > -np.inf
    possible[:, [0, -1]] = possible[-1] = False
    np.fill_diagonal(possible, False)
    head, dependent = np.nonzero(possible)
    tree = Edges(head, dependent, program.add_variables(scores[head, dependent]))
    program.add_rows(1, (0, tree.column[head == 0], 1), low=1, high=1)  # (3.4)
    each = np.arange(len(tokens) - 2)
    one_head = (dependent - 1, tree.column, 1), (each, tokens[1:-1], -1)
    program.add_rows(len(each), *one_head, low=0, high=0)  # (3.5)
    add_flow(program, tokens, tree, most)
    return tree


def tighten_tree(program: Program, tokens: Ints, tree: Edges) -> None:
    """Two tokens have at most one arc between them, and only while both stay.

    The flow implies this for whole values, but stating it spares the solver most of its search.
    """
    inner = tree.where(tree.source > 0)
    number = np.full((len(tokens),) * 2, -1)
    each = number[inner.source, inner.target] = np.arange(len(inner.column))
    opposite = number[inner.target, inner.source]
    program.add_rows(
        len(each),
        (each, inner.column, 1),
        (each[opposite >= 0], inner.column[opposite[opposite >= 0]], 1),
        (each, tokens[inner.source], -1),
        high=0,
    )


def read_heads(tree: Edges, values: Doubles, tokens: list[int]) -> list[int]:
    active = tree.active(values)
    head_of = dict(zip(active.target.tolist(), active.source.tolist(), strict=True))
    return [head_of[token] for token in tokens]
