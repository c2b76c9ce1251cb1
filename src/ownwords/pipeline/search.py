"""The best output of an item's problems within every limit, checked on the final text."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles
from ownwords.constraints.units import WORDS, Unit
from ownwords.decode.catalogue import Decoder
from ownwords.decode.deadline import Deadline
from ownwords.decode.paths.bigrams import cost_range
from ownwords.decode.paths.trigrams import TrigramSearch
from ownwords.decode.problem import Budget, Structure
from ownwords.decode.selection.knapsack import share_budget
from ownwords.decode.selection.linked import Rungs, at_each_total, unlinked
from ownwords.decode.trees.search import Search, best_structure, open_search
from ownwords.pipeline.limits import Limit
from ownwords.pipeline.problem import Problem
from ownwords.text.render import join_sentences
from ownwords.text.spans import Span

_REFINEMENTS = 12
_TIGHTENINGS = 12
_SEARCHES_KEPT = 300  # past this many sentences, tables are rebuilt rather than held


@dataclass(frozen=True)
class Output:
    parts: dict[int, Structure]  # by problem, in order; the other problems are dropped
    text: str
    score: float
    optimal: bool
    gap: float | None = None
    spans: Sequence[Span] | None = None  # where they are not simply the parts'


class Allotment(NamedTuple):
    costs: dict[int, int]  # of the problems that are kept
    proved: bool
    wholes: Sequence[int] = ()  # what else is kept, in a document


@dataclass(frozen=True)
class OutputSearch:
    problems: Sequence[Problem]
    decoder: Decoder
    deadline: Deadline

    def best(self, limits: Sequence[Limit]) -> Output | None:
        """The first limit should be the tightest."""
        asked, tightened = list(limits), False
        for _ in range(_TIGHTENINGS):
            output = self._within(asked)
            if output is None:
                break
            if all(limit.holds(output.text) for limit in limits):
                proved = not tightened and self._prices_are_exact(limits)
                return output if proved else replace(output, optimal=False, gap=None)
            # Prices were estimates, or the budget was shared out in another unit: ask for less.
            tighter = self._tightened(asked, limits, output.text)
            if tighter is None:
                break
            asked, tightened = tighter, True
        # Never call an item infeasible while its shortest output fits.
        shortest = (self.shortest(limit.unit) for limit in limits)
        return next((c for c in shortest if c and all(x.holds(c.text) for x in limits)), None)

    def shortest(self, unit: Unit) -> Output | None:
        """The valid output that costs least."""
        ranges = [cost_range(problem.lattice, problem.prices(unit)) for problem in self.problems]
        needed = [k for k, problem in enumerate(self.problems) if problem.required]
        needed = needed or [min(range(len(ranges)), key=lambda k: ranges[k][0])]
        parts = {}
        for k in needed:
            least, most = ranges[k]
            found = self._costing(k, unit, least) if most >= 0 else None
            if found is None:
                return None
            parts[k] = found
        return self._output(parts, optimal=False)

    def rung(self, words: int) -> Output | None:
        """The best output that is priced at so many words. All rungs share most of the work."""
        if self._is_one_sentence:
            found = self._sentence_rung(words)
            return self._output({0: found}, self._is_priced_in_words) if found else None
        allotted, proved = self._allotments
        if not (taken := allotted(words)):
            return None
        parts = {k: x for k, cost in taken.costs.items() if (x := self.problems[k].rungs[cost])}
        return self._output(parts, proved and self._is_priced_in_words, taken.wholes)

    @cached_property
    def _is_priced_in_words(self) -> bool:
        return self._prices_are_exact([Limit(WORDS, 0)])

    @cached_property
    def _sentence_rung(self) -> Callable[[int], Structure | None]:
        return self._rungs_of(0)

    def _rungs_of(self, k: int) -> Callable[[int], Structure | None]:
        if self.decoder.solve is not best_structure:
            return partial(self._costing, k, WORDS)
        search = self._search(k, WORDS, sys.maxsize)
        return search.rung if isinstance(search, Search) else lambda cost: search.best(cost, cost)

    @cached_property
    def _allotments(self) -> tuple[Callable[[int], Allotment | None], bool]:
        """By words; and whether they are proved the best."""
        sentences, proved = {}, True
        for k, problem in enumerate(self.problems):
            if not problem.rungs:
                most, solve = problem.prices(WORDS).max(axis=0).sum(), self._rungs_of(k)
                costs = takewhile(lambda _: not self.deadline.passed, range(1, most + 1))
                problem.rungs.update((cost, solve(cost)) for cost in costs)
            found = {cost: x for cost, x in problem.rungs.items() if x}
            scores = np.array([x.score + problem.worth for x in found.values()], np.float64)
            sentences[k] = np.array(list(found), np.int64), scores
            proved &= all(x.optimal for x in found.values())
        return self._each_allotment(sentences), proved and self._are_proved_empty(self.problems)

    def _each_allotment(self, sentences: Mapping[int, Rungs]) -> Callable[[int], Allotment | None]:
        links = unlinked([problem.required for problem in self.problems])
        taken = at_each_total(list(sentences.values()), links)
        return lambda words: Allotment(costs, True) if (costs := taken(words)) else None

    def _within(self, limits: Sequence[Limit]) -> Output | None:
        if limits and not self._is_one_sentence:
            return self._shared(limits[0])
        parts = {}
        for k, problem in enumerate(self.problems):
            budgets = [Budget(problem.prices(x.unit), x.low, x.high) for x in limits]
            found = self.decoder.solve(
                problem.scores, problem.rules_within(*budgets), self.deadline
            )
            if found:
                parts[k] = found
            elif problem.required:
                return None
        lost = [problem for k, problem in enumerate(self.problems) if k not in parts]
        return self._output(parts, optimal=self._are_proved_empty(lost)) if parts else None

    def _shared(self, limit: Limit) -> Output | None:
        """A knapsack over each sentence's bounds, which are made exact as they get chosen."""
        unit, join = limit.unit, limit.unit.join
        searches: dict[int, Search | TrigramSearch] = {}
        ladders: list[Doubles] = []
        for k, problem in enumerate(self.problems):
            search = self._search(k, unit, limit.high)
            if len(self.problems) <= _SEARCHES_KEPT:
                searches[k] = search
            # A sentence pays for the gap after it, and costs at least 1: cell 0 is for dropping it.
            ladder = np.concatenate(
                [np.full(join, -np.inf), search.bounds + np.float64(problem.worth)]
            )
            ladder[0] = -np.inf if problem.required else 0
            ladders.append(ladder)
        solved: dict[tuple[int, int], Structure | None] = {}
        best = None
        for _ in range(_REFINEMENTS if searches else 2):
            if not (allotment := self._allotted(ladders, limit)):
                break
            chosen, proved = list(allotment.costs.items()), allotment.proved
            fresh = [key for key in chosen if key not in solved]
            for k, cost in fresh:
                solved[k, cost] = found = self._costing(k, unit, cost, searches.get(k))
                ladders[k][cost + join] = found.score + self.problems[k].worth if found else -np.inf
            parts = {k: found for k, cost in chosen if (found := solved[k, cost])}
            proved &= not fresh and self._bounds_hold()
            proved &= all(s.optimal for s in solved.values() if s)
            proved &= self._are_proved_empty(
                [self.problems[k] for (k, _), s in solved.items() if not s]
            )
            is_whole = len(parts) == len(chosen)
            output = self._output(parts, proved, allotment.wholes) if is_whole else None
            if output and (best is None or not fresh or output.score > best.score):
                best = output
            if not fresh or (best and self.deadline.passed):
                break
        return best

    def _allotted(self, ladders: Sequence[Doubles], limit: Limit) -> Allotment | None:
        join = limit.unit.join
        cells, proved = share_budget(ladders, max(limit.low, 1) + join, limit.high + join)
        costs = {k: cell - join for k, cell in enumerate(cells or ()) if cell}
        return Allotment(costs, proved) if cells else None

    @property
    def _is_one_sentence(self) -> bool:
        return len(self.problems) == 1

    def _bounds_hold(self) -> bool:
        """They are of the outputs that a lattice has, in order, and know nothing of graphs."""
        return all(
            problem.lattice.complete and not (problem.rules.reorder or problem.scores.graph)
            for problem in self.problems
        )

    def _are_proved_empty(self, fruitless: Sequence[Problem]) -> bool:
        """A decoder that found no output may have run out of states, or of time."""
        return all(problem.lattice.complete and not self.deadline.passed for problem in fruitless)

    def _costing(
        self, k: int, unit: Unit, cost: int, search: Search | TrigramSearch | None = None
    ) -> Structure | None:
        """The decoder's output for one problem at exactly `cost`."""
        problem = self.problems[k]
        if self.decoder.solve is best_structure:
            return (search or self._search(k, unit, cost)).best(cost, cost)
        rules = problem.rules_within(Budget(problem.prices(unit), cost, cost))
        return self.decoder.solve(problem.scores, rules, self.deadline)

    def _search(self, k: int, unit: Unit, high: int) -> Search | TrigramSearch:
        problem = self.problems[k]
        return open_search(
            problem.scores, problem.lattice, Budget(problem.prices(unit), 0, high), self.deadline
        )

    def _output(
        self, parts: dict[int, Structure], optimal: bool, wholes: Sequence[int] = ()
    ) -> Output:
        renderers = [problem.renderer for problem in self.problems]
        text = join_sentences(renderers, {k: found.tokens for k, found in parts.items()})
        score = sum(found.score + self.problems[k].worth for k, found in parts.items())
        gap = parts[0].gap if len(self.problems) == 1 else None
        return Output(parts, text, score, optimal and all(s.optimal for s in parts.values()), gap)

    def _prices_are_exact(self, limits: Sequence[Limit]) -> bool:
        """Between sentences a gap can be free, and a mark for a lost sentence has no price."""
        renderers = [problem.renderer for problem in self.problems]
        plain_joins = not any(r.ellipsis or r.touches_previous for r in renderers[1:])
        return all(x.unit.exact and plain_joins for x in limits)

    def _tightened(
        self, asked: list[Limit], limits: Sequence[Limit], text: str
    ) -> list[Limit] | None:
        sizes = [limit.unit.measure(text) for limit in limits]
        if self._is_one_sentence:
            highs = [
                a.high - max(size - x.high, 0)
                for a, x, size in zip(asked, limits, sizes, strict=True)
            ]
        else:
            share = min(
                limit.high / max(size, 1) for limit, size in zip(limits, sizes, strict=True)
            )
            highs = [min(int(min(asked[0].high, sizes[0]) * share), asked[0].high - 1)]
            highs += [limit.high for limit in asked[1:]]
        tighter = [replace(limit, high=high) for limit, high in zip(asked, highs, strict=True)]
        return (
            tighter if tighter != asked and all(x.high >= max(x.low, 1) for x in tighter) else None
        )
