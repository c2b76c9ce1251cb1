"""The LP relaxation of the best subtree, and its rounding to a tree (Thadani 2015, 4.1.3)."""

from dataclasses import dataclass

import numpy as np

from ownwords.arrays import Doubles, Floats
from ownwords.decode.bounds import judged, path_scores
from ownwords.decode.deadline import NEVER, Deadline
from ownwords.decode.ilp.budget import add_token_budgets, most_tokens
from ownwords.decode.ilp.clauses import add_clauses
from ownwords.decode.ilp.program import ZERO, Program, Solver
from ownwords.decode.ilp.tokens import add_tokens
from ownwords.decode.ilp.tree import add_tree
from ownwords.decode.problem import Constraints, Scores, Structure, along
from ownwords.decode.trees.arborescence import best_arborescence, with_best_tree
from ownwords.decode.trees.search import best_structure


@dataclass(frozen=True)
class FractionalTree:
    bound: float
    tokens: Doubles  # how much of each is present
    arcs: Doubles


class SubtreeProgram:
    """Tokens and arcs with no path, solved many times over with other token gains."""

    def __init__(self, arc: Floats, constraints: Constraints) -> None:
        program = Program()
        self._arc, self._constraints = arc, constraints
        self._tokens = add_tokens(program, len(arc), None)
        self._tree = add_tree(program, self._tokens, arc, most_tokens(constraints))
        add_token_budgets(program, self._tokens, constraints)
        add_clauses(program, self._tokens, constraints.clauses)
        self._solver = Solver(program, relaxed=True)

    def solve(self, gains: Doubles, deadline: Deadline = NEVER) -> FractionalTree | None:
        self._solver.set_gains(self._tokens[1:-1], gains[1:-1])
        solution = self._solver.solve(deadline)
        if solution.values is None:
            return None
        arcs = np.zeros(self._arc.shape)
        arcs[self._tree.source, self._tree.target] = solution.values[self._tree.column]
        return FractionalTree(solution.bound, solution.values[self._tokens], arcs)

    def rounded(self, relaxed: FractionalTree, gains: Doubles) -> tuple[list[int], list[int]]:
        """The best spanning tree of the arcs present, less its worst leaves until it fits."""
        tokens = (1 + np.flatnonzero(relaxed.tokens[1:-1] > ZERO)).tolist()
        present = np.where(relaxed.arcs > ZERO, self._arc, -np.inf)
        heads = best_arborescence(present, tokens) or best_arborescence(self._arc, tokens)
        if heads is None:
            return [], []
        head_of = dict(zip(tokens, heads, strict=True))
        budgets = self._constraints.budgets
        while len(head_of) > 1 and any(along(b.cost, list(head_of)) > b.high for b in budgets):
            leaves = sorted(head_of.keys() - head_of.values())
            del head_of[min(leaves, key=lambda leaf: self._arc[head_of[leaf], leaf] + gains[leaf])]
        return list(head_of), list(head_of.values())


def solve_by_rounding(
    scores: Scores, constraints: Constraints, deadline: Deadline = NEVER
) -> Structure | None:
    """Optimal only if the rounded tree meets the relaxation's bound."""
    assert scores.arc is not None
    # With no path, a token is credited with the best join that it could have.
    joins = path_scores(scores, len(scores.arc))
    gains = joins.max(axis=0, where=constraints.steps, initial=-np.inf).astype(np.float64)
    barred = [(-token,) for token in range(1, len(gains) - 1) if gains[token] == -np.inf]
    program = SubtreeProgram(scores.arc, constraints.with_clauses(barred))
    gains = np.nan_to_num(gains, neginf=0)
    relaxed = program.solve(gains, deadline)
    found = None
    if relaxed:
        tokens, heads = program.rounded(relaxed, gains)
        if constraints.admits(tokens) and (score := scores.of(tokens, heads)) > -np.inf:
            found = Structure(tokens, heads, score, optimal=False)
        else:
            found = nearest_valid(scores, constraints, tokens, relaxed.tokens)
    found = found or best_structure(scores, constraints, deadline)
    return found and judged(found, relaxed.bound + gains[-1] if relaxed else np.inf)


def nearest_valid(
    scores: Scores, constraints: Constraints, tokens: list[int], fractions: Doubles
) -> Structure | None:
    """Pruning knows nothing of guards, so mend its result with the fewest changes of token."""
    votes = fractions / len(fractions) - 1
    votes[tokens] += 2
    nearest = best_structure(Scores(token=votes.astype(np.float32)), constraints)
    return nearest and with_best_tree(scores, nearest.tokens)
