"""Dual decomposition: a path and a subtree, made to agree (Thadani 2015, Algorithm 2)."""

from dataclasses import replace

import numpy as np

from ownwords.arrays import Doubles
from ownwords.decode.bounds import judged, meets
from ownwords.decode.deadline import NEVER, Deadline
from ownwords.decode.ilp.program import ZERO
from ownwords.decode.problem import Constraints, Scores, Structure
from ownwords.decode.trees.arborescence import with_best_tree
from ownwords.decode.trees.search import best_structure
from ownwords.decode.trees.subtree_lp import SubtreeProgram

MOST_ITERATIONS, MOST_REPEATS = 30, 20
_DAMPING = 0.3  # the LP is seldom tight, so the dual cannot fall as far as the best output


def solve_dual(
    scores: Scores,
    constraints: Constraints,
    deadline: Deadline = NEVER,
    *,
    rounding: bool,
    psi: float = 1.0,
) -> Structure | None:
    """`psi` is the share of the token scores that the path starts with.

    With `rounding` the subtree is the LP's pruned spanning tree, and otherwise its fractions.
    Agreement with a rounded tree proves nothing, so the only certificate is a score that meets
    the dual bound, which always comes from the LP.
    """
    assert scores.arc is not None
    size = len(scores.arc)
    token = np.zeros(size) if scores.token is None else np.pad(scores.token[1:-1], 1)
    barred = [(-t,) for t in np.flatnonzero(token == -np.inf).tolist()]
    constraints, token = constraints.with_clauses(barred), np.where(token == -np.inf, 0, token)
    subtrees = SubtreeProgram(scores.arc, constraints)
    to_path = psi * token.astype(np.float64)
    met: dict[tuple[int, ...], Structure | None] = {}
    repeated: set[tuple[int, ...]] = set()
    best, bound, converged_after = None, np.inf, None
    for iteration in range(1, MOST_ITERATIONS + 1):
        path = best_structure(Scores(scores.bigram, token=to_path.astype(np.float32)), constraints)
        if path is None:
            return None
        outputs = [path.tokens]
        relaxed = subtrees.solve(token - to_path, deadline)
        if relaxed and rounding:
            outputs.append(subtrees.rounded(relaxed, token - to_path)[0])
        for output in dict.fromkeys(map(tuple, outputs)):
            if output in met:
                repeated.add(output)
            elif constraints.admits(output):
                met[output] = with_best_tree(scores, list(output))
        best = max(filter(None, met.values()), key=lambda found: found.score, default=None)
        if relaxed is None:
            break
        dual = path.score + relaxed.bound
        bound = min(bound, dual) if path.optimal else bound
        in_tree = np.isin(np.arange(size), outputs[-1]) if rounding else relaxed.tokens
        difference: Doubles = np.isin(np.arange(size), path.tokens) - in_tree.astype(np.float64)
        difference[[0, -1]] = 0
        if np.abs(difference).max() < ZERO:
            converged_after = iteration
            break
        if (best and meets(best, bound)) or len(repeated) >= MOST_REPEATS or deadline.passed:
            break
        # Polyak's step, unlike a fixed schedule, suits scores of any scale.
        excess = dual - best.score if best else 1.0
        to_path -= (
            _DAMPING
            * excess
            / max(float(difference @ difference), 1)
            / np.sqrt(iteration)
            * difference
        )
    best = best or best_structure(scores, constraints, deadline)
    return best and replace(judged(best, bound), converged_after=converged_after)
