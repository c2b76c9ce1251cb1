"""Meeting a budget with a Lagrange multiplier instead of a count (Thadani 2015, 5.1.4.2)."""

from dataclasses import dataclass

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.deadline import Deadline
from ownwords.decode.problem import Budget, along
from ownwords.decode.trees.eisner import DROPPED, best_compression


@dataclass
class Bracket:
    """The outputs met that are nearest the budget on each side, and inside it."""

    bound: float = np.inf  # no output that fits scores more
    under: list[int] | None = None
    over: list[int] | None = None
    inside: list[int] | None = None
    converged_after: int | None = None  # steps, if `inside` is the best that fits


def bisect(
    token: Ints, bigram: Floats, arc: Floats, budget: Budget, deadline: Deadline, steps: int
) -> Bracket:
    """Search both signs: a multiplier that can only shorten would miss long outputs.

    `token` and `bigram` are indexed by a lattice's nodes, and `arc` by token.
    """
    among = np.ascontiguousarray(arc[np.ix_(token, token)])
    cost = budget.cost[np.ix_(token, token)].astype(np.float32)
    bracket = Bracket()
    too_low, too_high, multiplier = -np.inf, np.inf, 0.0
    for step in range(1, steps + 1):
        if deadline.passed:
            break
        score, heads = best_compression(bigram + np.float32(multiplier) * cost, among)
        if score == -np.inf:
            break
        tokens = token[heads != DROPPED].tolist()
        spent = along(budget.cost, tokens)
        limit = budget.low if multiplier > 0 else budget.high
        bracket.bound = min(bracket.bound, score - multiplier * limit)
        if budget.low <= spent <= budget.high:
            bracket.inside = tokens
            if multiplier == 0 or spent == limit:
                bracket.converged_after = step
                break
        if spent < limit:
            too_low, bracket.under = multiplier, tokens
        else:
            too_high, bracket.over = multiplier, tokens
        if np.isinf(too_high - too_low):
            multiplier = 3 * multiplier + (1 if spent < limit else -1)
        else:
            multiplier = (too_low + too_high) / 2
    return bracket
