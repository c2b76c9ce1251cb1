"""One item in, one item out, in order; a failed item keeps its place."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TextIO

from ownwords.cli import alignment_page
from ownwords.cli.output import check_not_an_input, open_output
from ownwords.cli.redline import Redline
from ownwords.cli.show import Source, by_document, by_source, sources_of, struck_out, with_changes
from ownwords.cli.terminal import say, tracked, wants_colour
from ownwords.engine import Engine
from ownwords.errors import BadInputError, OwnwordsError
from ownwords.extras import require
from ownwords.formats.conllu import write_failure, write_sentence
from ownwords.formats.items import Item
from ownwords.formats.jsonl import dump_row
from ownwords.formats.sources import STANDARD_INPUT, Sources
from ownwords.formats.tables import table_line
from ownwords.pipeline.declaration import Row
from ownwords.processes import Work
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.running import Verb
from ownwords.tasks.summarize.result import Summary
from ownwords.tasks.verbs import RowResult
from ownwords.workers import in_batches

Outcome = RowResult | OwnwordsError | None
# Gives each item its row's outcome, in order. An item with nothing to do has no row.
Workers = Callable[[Iterable[tuple[Item, Row | None]]], Iterator[tuple[Item, Outcome]]]
_DEEPEST_ID = 100  # writing JSON is recursive, and Python allows about 1,000 calls in all


@dataclass(frozen=True)
class Presentation:
    records: bool
    show: bool
    output: Path | None
    page: TextIO | None = None  # where alignments are also drawn
    redline: Redline | None = None

    def row(self, item: Item) -> Row | None:
        if item.copied is not None or item.error:
            return None
        needs_tree = item.format == "conllu" and not (self.records or self.show)
        return {**item.row, "tree": True} if needs_tree else item.row

    def draw(self, item: Item, outcome: Outcome) -> None:
        if self.page and isinstance(outcome, Alignment):
            texts = item.row["source"], item.row["target"]
            self.page.write(alignment_page.section(item.place, *texts, outcome))
        elif self.page and outcome:
            self.page.write(alignment_page.failure(item.place, str(outcome)))

    def mark(self, item: Item, outcome: Outcome, names: list[str]) -> None:
        """`names` are of the documents of a summary that was given as files."""
        if not self.redline:
            return
        label = item.row.get("id")
        title = item.place if label is None else f"{item.place} ({label})"
        if isinstance(outcome, OwnwordsError):
            self.redline.add_failure(title, f"{outcome.code}: {outcome}")
        elif isinstance(outcome, Compression):
            source = Source(item.row["text"], outcome.spans, outcome.doubts)
            self.redline.add(title, [source], outcome.text, outcome.confidence)
        elif isinstance(outcome, Summary):
            sources = sources_of(item.row, outcome)
            if item.format != "jsonl" and len(names) > 1:
                sources = [x._replace(name=name) for x, name in zip(sources, names, strict=True)]
            self.redline.add(title, sources, outcome.text, outcome.confidence)

    def line(self, item: Item, outcome: Outcome, colour: bool) -> str | None:
        if outcome is None:
            keeps_layout = not (self.records or (self.show and item.format != "text"))
            return item.copied if keeps_layout or item.format == "jsonl" else None
        if not self.show and (self.records or item.format == "jsonl"):
            record = outcome.to_record()
            return dump_row(
                {"id": item.row["id"], **record} if item.row.get("id") is not None else record
            )
        if isinstance(outcome, Alignment):
            if self.show:
                return with_changes(item.row["source"], item.row["target"], outcome, colour)
            return outcome.pharaoh
        if isinstance(outcome, Fusion):
            if self.show:
                return by_source(item.row["sentences"], outcome.text, outcome.spans, colour)
            return outcome.text
        if isinstance(outcome, Summary):
            return by_document(item.row, outcome, colour) if self.show else outcome.text
        if item.format == "conllu" and not self.show:
            if isinstance(outcome, OwnwordsError):
                return write_failure(item.row.get("conllu", ""), outcome)
            return write_sentence(item.row["conllu"], outcome.text, outcome.tree or ())
        if isinstance(outcome, OwnwordsError):
            text = ""
        else:
            text = (
                struck_out(item.row["text"], outcome.spans, colour, outcome.doubts)
                if self.show
                else outcome.text
            )
        return table_line(item, text) if item.delimiter and not self.show else text


def on_cores(work_on_rows: Work, jobs: int | None) -> Workers:
    def work(entries: list[tuple[Item, Row | None]]) -> Iterator[tuple[Item, Outcome]]:
        outcomes = work_on_rows([row for _, row in entries])
        return zip((item for item, _ in entries), outcomes, strict=True)

    return lambda entries: in_batches(work, entries, jobs, live=True)


@contextmanager
def open_workers(
    verb: Verb[Any],
    options: Row,
    model: Path | None,
    encoder: Path | None,
    jobs: int | None,
    scheduler: str | None,
) -> Iterator[Workers]:
    """The cores here, or a cluster. Either has loaded the model and checked the options."""
    if scheduler is None:
        engine = Engine(model, encoder, verb.task)
        yield on_cores(engine.work_for(verb, options, jobs), jobs)
        return
    require("dask", "--scheduler")
    from ownwords.integrations.dask.connection import connect
    from ownwords.integrations.dask.job import Job

    with connect(scheduler, Job(verb.name, options, model, encoder)) as cluster:
        yield cluster.map


def run_batch(sources: Sources, workers: Workers, presentation: Presentation) -> int:
    """Returns how many items failed."""
    check_not_an_input(presentation.output, sources.files)
    if STANDARD_INPUT in sources.files and sys.stdin.isatty():
        say("Type the text, and Ctrl-D to end.")
    failures = 0
    names = ["-t"] * len(sources.texts) + [sources.name_of(path) for path in sources.files]
    with open_output(presentation.output) as stream:
        colour = wants_colour(stream)
        done = workers((item, presentation.row(item)) for item in map(_with_usable_id, sources))
        # Results scrolling past on the terminal are their own sign of progress.
        for item, outcome in done if stream.isatty() else tracked(done, "Items"):
            outcome = item.error or outcome
            if isinstance(outcome, OwnwordsError):
                failures += 1
                say(f"{item.place}: {outcome.code}: {outcome}")
            elif isinstance(outcome, Fusion):
                _report_fusion(item, outcome, presentation)
            elif isinstance(outcome, Summary) and outcome.warning:
                say(f"{item.place}: warning: {outcome.warning}")
            presentation.draw(item, outcome)
            presentation.mark(item, outcome, names)
            if (line := presentation.line(item, outcome, colour)) is not None:
                is_table = not (presentation.records or presentation.show)
                print(line, end=item.line_end if is_table else "\n", file=stream, flush=True)
    return failures


def _report_fusion(item: Item, fusion: Fusion, presentation: Presentation) -> None:
    if fusion.warning:
        say(f"{item.place}: warning: {fusion.warning}")
    is_plain = not (presentation.records or presentation.show or item.format == "jsonl")
    if fusion.unused and is_plain:  # otherwise the output names them
        numbers = ", ".join(str(k + 1) for k in fusion.unused)
        say(f"{item.place}: no word is from sentence{'s' * (len(fusion.unused) > 1)} {numbers}.")


def _with_usable_id(item: Item) -> Item:
    """An `id` is written back, so one that could not be fails its own row."""
    level = [item.row.get("id")]
    for _ in range(_DEEPEST_ID + 1):
        nests = [value for value in level if isinstance(value, list | dict)]
        if not nests:
            return item
        level = [x for nest in nests for x in (nest.values() if isinstance(nest, dict) else nest)]
    error = BadInputError(f"The id is nested more than {_DEEPEST_ID} deep. Use a simpler one.")
    return replace(item, row={}, error=error)
