"""What two English sentences share, where they disagree, and what one can take from the other."""

from functools import cached_property

from ownwords.constraints.grafts import Graft, Pair
from ownwords.english.joins.disputes import disputes, tell_of_two_events
from ownwords.english.joins.events import Events
from ownwords.english.joins.features import described
from ownwords.english.joins.news import news, told_otherwise
from ownwords.english.joins.proposals import proposals
from ownwords.english.joins.slots import Slot, may_be_at_odds, unlike_slots
from ownwords.english.joins.wording import Wording


class Comparison:
    def __init__(self, pair: Pair) -> None:
        self._events = Events(Wording(pair))

    @cached_property
    def clash(self) -> tuple[int, int] | None:
        found = self._disputes
        is_one_event = found and not tell_of_two_events(self._events, self._slots, found)
        return found[0] if is_one_event else None

    @cached_property
    def are_at_odds(self) -> bool:
        w = self._events.wording
        return bool(self._disputes or (self._slots and not (w.are_long or w.pair.is_one_story)))

    @cached_property
    def _slots(self) -> list[Slot]:
        return unlike_slots(self._events)

    @cached_property
    def _disputes(self) -> list[tuple[int, int]]:
        return list(disputes(self._events, self._slots))

    @cached_property
    def news(self) -> dict[int, float]:
        return news(self._events)

    @cached_property
    def told_otherwise(self) -> set[int]:
        return told_otherwise(self._events)

    @cached_property
    def grafts(self) -> list[Graft]:
        is_sure = self._events.wording.pair.is_one_story
        if self.are_at_odds or (not is_sure and may_be_at_odds(self._events)):
            return []
        return list(described(self._events, self.news, proposals(self._events, self.news)))


def compare(pair: Pair) -> Comparison:
    return Comparison(pair)
