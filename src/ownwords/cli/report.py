"""One run of `ownwords evaluate`: the records, their measures, and the report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ownwords import __version__
from ownwords.cli import figures
from ownwords.cli.output import check_not_an_input, open_output
from ownwords.cli.terminal import tracked
from ownwords.errors import BadInputError
from ownwords.formats.alignments import AlignmentRow
from ownwords.formats.fusions import FusionRow
from ownwords.formats.jsonl import dump_row
from ownwords.formats.pairs import Pair
from ownwords.formats.summaries import SummaryRow

if TYPE_CHECKING:
    from ownwords.engine import Engine

Figures = dict[str, float]
Record = Mapping[str, Any]


class Measures(NamedTuple):
    of_each: Callable[[Sequence[Record]], Iterator[Figures]]
    summarise: Callable[[Sequence[Figures]], Figures]
    table: Callable[[Figures], str]


def overlaps(
    engine: "Engine",
    rows: Sequence[Pair | FusionRow],
    pretokenized: bool,
    jobs: int | None,
    frame_source: str | None = None,
) -> Measures:
    from ownwords.evaluation.compression import measure, summarise

    of_each = partial(
        measure, engine, rows, pretokenized=pretokenized, jobs=jobs, frame_source=frame_source
    )
    return Measures(of_each, summarise, figures.overlap_table)


@dataclass(frozen=True)
class Run:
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
        rows: Sequence[Pair | FusionRow | AlignmentRow | SummaryRow],
        made: Iterator[Record],
        settings: Mapping[str, Any],
        measures: Measures,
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
