"""A subtitle file's cues, and the file with some of their texts replaced."""

import re
from collections.abc import Iterable

from ownwords.errors import BadInputError
from ownwords.formats.items import ENCODING_REMEDY
from ownwords.formats.subtitles.ass import read_events
from ownwords.formats.subtitles.blocks import read_blocks
from ownwords.formats.subtitles.cues import Cue

_WEBVTT = re.compile(r"[\ufeff\s]*WEBVTT")
_ASS = re.compile(r"(?:^|[\r\n\ufeff])[ \t]*\[(?:script info|events)\]", re.IGNORECASE)
_NAMES = {"srt": "SRT", "vtt": "WebVTT", "ass": "ASS"}


def read_cues(text: str, name: str, format: str | None = None) -> tuple[str, list[Cue]]:
    """With the format, which by default is the one that the file's header declares."""
    if "\0" in text:
        raise BadInputError(f"{name}: this is binary, or in another encoding. {ENCODING_REMEDY}")
    declared = "vtt" if _WEBVTT.match(text) else "ass" if _ASS.search(text) else None
    used = format or declared or "srt"
    cues = list(
        read_events(text, name) if used == "ass" else read_blocks(text, name, used == "vtt")
    )
    if not cues and used != declared and text.replace("\ufeff", "").strip():
        expected = _NAMES[format] if format else "SRT, WebVTT or ASS"
        raise BadInputError(f"{name}: this is not {expected} subtitles: it has no timed cue.")
    return used, cues


def with_texts(text: str, replacements: Iterable[tuple[Cue, str]]) -> str:
    """The cues must be in the file's order."""
    parts, position = [], 0
    for cue, new in replacements:
        parts += [text[position : cue.span[0]], new]
        position = cue.span[1]
    return "".join([*parts, text[position:]])
