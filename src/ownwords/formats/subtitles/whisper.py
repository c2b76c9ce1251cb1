"""The JSON of Whisper and WhisperX: a cue for each segment, with the times of its words."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ownwords.errors import BadInputError
from ownwords.formats.subtitles.cues import Cue
from ownwords.formats.subtitles.markup import Body

_LATEST = 10**8  # seconds
_REACH = 100  # characters past the last word, in which the next is sought


def read_segments(text: str, name: str) -> Iterator[Cue]:
    """A cue's `line` is its segment's number."""
    try:
        transcript = json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        raise BadInputError(f"{name}:{error.lineno}: this is not JSON: {error.msg}.") from error
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"{name}: its JSON is too deep, or has a huge number.") from error
    segments = transcript.get("segments") if isinstance(transcript, dict) else transcript
    if not isinstance(segments, list):
        raise BadInputError(f'{name}: this is not Whisper\'s JSON: it has no list of "segments".')
    for number, segment in enumerate(segments, 1):
        own = segment if isinstance(segment, dict) else {}
        start, end, said = _time(own, "start"), _time(own, "end"), own.get("text")
        if start is None or end is None or not isinstance(said, str):
            raise BadInputError(
                f'{name}: segment {number} needs a "text", and a "start" and an "end" in seconds.'
            )
        said = " ".join(said.split())
        times, voices = _timed_words(said, own)
        yield Cue(number, start, end, Body(said, "vtt", voices), word_times=times)


def _timed_words(said: str, segment: dict[str, Any]) -> tuple[dict[int, int], dict[int, list[str]]]:
    """WhisperX gives no times, and no speaker, to a word that it could not align."""
    words = segment.get("words")
    times, position = {}, 0
    speakers = {0: segment.get("speaker")}
    speaker = speakers[0]
    for word in words if isinstance(words, list) else ():
        spelling = str(word.get("word") or word.get("text") or "") if isinstance(word, dict) else ""
        spelling = spelling.strip()
        at = said.find(spelling, position, position + len(spelling) + _REACH)
        if not spelling or at < 0:
            continue
        position = at + len(spelling)
        for offset, key in (at, "start"), (position, "end"):
            if (time := _time(word, key)) is not None:
                times[offset] = time
        if word.get("speaker") not in (None, speaker) and said[at - 1 : at] in ("", " "):
            speaker = speakers[at] = word["speaker"]
    names = {
        at: re.sub(r"[\s<>&]+", " ", str(who)) for at, who in speakers.items() if who is not None
    }
    return times, {at: [f"<v {who}>"] for at, who in names.items()}


def _time(entry: dict[str, Any], key: str) -> int | None:
    seconds = entry.get(key)
    if isinstance(seconds, bool) or not isinstance(seconds, int | float):
        return None
    return round(seconds * 1000) if 0 <= seconds < _LATEST else None
