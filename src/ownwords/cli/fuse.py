"""`ownwords fuse`."""

from typing import Annotated

from typer import Context, Exit, Option

from ownwords.cli import shared
from ownwords.formats.sources import Sources
from ownwords.tasks.compress.options import FusionKeywords, Options


def fuse(
    context: Context,
    files: shared.Files = None,
    text: Annotated[
        list[str] | None,
        Option("--text", "-t", metavar="TEXT", help="A sentence of one group; repeatable."),
    ] = None,
    words: shared.Words = None,
    rate: shared.Rate = None,
    chars: shared.Chars = None,
    tokens: shared.Tokens = None,
    tokenizer: shared.Tokenizer = None,
    exact: shared.Exact = False,
    guards: shared.Guards = True,
    splice: Annotated[bool, Option(help="Take words from more than one sentence.")] = True,
    keep_attribution: shared.KeepAttribution = False,
    keep: shared.Keep = None,
    drop: shared.Drop = None,
    query: shared.Query = None,
    alternatives: shared.Alternatives = None,
    ladder: shared.Ladder = False,
    pretokenized: shared.Pretokenized = False,
    verbatim: shared.Verbatim = False,
    tree: shared.Tree = False,
    show: Annotated[bool, Option("--show", help="Show which sentence each word is from.")] = False,
    json: shared.Json = False,
    output: shared.Output = None,
    format: shared.RowFormat = None,
    encoding: shared.Encoding = "utf-8-sig",
    time_limit: shared.TimeLimit = None,
    decoder: shared.Decoder = None,
    explain: shared.Explain = False,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Say in one sentence what several share. A sentence a line; a blank line parts groups.

    Example: ownwords fuse --words 12 reports.txt
    """
    keywords = {name: context.params.get(name) for name in FusionKeywords.__annotations__}
    options = Options.of(keywords, FusionKeywords)  # refuse a bad value before the slow imports
    sources = Sources(shared.paths(files, text), text or [], format, encoding, per="group")
    records = shared.wants_records(options, sources, json, show)

    from ownwords.cli.batch import Presentation, open_workers, run_batch

    with open_workers("fuse", keywords, model, encoder, jobs, scheduler) as workers:
        failures = run_batch(sources, workers, Presentation(records, show, output))
    raise Exit(1 if failures else 0)
