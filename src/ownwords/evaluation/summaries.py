"""A summarizer's records, and their word F1."""

from collections.abc import Iterator, Sequence
from typing import Unpack

from ownwords.engine import Engine
from ownwords.evaluation.compression import ORDERS, Measures, Record, reference_length, summarise
from ownwords.evaluation.overlap import word_f1
from ownwords.formats.summaries import SummaryRow
from ownwords.tasks.summarize.options import SummarizeOptions


def predict(
    engine: Engine,
    rows: Sequence[SummaryRow],
    jobs: int | None = None,
    **options: Unpack[SummarizeOptions],
) -> Iterator[Record]:
    """A record for each row, within `words` or else the reference's length."""
    items = (
        {row.key: row.texts, "words": options.get("words") or reference_length(row)} for row in rows
    )
    for row, outcome in zip(rows, engine.summarize_many(items, jobs=jobs, **options), strict=True):
        yield {"id": row.id, **outcome.to_record()}


def measure(rows: Sequence[SummaryRow], records: Sequence[Record]) -> Iterator[Measures]:
    """A failed item counts as an empty output."""
    for row, record in zip(rows, records, strict=True):
        output = record.get("text", "")
        yield {
            **{f"word_f1_{n}": word_f1(output, row.references, n) for n in ORDERS},
            "rate": len(output.split()) / len(row.text.split()),
            "failed": float("error" in record),
        }


def evaluate(
    engine: Engine, rows: Sequence[SummaryRow], **options: Unpack[SummarizeOptions]
) -> Measures:
    """What `ownwords evaluate summarize` prints."""
    return summarise(list(measure(rows, list(predict(engine, rows, **options)))))
