"""What a word must earn for a model's outputs to have the length of its references.

Training at a known length never says how long an output should be, so this is found afterwards.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from ownwords.arrays import Floats
from ownwords.decode.bounds import path_scores
from ownwords.decode.problem import Budget, Constraints, Dag, Scores, Structure
from ownwords.decode.trees.search import best_structure

SAMPLE = 60  # sentences
_SPENDING_MARGIN = 2.0

Problem = tuple[Scores, Constraints]
Solve = Callable[[Scores, Constraints], Structure | None]


def length_bonuses(
    problems: Sequence[Problem],
    lengths: Sequence[int],
    solve: Solve = best_structure,
    longer: float | None = None,
) -> tuple[float, float]:
    """The bonus that gives `lengths` on average, and a larger one that gives `longer` in all.

    By default that cuts only a tenth as much.
    """
    wanted, whole = sum(lengths), sum(len(rules.allowed) - 2 for _, rules in problems)
    parts = [values for scores, _ in problems for values in scores.by_part().values()]
    spread = float(np.mean([np.std(values[np.isfinite(values)]) for values in parts])) or 1.0

    def bonus_for(total: float) -> float:
        low, high = -16 * spread, 16 * spread
        for _ in range(10):
            bonus = (low + high) / 2
            is_short = sum(_length(problem, bonus, solve) for problem in problems) < total
            low, high = (bonus, high) if is_short else (low, bonus)
        return high

    return bonus_for(wanted), bonus_for(longer or whole - (whole - wanted) / 10)


def rescale(weights: Floats, free: float, spending: float) -> dict[str, float]:
    """A learner's scale is arbitrary, and a query needs a known one. Returns the new bonuses."""
    scale = _SPENDING_MARGIN / (spending - free) if spending > free else 1.0
    weights *= scale
    return {"free": scale * free, "spending": scale * free + _SPENDING_MARGIN}


def _graph_credit(dag: Dag, size: int) -> Floats:
    """The dynamic programs know no graphs, so a token is credited with its likely share of one."""
    credit = np.zeros(size + len(dag.concept), np.float32)
    for gain, grounds in zip(dag.concept.clip(min=0), dag.grounds, strict=True):
        credit[[words[0] for words in grounds]] += gain / max(len(grounds), 1)
    assert dag.choices is not None
    for choice in np.unique(dag.choices):
        best = np.where(dag.choices == choice, dag.gain, -np.inf).argmax()
        credit[dag.target[best]] += max(dag.gain[best], 0)
    return credit[:size]


def _length(problem: Problem, bonus: float, solve: Solve) -> int:
    scores, rules = problem
    size = len(rules.allowed)
    bigram = path_scores(scores, size) + bonus * Budget.exactly(1, size - 2).cost
    if scores.graph and scores.graph.grounds:
        bigram = bigram + _graph_credit(scores.graph, size)
    found = solve(
        replace(scores, token=None, bigram=bigram.astype(np.float32)), replace(rules, budgets=())
    )
    return len(found.tokens) if found else size - 2
