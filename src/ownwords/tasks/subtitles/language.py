"""What subtitles ask of a language. A `reading` is of its own subclass."""

from collections.abc import Iterator
from typing import Any, Protocol

from ownwords.arrays import Doubles
from ownwords.constraints.guards.rules import Rules

FAIR = 10.0  # the most that a fair break costs
BOUND = 100.0  # the cost of one between words that belong together


class Fillers(Protocol):
    """Its `fillers`, which go by the text alone."""

    def filler_spans(self, text: str) -> Iterator[tuple[int, int]]: ...


class Spoken(Protocol):
    """Its `speech`."""

    DIALOGUE: Rules

    def break_costs(self, reading: Any, /) -> Doubles: ...

    def elided_words(self, reading: Any, /) -> list[int]: ...

    def foreignness(self, line: str) -> float: ...

    def is_vital(self, reading: Any, /) -> bool: ...
