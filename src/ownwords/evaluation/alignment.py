"""The measures of an alignment system (Thadani 2015, 8.4), pair by pair."""

from collections.abc import Iterator, Sequence, Set
from statistics import fmean
from typing import Unpack

from ownwords.decode.alignment.problem import Link, projected_edges
from ownwords.engine import Engine
from ownwords.evaluation.compression import Measures, Record
from ownwords.evaluation.overlap import Overlap
from ownwords.formats.alignments import AlignmentRow, checked_links
from ownwords.score.side import Side
from ownwords.tasks.align.options import AlignOptions
from ownwords.workers import in_order


def predict(
    engine: Engine,
    rows: Sequence[AlignmentRow],
    jobs: int | None = None,
    **options: Unpack[AlignOptions],
) -> Iterator[Record]:
    settings: AlignOptions = {**options, "pretokenized": True}
    outcomes = engine.align_many([(row.source, row.target) for row in rows], jobs=jobs, **settings)
    for row, outcome in zip(rows, outcomes, strict=True):
        yield {"id": row.id, **outcome.to_record()}


def measure(
    engine: Engine,
    rows: Sequence[AlignmentRow],
    records: Sequence[Record],
    *,
    possible: bool = False,
    jobs: int | None = None,
) -> Iterator[Measures]:
    """Edges are the links projected on to the analyser's parses. A failed pair has no links."""
    analyser = engine.alignment_model.analyser

    def one(job: tuple[AlignmentRow, Record]) -> Measures:
        row, record = job
        ours = checked_links(
            f"The prediction for {row.id}", record.get("links", []), row.source, row.target
        )
        gold = row.links(possible)
        edges: list[set[Link]] = [set(), set()]
        if row.source.strip() and row.target.strip():
            heads = [Side.of_tokenized(text, analyser).heads for text in (row.source, row.target)]
            edges = [set(projected_edges(links, *heads)) for links in (ours, gold)]
        return {
            **_overlap("link", ours, gold),
            **_overlap("edge", *edges),
            "perfect": float(ours == gold),
            "failed": float("error" in record),
        }

    return in_order(one, zip(rows, records, strict=True), jobs)


def _overlap(name: str, ours: Set[Link], gold: Set[Link]) -> Measures:
    shared = len(ours & gold)
    found = Overlap(*(shared / len(some) if some else float(ours == gold) for some in (ours, gold)))
    return {
        f"{name}_precision": found.precision,
        f"{name}_recall": found.recall,
        f"{name}_f1_by_pair": found.f1,
    }


def summarise(pairs: Sequence[Measures]) -> Measures:
    """The means in percent, and the F1 of the mean precision and recall."""
    means = {name: 100 * fmean(pair[name] for pair in pairs) for name in pairs[0]}
    combined = {
        f"{name}_f1": Overlap(means[f"{name}_precision"], means[f"{name}_recall"]).f1
        for name in ("link", "edge")
    }
    return combined | means


def evaluate(
    engine: Engine, rows: Sequence[AlignmentRow], **options: Unpack[AlignOptions]
) -> Measures:
    """What `ownwords evaluate align` prints."""
    records = list(predict(engine, rows, **options))
    return summarise(list(measure(engine, rows, records, possible=options.get("possible", False))))
