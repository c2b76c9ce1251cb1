"""Trigrams over a path (3.3.2)."""

from typing import NamedTuple

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.ilp.program import Edges, Program


class Trigrams(NamedTuple):
    members: tuple[Ints, ...]
    column: Ints


def add_trigrams(program: Program, path: Edges, scores: Floats) -> Trigrams:
    """Each bigram starts one trigram and ends one, which is tighter than (3.12) to (3.14)."""
    number = np.full(scores.shape[:2], -1)
    each = number[path.source, path.target] = np.arange(len(path.column))
    possible = (number[:, :, None] >= 0) & (number >= 0) & (scores > -np.inf)
    i, j, k = np.nonzero(possible & ~np.eye(len(number), dtype=np.bool_)[:, None])
    column = program.add_variables(scores[i, j, k], integer=False)  # whole when the path is
    for row, has_one in (
        (number[i, j], path.target < len(number) - 1),
        (number[j, k], path.source > 0),
    ):
        bigrams = each[has_one], path.column[has_one], -1
        program.add_rows(len(each), (row, column, 1), bigrams, low=0, high=0)
    return Trigrams((i, j, k), column)
