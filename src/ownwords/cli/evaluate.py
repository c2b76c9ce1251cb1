"""`ownwords evaluate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from ownwords import __version__
from ownwords.cli import shared
from ownwords.cli.output import open_output
from ownwords.cli.terminal import say, tracked
from ownwords.errors import BadInputError
from ownwords.formats.jsonl import dump_row
from ownwords.formats.pairs import read_pairs
from ownwords.tasks.compress.options import Keywords, Options

app = Typer(help="Measure a model, or saved outputs, against references.")

_TITLES = {
    "tree_f1": "Tree F1",
    "reparse_f1": "Reparse F1",
    "rate": "Words kept",
    "failed": "Failed",
}


@app.command()
def compress(
    test: Annotated[Path, Argument(help="JSON Lines with text and references.")],
    predictions: Annotated[
        Path | None, Option(metavar="FILE", help="Score these records instead of running a model.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Save the model's records.")
    ] = None,
    style: shared.Style = "edit",
    pretokenized: shared.Pretokenized = False,
    exact: Annotated[bool, Option(help="Exactly the reference's length, or at most that.")] = True,
    guards: Annotated[bool, Option(help="Guard the meaning.")] = False,
    json: Annotated[bool, Option("--json", help="Print the figures as JSON.")] = False,
    decoder: shared.Decoder = None,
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

    engine = Engine(model, encoder)
    if predictions:
        records = compression.read_predictions(predictions, pairs)
        source = f"predictions {predictions}"
    else:
        options = Keywords(exact=exact, guards=guards, pretokenized=pretokenized, decoder=decoder)
        made = compression.predict(engine, pairs, jobs, **options)
        records = list(tracked(made, "Compressing", len(pairs)))
        settings = {"model": model or "shipped", "style": style, **options}
        source = ", ".join(
            f"{name} {value}" for name, value in settings.items() if value is not None
        )
    if output:
        with open_output(output) as stream:
            stream.writelines(dump_row(dict(record)) + "\n" for record in records)
    measured = compression.measure(engine, pairs, records, pretokenized=pretokenized, jobs=jobs)
    figures = compression.summarise(list(tracked(measured, "Measuring", len(pairs))))
    signature = f"ownwords {__version__}: {test.name}, {len(pairs)} rows, {source}"
    if json:
        print(dump_row({"signature": signature, **{n: round(v, 2) for n, v in figures.items()}}))
    else:
        print(signature, _table(figures), sep="\n")


def _table(figures: dict[str, float]) -> str:
    lines = [" " * 18 + "".join(f"{n}-gram".rjust(8) for n in range(1, 5))]
    for measure in ("thesis", "word"):
        cells = "".join(f"{figures[f'{measure}_f1_{n}']:8.2f}" for n in range(1, 5))
        lines.append(f"{measure.title() + ' F1':18}{cells}")
    lines += [
        f"{title:18}{figures[name]:8.2f}" for name, title in _TITLES.items() if name in figures
    ]
    return "\n".join(lines)
