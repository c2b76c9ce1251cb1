"""`ownwords compress`."""

import sys
from typing import Annotated, Literal

from typer import Exit, Option

from ownwords.cli import shared
from ownwords.cli.flags import with_flags
from ownwords.cli.output import check_is_text, check_page
from ownwords.errors import BadInputError
from ownwords.formats.sources import Sources
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.verbs import COMPRESS


@with_flags
def compress(
    *,
    files: shared.Files = None,
    text: Annotated[
        list[str] | None, Option("--text", "-t", metavar="TEXT", help="One item; repeatable.")
    ] = None,
    options: CompressOptions,
    show: shared.Show = False,
    html: shared.Html = None,
    json: shared.Json = False,
    output: shared.Output = None,
    track: Annotated[
        bool, Option(help="In a Word file, leave the cuts as tracked changes to review.")
    ] = True,
    format: Annotated[
        Literal["text", "jsonl", "csv", "tsv", "conllu", "docx"] | None, shared.FORMAT
    ] = None,
    per: Annotated[
        Literal["line", "paragraph", "file"] | None,
        Option(case_sensitive=False, help="What an item of plain text is. Default: line."),
    ] = None,
    column: Annotated[
        str | None, Option(metavar="NAME", help="The column of a table. Default: text.")
    ] = None,
    encoding: shared.Encoding = "utf-8-sig",
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Shorten each line or row by deleting words. With no budget, the model picks the length.

    Example: ownwords compress --words 12 report.txt

    Example: ownwords compress report.docx --words 3000 -o short.docx
    """
    sources = Sources(
        shared.paths(files, text), text or [], format, encoding, per or "line", column
    )
    records = shared.wants_records(COMPRESS, options, sources, json, show)
    check_page(html, output, sources.files)
    if "docx" in map(sources.format_of, sources.files):
        if scheduler:
            raise BadInputError("A Word file is shortened here, so it cannot go with --scheduler.")

        from ownwords.cli.batch import Presentation
        from ownwords.cli.word import compress_word

        shown = Presentation(records, show, output)
        failures = compress_word(
            sources, options, shown, html=html, track=track, model=model, encoder=encoder, jobs=jobs
        )
        raise Exit(1 if failures else 0)
    check_is_text(output)
    if not per and (path := sources.first_document()):
        print(
            f"{path}: each line is cut alone. To keep its structure, add --per file.",
            file=sys.stderr,
        )

    from ownwords.cli.batch import Presentation, open_workers, run_batch
    from ownwords.cli.redline import open_redline
    from ownwords.pipeline.limits import units_of

    with (
        open_workers(COMPRESS, options, model, encoder, jobs, scheduler) as workers,
        open_redline(html, units_of(options)) as page,
    ):
        failures = run_batch(sources, workers, Presentation(records, show, output, redline=page))
    raise Exit(1 if failures else 0)
