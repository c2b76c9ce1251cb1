"""`ownwords summarize`."""

from typing import Annotated

from typer import Context, Exit, Option

from ownwords.cli import shared
from ownwords.formats.documents import Documents
from ownwords.tasks.compress.options import Options, SummaryKeywords


def summarize(
    context: Context,
    files: shared.Files = None,
    text: Annotated[
        list[str] | None, Option("--text", "-t", metavar="TEXT", help="One document; repeatable.")
    ] = None,
    words: shared.Words = None,
    rate: shared.Rate = None,
    chars: shared.Chars = None,
    tokens: shared.Tokens = None,
    tokenizer: shared.Tokenizer = None,
    exact: shared.Exact = False,
    query: shared.Query = None,
    keep: shared.Keep = None,
    drop: shared.Drop = None,
    style: shared.Style = "edit",
    guards: shared.Guards = True,
    keep_attribution: shared.KeepAttribution = False,
    ellipsis: shared.MarkCuts = False,
    pretokenized: shared.Pretokenized = False,
    verbatim: shared.Verbatim = False,
    show: shared.Show = False,
    json: shared.Json = False,
    output: shared.Output = None,
    format: shared.RowFormat = None,
    encoding: shared.Encoding = "utf-8-sig",
    time_limit: shared.TimeLimit = None,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Fit all the files together, as text or Markdown, to one budget, saying nothing twice.

    Example: ownwords summarize --words 150 --query "When does the ferry run?" *.md
    """
    keywords = {name: context.params[name] for name in SummaryKeywords.__annotations__}
    options = Options.of(keywords, SummaryKeywords)  # refuse a bad value before the slow imports
    sources = Documents(shared.paths(files, text), text or [], format, encoding)
    records = shared.wants_records(options, sources, json, show)

    from ownwords.cli.batch import Presentation, on_threads, run_batch
    from ownwords.engine import Engine
    from ownwords.tasks.verbs import summarizing

    run = summarizing(Engine(model, encoder, "compress"), keywords, jobs)
    # The workers share an item's sentences, so items go one at a time.
    failures = run_batch(sources, on_threads(run, 1), Presentation(records, show, output))
    raise Exit(1 if failures else 0)
