"""The linear fusion systems of the thesis, beside its tables 7.3, 7.4 and 7.6 to 7.8.

Run it again after an interruption, and it goes on where it stopped.
"""

from dataclasses import replace
from pathlib import Path
from statistics import fmean

from common import (
    RememberingAnalyser,
    Stderr,
    argument_parser,
    fusions,
    news_engine,
    print_header,
    print_row,
    resumable,
    sample,
)

import ownwords
from ownwords.evaluation.compression import measure, summarise
from ownwords.evaluation.fusion import predict
from ownwords.training.linear.fusion import train_linear_fusion
from ownwords.training.linear.perceptron import Lesson

EPOCHS = 3
TREE_ROWS = 300  # a tree alone trains on its LP relaxation, which is slow
TEST_ROWS, TIME_LIMIT = 100, 2.0
# The thesis's 1-gram and 2-gram F1.
PUBLISHED = {
    ("ilp-2gr", "support"): (51.67, 37.64),
    ("ilp-dep", "support"): (47.89, None),
    ("ilp-2gr-dep", "support"): (54.95, 41.64),
    ("ilp-2gr-dep-oriented", "support"): (55.16, 42.19),
    ("ilp-2gr", "no support"): (45.58, 32.72),
    ("ilp-dep", "no support"): (42.91, None),
    ("ilp-2gr-dep", "no support"): (53.31, 40.28),
    ("ilp-2gr", "contributors"): (61.94, 47.54),
    ("ilp-dep", "contributors"): (55.97, None),
    ("ilp-2gr-dep", "contributors"): (64.86, 51.62),
}
BY_INPUTS = {
    "ilp-2gr": {2: (54.71, 42.89), 3: (51.61, 36.25), 4: (46.37, 29.83)},
    "ilp-dep": {2: (52.24, None), 3: (46.40, None), 4: (41.77, None)},
    "ilp-2gr-dep": {2: (57.06, 46.04), 3: (55.62, 40.69), 4: (50.55, 34.87)},
}


def rows_of(split, content):
    rows = fusions(args, split)
    if content != "contributors":
        return rows
    return [
        replace(row, sentences=[c.replace("...", " ") for c in row.contributors]) for row in rows
    ]


def run(system, content, decoder, count):
    name = f"{system}-{content}".replace(" ", "-")
    folder = args.work / "models" / name
    if not (folder / "manifest.json").exists():
        is_tree = system == "ilp-dep"
        train_linear_fusion(
            sample(rows_of("train", content), TREE_ROWS if is_tree else None),
            [],
            analyser=analyser,
            output=folder,
            lesson=Lesson(EPOCHS - is_tree, jobs=1),
            decoder=system,
            support=content == "support",
            reporter=Stderr(name),
        )
    engine = ownwords.load(folder)

    def one(row):
        records = list(predict(engine, [row], 1, decoder=decoder, time_limit=TIME_LIMIT))
        [measures] = measure(engine, [row], records, jobs=1)
        return {
            "inputs": len(row.sentences),
            "optimal": records[0].get("optimal", False),
            **measures,
        }

    rows = sample(rows_of(args.split, content), count)
    path = args.work / f"{name}-{decoder}-{args.split}.jsonl"
    return resumable(path, rows, one, lambda: list(predict(engine, rows[:1], 1)))


def grams(results, published):
    ours = summarise(results)
    return [
        f"{ours[f'word_f1_{n}']:.1f} ({f1:.1f})" if f1 else "" for n, f1 in enumerate(published, 1)
    ]


def whole_set(system, content):
    """By the beam, where there is a path for it to follow."""
    if system == "ilp-dep":
        return run(system, content, system, TEST_ROWS)
    return run(system, content, system.replace("ilp", "beam"), None)


if __name__ == "__main__":
    parser = argument_parser(__doc__, model=False)
    parser.add_argument("--work", type=Path, required=True, help="where models and outputs stay")
    args = parser.parse_args()
    analyser = RememberingAnalyser(news_engine().model.analyser, keep_layers=True)
    print("Word F1, with the thesis's figures, by its own measure and split, in brackets.")
    print(f"An ILP has {TIME_LIMIT} seconds for each of {TEST_ROWS} rows.")
    print_header("ILP", "1-gram", "2-gram", "Tree", "Reparse", "Proved, %")
    for (system, content), figures in PUBLISHED.items():
        if content == "support":
            results = run(system, content, system, TEST_ROWS)
            ours = summarise(results)
            trees = [
                ours["tree_f1"] * ("dep" in system) or "",
                ours["reparse_f1"] * ("2gr" in system) or "",
            ]
            print_row(f"`{system}`", *grams(results, figures), *trees, round(ours["optimal"]))
    print_header("Objective", "Content", "Rows", "1-gram", "2-gram", "Proved, %")
    for (system, content), figures in PUBLISHED.items():
        results = whole_set(system, content)
        proved = round(100 * fmean(result["optimal"] for result in results))
        print_row(f"`{system[4:]}`", content, len(results), *grams(results, figures), proved)
    print_header("Objective", "Inputs", "Rows", "1-gram", "2-gram")
    for system, by_inputs in BY_INPUTS.items():
        for inputs, figures in by_inputs.items():
            results = [r for r in whole_set(system, "support") if r["inputs"] == inputs]
            print_row(f"`{system[4:]}`", inputs, len(results), *grams(results, figures))
