"""`ownwords compress`."""

from typing import Annotated, Literal

from typer import Context, Exit, Option

from ownwords.cli import shared
from ownwords.formats.sources import Sources
from ownwords.tasks.compress.options import Keywords, Options


def compress(
    context: Context,
    files: shared.Files = None,
    text: Annotated[
        list[str] | None, Option("--text", "-t", metavar="TEXT", help="One item; repeatable.")
    ] = None,
    words: shared.Words = None,
    rate: shared.Rate = None,
    chars: shared.Chars = None,
    tokens: shared.Tokens = None,
    tokenizer: shared.Tokenizer = None,
    exact: shared.Exact = False,
    style: shared.Style = "edit",
    guards: shared.Guards = True,
    keep_attribution: shared.KeepAttribution = False,
    keep: shared.Keep = None,
    drop: shared.Drop = None,
    keep_frame: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Keep this event and who takes part; repeatable."),
    ] = None,
    query: shared.Query = None,
    ellipsis: shared.MarkCuts = False,
    alternatives: shared.Alternatives = None,
    ladder: shared.Ladder = False,
    pretokenized: shared.Pretokenized = False,
    verbatim: shared.Verbatim = False,
    tree: shared.Tree = False,
    show: shared.Show = False,
    json: shared.Json = False,
    output: shared.Output = None,
    format: Annotated[
        Literal["text", "jsonl", "csv", "tsv", "conllu"] | None,
        Option(case_sensitive=False, help="Default: by the file's extension."),
    ] = None,
    per: Annotated[
        Literal["line", "paragraph", "file"],
        Option(case_sensitive=False, help="What an item of plain text is."),
    ] = "line",
    column: Annotated[
        str | None, Option(metavar="NAME", help="The column of a table. Default: text.")
    ] = None,
    encoding: shared.Encoding = "utf-8-sig",
    time_limit: shared.TimeLimit = None,
    decoder: shared.Decoder = None,
    reorder: shared.Reorder = False,
    psi: shared.Psi = None,
    explain: shared.Explain = False,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Shorten each line or row by deleting words. With no budget, the model picks the length.

    Example: ownwords compress --words 12 report.txt
    """
    keywords = {name: context.params.get(name) for name in Keywords.__annotations__}
    options = Options.of(keywords)  # refuse a bad value before the slow imports
    sources = Sources(shared.paths(files, text), text or [], format, encoding, per, column)
    records = shared.wants_records(options, sources, json, show)

    from ownwords.cli.batch import Presentation, open_workers, run_batch

    with open_workers("compress", keywords, model, encoder, jobs, scheduler) as workers:
        failures = run_batch(sources, workers, Presentation(records, show, output))
    raise Exit(1 if failures else 0)
