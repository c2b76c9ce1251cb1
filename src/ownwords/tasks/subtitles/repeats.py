"""A file's cues as the texts that they show. A text that several show in a row is read once.

Such are a sentence with each word lit in turn, and the lines of captions that roll up the screen.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ownwords.formats.subtitles.cues import Cue, Span
from ownwords.formats.subtitles.styles import part
from ownwords.tasks.subtitles.draft import Draft

_UNSEEN_GAP = 50  # milliseconds


class Showing(NamedTuple):
    cue: Cue
    number: int
    parts: list[tuple[int, Draft]]  # each with its offset in the cue's visible text

    @property
    def own(self) -> list[Draft]:
        """Those that no earlier cue shows."""
        return [draft for _, draft in self.parts if draft.cue is self.cue]


def showings(cues: Sequence[Cue], lines: int) -> Iterator[Showing]:
    carried = [0, *(_carried(*pair) for pair in pairwise(cues))][: len(cues)]
    firsts = [k for k, count in enumerate(carried) if not count]
    for first, stop in pairwise([*firsts, len(cues)]):
        chain, cue = cues[first:stop], cues[first]
        if all(other.body.visible == cue.body.visible for other in chain):
            draft = Draft(cue, first + 1, cue.body, cue.start, chain[-1].end, lines, len(chain) > 1)
            yield from (Showing(other, k, [(0, draft)]) for k, other in enumerate(chain, first + 1))
        else:
            yield from _rolling(chain, carried[first:stop], first + 1)


def _rolling(chain: Sequence[Cue], carried: Sequence[int], first_number: int) -> Iterator[Showing]:
    """Each line is a text, and has the time until the next one comes."""
    new_lines = [_lines(cue)[count:] for cue, count in zip(chain, carried, strict=True)]
    arrivals = [cue.start for cue, new in zip(chain, new_lines, strict=True) if new]
    ends = iter([*arrivals[1:], chain[-1].end])
    shown: list[Draft] = []
    for number, (cue, count, new) in enumerate(zip(chain, carried, new_lines, strict=True)):
        shown = shown[len(shown) - count :]
        if new:
            sizes, duration = list(accumulate(b - a for a, b in new)), next(ends) - cue.start
            times = pairwise(cue.start + duration * size // sizes[-1] for size in [0, *sizes])
            shown += [
                Draft(cue, first_number + number, part(cue.body, *span), start, end, 1, True)
                for span, (start, end) in zip(new, times, strict=True)
            ]
        yield Showing(
            cue,
            first_number + number,
            [(at, d) for (at, _), d in zip(_lines(cue), shown, strict=True)],
        )


def _carried(before: Cue, cue: Cue) -> int:
    """How many of a cue's first lines were the last of the one before."""
    is_next = 0 <= cue.start - before.end <= _UNSEEN_GAP and before.start <= before.end
    if not is_next or before.track != cue.track or before.is_sign or cue.is_sign:
        return 0
    if set(before.body.voices.values()) != set(cue.body.voices.values()):
        return 0
    old, new = ([each.body.visible[a:b] for a, b in _lines(each)] for each in (before, cue))
    counts = range(min(len(old), len(new), 10), 0, -1)
    return next((count for count in counts if old[-count:] == new[:count]), 0)


def _lines(cue: Cue) -> list[Span]:
    return [match.span() for match in re.finditer(r"\S(?:[^\n]*\S)?", cue.body.visible)]
