"""A fusion system's records. `compression.measure` scores them."""

from collections.abc import Iterator, Sequence
from typing import Unpack

from ownwords.engine import Engine
from ownwords.evaluation.compression import Measures, Record, measure, reference_length, summarise
from ownwords.formats.fusions import FusionRow
from ownwords.tasks.fuse.options import FuseOptions


def predict(
    engine: Engine,
    rows: Sequence[FusionRow],
    jobs: int | None = None,
    **options: Unpack[FuseOptions],
) -> Iterator[Record]:
    """A record for each row at the reference's length: by default exactly so, with no guards."""
    items = (
        {"sentences": row.sentences, "words": min(reference_length(row), len(row.text.split()))}
        for row in rows
    )
    settings: FuseOptions = {"exact": True, "guards": False, "tree": True, **options}
    for row, outcome in zip(rows, engine.fuse_many(items, jobs=jobs, **settings), strict=True):
        yield {"id": row.id, **outcome.to_record()}


def evaluate(engine: Engine, rows: Sequence[FusionRow], **options: Unpack[FuseOptions]) -> Measures:
    """What `ownwords evaluate fuse` prints."""
    records = list(predict(engine, rows, **options))
    return summarise(
        list(measure(engine, rows, records, pretokenized=options.get("pretokenized", False)))
    )
