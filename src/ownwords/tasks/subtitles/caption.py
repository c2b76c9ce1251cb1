"""A cue of the new file, with the stretch of the input that it shows."""

import re
from dataclasses import dataclass, field

from ownwords.formats.subtitles.cues import Span
from ownwords.formats.subtitles.markup import Body
from ownwords.tasks.subtitles.draft import Draft
from ownwords.tasks.subtitles.result import Wording


@dataclass(eq=False)
class Caption:
    drafts: list[Draft]  # that it has words of
    source: Body
    speech: Span  # milliseconds
    times: Span
    cells: list[str] | None = None  # what each character of the source has become, if any changed
    confidence: float | None = 1.0
    doubts: list[int] = field(default_factory=list)  # where each doubtfully cut token starts
    shortest: int | None = None  # the characters in its shortest cut, if that did not fit
    alternatives: tuple[Wording, ...] | None = None
    is_edited: bool = False  # by the user

    @classmethod
    def unchanged(cls, draft: Draft) -> "Caption":
        return cls([draft], draft.body, (draft.start, draft.end), (draft.start, draft.end))

    @property
    def text(self) -> str:
        return self.source.visible if self.cells is None else "".join(self.cells)

    @property
    def is_regrouped(self) -> bool:
        return self.source is not self.drafts[0].body

    def kept_spans(self) -> tuple[Span, ...]:
        return tuple(match.span() for match in re.finditer("k(?:[k ]*k)?", self._marks()))

    def doubtful_spans(self) -> tuple[Span, ...]:
        cuts = (match.span() for match in re.finditer("x(?:[x ]*x)?", self._marks()))
        return tuple(cut for cut in cuts if any(at in range(*cut) for at in self.doubts))

    def _marks(self) -> str:
        """For each character of the source: k if it is kept, x if it is cut, or a space."""
        visible = self.source.visible
        return "".join(
            " " if old.isspace() else "k" if old.casefold() in new.casefold() else "x"
            for old, new in zip(visible, self.cells or visible, strict=True)
        )
