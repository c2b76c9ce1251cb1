"""A subtitle file's cues, and the file with others in their places."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ownwords.errors import BadInputError
from ownwords.formats.items import ENCODING_REMEDY
from ownwords.formats.subtitles.ass import read_events
from ownwords.formats.subtitles.blocks import SBV_TIMES, read_blocks
from ownwords.formats.subtitles.cues import Cue, NewCue, Span
from ownwords.formats.subtitles.styles import translated
from ownwords.formats.subtitles.times import spelled
from ownwords.formats.subtitles.whisper import read_segments

_HEADERS = {
    "vtt": re.compile(r"[\ufeff\s]*WEBVTT"),
    "sbv": SBV_TIMES,
    "whisper": re.compile(r'[\ufeff\s]*(?:\[\s*)?\{\s*"'),
    # Only comments may come first: below a cue's times, [Events] is its text.
    "ass": re.compile(r"(?:[\ufeff\s]|[;!][^\r\n]*+)*+\[(?:script info|events|v4)", re.IGNORECASE),
}
_NAMES = {"srt": "SRT", "vtt": "WebVTT", "ass": "ASS", "sbv": "SBV", "whisper": "Whisper's"}


@dataclass(frozen=True)
class SubtitleFile:
    text: str
    format: str
    cues: list[Cue]

    def output_format(self, wanted: str | None) -> str:
        return wanted or ("srt" if self.format == "whisper" else self.format)

    def written(self, new: Sequence[Sequence[NewCue]], format: str) -> str:
        """`new` has the cues that take the place of each old one: none, if it was merged."""
        if format != self.format:
            return "".join(self._converted(new, format))
        renumbers = format == "srt" and any(len(cues) != 1 for cues in new)
        changes: list[tuple[Span, str]] = []
        number = 1
        for old, cues in zip(self.cues, new, strict=True):
            changes.append(self._replacement(old, cues, number if renumbers else None))
            number += len(cues)
        return _with_changes(self.text, (0, len(self.text)), changes)

    def _replacement(
        self, old: Cue, cues: Sequence[NewCue], number: int | None
    ) -> tuple[Span, str]:
        assert old.place
        place, text = old.place, self.text
        block, ending = (place.label[0], place.text[1]), place.ending or "\n"
        if not cues:  # the line ends above it go too, so that the file ends as it did
            start = block[0]
            while text[start - 1 : start] in ("\r", "\n"):
                start -= 1
            return (start, block[1]), ""
        blocks = []
        for k, cue in enumerate(cues):
            changes = []
            if number and place.label[0] < place.label[1]:
                changes.append((place.label, f"{number + k}{ending}"))
            elif k:
                changes.append((place.label, ""))
            for span, was, now in (
                (place.start, old.start, cue.start),
                (place.end, old.end, cue.end),
            ):
                if now != was:
                    changes.append((span, spelled(now, self.format, text[slice(*span)])))
            if cue.body is not old.body:
                opening = ending * (place.text[0] == place.text[1] and self.format != "ass")
                changes.append((place.text, opening + cue.body.written(ending)))
            blocks.append(_with_changes(text, block, sorted(changes)))
        return block, (ending * (1 if self.format == "ass" else 2)).join(blocks)

    def _converted(self, new: Sequence[Sequence[NewCue]], format: str) -> Iterator[str]:
        yield "WEBVTT\n\n" * (format == "vtt")
        for number, cue in enumerate((cue for cues in new for cue in cues), 1):
            yield "\n" * (number > 1) + f"{number}\n" * (format == "srt")
            yield f"{spelled(cue.start, format)} --> {spelled(cue.end, format)}\n"
            lines = translated(cue.body, format).written("\n").split("\n")
            yield from (line + "\n" for line in lines if line.strip())


def read_subtitles(text: str, name: str, format: str | None = None) -> SubtitleFile:
    """By default, in the format that the start of the file shows."""
    if "\0" in text:
        raise BadInputError(f"{name}: this is binary, or in another encoding. {ENCODING_REMEDY}")
    declared = next((each for each, header in _HEADERS.items() if header.match(text)), None)
    used = format or declared or "srt"
    if used == "whisper":
        return SubtitleFile(text, used, list(read_segments(text, name)))
    cues = list(read_events(text, name) if used == "ass" else read_blocks(text, name, used))
    if not cues and used != declared and text.replace("\ufeff", "").strip():
        expected = _NAMES[format] if format else "SRT, WebVTT, ASS, SBV or Whisper's"
        raise BadInputError(f"{name}: this is not {expected} subtitles: it has no timed cue.")
    return SubtitleFile(text, used, cues)


def _with_changes(text: str, within: Span, changes: Iterable[tuple[Span, str]]) -> str:
    parts, position = [], within[0]
    for (start, end), new in changes:
        parts += [text[position:start], new]
        position = end
    return "".join([*parts, text[position : within[1]]])
