"""Arcs that score differently to the left and to the right (Thadani 2015, 7.2.3)."""

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.ilp.program import Edges, Program


def add_orientation(
    program: Program, tokens: Ints, tree: Edges, flow: Edges, leftward: Floats, most: int
) -> Edges:
    """A variable for each arc that is 1 if it is there and points left. `flow` is the path's."""
    # The flow into a token counts the tokens from it to the end.
    rank = program.add_variables(np.zeros(len(tokens)), most, integer=False)
    each = np.arange(len(tokens))
    program.add_rows(len(each), (each, rank, -1), (flow.target, flow.column, 1), low=0, high=0)

    arcs = tree.where(tree.source > 0)
    gain = leftward[arcs.source, arcs.target]
    possible = gain > -np.inf
    left = arcs._replace(column=program.add_variables(np.where(possible, gain, 0), possible))
    each = np.arange(len(arcs.column))
    program.add_rows(len(each), (each, left.column, 1), (each, arcs.column, -1), high=0)
    head, dependent = rank[arcs.source], rank[arcs.target]
    to_left = (each, head, 1), (each, dependent, -1), (each, left.column, most + 1)
    program.add_rows(len(each), *to_left, high=most)  # (7.5)
    to_right = (each, arcs.column, most + 1), (each, left.column, -most - 1)
    program.add_rows(
        len(each), (each, dependent, 1), (each, head, -1), *to_right, high=most
    )  # (7.6)
    return left
