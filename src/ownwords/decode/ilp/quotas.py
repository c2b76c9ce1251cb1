"""Limits on how many of a set of tokens stay: the redundancy constraint (7.4)."""

from collections.abc import Sequence

from ownwords.arrays import Ints
from ownwords.decode.ilp.program import Program


def add_quotas(program: Program, tokens: Ints, quotas: Sequence[tuple[Sequence[int], int]]) -> None:
    for group, most in quotas:
        program.add_rows(1, (0, tokens[list(group)], 1), high=most)
