"""The measures of a compression or fusion system, sentence by sentence."""

from collections.abc import Iterator, Mapping, Sequence
from math import isnan
from pathlib import Path
from statistics import fmean, median_low
from typing import Any, Unpack

from ownwords.engine import Engine
from ownwords.errors import BadInputError
from ownwords.evaluation.content_words import content_measures
from ownwords.evaluation.frames import frame_measures
from ownwords.evaluation.overlap import overlap, thesis_f1, word_f1
from ownwords.formats.alignments import AlignmentRow
from ownwords.formats.fusions import FusionRow
from ownwords.formats.pairs import Pair, read_rows
from ownwords.formats.summaries import SummaryRow
from ownwords.score.analyser import Analysis
from ownwords.tasks.compress.options import CompressOptions
from ownwords.workers import in_order

Record = Mapping[str, Any]
Measures = dict[str, float]
Row = Pair | FusionRow
Edge = tuple[str, str]
ORDERS = (1, 2, 3, 4)


def reference_length(pair: Row | SummaryRow) -> int:
    return median_low(len(reference.split()) for reference in pair.references)


def predict(
    engine: Engine,
    pairs: Sequence[Pair],
    jobs: int | None = None,
    **options: Unpack[CompressOptions],
) -> Iterator[Record]:
    """A record for each pair at the reference's length: by default exactly so, with no guards."""
    rows = (
        {
            "text": p.text,
            "style": p.style,
            **{name: getattr(p, name) for name in ("conllu", "frames", "amr")},
            "words": min(reference_length(p), len(p.text.split())),
        }
        for p in pairs
    )
    settings: CompressOptions = {"exact": True, "guards": False, "tree": True, **options}
    for pair, outcome in zip(pairs, engine.compress_many(rows, jobs=jobs, **settings), strict=True):
        yield {"id": pair.id, **outcome.to_record()}


def read_predictions(path: Path, pairs: Sequence[Row | AlignmentRow | SummaryRow]) -> list[Record]:
    """A record for each pair: by `id` where both files have them, and otherwise in order."""
    key, kind = ("links", list) if isinstance(pairs[0], AlignmentRow) else ("text", str)
    records: list[Record] = []
    for place, row in read_rows(path):
        if "error" not in row and not isinstance(row.get(key), kind):
            raise BadInputError(f'{place}: a prediction needs a "{key}".')
        records.append(row)
    by_id = {str(r["id"]): r for r in records if r.get("id") is not None}
    if len(by_id) == len(records) and all(pair.id is not None for pair in pairs):
        if missing := [pair.id for pair in pairs if str(pair.id) not in by_id]:
            raise BadInputError(f"{path} lacks {len(missing)} of the rows, such as {missing[0]}.")
        return [by_id[str(pair.id)] for pair in pairs]
    if len(records) != len(pairs):
        raise BadInputError(f"{path} has {len(records)} predictions for {len(pairs)} rows.")
    return records


def measure(
    engine: Engine,
    pairs: Sequence[Row],
    records: Sequence[Record],
    *,
    pretokenized: bool = False,
    jobs: int | None = None,
    frame_source: str | None = None,
) -> Iterator[Measures]:
    """Every measure for each sentence. A failed item counts as an empty output."""

    analyser, parser = engine.model.analyser, engine.frame_parser(frame_source)

    def analyse(text: str) -> Analysis:
        return analyser.analyse(analyser.tokenize(text, pretokenized))

    def one(job: tuple[Row, Record]) -> Measures:
        pair, record = job
        output = record.get("text", "")
        sources = pair.sentences if isinstance(pair, FusionRow) else [pair.text]
        references = [analyse(reference) for reference in pair.references]
        reparsed = analyse(output) if output.strip() else None
        inputs = list(map(analyse, sources))
        gold = [_parsed_edges(reference) for reference in references]
        measures = {
            **{f"thesis_f1_{n}": thesis_f1(output, pair.references, n) for n in ORDERS},
            **{f"word_f1_{n}": word_f1(output, pair.references, n) for n in ORDERS},
            "reparse_f1": overlap(_parsed_edges(reparsed) if reparsed else [], gold).f1,
            **content_measures(reparsed, references, inputs),
            "rate": len(output.split()) / len(pair.text.split()),
            "failed": float("error" in record),
        }
        if isinstance(pair, Pair):
            frames = record.get("frames")
            measures |= frame_measures(pair, frames, inputs[0], reparsed, references, parser)
        if "tree" in record or "error" in record:
            measures["tree_f1"] = overlap(_tree_edges(record.get("tree", []), sources), gold).f1
        return measures

    return in_order(one, zip(pairs, records, strict=True), jobs)


def summarise(sentences: Sequence[Measures]) -> Measures:
    """The mean, in percent, of each measure that every sentence has, where it is not NaN."""
    names = [name for name in sentences[0] if all(name in s for s in sentences)]
    defined = {name: [s[name] for s in sentences if not isnan(s[name])] for name in names}
    return {name: 100 * fmean(values) for name, values in defined.items() if values}


def evaluate(engine: Engine, pairs: Sequence[Pair], **options: Unpack[CompressOptions]) -> Measures:
    """What `ownwords evaluate compress` prints."""
    records = list(predict(engine, pairs, **options))
    pretokenized, source = options.get("pretokenized", False), options.get("frame_source")
    return summarise(
        list(measure(engine, pairs, records, pretokenized=pretokenized, frame_source=source))
    )


def _tree_edges(tree: Any, sources: list[str]) -> list[Edge]:
    """A fusion's rows start with the number of a sentence."""
    try:
        words = [sources[number[0] if number else 0][start:end] for *number, start, end, _ in tree]
        return _edges(words, [row[-1] for row in tree])
    except (TypeError, ValueError, IndexError) as error:
        raise BadInputError(
            f'A prediction\'s "tree" does not fit its row: {tree!r:.60}.'
        ) from error


def _parsed_edges(analysis: Analysis) -> list[Edge]:
    return _edges(analysis.sentence.words[1:-1], [h - 1 for h in analysis.parse.heads[1:-1]])


def _edges(words: list[str], heads: list[int]) -> list[Edge]:
    """Unlabelled (head, dependent) pairs of words. Punctuation has none."""
    names = [*(word.lower().rstrip(".") for word in words), "ROOT"]
    return [(names[h], names[d]) for d, h in enumerate(heads) if any(map(str.isalnum, words[d]))]
