"""A cue, and its place in its file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

TIME = r"(?:\d{1,6}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,6})?"
_LINE = re.compile(r"([^\r\n]*)(\r\r\n|\r\n|\n|\r|\Z)")


@dataclass(frozen=True)
class Cue:
    line: int  # of its times, from 1
    start: int  # milliseconds
    end: int
    span: tuple[int, int]  # of its text, in the file
    line_break: str  # as this file writes one inside a cue
    track: tuple[str, ...] = ()  # a sentence runs on only within one layer, style and speaker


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


def milliseconds(time: str) -> int:
    """Of a time that matches TIME."""
    whole, _, fraction = time.replace(",", ".").partition(".")
    seconds = sum(int(part) * 60**k for k, part in enumerate(reversed(whole.split(":"))))
    return seconds * 1000 + int(fraction.ljust(3, "0")[:3])


def clock(seconds: float) -> str:
    whole, fraction = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{fraction:03}"
