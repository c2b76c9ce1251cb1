"""Compression with and without FrameNet's frames, by linear models: tables 6.2 to 6.6.

It resumes after an interruption. Each pair of models learns from the same rows in the same order.
"""

import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from common import (
    RememberingAnalyser,
    Stderr,
    argument_parser,
    corpus,
    news_engine,
    print_header,
    print_row,
    resumable,
    sample,
)

import ownwords
from ownwords.evaluation.compression import measure, predict, reference_length, summarise
from ownwords.evaluation.frames import said
from ownwords.evaluation.significance import compare
from ownwords.score.grounding import Grounded
from ownwords.training.linear.compression import train_linear
from ownwords.training.linear.perceptron import Lesson

TIME_LIMIT = 5  # seconds a sentence
OBJECTIVES = ("ilp-2gr", "ilp-dep", "ilp-2gr-dep")
GAINS = ("thesis_f1_1", "thesis_f1_2", "reparse_f1")
SIDES = [
    f"{part}_{side}" for part in ("frame", "element") for side in ("precision", "recall", "f1")
]
# For each objective: 1-gram, 2-gram and RASP F1 without frames, the same with them, then SIDES.
PUBLISHED = {
    "broadcast": [
        (82.94, 72.84, 66.34, 82.86, 72.70, 66.58, 81.25, 79.31, 79.53, 36.99, 18.36, 21.00),
        (82.70, 70.05, 65.25, 82.36, 69.33, 63.95, 80.32, 81.75, 80.16, 43.56, 21.42, 24.99),
        (82.85, 72.66, 68.56, 82.77, 72.74, 68.67, 81.12, 81.06, 80.18, 41.37, 19.92, 23.43),
    ],
    "written": [
        (75.36, 63.40, 59.43, 75.21, 63.22, 59.03, 73.75, 74.82, 73.10, 28.45, 8.33, 11.14),
        (75.74, 60.07, 58.49, 75.31, 59.20, 57.71, 74.31, 77.81, 74.67, 29.47, 8.19, 11.42),
        (76.15, 64.47, 61.82, 75.88, 63.71, 61.92, 74.90, 77.16, 74.75, 29.24, 8.53, 11.43),
    ],
}
PUBLISHED_OVERLAP = {
    "broadcast": (97.54, 77.73, 84.86, 35.91),
    "written": (96.65, 81.74, 77.84, 31.27),
}


def rows_of(name, split, count):
    """An LP's time grows with the cube of a sentence's length, so the longest are left out."""
    return sample(
        [p for p in corpus(args, name, split) if len(p.text.split()) <= args.longest], count
    )


def training_rows(name):
    """Each with its median reference."""
    return [
        replace(
            p,
            references=[min(p.references, key=lambda r: abs(len(r.split()) - reference_length(p)))],
        )
        for p in rows_of(name, "train", args.training_rows)
    ]


def linear(name, decoder):
    """Both of a pair train on the LP relaxation, as in the thesis."""
    folder = args.work / name / decoder
    if not (folder / "manifest.json").exists():
        train_linear(
            training_rows(name),
            [],
            analyser=analyser,
            output=folder,
            lesson=Lesson(args.epochs, jobs=1),
            decoder=decoder,
            inference="relaxed",
            frame_source="framenet" if decoder.endswith("-sem") else None,
            pretokenized=True,
            reporter=Stderr(f"{name} {decoder}"),
        )
    return ownwords.load(folder)


def results(name, decoder):
    engine = linear(name, decoder)

    def one(pair):
        started = time.process_time()
        [record] = predict(engine, [pair], 1, pretokenized=True, time_limit=TIME_LIMIT)
        seconds = time.process_time() - started
        [found] = measure(
            shipped, [pair], [record], pretokenized=True, jobs=1, frame_source="framenet"
        )
        return {**found, "seconds": seconds, "proved": float(record.get("optimal", 0))}

    pairs = rows_of(name, args.split, args.rows)
    path = args.work / name / f"{decoder}-{args.split}-{args.rows}.jsonl"
    return resumable(path, pairs, one, lambda: one(pairs[0]))


def gain(result):
    return f"{result.ours - result.theirs:+.1f}" + " †" * (result.wilcoxon_p < 0.05)


def print_quality(runs):
    titles = ("1-gram", "2-gram", "1-gram gain", "2-gram gain", "Reparse gain", "Time", "Proved")
    print_header("Set", "Decoder", *titles)
    for (name, k), (plain, ours) in runs.items():
        theirs, figures, compared = PUBLISHED[name][k], summarise(ours), compare(ours, plain)
        print_row(
            f"`{name}`",
            f"`{OBJECTIVES[k]}-sem`",
            *(f"{figures[key]:.1f} ({theirs[3 + n]:.1f})" for n, key in enumerate(GAINS[:2])),
            *(
                f"{gain(compared[key])} ({theirs[3 + n] - theirs[n]:+.1f})"
                for n, key in enumerate(GAINS)
            ),
            f"{figures['seconds'] / summarise(plain)['seconds']:.1f}",
            figures["proved"],
        )


def print_integrity(runs):
    titles = (f"{part} {side}" for part in ("Frame", "Element") for side in ("P", "R", "F1"))
    print_header("Set", "Decoder", *titles)
    for (name, k), (_, ours) in runs.items():
        both = zip(SIDES, PUBLISHED[name][k][6:], strict=True)
        cells = (f"{summarise(ours)[key]:.1f} ({theirs:.1f})" for key, theirs in both)
        print_row(f"`{name}`", f"`{OBJECTIVES[k]}-sem`", *cells)


def print_overlap():
    """How much of a reference's parse is in its input's, and how often all of it is."""

    def parsed(text):
        analysis = analyser.analyse(analyser.tokenize(text, True))
        graph = shipped.frame_parser("framenet").graph(analysis)
        return list(map(Counter, said(Grounded(analysis.sentence, analysis.parse, graph))))

    print_header(
        "Set", "Frames in the input", "All of them", "Elements in the input", "All of them"
    )
    for name, published in PUBLISHED_OVERLAP.items():
        pairs, figures = (
            [(parsed(p.text), parsed(p.references[0])) for p in training_rows(name)],
            [],
        )
        for part in (0, 1):
            new = [(reference[part] - source[part]).total() for source, reference in pairs]
            every = sum(reference[part].total() for _, reference in pairs)
            figures += [1 - sum(new) / every, new.count(0) / len(new)]
        cells = (f"{100 * x:.1f} ({y:.1f})" for x, y in zip(figures, published, strict=True))
        print_row(f"`{name}`", *cells)


if __name__ == "__main__":
    parser = argument_parser(__doc__, model=False)
    parser.add_argument("--work", type=Path, required=True, help="for the models and their outputs")
    parser.add_argument("--longest", type=int, default=35, help="words in a sentence")
    parser.add_argument("--training-rows", type=int, default=600)
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--rows", type=int, default=200, help="of each test set")
    args, shipped = parser.parse_args(), news_engine()
    analyser = shipped.model.analyser = RememberingAnalyser(
        shipped.model.analyser, keep_layers=True
    )
    runs = {
        (name, k): (results(name, base), results(name, f"{base}-sem"))
        for name in PUBLISHED
        for k, base in enumerate(OBJECTIVES)
    }
    print_quality(runs)
    print_integrity(runs)
    print_overlap()
