"""A variable for each token: 1 if it stays."""

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.ilp.program import Program


def add_tokens(program: Program, size: int, scores: Floats | None) -> Ints:
    """The column of each index. START and END are fixed at 1, and score nothing."""
    gain = np.zeros(size) if scores is None else np.pad(scores[1:-1], 1)
    possible = gain > -np.inf
    tokens = program.add_variables(np.where(possible, gain, 0), upper=possible)
    program.add_rows(2, ([0, 1], tokens[[0, -1]], 1), low=1)
    return tokens
