"""The share of outputs on everyday text that could be published, by a blind judge's verdicts."""

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from common import argument_parser, print_header, print_row, sample
from judging import verdicts_on
from scipy.stats import rankdata

import ownwords
from ownwords.evaluation.overlap import word_f1
from ownwords.formats.pairs import read_rows
from ownwords.formats.verdicts import Edited, read_edited

SHARES = (80, 60, 40)
SYSTEMS = {
    "Default": {},
    "`accurate`": {"model": "accurate"},
    "Default, no guards": {"guards": False},
    "`accurate`, no guards": {"model": "accurate", "guards": False},
    "`--style news`": {"style": "news"},
}


class Answer(NamedTuple):
    original: str
    budget: int
    is_answerable: bool
    result: ownwords.Compression | None


def words(text):
    return len(text.split())


def answers(rows, options):
    requests = [(row, words(row.text) * share // 100) for row in rows for share in SHARES]
    items = ({"text": row.text, "words": budget} for row, budget in requests)
    return [
        Answer(
            row.text,
            budget,
            any(words(version) <= budget for version in row.versions),
            None if isinstance(result, ownwords.OwnwordsError) else result,
        )
        for (row, budget), result in zip(
            requests, ownwords.compress_many(items, **options), strict=True
        )
    ]


def bigram_f1(rows, options):
    """At exactly each version's length."""
    pairs = [(row.text, version) for row in rows for version in row.versions]
    items = ({"text": text, "words": words(version)} for text, version in pairs)
    results = ownwords.compress_many(items, **options | {"exact": True, "guards": False})
    texts = (getattr(result, "text", "") for result in results)
    return 100 * np.mean([word_f1(x, [v], 2) for x, (_, v) in zip(texts, pairs, strict=True)])


def quality(made, labels):
    asked = [answer for answer in made if answer.is_answerable]
    counts = Counter(labels[a.original, a.result.text] if a.result else "none" for a in asked)
    used = np.mean([words(a.result.text) / a.budget for a in asked if a.result])
    kinds = ("good", "weak", "broken", "false", "none")
    return *(100 * counts[kind] / len(asked) for kind in kinds), 100 * used


def honesty(made, labels):
    """The AUC, the share of good in the surest third, and the mean error over the tenths."""
    results = [(a.result.confidence, labels[a.original, a.result.text]) for a in made if a.result]
    ranked = sorted(results, key=lambda pair: -pair[0])
    sure, good = np.array([c for c, _ in ranked]), np.array([x == "good" for _, x in ranked])
    beaten = rankdata(sure)[good].sum() - good.sum() * (good.sum() + 1) / 2
    errors = [abs(tenth.mean()) for tenth in np.array_split(sure - good, 10)]
    auc = beaten / good.sum() / (~good).sum()
    return f"{auc:.2f}", 100 * good[: len(good) // 3].mean(), f"{np.mean(errors):.3f}"


def write_rows(path, made, labels):
    outputs = defaultdict(list)
    for answer in (answer for answer in made if answer.result):
        label = labels[answer.original, answer.result.text]
        outputs[answer.original].append({"text": answer.result.text, "label": label})
    rows = ({"text": text, "outputs": judged} for text, judged in outputs.items())
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def unversioned(args, known):
    """They count only for confidence, whose curve needs more verdicts than the versioned give."""
    by_genre = defaultdict(list)
    for _, row in read_rows(args.data / "everyday" / "sentences.jsonl.gz") if args.more else ():
        if row["split"] == args.split and row["text"] not in known:
            by_genre[row["genre"]].append(Edited(row["text"]))
    return [row for rows in by_genre.values() for row in sample(rows, args.more)]


def main():
    parser = argument_parser(__doc__, model=False)
    parser.add_argument("--model", action="append", help="measure only these; '' is the default")
    parser.add_argument("--sheets", type=Path, help="the folder of sheets and their verdicts")
    parser.add_argument("--rows", type=Path, help="write the first model's verdicts, for --dev")
    parser.add_argument("--more", type=int, default=0, help="unversioned sentences of each genre")
    args = parser.parse_args()
    rows = read_edited(args.data / "compression" / f"everyday.{args.split}.jsonl")
    rows += unversioned(args, {row.text for row in rows})
    systems = {model: {"model": model or None} for model in args.model} if args.model else SYSTEMS
    made = {name: answers(rows, options) for name, options in systems.items()}
    pairs = {(a.original, a.result.text) for each in made.values() for a in each if a.result}
    labels = verdicts_on(pairs, args.sheets)
    if args.rows:
        write_rows(args.rows, next(iter(made.values())), labels)

    print_header("System", "Good", "Weak", "Broken", "False", "None", "Budget used")
    for name, each in made.items():
        print_row(name, *quality(each, labels))
    print_header("System", "AUC", "Good in the surest third", "Error of `confidence`", "2-gram F1")
    for name, each in made.items():
        if systems[name].get("guards", True):
            is_estimated = all(a.result.confidence is not None for a in each if a.result)
            figures = honesty(each, labels) if is_estimated else ("",) * 3
            print_row(name, *figures, bigram_f1(rows, systems[name]))


if __name__ == "__main__":
    main()
