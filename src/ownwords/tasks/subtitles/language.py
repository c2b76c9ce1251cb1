"""What subtitles ask of a language. A `reading` is of its own subclass."""

import re
from collections.abc import Iterator
from typing import Any, Protocol

from ownwords.arrays import Floats
from ownwords.constraints.guards.rules import Rules
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence


class Fillers(Protocol):
    """Its `fillers`, which go by the text alone."""

    def filler_spans(self, text: str, earlier: str) -> Iterator[tuple[int, int]]: ...

    def opens_sentence(self, before: str) -> bool: ...

    def last_article(self, before: str) -> re.Match[str] | None: ...


class Spoken(Protocol):
    """Its `speech`."""

    DIALOGUE: Rules

    def as_speech(self, sentence: Sentence, parse: Parse) -> Parse: ...

    def clipping_charges(self, reading: Any, /) -> Floats: ...

    def elided_words(self, reading: Any, /) -> list[int]: ...

    def is_vital(self, reading: Any, /) -> bool: ...
