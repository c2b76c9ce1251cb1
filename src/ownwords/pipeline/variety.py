"""More than one answer: the runners-up, and the best at each length."""

import heapq
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ownwords.constraints.units import WORDS
from ownwords.pipeline.limits import Limit
from ownwords.pipeline.search import Output, OutputSearch

_SENTENCES_VARIED = 8


def alternatives(search: OutputSearch, limits: Sequence[Limit], best: Output) -> Iterator[Output]:
    """Distinct texts, best first: each time, rule out one sentence's words and solve again."""
    order = itertools.count()
    waiting = [(0.0, next(order), best, search)]
    texts, seen = set(), {_key(best)}
    while waiting:
        _, _, output, found_by = heapq.heappop(waiting)
        if output.text not in texts:
            texts.add(output.text)
            yield output if output is best else replace(output, optimal=False, gap=None)
        for k, structure in list(output.parts.items())[-_SENTENCES_VARIED:]:
            if search.deadline.passed:
                return
            problems = list(found_by.problems)
            problems[k] = problems[k].without(structure.tokens)
            narrower = replace(found_by, problems=problems)
            other = narrower.best(limits)
            if other and _key(other) not in seen:
                seen.add(_key(other))
                heapq.heappush(waiting, (-other.score, next(order), other, narrower))


def ladder(search: OutputSearch, limits: Sequence[Limit], longest: int) -> Iterator[Output]:
    """The best output with each number of words up to `longest` that the other limits allow."""
    others = [limit for limit in limits if limit.unit is not WORDS]
    for words in range(1, longest + 1):
        if search.deadline.passed:
            return
        asked, output = [Limit(WORDS, words, words), *others], search.rung(words)
        if output and not all(limit.holds(output.text) for limit in asked):
            output = search.best(asked)
        if output:
            yield output


def _key(output: Output) -> tuple[tuple[int, ...], ...]:
    return tuple((k, *structure.tokens) for k, structure in output.parts.items())
