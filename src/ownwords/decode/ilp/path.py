"""A path of bigrams through the kept tokens, from START to END (3.3.2)."""

from collections.abc import Sequence

import numpy as np

from ownwords.arrays import Doubles, Flags, Floats, Ints
from ownwords.decode.ilp.program import Edges, Program


def add_path(program: Program, tokens: Ints, steps: Flags, scores: Floats | None) -> Edges:
    """One bigram leaves each kept token and one arrives. If any step goes back, add a flow."""
    gain = np.zeros(steps.shape) if scores is None else scores
    source, target = np.nonzero(steps & (gain > -np.inf))
    path = Edges(source, target, program.add_variables(gain[source, target]))
    each = np.arange(len(tokens) - 1)
    for row, kept in ((source, tokens[:-1]), (target - 1, tokens[1:])):
        program.add_rows(len(each), (row, path.column, 1), (each, kept, -1), low=0, high=0)
    return path


def add_precedences(
    program: Program, tokens: Ints, flow: Edges, pairs: Sequence[tuple[int, int]], most: int
) -> None:
    """The flow into a token counts the tokens from it to the end, so more flow is earlier."""
    for first, second in pairs:
        program.add_rows(
            1,
            (0, flow.column[flow.target == second], 1),
            (0, flow.column[flow.target == first], -1),
            (0, tokens[first], most),
            high=most,
        )


def read_path(path: Edges, values: Doubles) -> list[int]:
    active = path.active(values)
    following = dict(zip(active.source.tolist(), active.target.tolist(), strict=True))
    tokens = [following[0]]
    while tokens[-1] in following:
        tokens.append(following[tokens[-1]])
    return tokens[:-1]
