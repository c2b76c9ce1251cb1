"""`compress` on a Word file, whose cuts go back into it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import BinaryIO

from ownwords.constraints.units import CHARACTER_UNITS, WORDS
from ownwords.errors import BadInputError, InfeasibleError
from ownwords.formats.word.blocks import to_edit
from ownwords.formats.word.body import Body
from ownwords.formats.word.comments import comment_on
from ownwords.formats.word.edits import Edits
from ownwords.formats.word.package import Package
from ownwords.formats.word.tracking import Tracker
from ownwords.pipeline.declaration import Row
from ownwords.pipeline.limits import limits_of
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.running import Runner
from ownwords.text.spans import Span

_MOST_HELD = 0.4  # of the budget, for what is wanted and need not stay
_WHAT_STAYS = (
    "A Word file keeps its headings, tables and references, and each sentence with a footnote or "
    "a field. summarize can go lower."
)
_TIGHTENINGS = 5


class Manuscript:
    """One file, to be shortened once. For a result that is plain text, give `with_struck=False`."""

    def __init__(self, stream: BinaryIO, name: str, with_struck: bool = True) -> None:
        self._package = Package(stream, name)
        self._body = Body(self._package, with_struck)
        self.name, self.text = name, self._body.text

    def shorten(self, runner: Runner[Compression]) -> "Revision":
        options = runner.shared.options
        if options["reorder"]:
            raise BadInputError("A Word file keeps its order, so it cannot go with reorder.")
        limits, tighter = limits_of(self.text, options), dict[str, int]()
        share = min((x.high / (x.unit.measure(self.text) or 1) for x in limits), default=1.0)
        counts_spaces = any(limit.unit is not WORDS for limit in limits)
        for _ in range(_TIGHTENINGS):
            result = self._compress(runner, _MOST_HELD * share * len(self.text), tighter)
            edits = Edits(self._body, result.spans, result.text, tidy=counts_spaces)
            text = edits.accepted()
            # The document keeps a page break, say, where the output has a space or nothing.
            over = [(x, excess) for x in limits if (excess := x.unit.measure(text) - x.high) > 0]
            if not over:
                result = replace(result, text=text, optimal=result.optimal and not tighter)
                return Revision(result, self._package, self._body, edits)
            for limit, excess in over:
                key = "chars" if limit.unit in CHARACTER_UNITS.values() else limit.unit.name
                tighter[key] = max(tighter.get(key, limit.high) - excess, 1)
        raise InfeasibleError("No output was found that fits once it is back in the document.")

    def _compress(self, runner: Runner[Compression], room: float, tighter: Row) -> Compression:
        """`room` is how many characters may be held without need."""
        document, wanted = to_edit(self._body, runner.shared.models.language)
        held: list[Span] = []
        for spans in wanted:
            if (size := sum(end - start for start, end in spans)) <= room:
                held, room = held + spans, room - size
        if held:
            with suppress(InfeasibleError):
                return runner.one({"text": document.protecting(held), **tighter})
        try:
            return runner.one({"text": document, **tighter})
        except InfeasibleError as error:
            if not document.protected:
                raise
            raise InfeasibleError(f"{error} {_WHAT_STAYS}", error.minimum) from error


@dataclass(frozen=True)
class Revision:
    result: Compression
    package: Package
    body: Body
    edits: Edits

    def write(self, stream: BinaryIO, track: bool) -> None:
        tracker = Tracker(self.package)
        tracker.track(self.body, self.edits)
        if track:
            comment_on(self.result.doubts or (), self.body.text, self.package, tracker)
        else:
            tracker.accept()
        self.package.save(stream)
