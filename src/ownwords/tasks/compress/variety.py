"""More than one answer: the runners-up, and the best at each length."""

import heapq
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ownwords.constraints.units import WORDS
from ownwords.tasks.compress.solving import Choice, Limit, Solver

_SENTENCES_VARIED = 8


def alternatives(solver: Solver, limits: Sequence[Limit], best: Choice) -> Iterator[Choice]:
    """Distinct texts, best first: each time, rule out one sentence's words and solve again."""
    order = itertools.count()
    waiting = [(0.0, next(order), best, solver)]
    texts, choices = set(), {_key(best)}
    while waiting:
        _, _, choice, found_by = heapq.heappop(waiting)
        if choice.text not in texts:
            texts.add(choice.text)
            yield choice if choice is best else replace(choice, optimal=False, gap=None)
        for k, structure in list(choice.parts.items())[-_SENTENCES_VARIED:]:
            if solver.deadline.passed:
                return
            pieces = list(found_by.pieces)
            pieces[k] = pieces[k].without(structure.tokens)
            narrower = replace(found_by, pieces=pieces)
            other = narrower.best(limits)
            if other and _key(other) not in choices:
                choices.add(_key(other))
                heapq.heappush(waiting, (-other.score, next(order), other, narrower))


def ladder(solver: Solver, limits: Sequence[Limit], longest: int) -> Iterator[Choice]:
    """The best output with each number of words up to `longest` that the other limits allow."""
    others = [limit for limit in limits if limit.unit is not WORDS]
    for words in range(1, longest + 1):
        if solver.deadline.passed:
            return
        if choice := solver.best([Limit(WORDS, words, words), *others]):
            yield choice


def _key(choice: Choice) -> tuple[tuple[int, ...], ...]:
    return tuple((k, *structure.tokens) for k, structure in choice.parts.items())
