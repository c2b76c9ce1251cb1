"""Grafts: whole phrases of one sentence, the donor, that may be set into another, the host."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol, cast

from ownwords.arrays import Floats
from ownwords.constraints.guards.reading import Reading

Features = dict[str, float]


class Pair(NamedTuple):
    """Two sentences and the aligner's view of them. Arrays are [host token, donor token]."""

    host: Reading
    donor: Reading
    odds: Floats  # the log odds of a link
    likeness: Floats  # the cosine of the two words, out of context
    taken: Mapping[int, int]  # the donor's tokens that the host has already, and where
    is_one_story: bool = False  # then events and things may meet in quite other words


class Graft(NamedTuple):
    kind: str
    place: range  # the host's tokens that it replaces; if none, it goes before `place.start`
    tokens: tuple[int, ...]  # the donor's, with the marks that set it off
    head: int  # of the phrase, in the donor
    features: Features

    @property
    def new_place(self) -> range:
        """Its tokens in the joined sentence."""
        return range(self.place.start, self.place.start + len(self.tokens))


class Comparison(Protocol):
    @property
    def clash(self) -> tuple[int, int] | None:
        """A word of the host and one of the donor on which they contradict each other."""

    @property
    def are_at_odds(self) -> bool:
        """They clash, or may, or tell of two events in like words. So they are never joined."""

    @property
    def news(self) -> dict[int, float]:
        """For each content word of the donor, how sure it is that the host does not say it."""

    @property
    def told_otherwise(self) -> set[int]:
        """The donor's verbs that are new although the host has them, as in another tense."""

    @property
    def grafts(self) -> list[Graft]:
        """Those that the guards allow. Whether they read well is for a model to say."""


class Joins(Protocol):
    """A language's `joins`."""

    def compare(self, pair: Pair) -> Comparison: ...


def compare(pair: Pair) -> Comparison:
    return cast(Joins, pair.host.sentence.language.part("joins")).compare(pair)
