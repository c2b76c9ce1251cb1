"""Guards, and phrases to keep or drop, as rows."""

from collections.abc import Sequence

import numpy as np

from ownwords.arrays import Ints
from ownwords.decode.ilp.program import Program
from ownwords.decode.problem import Clause


def add_clauses(program: Program, tokens: Ints, clauses: Sequence[Clause]) -> None:
    """A clause's x for each +t, and 1 - x for each -t, sum to at least 1."""
    literals = np.array([literal for clause in clauses for literal in clause], dtype=np.int64)
    row = np.repeat(np.arange(len(clauses)), [len(clause) for clause in clauses])
    negated = np.bincount(row[literals < 0], minlength=len(clauses))
    terms = row, tokens[np.abs(literals)], np.sign(literals)
    program.add_rows(len(clauses), terms, low=1 - negated)
