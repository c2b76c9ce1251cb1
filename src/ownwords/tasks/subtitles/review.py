"""A fitted file as a list of changes to accept or reject."""

from dataclasses import dataclass
from typing import Any

from ownwords.pipeline.declaration import Row, checked, overridden
from ownwords.pipeline.records import record_of
from ownwords.tasks.subtitles.limits import Limits
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.result import FittedCue, Subtitles

Record = dict[str, Any]
_ALTERNATIVES = 3


@dataclass(frozen=True)
class Review:
    format: str
    total: int
    over: int
    limits: Record
    changes: list[Record]


def for_review(row: Row) -> Row:
    return {**row, "alternatives": row.get("alternatives") or _ALTERNATIVES}


def review(result: Subtitles, row: Row) -> Record:
    limits = Limits.of(overridden(SubtitleOptions, checked(SubtitleOptions, {}), row))
    named = {name: getattr(limits, name) for name in ("cps", "wpm", "lines", "line_chars")}
    given = {name: value for name, value in named.items() if value}
    changes = [_change(cue, *result.neighbours(cue)) for cue in result.to_review]
    return record_of(Review(result.format, len(result.cues), len(result.over), given, changes))


def _change(cue: FittedCue, before: FittedCue | None, after: FittedCue | None) -> Record:
    record = {"alternatives": [], **cue.to_record(), "rejected": _undoing(cue, before, after)}
    for side, other in ("before", before), ("after", after):
        if other:
            record[side] = {key: getattr(other, key) for key in ("number", "start", "end", "text")}
    return record


def _undoing(cue: FittedCue, before: FittedCue | None, after: FittedCue | None) -> Record:
    """Its words come back. If it lost none, so do its times, as far as its neighbours allow."""
    start, end = cue.start, cue.end
    if cue.status == "retimed" and cue.source_start is not None and cue.source_end is not None:
        start = max(cue.source_start, min(before.end, start) if before else 0)
        end = min(cue.source_end, max(after.start, end) if after else cue.source_end)
    times = {"start": start, "end": end} if cue.status == "retimed" and start < end else {}
    return {"number": cue.number, "text": cue.source, **times}
