"""`ownwords compress`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Exit, Option

from ownwords.cli import shared
from ownwords.errors import BadInputError
from ownwords.tasks.compress.options import Keywords, Options


def compress(
    context: Context,
    files: Annotated[list[Path] | None, Argument(help="Default: standard input.")] = None,
    text: Annotated[list[str] | None, Option("--text", "-t", help="One item; repeatable.")] = None,
    words: Annotated[int | None, Option(metavar="N", help="At most N words.")] = None,
    rate: Annotated[
        float | None, Option(metavar="R", help="At most this share of the words.")
    ] = None,
    exact: Annotated[bool, Option("--exact", help="Exactly the word budget.")] = False,
    style: shared.Style = "edit",
    guards: Annotated[bool, Option(help="Guard the meaning.")] = True,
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
        Literal["text", "jsonl"] | None,
        Option(case_sensitive=False, help="Default: by the file's extension."),
    ] = None,
    decoder: shared.Decoder = None,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Shorten each line or row by deleting words. With no budget, the model picks the length.

    Example: ownwords compress --words 12 report.txt
    """
    keywords = {name: context.params[name] for name in Keywords.__annotations__}
    Options.of(keywords)  # refuse a bad value before the slow imports
    if show and (json or tree):
        raise BadInputError("--show is for people, so it cannot go with records such as --json.")

    from ownwords.cli.batch import Presentation, Sources, run_batch
    from ownwords.engine import Engine

    sources = Sources(files or [], text or [], format)
    engine = Engine(model, encoder)
    options = engine.checked(keywords)
    presentation = Presentation(records=json or tree, show=show, output=output)
    failures = run_batch(sources, lambda row: engine.attempt(row, options), presentation, jobs)
    raise Exit(1 if failures else 0)
