"""The flow ILP over whichever of tokens, bigrams, trigrams and arcs are scored (chapter 3)."""

from dataclasses import dataclass, replace

import numpy as np

from ownwords.arrays import Doubles, Flags, Ints
from ownwords.decode.bounds import judged
from ownwords.decode.deadline import NEVER, Deadline
from ownwords.decode.ilp.budget import add_budget, most_tokens
from ownwords.decode.ilp.clauses import add_clauses
from ownwords.decode.ilp.dag import add_dag, best_dag
from ownwords.decode.ilp.flow import add_flow
from ownwords.decode.ilp.orientation import add_orientation
from ownwords.decode.ilp.path import add_path, add_precedences, read_path
from ownwords.decode.ilp.program import ZERO, Program, Solver
from ownwords.decode.ilp.quotas import add_quotas
from ownwords.decode.ilp.tokens import add_tokens
from ownwords.decode.ilp.tree import add_tree, read_heads, tighten_tree
from ownwords.decode.ilp.trigrams import add_trigrams
from ownwords.decode.problem import Constraints, Scores, Structure, members
from ownwords.decode.trees.search import best_structure


@dataclass(frozen=True)
class Relaxation:
    """The optimum of an LP relaxation, whose parts may be present in fractions."""

    bound: float  # no output scores more
    parts: dict[str, tuple[tuple[Ints, ...], Doubles]]  # an index into the scores, and amounts

    @property
    def tight(self) -> bool:
        """Is every part whole? Then this is the best output."""
        return all((amounts > 1 - ZERO).all() for _, amounts in self.parts.values())


class FlowProgram(Program):
    """There is always a path, scored or not, because costs and allowed joins sit on bigrams."""

    def __init__(self, scores: Scores, constraints: Constraints) -> None:
        super().__init__()
        self.scores, self.most = scores, most_tokens(constraints)
        self.tokens = add_tokens(self, len(constraints.allowed), scores.token)
        self.path = add_path(self, self.tokens, constraints.steps, scores.bigram)
        # A path that only goes forwards can have no cycle.
        if constraints.reorder or scores.leftward is not None:
            self.flow = add_flow(self, self.tokens, self.path, self.most)
            add_precedences(self, self.tokens, self.flow, constraints.precedences, self.most)
        self.trigrams = self.tree = self.leftward = None
        if scores.trigram is not None:
            self.trigrams = add_trigrams(self, self.path, scores.trigram)
        if scores.arc is not None:
            self.tree = add_tree(self, self.tokens, scores.arc, self.most)
            if scores.leftward is not None:
                self.leftward = add_orientation(
                    self, self.tokens, self.tree, self.flow, scores.leftward, self.most
                )
        for budget in constraints.budgets:
            add_budget(self, self.path, budget)
        add_clauses(self, self.tokens, constraints.clauses)
        add_quotas(self, self.tokens, constraints.quotas)
        self.dag = add_dag(self, self.tokens, scores.graph) if scores.graph else None

    def assignment(self, found: Structure) -> tuple[Ints, Flags]:
        """The columns of the path and the tree, and which of them an output has."""
        size = len(self.tokens)
        columns, values = [], []
        for part, edges in (("bigram", self.path), ("arc", self.tree)):
            if edges:
                has = np.zeros((size, size), np.bool_)
                has[members(part, found.tokens, found.heads, size - 1)] = True
                columns.append(edges.column)
                values.append(has[edges.source, edges.target])
        return np.concatenate(columns), np.concatenate(values)

    def structure(self, values: Doubles) -> Structure:
        tokens = read_path(self.path, values)
        heads = read_heads(self.tree, values, tokens) if self.tree else None
        return _scored(self.scores, tokens, heads, self.dag.read(values) if self.dag else None)

    def fractions(self, values: Doubles) -> dict[str, tuple[tuple[Ints, ...], Doubles]]:
        blocks: dict[str, tuple[tuple[Ints, ...], Ints]] = {
            "token": ((np.arange(1, len(self.tokens) - 1),), self.tokens[1:-1]),
            "bigram": (self.path[:2], self.path.column),
        }
        if self.tree:
            blocks["arc"] = self.tree[:2], self.tree.column
        if self.leftward:
            blocks["leftward"] = self.leftward[:2], self.leftward.column
        if self.trigrams:
            blocks["trigram"] = self.trigrams
        if self.dag:  # the concepts, and then the edges
            parts = np.append(
                np.arange(len(self.dag.concepts)), len(self.dag.concepts) + self.dag.edges
            )
            blocks["graph"] = (parts,), np.append(self.dag.concepts, self.dag.columns)
        present = values > ZERO
        return {
            part: (tuple(m[present[columns]] for m in index), values[columns[present[columns]]])
            for part, (index, columns) in blocks.items()
        }


