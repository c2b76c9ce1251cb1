"""Commodity flow, which connects every kept token to node 0 and so rules out cycles (3.3.1)."""

import numpy as np

from ownwords.arrays import Ints
from ownwords.decode.ilp.program import Edges, Program


def add_flow(program: Program, tokens: Ints, edges: Edges, most: int) -> Edges:
    """Each token that stays consumes one unit, carried on active edges (3.6 to 3.8).

    `most` is the most tokens that an output can have. A larger capacity would also be valid, but
    would weaken the relaxation and let the solver's tolerance carry flow on inactive edges.
    """
    edges = edges.where(edges.target < len(tokens) - 1)
    capacity = most - (edges.source > 0)
    flow = edges._replace(column=program.add_variables(0, capacity, integer=False))
    each = np.arange(len(edges.column))
    program.add_rows(len(each), (each, flow.column, 1), (each, edges.column, -capacity), high=0)
    onward = flow.where(flow.source > 0)
    program.add_rows(
        len(tokens) - 2,
        (flow.target - 1, flow.column, 1),
        (onward.source - 1, onward.column, -1),
        (np.arange(len(tokens) - 2), tokens[1:-1], -1),
        low=0,
        high=0,
    )
    return flow
