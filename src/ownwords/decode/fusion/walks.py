"""Bounds on paths in any order, from the best walks: those may visit a token twice."""

from typing import NamedTuple

import numpy as np

from ownwords.arrays import Flags, Floats, Ints
from ownwords.decode.bounds import path_scores
from ownwords.decode.compiled import IMPOSSIBLE, kernel, light_kernel
from ownwords.decode.problem import Budget, Constraints, Scores

_MOST_DEMANDS = 6


class Walks(NamedTuple):
    gain: Floats  # [i, j]: the step with the best arc that j can have; -inf if it is closed
    arc: Floats  # each arc at its better orientation; zeros if none are scored
    cost: Ints  # of the first budget
    remainder: Floats  # [cost so far, i]: no way on from token i gains more
    demands: Flags  # [demand, token]: a clause that asks for one of some tokens
    detours: Floats  # [demand]: the remainder, for a path that has yet to meet it


def best_walks(scores: Scores, constraints: Constraints) -> Walks:
    size = len(constraints.allowed)
    arc = np.zeros((size, size), np.float32) if scores.arc is None else scores.arc.copy()
    if scores.leftward is not None:
        arc += scores.leftward.clip(min=0)
    np.fill_diagonal(arc, IMPOSSIBLE)
    arc[-1], arc[:, -1] = IMPOSSIBLE, 0
    gain = np.where(constraints.steps, path_scores(scores, size) + arc.max(axis=0), IMPOSSIBLE)
    budget = constraints.budgets[0] if constraints.budgets else Budget.free(size - 2)
    ends = np.arange(min(budget.high, int(budget.cost.max(axis=0).sum())) + 1) >= budget.low
    remainder = _to_the_end(gain, budget.cost, ends)
    demanded = [clause for clause in constraints.clauses if min(clause) > 0][:_MOST_DEMANDS]
    demands = np.array([np.isin(range(size), c) for c in demanded], np.bool_).reshape(-1, size)
    detours = np.array([_by_way_of(gain, budget.cost, d, remainder) for d in demands], np.float32)
    return Walks(gain, arc, budget.cost, remainder, demands, detours.reshape(-1, *remainder.shape))


def best_through(walks: Walks) -> Floats:
    """[i, j]: no output with this step scores more."""
    gain, cost = walks.gain[::-1, ::-1].T.copy(), walks.cost[::-1, ::-1].T.copy()
    # The walks of each exact cost up to a token are the remainders of the reversed problem.
    last = np.arange(len(walks.remainder)) == len(walks.remainder) - 1
    return _through(walks, np.ascontiguousarray(_to_the_end(gain, cost, last)[::-1, ::-1]))


def _to_the_end(gain: Floats, cost: Ints, ends: Flags) -> Floats:
    """`ends` says at which costs a walk may end."""
    at_end = np.full((len(ends), len(gain)), IMPOSSIBLE)
    at_end[ends, -1] = 0
    return _by_way_of(gain, cost, np.arange(len(gain)) == len(gain) - 1, at_end)


def _by_way_of(gain: Floats, cost: Ints, goals: Flags, onward: Floats) -> Floats:
    """The best walk to any of `goals`, and then `onward` from there."""
    free = np.argwhere((cost == 0) & (gain > IMPOSSIBLE)).copy()
    return _best_by_cost(gain, cost, goals, onward, free, len(set(free[:, 1].tolist())))


@light_kernel
def _best_by_cost(
    gain: Floats, cost: Ints, goals: Flags, onward: Floats, free: Ints, longest_free_run: int
) -> Floats:
    size, high = len(gain), len(onward) - 1
    best = np.full(onward.shape, IMPOSSIBLE)
    for spent in range(high, -1, -1):
        row = best[spent]
        for i in range(size):
            if goals[i]:
                row[i] = onward[spent, i]
                continue
            for j in range(1, size):
                if 0 < cost[i, j] <= high - spent:
                    row[i] = max(row[i], gain[i, j] + best[spent + cost[i, j], j])
        for _ in range(longest_free_run):
            before, has_risen = row.copy(), False
            for k in range(len(free)):
                i, j = free[k, 0], free[k, 1]
                if not goals[i] and gain[i, j] + before[j] > row[i]:
                    row[i], has_risen = gain[i, j] + before[j], True
            if not has_risen:
                break
    return best


@kernel
def _through(walks: Walks, prefix: Floats) -> Floats:
    through = np.full(walks.gain.shape, IMPOSSIBLE)
    for spent in range(len(prefix)):
        for i in range(len(through)):
            for j in range(len(through)):
                if spent + walks.cost[i, j] < len(prefix):
                    onward = walks.gain[i, j] + walks.remainder[spent + walks.cost[i, j], j]
                    through[i, j] = max(through[i, j], prefix[spent, i] + onward)
    return through
