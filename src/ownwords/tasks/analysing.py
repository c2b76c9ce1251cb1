"""An item's sentences through the encoder and the analyser."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from ownwords.decode.deadline import Deadline, timed_out
from ownwords.score.analyser import Analyser, Analysis
from ownwords.steps import Steps
from ownwords.text.tokens import Sentence

Item = TypeVar("Item")
_MOST_TOKENS_PAUSED = 200


def may_pause(sentences: Sequence[Sentence], time_limit: float | None) -> bool:
    """A paused item holds its arrays, and its clock would run during the others' turns."""
    return time_limit is None and sum(map(len, sentences)) <= _MOST_TOKENS_PAUSED


def all_analysed(
    analyser: Analyser, sentences: Sequence[Sentence], deadline: Deadline, time_limit: float | None
) -> Steps[list[Analysis]]:
    if may_pause(sentences, time_limit):
        return (yield from analyser.in_steps(sentences))
    return list(map(analyser.analyse, in_time(sentences, deadline, time_limit)))


def in_time(items: Iterable[Item], deadline: Deadline, time_limit: float | None) -> Iterator[Item]:
    for item in items:
        if deadline.passed:
            raise timed_out(time_limit)
        yield item
