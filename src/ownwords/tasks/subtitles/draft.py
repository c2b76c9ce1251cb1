"""A cue while it is being edited."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from ownwords.formats.subtitles.cues import Cue
from ownwords.formats.subtitles.markup import Body
from ownwords.tasks.subtitles.layout import Room
from ownwords.text.language import Language

SPACES = " \t\n"  # where a line may break; a no-break space is part of its word


@dataclass(eq=False)
class Draft:
    cue: Cue
    body: Body
    room: Room
    language: Language
    cells: list[str]  # what each visible character has become; "" once it is cut
    turn_starts: list[int] = field(default_factory=list)
    pinned: set[int] = field(default_factory=set)  # characters that may not be cut
    needs_cuts: bool = False
    fitted: list[str] | None = None  # the finished cells, with their line breaks
    shortest: int | None = None  # the characters in its shortest cut, if that did not fit
    confidence: float = 1.0
    doubts: list[int] = field(default_factory=list)  # where each doubtfully cut token starts

    @classmethod
    def of(cls, cue: Cue, body: Body, room: Room, language: Language) -> "Draft":
        # Breaking at a no-break space does less harm than cutting words to avoid it.
        is_jammed = any(len(run) > room.line_chars for run in re.split(r"[ \t\n]", body.visible))
        spaces = SPACES + "\u00a0" * is_jammed
        return cls(cue, body, room, language, [" " if c in spaces else c for c in body.visible])

    def words(self, start: int = 0, end: int | None = None) -> list[list[int]]:
        """The characters of each word that is left."""
        left = [at for at, cell in enumerate(self.cells[start:end], start) if cell]
        runs = groupby(left, key=lambda at: self.cells[at] != " ")
        return [list(run) for is_word, run in runs if is_word]

    def length(self, start: int = 0, end: int | None = None) -> int:
        """On one line, with a space before each word."""
        return sum(len(word) + 1 for word in "".join(self.cells[start:end]).split(" ") if word)

    def settle(self) -> bool:
        """Break what is left into lines. If it then fits, the cue is finished."""
        if self.length() - self.room.lines > self.room.characters:
            return False
        words = self.words()
        gaps = {k: range(words[k - 1][-1] + 1, words[k][0] + 1) for k in range(1, len(words))}
        breaks = self.room.breaks(
            ["".join(self.cells[at] for at in word) for word in words],
            {k for k, gap in gaps.items() if any(start in gap for start in self.turn_starts)},
            {k for k, gap in gaps.items() if "\n" in self.body.visible[gap.start : gap.stop]},
            self.language.lexicon,
        )
        if breaks is None:
            return False
        cells = [cell.strip(" ") for cell in self.cells]
        for k, gap in gaps.items():
            cells[self.cells.index(" ", gap.start)] = "\n" if k in breaks else " "
        if self.room.fault("".join(cells)):
            return False
        self.fitted, self.needs_cuts = cells, False
        return True

    def shows(self, at: int) -> bool:
        return not self.fitted or bool(self.fitted[at].strip(SPACES))

    def doubtful_spans(self) -> tuple[tuple[int, int], ...]:
        cuts = re.finditer("x(?:[x ]*x)?", self._marks())
        return tuple(
            cut.span() for cut in cuts if any(at in range(*cut.span()) for at in self.doubts)
        )

    def kept_spans(self) -> tuple[tuple[int, int], ...]:
        return tuple(match.span() for match in re.finditer("k(?:[k ]*k)?", self._marks()))

    def _marks(self) -> str:
        """For each visible character: k if it is kept, x if it is cut, or a space."""
        visible, cells = self.body.visible, self.fitted or self.body.visible
        return "".join(
            " " if old in SPACES else "k" if new.strip(SPACES) else "x"
            for old, new in zip(visible, cells, strict=True)
        )
