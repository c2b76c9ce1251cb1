"""SRT and WebVTT, in which a cue is a line of times and then its text."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ownwords.errors import BadInputError
from ownwords.formats.subtitles.cues import TIME, Cue, Line, lines_of, milliseconds

_TIMES = re.compile(rf"({TIME})\s*-->\s*({TIME})(?:\s.*)?")
_MEANT_AS_TIMES = re.compile(r"-?\d+:\d\S{0,20}\s*(?:[-–—] ?){1,3}>")


def read_blocks(text: str, name: str, is_webvtt: bool) -> Iterator[Cue]:
    lines = list(lines_of(text))
    timed = [(k, times) for k, line in enumerate(lines) if (times := _times(line, name))]
    ends = [k for k, _ in timed[1:]] + [len(lines)]
    for (k, times), end in zip(timed, ends, strict=False):
        below = lines[k + 1 : end]
        if is_webvtt:
            below = _until_blank(below)
        else:
            below = _without_number(below) if end < len(lines) else below
        written = [line for line in below if line.bare.strip("\x1a")]
        span = (written[0].start, written[-1].end) if written else (lines[k].end, lines[k].end)
        yield Cue(lines[k].number, *times, span, lines[k].ending)


def _times(line: Line, name: str) -> tuple[int, int] | None:
    if match := _TIMES.fullmatch(line.bare):
        return milliseconds(match[1]), milliseconds(match[2])
    if _MEANT_AS_TIMES.match(line.bare):
        raise BadInputError(
            f"{name}:{line.number}: cannot read the times {line.bare!r:.60}. "
            "Write them like 00:01:02,500 --> 00:01:04,000."
        )
    return None


def _until_blank(lines: Sequence[Line]) -> list[Line]:
    """Notes and identifiers follow a blank line. Automatic captions start with a line of spaces."""
    if not lines or not lines[0].text:
        return []
    return [lines[0], *takewhile(lambda line: line.bare, lines[1:])]


def _without_number(lines: list[Line]) -> list[Line]:
    """Less the next cue's number. SRT text may hold blank lines, so they do not end it."""
    written = [k for k, line in enumerate(lines) if line.bare]
    if not written or not lines[written[-1]].bare.isdecimal():
        return lines
    last = written[-1]
    stands_apart = last > 0 and not lines[last - 1].bare
    return lines[:last] if stands_apart or last == len(lines) - 1 else lines
