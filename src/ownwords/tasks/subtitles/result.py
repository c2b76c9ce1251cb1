"""What `subtitles` returns."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ownwords.pipeline.records import record_of

Status = Literal["fits", "rebroken", "retimed", "cut", "edited", "over"]


@dataclass(frozen=True)
class Wording:
    """Another cut of a cue that would fit. Its fields are as the cue's."""

    text: str
    spans: tuple[tuple[int, int], ...]
    confidence: float | None = field(default=None, compare=False)

    def to_record(self) -> dict[str, Any]:
        return record_of(self)


@dataclass(frozen=True)
class FittedCue:
    number: int
    """Its place among the new file's cues, from 1."""
    line: int
    """The line of the input that has its times; in Whisper's JSON, the segment's number."""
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
    note: str | None = None
    """That in the input it overlaps another cue, is out of order or has no duration."""
    word_limit: int | None = None
    """The words that its time allows, under a limit on words a minute."""
    source_start: float | None = None
    """When retiming: when its speech starts."""
    source_end: float | None = None
    source_cues: tuple[int, ...] | None = None
    """When retiming: the numbers of the input's cues that it has words of."""
    alternatives: tuple[Wording, ...] | None = None
    """Other cuts, if they were asked for."""

    @property
    def is_changed(self) -> bool:
        if self.status != "over":
            return self.status != "fits"
        was = self.source_start, self.source_end
        return self.text != self.source or was not in ((None, None), (self.start, self.end))

    def to_record(self) -> dict[str, Any]:
        return record_of(self)


@dataclass(frozen=True)
class Subtitles:
    text: str
    """The whole new file."""
    cues: tuple[FittedCue, ...]
    format: str = "srt"
    """Of the new file."""

    @property
    def changed(self) -> tuple[FittedCue, ...]:
        return tuple(cue for cue in self.cues if cue.is_changed)

    @property
    def over(self) -> tuple[FittedCue, ...]:
        """The cues that still break a limit. No word of theirs was cut."""
        return tuple(cue for cue in self.cues if cue.status == "over")

    @property
    def to_review(self) -> tuple[FittedCue, ...]:
        """The cuts, least sure first; then the cues that are over; then the other changes."""

        def rank(cue: FittedCue) -> tuple[bool, float, bool]:
            is_cut = cue.status == "cut"
            return not is_cut, (cue.confidence or 0) * is_cut, cue.status != "over"

        return tuple(sorted((cue for cue in self.cues if cue.status != "fits"), key=rank))

    def neighbours(self, cue: FittedCue) -> tuple[FittedCue | None, FittedCue | None]:
        before = self.cues[cue.number - 2] if cue.number > 1 else None
        return before, self.cues[cue.number] if cue.number < len(self.cues) else None

    def to_record(self) -> dict[str, Any]:
        return record_of(self)
