"""Bisection first, and the counting chart only if that fails (Thadani 2015, 5.3.2)."""

import numpy as np

from ownwords.decode.bounds import judged, path_scores
from ownwords.decode.compiled import IMPOSSIBLE
from ownwords.decode.deadline import NEVER, Deadline
from ownwords.decode.paths.lattice import build_lattice
from ownwords.decode.problem import Budget, Constraints, Scores, Structure
from ownwords.decode.trees.bisection import bisect
from ownwords.decode.trees.eisner import best_tree
from ownwords.decode.trees.search import MOST_NODES, best_structure

_STEPS = 16


def solve_by_bisection(
    scores: Scores, constraints: Constraints, deadline: Deadline = NEVER
) -> Structure | None:
    assert scores.arc is not None
    size = len(scores.arc)
    budget = constraints.budgets[0] if constraints.budgets else Budget.free(size - 2)
    lattice = build_lattice(constraints.allowed, constraints.clauses)
    token = lattice.token
    if lattice.complete and len(token) <= MOST_NODES:
        linked = lattice.following[:, token] == np.arange(len(token))
        bigram = np.where(linked, path_scores(scores, size)[np.ix_(token, token)], IMPOSSIBLE)
        bracket = bisect(token, bigram, scores.arc, budget, deadline, _STEPS)
        if bracket.converged_after and bracket.inside and constraints.admits(bracket.inside):
            tokens, heads = bracket.inside, best_tree(scores.arc, bracket.inside)[1]
            score = scores.of(tokens, heads)
            found = Structure(tokens, heads, score, False, converged_after=bracket.converged_after)
            if (found := judged(found, bracket.bound)).optimal:
                return found
    return best_structure(scores, constraints, deadline)
