"""`ownwords summarize`."""

from typing import Annotated

from typer import Exit, Option

from ownwords.cli import shared
from ownwords.cli.flags import with_flags
from ownwords.cli.output import check_is_text, check_page
from ownwords.formats.documents import Documents
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.verbs import SUMMARIZE


@with_flags
def summarize(
    *,
    files: shared.Files = None,
    text: Annotated[
        list[str] | None, Option("--text", "-t", metavar="TEXT", help="One document; repeatable.")
    ] = None,
    options: SummarizeOptions,
    show: shared.Show = False,
    html: shared.Html = None,
    json: shared.Json = False,
    output: shared.Output = None,
    format: shared.DocumentFormat = None,
    encoding: shared.Encoding = "utf-8-sig",
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Fit all the files together, as text, Markdown or Word, to one budget, saying nothing twice.

    Example: ownwords summarize --words 150 --query "When does the ferry run?" *.md
    """
    sources = Documents(shared.paths(files, text), text or [], format, encoding)
    records = shared.wants_records(SUMMARIZE, options, sources, json, show)
    check_is_text(output)
    check_page(html, output, sources.files)

    from ownwords.cli.batch import Presentation, on_cores, run_batch
    from ownwords.cli.redline import open_redline
    from ownwords.engine import Engine
    from ownwords.pipeline.limits import units_of

    engine = Engine(model, encoder, SUMMARIZE.task)
    runner = SUMMARIZE.over(lambda: engine, options, jobs)
    workers = on_cores(
        runner.around_gaps, 1
    )  # threads share an item's sentences, so items go one at a time
    with open_redline(html, units_of(options)) as page:
        failures = run_batch(sources, workers, Presentation(records, show, output, redline=page))
    raise Exit(1 if failures else 0)
