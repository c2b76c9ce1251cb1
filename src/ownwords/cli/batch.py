"""One item in, one item out, in order; a failed item keeps its place."""

import os
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ownwords.cli.output import open_output
from ownwords.cli.show import struck_out
from ownwords.cli.terminal import say, tracked
from ownwords.errors import BadInputError, OwnwordsError
from ownwords.formats.items import Item, format_of, line_item, read_items
from ownwords.formats.jsonl import dump_row
from ownwords.tasks.compress.result import Compression
from ownwords.workers import in_order

Outcome = Compression | OwnwordsError | None


@dataclass(frozen=True)
class Sources:
    files: list[Path]
    texts: list[str]
    format: str | None

    def __post_init__(self) -> None:
        for path in self.files:
            if str(path) != "-" and (path.is_dir() or not os.access(path, os.R_OK)):
                problem = "this is not a file that can be read" if path.exists() else "no such file"
                hint = " To give the text itself, use -t." if " " in str(path) else ""
                raise BadInputError(f"{path}: {problem}.{hint}")

    def __iter__(self) -> Iterator[Item]:
        for text in self.texts:
            yield line_item("-t", self.format or "text", text)
        paths = [None if str(path) == "-" else path for path in self.files]
        if not paths and not self.texts:
            paths = [None]
            if sys.stdin.isatty():
                say("Type a sentence a line, and Ctrl-D to end.")
        for path in paths:
            yield from read_items(path, self.format or format_of(path))


@dataclass(frozen=True)
class Presentation:
    records: bool
    show: bool
    output: Path | None

    def line(self, item: Item, outcome: Outcome, colour: bool) -> str:
        if outcome is None:
            return ""
        as_record = not self.show and (self.records or item.format == "jsonl")
        if isinstance(outcome, OwnwordsError):
            return dump_row(outcome.to_record(item.row.get("id"))) if as_record else ""
        if as_record:
            return dump_row(outcome.to_record())
        return struck_out(item.row["text"], outcome.spans, colour) if self.show else outcome.text


def run_batch(
    sources: Sources,
    attempt: Callable[[dict[str, Any]], Outcome],
    presentation: Presentation,
    jobs: int | None,
) -> int:
    """Returns how many items failed."""

    def work(item: Item) -> tuple[Item, Outcome]:
        return item, None if item.blank else item.error or attempt(item.row)

    failures = 0
    with open_output(presentation.output) as stream:
        colour = stream.isatty() and not os.environ.get("NO_COLOR")
        done = in_order(work, sources, jobs, live=True)
        # Results scrolling past on the terminal are their own sign of progress.
        for item, outcome in done if stream.isatty() else tracked(done, "Items"):
            if isinstance(outcome, OwnwordsError):
                failures += 1
                say(f"{item.place}: {outcome.code}: {outcome}")
            stream.write(presentation.line(item, outcome, colour) + "\n")
            stream.flush()
    return failures