def solve_ilp(
    scores: Scores,
    constraints: Constraints,
    deadline: Deadline = NEVER,
    start: Structure | None = None,
) -> Structure | None:
    """The best output, or at the deadline the best so far with its gap. None if nothing fits."""
    program = FlowProgram(scores, constraints)
    if program.tree:
        tighten_tree(program, program.tokens, program.tree)
    solver = Solver(program)
    if start:
        solver.start_from(*program.assignment(start))
    solution = solver.solve(deadline)
    found = [] if solution.values is None else [program.structure(solution.values)]
    if solution.proved:
        return replace(found[0], optimal=True) if found else None
    # Only now does a dynamic program run, so that a finished ILP is an independent check of it.
    if start is None and not constraints.blocks:
        start = best_structure(replace(scores, leftward=None), constraints, deadline)
        graph = (
            best_dag(scores.graph, start.tokens, len(program.tokens))
            if start and scores.graph
            else None
        )
        start = (
            _scored(scores, start.tokens, start.heads, graph)
            if start and (graph or not scores.graph)
            else None
        )
    found += [start] if start and constraints.admits(start.tokens) else []
    best = max(found, key=lambda structure: structure.score, default=None)
    return best and judged(best, min(solution.bound, _plain_bound(scores, constraints)))


def solve_relaxation(
    scores: Scores, constraints: Constraints, deadline: Deadline = NEVER
) -> Relaxation | None:
    """The thesis's program without its integrality. None if it has no solution in time."""
    program = FlowProgram(scores, constraints)
    solution = Solver(program, relaxed=True).solve(deadline)
    if solution.values is None:
        return None
    return Relaxation(solution.bound, program.fractions(solution.values))


def _scored(
    scores: Scores,
    tokens: list[int],
    heads: list[int] | None,
    graph: tuple[list[int], list[int]] | None,
) -> Structure:
    score = scores.of(tokens, heads) + (scores.graph.of(*graph) if scores.graph and graph else 0)
    return Structure(tokens, heads, score, optimal=False, graph=graph)


def _plain_bound(scores: Scores, constraints: Constraints) -> float:
    """For when the solver has none yet: the tokens that gain most, each with its best parts."""
    gain = np.zeros(len(constraints.allowed))
    ending = 0.0
    if scores.token is not None:
        gain += scores.token
    if scores.bigram is not None:
        arriving = scores.bigram.max(axis=0, where=constraints.steps, initial=-np.inf)
        gain, ending = gain + arriving, float(arriving[-1])
    if scores.arc is not None:
        gain += scores.arc.max(axis=0)
    if scores.leftward is not None:
        gain += scores.leftward.max(axis=0, initial=0)
    if scores.trigram is not None:
        gain += scores.trigram.max(axis=(0, 2))
    if scores.graph:
        ending += float(
            scores.graph.concept.clip(min=0).sum() + scores.graph.gain.clip(min=0).sum()
        )
    best_first = -np.sort(-gain[1:-1])[: most_tokens(constraints)]
    return ending + float(best_first.cumsum().max())
