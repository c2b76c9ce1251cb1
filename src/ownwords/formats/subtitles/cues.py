"""A cue, and its place in its file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ownwords.formats.subtitles.markup import Body

Span = tuple[int, int]
_LINE = re.compile(r"([^\r\n]*)(\r\r\n|\r\n|\n|\r|\Z)")


class Place(NamedTuple):
    """Spans of the file."""

    label: Span  # the line with its number or identifier; empty if it has none
    start: Span
    end: Span
    text: Span
    ending: str  # of its lines


@dataclass(frozen=True, eq=False)
class Cue:
    line: int  # of its times, from 1
    start: int  # milliseconds
    end: int
    body: Body
    place: Place | None = None  # a transcript's cues are not written back into it
    track: tuple[str, ...] = ()  # a sentence runs on only within one layer, style and speaker
    settings: str = ""  # where it is shown
    is_sign: bool = False  # part of the picture, and not speech
    word_times: dict[int, int] = field(default_factory=dict)  # by offset in the visible text


class NewCue(NamedTuple):
    start: int
    end: int
    body: Body


class Line(NamedTuple):
    number: int
    start: int
    text: str
    ending: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def bare(self) -> str:
        """Files that were joined have byte-order marks in the middle too."""
        return self.text.replace("\ufeff", "").strip()


def lines_of(text: str) -> Iterator[Line]:
    for number, match in enumerate(_LINE.finditer(text), 1):
        yield Line(number, match.start(), match[1], match[2])
