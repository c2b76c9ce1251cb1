"""A text to fit: a cue's, or one that several cues show."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ownwords.formats.subtitles.cues import Cue
from ownwords.formats.subtitles.markup import Body

_LONGEST_CUE, _LONGEST_TO_SPLIT = 500, 2000  # visible characters


@dataclass(eq=False)
class Draft:
    cue: Cue  # the first that shows it
    number: int  # of that cue, from 1
    body: Body
    start: int  # milliseconds
    end: int
    lines: int  # the most that it may have
    is_repeated: bool = False
    keeps_times: bool = True
    note: str | None = None  # what is odd about its times

    @property
    def longest(self) -> int:
        return _LONGEST_CUE if self.keeps_times else _LONGEST_TO_SPLIT

    @property
    def is_editable(self) -> bool:
        visible = self.body.visible
        return bool(visible.strip()) and len(visible) <= self.longest and not self.cue.is_sign


def odd_times(cues: Sequence[Cue]) -> dict[Cue, str]:
    """The cues whose times cannot safely be moved, and why. Signs stand apart from speech."""
    spoken = [cue for cue in cues if not cue.is_sign]
    notes = dict.fromkeys(_overlapping(spoken), "it overlaps another cue")
    for before, after in pairwise(sorted(spoken, key=lambda cue: cue.track)):
        if before.track == after.track and after.start < before.start:
            notes[before] = notes[after] = "it is out of order"
    return notes | {cue: "it has no duration" for cue in spoken if cue.end <= cue.start}


def _overlapping(cues: Sequence[Cue]) -> Iterator[Cue]:
    latest: Cue | None = None  # to end, of those that have started
    for cue in sorted(cues, key=lambda cue: (cue.start, cue.end)):
        if latest and cue.start < latest.end:
            yield from (latest, cue)
        if not latest or cue.end > latest.end:
            latest = cue
