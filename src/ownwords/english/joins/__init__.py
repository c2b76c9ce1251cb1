"""What two English sentences share, where they disagree, and what one can take from the other."""

from collections.abc import Iterator
from functools import cached_property

from ownwords.constraints.grafts import Graft, Pair
from ownwords.english.joins.disputes import dispute
from ownwords.english.joins.events import Events
from ownwords.english.joins.features import described
from ownwords.english.joins.news import news, worth
from ownwords.english.joins.proposals import proposals
from ownwords.english.joins.wording import Wording


class Comparison:
    def __init__(self, pair: Pair) -> None:
        self._events = Events(Wording(pair))

    @cached_property
    def clash(self) -> tuple[int, int] | None:
        return dispute(self._events)

    @cached_property
    def news(self) -> dict[int, float]:
        return news(self._events)

    @cached_property
    def worth(self) -> dict[int, float]:
        return worth(self._events, self.news)

    def grafts(self) -> Iterator[Graft]:
        if not self.clash:
            yield from described(self._events, self.news, proposals(self._events, self.news))


def compare(pair: Pair) -> Comparison:
    return Comparison(pair)
