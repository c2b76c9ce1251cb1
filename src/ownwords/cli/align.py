"""`ownwords align`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from ownwords.cli import shared
from ownwords.cli.flags import with_flags
from ownwords.cli.output import check_is_text, check_page, open_output
from ownwords.formats.bitext import Bitext
from ownwords.tasks.align.options import AlignOptions
from ownwords.tasks.verbs import ALIGN


@with_flags
def align(
    *,
    files: Annotated[
        list[Path] | None,
        Argument(help="Of pairs, or a source and a target. Default: standard input."),
    ] = None,
    text: Annotated[
        list[str] | None,
        Option("--text", "-t", metavar="TEXT", help="source ||| target; or twice, a side each."),
    ] = None,
    options: AlignOptions,
    show: Annotated[
        bool, Option("--show", help="Show both texts, with the changes marked.")
    ] = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a page with links and grids.")
    ] = None,
    json: shared.Json = False,
    output: shared.Output = None,
    format: Annotated[Literal["text", "jsonl", "tsv", "docx"] | None, shared.FORMAT] = None,
    per: Annotated[
        Literal["line", "paragraph", "file"] | None,
        Option(
            case_sensitive=False,
            help="What is paired in two files. Default: line; with --show, file if lines shifted.",
        ),
    ] = None,
    encoding: shared.Encoding = "utf-8-sig",
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
    scheduler: shared.Scheduler = None,
) -> None:
    """Link the words of one text to those of another that say the same. Writes 0-0 1-2.

    Example: ownwords align --show draft.txt final.txt
    """
    shared.check_show(show, json)
    paths, unit = shared.paths(files, text), per or "line"
    sources = Bitext(paths, text or [], format, encoding, unit, may_be_versions=show and not per)
    check_is_text(output)
    check_page(html, output, sources.files)

    from ownwords.cli import alignment_page
    from ownwords.cli.batch import Presentation, open_workers, run_batch

    with (
        open_workers(ALIGN, options, model, encoder, jobs, scheduler) as workers,
        open_output(html) if html else nullcontext() as page,
    ):
        if page:
            page.write(alignment_page.TOP)
        presentation = Presentation(records=json, show=show, output=output, page=page)
        failures = run_batch(sources, workers, presentation)
    raise Exit(1 if failures else 0)
