"""SRT, WebVTT and SBV, in which a cue is a line of times and then its text."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from ownwords.errors import BadInputError
from ownwords.formats.subtitles.cues import Cue, Line, Place, lines_of
from ownwords.formats.subtitles.markup import Body
from ownwords.formats.subtitles.times import TIME, milliseconds, spelled

_ARROWED = re.compile(rf"[\s\ufeff]*({TIME})\s*-->\s*({TIME})(\s.*)?")
_SBV_TIME = r"\d{1,6}:\d\d?:\d\d?\.\d{1,3}"
SBV_TIMES = re.compile(rf"[\s\ufeff]*({_SBV_TIME}) ?, ?({_SBV_TIME})(\s*)")
_CLOCK = r"\d{1,6} ?[:.,;] ?\d\d? ?[:.,;] ?\d"
_MEANT_AS_TIMES = re.compile(
    rf"-?\d+:\d\S{{0,20}}\s*(?:[-–—] ?){{1,3}}>|(?=.*-->).*?{_CLOCK}"
    rf"|(?=.*:.*\d[.,:;]\d{{3}})-?{_CLOCK}[\d:.,;]{{0,12}}\W{{1,9}}{_CLOCK}"
)
_MEANT_AFTER_A_NUMBER = re.compile(r".*-->|\d+:\d+:\d+[.,]\d")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")


def read_blocks(text: str, name: str, format: str) -> Iterator[Cue]:
    lines = list(lines_of(text))
    timed = list(_timed_lines(lines, name, format))
    ends = [k for k, _ in timed[1:]] + [len(lines)]
    free = 0  # the first line that is no earlier cue's
    for (k, times), end in zip(timed, ends, strict=False):
        line, below = lines[k], lines[k + 1 : end]
        if format == "vtt":
            below = _until_empty(below, end < len(lines))
        elif format == "srt" and end < len(lines):
            below = _without_number(below)
        written = [line for line in below if line.bare.strip("\x1a")]
        span = (written[0].start, written[-1].end) if written else (line.end, line.end)
        first = lines[k - 1] if k > free and _is_a_label(lines[k - 1].bare, format) else line
        opening = first.start + first.text.startswith("\ufeff")
        start, stop = ((line.start + times.start(g), line.start + times.end(g)) for g in (1, 2))
        place = Place((opening, max(line.start, opening)), start, stop, span, line.ending)
        body, free = Body.of(text[slice(*span)], format), (written or [line])[-1].number
        yield Cue(
            line.number,
            milliseconds(times[1]),
            milliseconds(times[2]),
            body,
            place,
            settings=(times[3] or "").strip(),
            word_times=body.word_times,
        )


def _timed_lines(lines: list[Line], name: str, format: str) -> Iterator[tuple[int, re.Match[str]]]:
    pattern, is_in_a_note = SBV_TIMES if format == "sbv" else _ARROWED, False
    above = ["", ""]
    for k, line in enumerate(lines):
        bare = line.bare
        if format == "vtt" and not above[-1]:
            is_in_a_note = bool(_NOT_A_CUE.match(bare))
        follows_a_number = format == "srt" and above[-1].isdecimal() and not above[-2]
        above = [above[-1], bare]
        if times := pattern.fullmatch(line.text):
            is_in_a_note = False
            yield k, times
        elif not is_in_a_note and (
            _MEANT_AS_TIMES.match(bare[:100])
            or (follows_a_number and _MEANT_AFTER_A_NUMBER.match(bare[:100]))
        ):
            between = "," if format == "sbv" else " --> "
            example = spelled(62500, format) + between + spelled(64000, format)
            raise BadInputError(
                f"{name}:{line.number}: cannot read the times {bare!r:.60}. "
                f"Write them like {example}."
            )


def _is_a_label(text: str, format: str) -> bool:
    if format == "vtt":
        return bool(text) and not text.startswith("WEBVTT")
    return format == "srt" and text.isdecimal()


def _until_empty(lines: Sequence[Line], has_next: bool) -> list[Line]:
    """A line of spaces does not end a cue, unless a note or the next identifier follows it."""
    own = list(takewhile(lambda line: line.text, lines))
    for k in range(2, len(own)):
        is_identifier = has_next and k == len(lines) - 1
        if not own[k - 1].bare and (is_identifier or _NOT_A_CUE.match(own[k].bare)):
            return own[:k]
    return own


def _without_number(lines: list[Line]) -> list[Line]:
    """Less the next cue's number. SRT text may hold blank lines, so they do not end it."""
    written = [k for k, line in enumerate(lines) if line.bare]
    if not written or not lines[written[-1]].bare.isdecimal():
        return lines
    last = written[-1]
    stands_apart = last > 0 and not lines[last - 1].bare
    return lines[:last] if stands_apart or last == len(lines) - 1 else lines
