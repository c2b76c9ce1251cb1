"""Compression with and without semantic graphs: tables 6.3 to 6.6, with the built-in frames."""

import time
from pathlib import Path

from common import Stderr, argument_parser, corpus, news_engine, print_header, print_row, sample

import ownwords
from ownwords.evaluation.compression import measure, predict, summarise
from ownwords.training.linear.compression import train_linear
from ownwords.training.linear.perceptron import Lesson

ROWS, TIME_LIMIT = 200, 10
TRAINING_ROWS, EPOCHS = {"broadcast": 300, "written": 600}, 2
# The thesis's gain in 2-gram F1 from adding frames, on broadcast and on written.
PUBLISHED = {"ilp-2gr": (-0.14, -0.18), "ilp-dep": (-0.72, -0.87), "ilp-2gr-dep": (0.08, -0.76)}


def linear(name, decoder):
    """Both of a pair train on the LP relaxation, since with frames there is no dynamic program."""
    folder = args.work / f"{name}-{decoder}"
    if not (folder / "manifest.json").exists():
        train_linear(
            sample(corpus(args, name, "train"), TRAINING_ROWS[name]),
            [],
            analyser=shipped.model.analyser,
            output=folder,
            lesson=Lesson(EPOCHS, jobs=1),
            decoder=decoder,
            inference="relaxed",
            pretokenized=True,
            reporter=Stderr(folder.name),
        )
    return ownwords.load(folder)


def by_turns(engines, pairs):
    """Each decoder's figures and seconds. They take turns at every row, so noise hits both."""
    records, seconds = {decoder: [] for decoder in engines}, dict.fromkeys(engines, 0.0)
    for k, pair in enumerate([pairs[0], *pairs]):
        for decoder, engine in engines.items():
            started = time.process_time()
            [record] = predict(
                engine, [pair], 1, decoder=decoder, pretokenized=True, time_limit=TIME_LIMIT
            )
            if k:  # the first warms up
                seconds[decoder] += time.process_time() - started
                records[decoder].append(record)
    figures = [
        summarise(list(measure(shipped, pairs, each, pretokenized=True, jobs=1)))
        for each in records.values()
    ]
    return figures, list(seconds.values())


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--work", type=Path, help="use linear models, and keep them here")
    parser.add_argument("--only", choices=PUBLISHED, help="one objective")
    args = parser.parse_args()
    shipped = news_engine(args.model)
    print("The frames are the built-in predicates, not SEMAFOR's FrameNet frames as in the thesis.")
    titles = (
        "2-gram",
        "Gain (thesis)",
        "Reparse gain",
        "Frame P / R / F1",
        "Element P / R / F1",
        "Time",
    )
    print_header("Set", "Model", "Decoder", *titles)
    for column, name in enumerate(("broadcast", "written")):
        pairs = sample(corpus(args, name), ROWS)
        for base in [args.only] if args.only else PUBLISHED:
            engines = {d: linear(name, d) if args.work else shipped for d in (base, f"{base}-sem")}
            (plain, ours), seconds = by_turns(engines, pairs)
            print_row(
                f"`{name}`",
                "linear" if args.work else "shipped",
                f"`{base}-sem`",
                ours["thesis_f1_2"],
                f"{ours['thesis_f1_2'] - plain['thesis_f1_2']:+.1f} "
                f"({PUBLISHED[base][column]:+.1f})",
                f"{ours['reparse_f1'] - plain['reparse_f1']:+.1f}",
                *(
                    " / ".join(
                        f"{ours[f'{part}_{side}']:.1f}" for side in ("precision", "recall", "f1")
                    )
                    for part in ("frame", "element")
                ),
                f"{seconds[1] / seconds[0]:.2f}",
            )
