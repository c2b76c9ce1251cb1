"""A subtitle file's changes, for a person to review: on a terminal, or as a page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ownwords.formats.subtitles.times import clock
from ownwords.tasks.subtitles.result import FittedCue, Subtitles


def changes(result: Subtitles, colour: bool) -> Iterator[str]:
    from ownwords.cli.show import struck_out

    for cue in result.changed:
        yield f"{cue.number}  {clock(cue.start)}  {cue.status}{_movement(cue)}\n"
        before = struck_out(cue.source, cue.spans, colour, cue.doubts)
        yield f"   {_on_one_line(before)}\n" * (cue.text != cue.source)
        yield f"=> {_on_one_line(cue.text)}\n"


@contextmanager
def open_page(path: Path | None) -> Iterator[Callable[[Subtitles], None]]:
    """Gives a function that puts a result on the page, if there is one."""
    if path is None:
        yield lambda _: None
        return
    from ownwords.cli.redline import open_redline  # slow to import
    from ownwords.cli.show import Source

    def add(result: Subtitles) -> None:
        assert page
        for cue in result.to_review:
            before, after = (other.text if other else "" for other in result.neighbours(cue))
            page.add(
                f"Cue {cue.number}, {clock(cue.start)}: {cue.status}{_movement(cue)}",
                [Source(cue.source, cue.spans, cue.doubts)],
                cue.text,
                cue.confidence,
                cue.reason or cue.note,
                context=(_on_one_line(before), _on_one_line(after)),
            )

    with open_redline(path) as page:
        yield add


def _movement(cue: FittedCue) -> str:
    if cue.source_start is None or cue.source_end is None:
        return ""
    shifts = ("start", cue.start - cue.source_start), ("end", cue.end - cue.source_end)
    notes = [f"{edge} {shift:+.2f} s" for edge, shift in shifts if abs(shift) >= 0.005]
    if cue.source_cues and len(cue.source_cues) > 1:
        notes.append(f"from cues {cue.source_cues[0]} to {cue.source_cues[-1]}")
    return "".join(f", {note}" for note in notes)


def _on_one_line(text: str) -> str:
    return text.replace("\n", " | ")
