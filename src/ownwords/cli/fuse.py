"""`ownwords fuse`."""

from typing import Annotated

from typer import Exit, Option

from ownwords.cli import shared
from ownwords.cli.flags import with_flags
from ownwords.formats.sources import Sources
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.verbs import FUSE


@with_flags
def fuse(
    *,
    files: shared.Files = None,
    text: Annotated[
        list[str] | None,
        Option("--text", "-t", metavar="TEXT", help="A sentence of one group; repeatable."),
    ] = None,
    options: FuseOptions,
    show: Annotated[bool, Option("--show", help="Show which sentence each word is from.")] = False,
    json: shared.Json = False,
    output: shared.Output = None,
    format: shared.RowFormat = None,
    encoding: shared.Encoding = "utf-8-sig",
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Merge sentences about one event. A sentence a line; a blank line parts groups.

    Example: ownwords fuse --words 12 reports.txt
    """
    sources = Sources(shared.paths(files, text), text or [], format, encoding, per="group")
    records = shared.wants_records(FUSE, options, sources, json, show)

    from ownwords.cli.batch import Presentation, open_workers, run_batch

    with open_workers(FUSE, options, model, encoder, jobs, scheduler) as workers:
        failures = run_batch(sources, workers, Presentation(records, show, output))
    raise Exit(1 if failures else 0)
