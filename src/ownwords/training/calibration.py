"""What a word must earn for a model's outputs to have the length of its references.

Training at a known length never says how long an output should be, so this is found afterwards.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ownwords.decode.bounds import path_scores
from ownwords.decode.problem import Budget, Constraints, Scores
from ownwords.decode.search import best_structure

SAMPLE = 60  # sentences


def length_bonuses(
    problems: Sequence[tuple[Scores, Constraints]], lengths: Sequence[int]
) -> tuple[float, float]:
    """The bonus that gives `lengths` on average, and the one that cuts only a tenth as much."""
    wanted, whole = sum(lengths), sum(len(rules.allowed) - 2 for _, rules in problems)
    spread = np.mean(
        [
            np.std(values[np.isfinite(values)])
            for s, _ in problems
            for values in s.by_part().values()
        ]
    )
    free = _bonus_for(problems, wanted, float(spread) or 1.0)
    return free, _bonus_for(problems, whole - (whole - wanted) / 10, float(spread) or 1.0)


def _bonus_for(problems: Sequence[tuple[Scores, Constraints]], total: float, unit: float) -> float:
    low, high = -16 * unit, 16 * unit
    for _ in range(10):
        bonus = (low + high) / 2
        low, high = (bonus, high) if _total_length(problems, bonus) < total else (low, bonus)
    return high


def _total_length(problems: Sequence[tuple[Scores, Constraints]], bonus: float) -> int:
    total = 0
    for scores, rules in problems:
        size = len(rules.allowed)
        bigram = path_scores(scores, size) + bonus * Budget.exactly(1, size - 2).cost
        rewarded = replace(scores, token=None, bigram=bigram.astype(np.float32))
        found = best_structure(rewarded, replace(rules, budgets=()))
        total += len(found.tokens) if found else size - 2
    return total
