"""`ownwords evaluate`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from ownwords import __version__
from ownwords.cli import figures, shared
from ownwords.cli.output import open_output
from ownwords.cli.terminal import say, tracked
from ownwords.errors import BadInputError
from ownwords.formats.jsonl import dump_row
from ownwords.formats.pairs import read_pairs
from ownwords.tasks.compress.options import Keywords, Options

app = Typer(help="Measure a model, or saved outputs, against references.")


@app.command()
def compress(
    test: Annotated[Path, Argument(help="JSON Lines with text and references.")],
    predictions: Annotated[
        Path | None, Option(metavar="FILE", help="Score these records instead of running a model.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Save the model's records.")
    ] = None,
    against: Annotated[
        Path | None, Option(metavar="FILE", help="Test for a difference from these records.")
    ] = None,
    style: shared.Style = "edit",
    pretokenized: shared.Pretokenized = False,
    exact: Annotated[bool, Option(help="Exactly the reference's length, or at most that.")] = True,
    guards: Annotated[bool, Option(help="Guard the meaning.")] = False,
    json: Annotated[bool, Option("--json", help="Print the figures as JSON.")] = False,
    decoder: shared.Decoder = None,
    reorder: shared.Reorder = False,
    psi: shared.Psi = None,
    time_limit: shared.TimeLimit = None,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Compress each row to its reference's length, and print the F1 measures.

    Example: ownwords evaluate compress written.test.jsonl --pretokenized
    """
    pairs = read_pairs(test, Options.of({"style": style}).style)
    if predictions and not predictions.exists():
        raise BadInputError(f"{predictions}: no such file. To save a model's records, use -o.")
    if not pretokenized and sum(pair.text.endswith(" .") for pair in pairs) > len(pairs) / 2:
        say(f"{test} looks tokenized. The thesis's figures need --pretokenized.")

    from ownwords.engine import Engine
    from ownwords.evaluation import compression
    from ownwords.evaluation.significance import compare

    rivals = compression.read_predictions(against, pairs) if against else None
    engine = Engine(model, encoder)
    if predictions:
        records = compression.read_predictions(predictions, pairs)
        source = f"predictions {predictions}"
    else:
        options = Keywords(exact=exact, guards=guards, pretokenized=pretokenized, decoder=decoder)
        options |= Keywords(reorder=reorder, psi=psi, time_limit=time_limit)
        made = compression.predict(engine, pairs, jobs, **options)
        records = list(tracked(made, "Compressing", len(pairs)))
        settings = {"model": model or "shipped", "style": style, **options}
        source = ", ".join(
            f"{name} {value}"
            for name, value in settings.items()
            if value is not None and (value or name != "reorder")
        )
    if output:
        with open_output(output) as stream:
            stream.writelines(dump_row(dict(record)) + "\n" for record in records)

    def measured(records: Sequence[compression.Record]) -> list[compression.Measures]:
        each = compression.measure(engine, pairs, records, pretokenized=pretokenized, jobs=jobs)
        return list(tracked(each, "Measuring", len(pairs)))

    ours = measured(records)
    comparisons = compare(ours, measured(rivals)) if rivals else {}
    signature = f"ownwords {__version__}: {test.name}, {len(pairs)} rows, {source}"
    if json:
        print(figures.as_json(signature, compression.summarise(ours), comparisons))
        return
    print(signature, figures.overlap_table(compression.summarise(ours)), sep="\n")
    if against:
        print(figures.comparison_table(str(against), comparisons))
