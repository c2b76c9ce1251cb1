"""What `subtitles` returns."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ownwords.pipeline.records import record_of

Status = Literal["fits", "rebroken", "cut", "over"]


@dataclass(frozen=True)
class FittedCue:
    number: int
    """Its place among the file's cues, from 1."""
    line: int
    """The line of the input that has its times."""
    start: float
    """In seconds."""
    end: float
    status: Status
    limit: int
    """The characters that its time allows."""
    source: str
    """What the viewer saw: no tags, and a newline between lines."""
    text: str
    """What the viewer sees now."""
    spans: tuple[tuple[int, int], ...]
    """The spans of `source` that `text` keeps, in code points."""
    reason: str | None = None
    """Why it is over the limit, if it still is."""
    confidence: float | None = field(default=None, compare=False)
    """The chance that the least sure sentence is publishable, if the model can estimate it."""
    doubts: tuple[tuple[int, int], ...] | None = None
    """The spans of `source` whose loss is doubtful, if there are any."""

    def to_record(self) -> dict[str, Any]:
        return record_of(self)


@dataclass(frozen=True)
class Subtitles:
    text: str
    """The whole new file."""
    cues: tuple[FittedCue, ...]

    @property
    def changed(self) -> tuple[FittedCue, ...]:
        return tuple(cue for cue in self.cues if cue.status in ("rebroken", "cut"))

    @property
    def over(self) -> tuple[FittedCue, ...]:
        """The cues that are over the limit, and were left as they were."""
        return tuple(cue for cue in self.cues if cue.status == "over")
