"""`ownwords evaluate`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from typer import Argument, Option, Typer

from ownwords import __version__
from ownwords.cli import figures, shared
from ownwords.cli.output import check_not_an_input, open_output
from ownwords.cli.terminal import say, tracked
from ownwords.errors import BadInputError
from ownwords.formats.alignments import AlignmentRow, read_alignments
from ownwords.formats.fusions import FusionRow, read_fusions
from ownwords.formats.jsonl import dump_row
from ownwords.formats.pairs import Pair, read_pairs
from ownwords.tasks.align.options import AlignmentKeywords
from ownwords.tasks.compress.options import FusionKeywords, Keywords, Options

if TYPE_CHECKING:
    from ownwords.engine import Engine

app = Typer(help="Measure a model, or saved outputs, against references.")

Figures = dict[str, float]
Record = Mapping[str, Any]
Predictions = Annotated[
    Path | None, Option(metavar="FILE", help="Score these records instead of running a model.")
]
Saved = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Save the model's records.")
]
Against = Annotated[
    Path | None, Option(metavar="FILE", help="Test for a difference from these records.")
]
Exact = Annotated[bool, Option(help="Exactly the reference's length, or at most that.")]
Json = Annotated[bool, Option("--json", help="Print the figures as JSON.")]


@app.command()
def compress(
    test: Annotated[Path, Argument(help="JSON Lines with text and references.")],
    predictions: Predictions = None,
    output: Saved = None,
    against: Against = None,
    style: shared.Style = "edit",
    pretokenized: shared.Pretokenized = False,
    exact: Exact = True,
    guards: shared.Guards = False,
    json: Json = False,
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
    run = _Run(test, predictions, output, against, json)
    if not pretokenized and sum(pair.text.endswith(" .") for pair in pairs) > len(pairs) / 2:
        say(f"{test} looks tokenized. The thesis's figures need --pretokenized.")

    from ownwords.engine import Engine
    from ownwords.evaluation.compression import predict

    engine = Engine(model, encoder, "compress")
    options = Keywords(exact=exact, guards=guards, pretokenized=pretokenized, decoder=decoder)
    options |= Keywords(reorder=reorder, psi=psi, time_limit=time_limit)
    settings = {"model": model or "shipped", "style": style, **options, "reorder": reorder or None}
    run.report(
        pairs,
        predict(engine, pairs, jobs, **options),
        settings,
        _overlaps(engine, pairs, pretokenized, jobs),
    )


@app.command()
def fuse(
    test: Annotated[Path, Argument(help="JSON Lines with sentences and references.")],
    predictions: Predictions = None,
    output: Saved = None,
    against: Against = None,
    pretokenized: shared.Pretokenized = False,
    exact: Exact = True,
    guards: shared.Guards = False,
    splice: Annotated[bool, Option(help="Take words from more than one sentence.")] = True,
    json: Json = False,
    decoder: shared.Decoder = None,
    time_limit: shared.TimeLimit = None,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Fuse each row to its reference's length, and print the F1 measures.

    Example: ownwords evaluate fuse pyramid.test.jsonl
    """
    rows, run = read_fusions(test), _Run(test, predictions, output, against, json)

    from ownwords.engine import Engine
    from ownwords.evaluation.fusion import predict

    engine = Engine(model, encoder, "fuse")
    options = FusionKeywords(exact=exact, guards=guards, splice=splice, pretokenized=pretokenized)
    options |= FusionKeywords(decoder=decoder, time_limit=time_limit)
    settings = {"model": model or "shipped", **options}
    run.report(
        rows,
        predict(engine, rows, jobs, **options),
        settings,
        _overlaps(engine, rows, pretokenized, jobs),
    )


@app.command()
def align(
    test: Annotated[Path, Argument(help="JSON Lines with source, target, sure and possible.")],
    predictions: Predictions = None,
    output: Saved = None,
    against: Against = None,
    possible: Annotated[
        bool, Option("--possible", help="Ask for and count possible links too.")
    ] = False,
    pretokenized: Annotated[bool, Option("--pretokenized", help="The rows always are.")] = True,
    json: Json = False,
    decoder: shared.Decoder = None,
    max_phrase: shared.MaxPhrase = None,
    time_limit: shared.TimeLimit = None,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Align each row, and print the precision, recall and F1 of links and of edges.

    Example: ownwords evaluate align edinburgh.test.jsonl --possible
    """
    rows, run = read_alignments(test), _Run(test, predictions, output, against, json)

    from ownwords.engine import Engine
    from ownwords.evaluation.alignment import measure, predict, summarise

    engine = Engine(model, encoder, "align")
    options = AlignmentKeywords(
        possible=possible, decoder=decoder, max_phrase=max_phrase, time_limit=time_limit
    )
    measures = _Measures(
        partial(measure, engine, rows, possible=possible, jobs=jobs), summarise, figures.link_table
    )
    run.report(
        rows,
        predict(engine, rows, jobs, **options),
        {"model": model or "shipped", **options},
        measures,
    )


class _Measures(NamedTuple):
    of_each: Callable[[Sequence[Record]], Iterator[Figures]]
    summarise: Callable[[Sequence[Figures]], Figures]
    table: Callable[[Figures], str]


def _overlaps(
    engine: "Engine", rows: Sequence[Pair | FusionRow], pretokenized: bool, jobs: int | None
) -> _Measures:
    from ownwords.evaluation.compression import measure, summarise

    of_each = partial(measure, engine, rows, pretokenized=pretokenized, jobs=jobs)
    return _Measures(of_each, summarise, figures.overlap_table)


@dataclass(frozen=True)
class _Run:
    test: Path
    predictions: Path | None
    output: Path | None
    against: Path | None
    json: bool

    def __post_init__(self) -> None:
        if self.predictions and not self.predictions.exists():
            raise BadInputError(
                f"{self.predictions}: no such file. To save a model's records, use -o."
            )
        check_not_an_input(self.output, [self.test, *filter(None, [self.against])])

    def report(
        self,
        rows: Sequence[Pair | FusionRow | AlignmentRow],
        made: Iterator[Record],
        settings: Mapping[str, Any],
        measures: _Measures,
    ) -> None:
        from ownwords.evaluation.compression import read_predictions
        from ownwords.evaluation.significance import compare

        def measured(records: Sequence[Record]) -> list[Figures]:
            return list(tracked(measures.of_each(records), "Measuring", len(rows)))

        rivals = read_predictions(self.against, rows) if self.against else None
        if self.predictions:
            records, settings_used = (
                read_predictions(self.predictions, rows),
                {"predictions": self.predictions, "possible": settings.get("possible")},
            )
        else:
            records, settings_used = list(tracked(made, "Running", len(rows))), dict(settings)
        if self.output:
            with open_output(self.output) as stream:
                stream.writelines(dump_row(dict(record)) + "\n" for record in records)
        ours = measured(records)
        comparisons = compare(ours, measured(rivals)) if rivals else {}
        source = ", ".join(
            f"{name} {value}" for name, value in settings_used.items() if value is not None
        )
        signature = f"ownwords {__version__}: {self.test.name}, {len(rows)} rows, {source}"
        if self.json:
            print(figures.as_json(signature, measures.summarise(ours), comparisons))
            return
        print(signature, measures.table(measures.summarise(ours)), sep="\n")
        if self.against:
            print(figures.comparison_table(str(self.against), comparisons))
