"""The best output of a document, whose blocks and definitions tie its sentences together."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ownwords.arrays import Doubles
from ownwords.constraints.abbreviations import Definition
from ownwords.constraints.units import WORDS, Unit
from ownwords.decode.paths.bigrams import cost_range
from ownwords.decode.problem import Structure
from ownwords.decode.selection.linked import (
    GONE,
    Links,
    Rungs,
    at_each_total,
    best_at_price,
    share_linked,
)
from ownwords.pipeline.limits import Limit
from ownwords.pipeline.search import Allotment, Output, OutputSearch
from ownwords.tasks.compress.layout import Layout

_MOST_REPAIRS, _MOST_COMPARED = 4, 60
_NO_RUNGS: Rungs = np.zeros(0, np.int64), np.zeros(0)


@dataclass(frozen=True)
class DocumentSearch(OutputSearch):
    layout: Layout
    worth: Mapping[int, float]  # of each leaf that is a whole block
    definitions: Sequence[Definition] = ()
    # The rungs of a ladder come back to the same few searches, and each keeps its tables.
    _settled: dict[tuple[int, ...], "DocumentSearch"] = field(default_factory=dict, init=False)

    def best(self, limits: Sequence[Limit]) -> Output | None:
        return self._defining(lambda search: OutputSearch.best(search, limits), lambda x: x.score)

    def shortest(self, unit: Unit) -> Output | None:
        return self._defining(
            lambda search: search._cheapest(unit), lambda x: -unit.measure(x.text)
        )

    def rung(self, words: int) -> Output | None:
        return self._defining(lambda search: OutputSearch.rung(search, words), lambda x: x.score)

    @cached_property
    def _free(self) -> "DocumentSearch":
        return replace(self, definitions=())

    def _defining(
        self, solve: Callable[["DocumentSearch"], Output | None], merit: Callable[[Output], float]
    ) -> Output | None:
        """Where an abbreviation is left without its definition, either that stays or it goes."""
        first = solve(self._free)
        if not self._undefined(first):
            return first
        found: list[Output] = []
        for keeps in (True, False):
            search, output = self._free, first
            for attempts_left in reversed(range(_MOST_REPAIRS)):
                if lost := self._undefined(output):
                    search = search._settling(lost if attempts_left else self.definitions, keeps)
                    output = solve(search)
            if output and not self._undefined(output):
                found.append(replace(output, optimal=False, gap=None))
            if found and len(self.problems) > _MOST_COMPARED:
                break
        return max(found, key=merit, default=None)

    def _undefined(self, output: Output | None) -> list[Definition]:
        def has(k: int, token: int) -> bool:
            return bool(output and k in output.parts and token in output.parts[k].tokens)

        return [
            each
            for each in self.definitions
            if not has(each.sentence, each.opener) and any(has(*use) for use in each.uses)
        ]

    def _settling(self, definitions: Sequence[Definition], keeps: bool) -> "DocumentSearch":
        if (key := (keeps, *map(id, definitions))) in self._settled:
            return self._settled[key]
        problems = list(self.problems)
        for each in definitions:
            banned = [(k, -token) for k, token in each.uses]
            for k, literal in [(each.sentence, each.opener)] if keeps else banned:
                if k < len(problems):
                    rules = problems[k].rules.with_clauses([(literal,)])
                    required = keeps or problems[k].required
                    problems[k] = replace(problems[k], rules=rules, required=required)
        return self._settled.setdefault(key, replace(self, problems=problems))

    def _within(self, limits: Sequence[Limit]) -> Output | None:
        if limits:
            return self._shared(limits[0])
        solved = {
            k: found
            for k, problem in enumerate(self.problems)
            if (found := self.decoder.solve(problem.scores, problem.rules, self.deadline))
        }
        items = self._items(dict.fromkeys(solved, _rung(0, 1)), lambda _: _rung(0, 1))
        if not (taken := self._allotment(best_at_price(items, self._links(WORDS), 0.0))):
            return None
        lost = [problem for k, problem in enumerate(self.problems) if k not in solved]
        parts = {k: solved[k] for k in taken.costs}
        return self._output(parts, self._are_proved_empty(lost), taken.wholes)

    def _cheapest(self, unit: Unit) -> Output | None:
        ranges = (cost_range(problem.lattice, problem.prices(unit)) for problem in self.problems)
        least = {k: _rung(low, 0) for k, (low, high) in enumerate(ranges) if high >= 0}
        items = self._items(least, lambda leaf: _rung(self.layout.cost(leaf, unit), 0))
        if not (taken := self._allotment(best_at_price(items, self._links(unit), 1.0))):
            return None
        parts = {k: x for k, cost in taken.costs.items() if (x := self._costing(k, unit, cost))}
        return self._output(parts, False, taken.wholes) if len(parts) == len(taken.costs) else None

    def _allotted(self, ladders: Sequence[Doubles], limit: Limit) -> Allotment | None:
        unit = limit.unit
        cells = (np.flatnonzero(np.isfinite(ladder[1:])) + 1 for ladder in ladders)
        rungs = {k: (own - unit.join, ladders[k][own]) for k, own in enumerate(cells)}
        items, links = self._valued(rungs, unit), self._links(unit)
        return self._allotment(*share_linked(items, links, max(limit.low, 1), limit.high))

    def _each_allotment(self, sentences: Mapping[int, Rungs]) -> Callable[[int], Allotment | None]:
        taken = at_each_total(self._valued(sentences, WORDS), self._links(WORDS))
        return lambda words: self._allotment(taken(words))

    def _valued(self, sentences: Mapping[int, Rungs], unit: Unit) -> list[Rungs]:
        return self._items(sentences, lambda k: _rung(self.layout.cost(k, unit), self.worth[k]))

    def _items(self, sentences: Mapping[int, Rungs], whole: Callable[[int], Rungs]) -> list[Rungs]:
        return [
            _NO_RUNGS
            if block in self.layout.banned
            else whole(k)
            if sentence is None
            else sentences.get(sentence, _NO_RUNGS)
            for k, (block, sentence) in enumerate(self.layout.leaves)
        ]

    def _links(self, unit: Unit) -> Links:
        step, move = self.layout.links(unit)
        move = move.copy()
        move[[self.layout.places[k] for k, x in enumerate(self.problems) if x.required]] = GONE
        return Links(step, move)

    def _allotment(self, taken: Mapping[int, int] | None, proved: bool = False) -> Allotment | None:
        if taken is None:
            return None
        sentences = {k: self.layout.leaves[k].sentence for k in taken}
        costs = {own: taken[k] for k, own in sentences.items() if own is not None}
        return Allotment(costs, proved, tuple(k for k, own in sentences.items() if own is None))

    def _output(
        self, parts: dict[int, Structure], optimal: bool, wholes: Sequence[int] = ()
    ) -> Output:
        kept = {k: (self.problems[k].renderer, found.tokens) for k, found in parts.items()}
        text, spans = self.layout.write(kept, wholes)
        score = sum(found.score + self.problems[k].worth for k, found in parts.items())
        score += sum(self.worth[leaf] for leaf in wholes)
        return Output(
            parts, text, score, optimal and all(x.optimal for x in parts.values()), None, spans
        )

    def _prices_are_exact(self, limits: Sequence[Limit]) -> bool:
        has_marks = any(problem.renderer.ellipsis for problem in self.problems)
        is_exact = self.layout.is_priced_exactly and not has_marks
        return all(limit.unit.exact and is_exact for limit in limits)

    @property
    def _is_one_sentence(self) -> bool:
        return False  # its budgets are shared out even so, since its markup costs too


def _rung(cost: int, value: float) -> Rungs:
    return np.array([cost]), np.array([value], np.float64)
