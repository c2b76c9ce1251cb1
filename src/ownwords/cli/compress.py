"""`ownwords compress`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Exit, Option

from ownwords.cli import shared
from ownwords.errors import BadInputError
from ownwords.formats.sources import STANDARD_INPUT, Sources
from ownwords.tasks.compress.options import Keywords, Options


def compress(
    context: Context,
    files: Annotated[list[Path] | None, Argument(help="Default: standard input.")] = None,
    text: Annotated[list[str] | None, Option("--text", "-t", help="One item; repeatable.")] = None,
    words: Annotated[int | None, Option(metavar="N", help="At most N words.")] = None,
    rate: Annotated[
        float | None, Option(metavar="R", help="At most this share of the words.")
    ] = None,
    chars: Annotated[int | None, Option(metavar="N", help="At most N characters.")] = None,
    tokens: Annotated[
        int | None, Option(metavar="N", help="At most N tokens of --tokenizer.")
    ] = None,
    tokenizer: Annotated[
        str | None, Option(metavar="NAME_OR_FILE", help="A hub model's name, or a tokenizer.json.")
    ] = None,
    exact: Annotated[bool, Option("--exact", help="Exactly the word budget.")] = False,
    style: shared.Style = "edit",
    guards: Annotated[bool, Option(help="Guard the meaning.")] = True,
    keep_attribution: Annotated[
        bool, Option("--keep-attribution", help="Keep who said it with what was said.")
    ] = False,
    keep: Annotated[
        list[str] | None, Option(metavar="PHRASE", help="Must stay; repeatable.")
    ] = None,
    drop: Annotated[list[str] | None, Option(metavar="PHRASE", help="Must go; repeatable.")] = None,
    query: Annotated[str | None, Option(metavar="TEXT", help="Prefer what answers this.")] = None,
    ellipsis: Annotated[bool, Option("--ellipsis", help="Mark each cut with an ellipsis.")] = False,
    alternatives: Annotated[
        int | None, Option(metavar="K", help="Add the K best texts; implies --json.")
    ] = None,
    ladder: Annotated[
        bool, Option("--ladder", help="Add the best text at every length; implies --json.")
    ] = False,
    pretokenized: shared.Pretokenized = False,
    verbatim: Annotated[bool, Option("--verbatim", help="Repair no capital and no a/an.")] = False,
    tree: Annotated[
        bool, Option("--tree", help="Add the dependency tree; implies --json.")
    ] = False,
    show: Annotated[
        bool, Option("--show", help="Show the input with its cuts struck out.")
    ] = False,
    json: Annotated[bool, Option("--json", help="Write one JSON record a line.")] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Default: standard output.")
    ] = None,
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
    encoding: Annotated[str, Option(metavar="NAME", help="Of the input.")] = "utf-8-sig",
    time_limit: shared.TimeLimit = None,
    decoder: shared.Decoder = None,
    reorder: shared.Reorder = False,
    psi: shared.Psi = None,
    explain: Annotated[
        bool, Option("--explain", help="Add a linear model's weightiest features; implies --json.")
    ] = False,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Shorten each line or row by deleting words. With no budget, the model picks the length.

    Example: ownwords compress --words 12 report.txt
    """
    keywords = {name: context.params.get(name) for name in Keywords.__annotations__}
    Options.of(keywords)  # refuse a bad value before the slow imports
    records = json or tree or ladder or explain or alternatives is not None
    if show and records:
        raise BadInputError("--show is for people, so it cannot go with records such as --json.")
    paths = files or ([] if text else [STANDARD_INPUT])
    sources = Sources(paths, text or [], format, encoding, per, column)

    if (
        exact
        and words is None
        and rate is None
        and "jsonl" not in map(sources.format_of, paths or [STANDARD_INPUT])
    ):
        raise BadInputError("--exact needs a word budget: add --words or --rate.")

    from ownwords.cli.batch import Presentation, run_batch
    from ownwords.engine import Engine

    engine = Engine(model, encoder)
    options = engine.checked(keywords)
    presentation = Presentation(records=records, show=show, output=output)
    failures = run_batch(sources, lambda row: engine.attempt(row, options), presentation, jobs)
    raise Exit(1 if failures else 0)
