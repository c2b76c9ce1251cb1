"""The best path and tree within a budget, coarse to fine (Thadani 2015, 5.1.4).

1. Give every token its best arc. The best path under those scores bounds every output from
   above, and its own best tree is an output. Often the two scores meet, and that is the proof.
2. Otherwise run the counted chart over what could still beat that output. Where that is too
   much work, run it over the most promising part.
3. If that proves nothing, as on a very long sentence, bisect a multiplier with the uncounted
   chart, and run the counted one over the tokens on which the nearest outputs differ.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ownwords.arrays import Floats
from ownwords.decode.bounds import judged, meets, optimistic_path, path_scores, rounding
from ownwords.decode.deadline import NEVER, Deadline
from ownwords.decode.paths.bigrams import best_prefixes, best_suffixes, trace_path
from ownwords.decode.paths.lattice import Lattice, build_lattice
from ownwords.decode.paths.metering import within_budget
from ownwords.decode.paths.trigrams import TrigramSearch
from ownwords.decode.problem import Budget, Constraints, Scores, Structure
from ownwords.decode.trees.bisection import bisect
from ownwords.decode.trees.counted_chart import best_counted_compression
from ownwords.decode.trees.eisner import DROPPED, best_tree
from ownwords.decode.trees.pruning import Survivors, chart_work, surviving_nodes, survivors
from ownwords.decode.trees.sibling_chart import best_sibling_compression, best_sibling_tree

# Steps of the counted chart: a quick try first, since a better output prunes more.
WORK_LIMITS = (2e5, 5e7)
MOST_NODES = 520
_BISECTIONS = 9
_LADDER_EFFORT = 4  # searches


def best_structure(
    scores: Scores, constraints: Constraints, deadline: Deadline = NEVER
) -> Structure | None:
    """The best order-preserving output under `scores`, or None if nothing fits."""
    budgets = list(constraints.budgets) or [Budget.free(len(constraints.allowed) - 2)]
    lattice = build_lattice(constraints.allowed, constraints.clauses)
    # The chart counts one budget. Another joins the lattice's states only once it is broken.
    counted = budgets.pop(0)
    while True:
        found = open_search(scores, lattice, counted, deadline).best(counted.low, counted.high)
        broken = [
            k for k, budget in enumerate(budgets) if found and not budget.admits(found.tokens)
        ]
        if not broken:
            return found
        other = budgets.pop(broken[0])
        smaller, counted = (other, counted) if other.high < counted.high else (counted, other)
        lattice = within_budget(lattice, smaller)


def open_search(
    scores: Scores, lattice: Lattice, budget: Budget, deadline: Deadline = NEVER
) -> "Search | TrigramSearch":
    if scores.trigram is not None:
        return TrigramSearch(scores, scores.trigram, lattice, budget)
    return Search(scores, lattice, budget, deadline)


class Search:
    """One pass over the paths serves every budget up to `budget.high`."""

    def __init__(
        self, scores: Scores, lattice: Lattice, budget: Budget, deadline: Deadline = NEVER
    ) -> None:
        self._deadline = deadline
        self.scores, self.lattice, self.cost = scores, lattice, budget.cost
        self.bigram = path_scores(scores, len(budget.cost))
        self.optimistic = optimistic_path(scores, len(budget.cost))
        high = min(budget.high, int(budget.cost.max(axis=0).sum()))
        self.prefix = best_prefixes(lattice, self.optimistic, self.cost, high)

    @property
    def bounds(self) -> Floats:
        """For each cost, a score that no output of that cost exceeds; -inf if there is none."""
        bounds: Floats = self.prefix[-1]
        return bounds

    def best(self, low: int, high: int, *, bisecting: bool = True) -> Structure | None:
        return self._best(low, high, WORK_LIMITS, bisecting)

    def rung(self, cost: int) -> Structure | None:
        """The best of one cost, with so little effort that all the costs take what a few would."""
        work = WORK_LIMITS[-1] * min(_LADDER_EFFORT / len(self.bounds), 1)
        can_prune = self.prefix.size * len(self.cost) <= work
        return self._best(cost, cost, (WORK_LIMITS[0], work) if can_prune else (), False)

    def _best(
        self, low: int, high: int, work_limits: Sequence[float], bisecting: bool
    ) -> Structure | None:
        fitting = self.bounds[low : high + 1]
        if not len(fitting) or fitting.max() == -np.inf:
            return None
        total = low + int(fitting.argmax())
        tokens = trace_path(self.lattice, self.optimistic, self.cost, self.prefix, total)
        best, bound = self._with_tree(tokens.tolist()), float(self.bounds[total])
        if work_limits and not self._is_done(best, bound):
            pruner = _Pruner(self, low, high)
            for work in work_limits:
                best, bound = self._chart(pruner, best, bound, work)
                if self._is_done(best, bound):
                    break
            if bisecting and self.scores.sibling is None and not self._is_done(best, bound):
                best, bound = self._bisect(pruner, best, bound, Budget(self.cost, low, high))
        if best.score == -np.inf:
            return None
        return judged(best, bound if self.lattice.complete else np.inf)

    def _is_done(self, best: Structure, bound: float) -> bool:
        return meets(best, bound) or (self._deadline.passed and best.score > -np.inf)

    def _with_tree(self, tokens: list[int]) -> Structure:
        if self.scores.arc is None:
            return Structure(tokens, None, self.scores.of(tokens, None), optimal=False)
        if self.scores.sibling is None:
            tree_score, heads = best_tree(self.scores.arc, tokens)
        else:
            tree_score, heads = best_sibling_tree(self.scores.arc, self.scores.sibling, tokens)
        return Structure(tokens, heads, self.scores.of(tokens, None) + tree_score, optimal=False)

    def _chart(
        self, pruner: "_Pruner", best: Structure, bound: float, work: float
    ) -> tuple[Structure, float]:
        pruned, threshold = pruner.affordable(best.score, work)
        if pruned is None or self.scores.arc is None:
            return best, bound
        if self.scores.sibling is None:
            score, heads = best_counted_compression(pruned, self.scores.arc)
        else:
            score, heads = best_sibling_compression(pruned, self.scores.arc, self.scores.sibling)
        if score > best.score:
            kept = heads != DROPPED
            tokens, governors = pruned.token[kept].tolist(), pruned.token[heads[kept]].tolist()
            best = Structure(tokens, governors, self.scores.of(tokens, governors), optimal=False)
        return best, min(bound, max(threshold, best.score))

    def _bisect(
        self, pruner: "_Pruner", best: Structure, bound: float, budget: Budget
    ) -> tuple[Structure, float]:
        pruned, threshold = pruner.affordable(best.score, np.inf)
        if pruned is None or self.scores.arc is None:
            return best, bound
        bracket = bisect(
            pruned.token, pruned.bigram, self.scores.arc, budget, self._deadline, _BISECTIONS
        )
        bound = min(bound, max(bracket.bound, threshold))
        found = [best, *([self._with_tree(bracket.inside)] if bracket.inside else [])]
        if bracket.under and bracket.over and not meets(found[-1], bound):
            narrowed = _between(self.lattice, [bracket.under, bracket.over, best.tokens])
            fine = Search(self.scores, narrowed, budget, self._deadline)
            found.append(fine.best(budget.low, budget.high, bisecting=False) or best)
        best = max(found, key=lambda structure: structure.score)
        return replace(best, optimal=False, gap=None), bound


class _Pruner:
    def __init__(self, search: Search, low: int, high: int) -> None:
        self._search = search
        self._prefix = np.ascontiguousarray(search.prefix[:, : high + 1])
        self._suffix = best_suffixes(
            search.lattice, search.optimistic, search.cost, low, self._prefix
        )
        self._top = float(self._suffix[0, 0])

    def affordable(self, threshold: float, work: float) -> tuple[Survivors | None, float]:
        """What can reach `threshold`, raised as far as it takes to stay within `work`."""
        search, tables = self._search, (self._prefix, self._suffix)
        for _ in range(16):
            floor = threshold - rounding(self._top)
            nodes = surviving_nodes(*tables, floor)
            if len(nodes) <= MOST_NODES:
                pruned = survivors(
                    search.lattice,
                    nodes,
                    search.bigram,
                    search.optimistic,
                    search.cost,
                    *tables,
                    floor,
                )
                if chart_work(pruned.width) <= work:
                    return pruned, threshold
            threshold = self._top - 0.6 * min(self._top - threshold, 100 + abs(self._top))
        return None, threshold


def _between(lattice: Lattice, outputs: list[list[int]]) -> Lattice:
    """Only the tokens that some output keeps, and never past one that they all keep."""
    size = lattice.following.shape[1]
    votes = np.bincount(np.concatenate(outputs), minlength=size)
    votes[-1] = len(outputs)
    agreed = np.flatnonzero(votes == len(outputs))
    farthest = agreed[np.searchsorted(agreed[:-1], lattice.token, side="right")]
    closed = (votes == 0) | (np.arange(size) > farthest[:, None])
    return lattice._replace(following=np.where(closed, np.int32(-1), lattice.following))
