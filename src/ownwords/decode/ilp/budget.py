"""Budgets as rows (3.3.3)."""

import numpy as np

from ownwords.arrays import Ints
from ownwords.decode.ilp.program import Edges, Program
from ownwords.decode.problem import Budget, Constraints


def add_budget(program: Program, path: Edges, budget: Budget) -> None:
    spent = 0, path.column, budget.cost[path.source, path.target]
    program.add_rows(1, spent, low=budget.low, high=budget.high)


def add_token_budgets(program: Program, tokens: Ints, constraints: Constraints) -> None:
    """For a program with no path. Exact where a token's cost never varies, and else looser."""
    for budget in constraints.budgets:
        least, most = _cost_ranges(budget, constraints)
        program.add_rows(1, (0, tokens[1:], least[1:]), high=budget.high)
        program.add_rows(1, (0, tokens[1:], most[1:]), low=budget.low)


def most_tokens(constraints: Constraints) -> int:
    """How many tokens fit if the cheapest are taken."""
    most = len(constraints.allowed) - 2
    for budget in constraints.budgets:
        cheapest = np.sort(_cost_ranges(budget, constraints)[0][1:-1])
        most = min(most, int(np.count_nonzero(cheapest.cumsum() <= budget.high)))
    return max(most, 1)


def _cost_ranges(budget: Budget, constraints: Constraints) -> tuple[Ints, Ints]:
    steps = constraints.steps
    return (
        budget.cost.min(axis=0, where=steps, initial=budget.high + 1),
        budget.cost.max(axis=0, where=steps, initial=0),
    )
