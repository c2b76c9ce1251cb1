"""The best path and tree through several sentences, in any order (Thadani 2015, chapter 7).

Each sentence alone is solved by the dynamic programs. The beam then looks for better paths, and
gives the most promising their best trees. That is a proof if no path that it lacked room for
could have won. The ILP is the exact twin, over what the same bounds cannot rule out.
"""

import heapq
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ownwords.decode.bounds import judged, meets, rounding
from ownwords.decode.compiled import IMPOSSIBLE
from ownwords.decode.deadline import NEVER, Deadline
from ownwords.decode.fusion.beam import Paths, beam_paths, compile_rules
from ownwords.decode.fusion.walks import best_through, best_walks
from ownwords.decode.ilp.compression import solve_ilp
from ownwords.decode.problem import Budget, Constraints, Scores, Structure
from ownwords.decode.trees.arborescence import with_best_tree
from ownwords.decode.trees.search import best_structure

WIDTHS = (24, 200, 1500)
_TREES_A_WIDTH = 0.25  # trees are dearer than steps


def solve_by_beam(
    scores: Scores,
    constraints: Constraints,
    deadline: Deadline = NEVER,
    widths: tuple[int, ...] = WIDTHS,
) -> Structure | None:
    best = _better(*_best_of_each_block(scores, constraints, deadline))
    walks, rules = best_walks(scores, constraints), compile_rules(constraints)
    bound = float(walks.remainder[0, 0])
    for width in widths:
        if best and (meets(best, bound) or deadline.passed):
            break
        floor = best.score + rounding(best.score) / 2 if best else -np.inf
        paths = beam_paths(walks, rules, floor, width)
        unseen = paths.lost
        for tried, row in enumerate(np.argsort(-paths.bounds, kind="stable")):
            if best and (meets(best, paths.bounds[row]) or tried > 10 + _TREES_A_WIDTH * width):
                unseen = max(unseen, float(paths.bounds[row]))
                break
            best = _better(best, with_best_tree(scores, _tokens(paths, row)))
        bound = min(bound, unseen)
        if bound == -np.inf:
            break
    return best and judged(best, bound)


def ranked_outputs(scores: Scores, constraints: Constraints) -> Iterator[Structure]:
    """The outputs that a wide beam meets, best first."""
    paths = beam_paths(
        best_walks(scores, constraints), compile_rules(constraints), -np.inf, WIDTHS[-1]
    )
    alone = _best_of_each_block(scores, constraints, NEVER)
    waiting = [(-found.score, -1 - k, found) for k, found in enumerate(alone)]
    heapq.heapify(waiting)
    for row in np.argsort(-paths.bounds, kind="stable").tolist():
        while waiting and -waiting[0][0] >= paths.bounds[row]:
            yield heapq.heappop(waiting)[2]
        if found := with_best_tree(scores, _tokens(paths, row)):
            heapq.heappush(waiting, (-found.score, row, found))
    yield from (found for *_, found in sorted(waiting))


def solve_pruned_ilp(
    scores: Scores, constraints: Constraints, deadline: Deadline = NEVER
) -> Structure | None:
    """The flow ILP, without the tokens, steps and arcs that cannot match the beam's output."""
    start = solve_by_beam(scores, constraints, deadline, WIDTHS[:2])
    if start is None:
        return solve_ilp(scores, constraints, deadline)
    walks = best_walks(scores, constraints)
    slack = best_through(walks) - (start.score - 10 * rounding(start.score))
    spare = slack.max(axis=0)  # how much a token can lose and still be in a winner
    if scores.arc is not None:
        heads = np.append(True, spare[1:] >= 0)
        useful = heads[:, None] & (walks.arc + spare >= walks.arc.max(axis=0))
        scores = replace(scores, arc=np.where(useful, scores.arc, IMPOSSIBLE))
    found = solve_ilp(scores, replace(constraints, allowed=slack >= 0), deadline, start) or start
    bounds = (each.score + (each.gap or 0) for each in (found, start) if each.optimal or each.gap)
    return judged(found, min(bounds, default=np.inf))


def _best_of_each_block(
    scores: Scores, constraints: Constraints, deadline: Deadline
) -> Iterator[Structure]:
    for block in constraints.blocks:
        if alone := _within(block, scores, constraints):
            found = best_structure(*alone, deadline)
            tokens = [block[token - 1] for token in found.tokens] if found else []
            if constraints.admits(tokens) and (rescored := with_best_tree(scores, tokens)):
                yield rescored


def _within(
    block: range, scores: Scores, constraints: Constraints
) -> tuple[Scores, Constraints] | None:
    """The compression problem that is left when every other token goes."""
    nodes = np.array([0, *block, len(constraints.allowed) - 1])
    square, shift = np.ix_(nodes, nodes), block[0] - 1
    clauses = [
        tuple(t - shift if t > 0 else t + shift for t in clause if abs(t) in block)
        for clause in constraints.clauses
        if all(t > 0 or -t in block for t in clause)
    ]
    if not all(clauses):
        return None
    parts = {part: v[square if v.ndim == 2 else nodes] for part, v in scores.by_part().items()}
    if "leftward" in parts:
        parts["arc"] += np.tril(parts.pop("leftward"))
    budgets = [Budget(b.cost[square], b.low, b.high) for b in constraints.budgets]
    return Scores(**parts, graph=None), Constraints(constraints.allowed[square], clauses, budgets)


def _tokens(paths: Paths, row: int) -> list[int]:
    return [token for token in paths.tokens[row].tolist() if token]


def _better(*found: Structure | None) -> Structure | None:
    return max(filter(None, found), key=lambda structure: structure.score, default=None)
