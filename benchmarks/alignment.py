"""Link F1 and speed of the aligners, beside Meteor's links and SimAlign. Needs simalign."""

import time
from pathlib import Path

from common import (
    RememberingAnalyser,
    Stderr,
    argument_parser,
    news_engine,
    print_header,
    print_row,
)

import ownwords
from ownwords.evaluation.alignment import measure, predict, summarise
from ownwords.evaluation.compression import read_predictions
from ownwords.evaluation.significance import compare
from ownwords.formats.alignments import read_alignments
from ownwords.training.linear.alignment import train_linear_alignment
from ownwords.training.linear.perceptron import Lesson

BERT = "google-bert/bert-base-uncased"
SETS = [("edinburgh", False), ("edinburgh", True), ("mtref", False)]
# Link F1, projected-edge F1 and perfect alignments, for sure and for all links: tables 8.1, 8.2.
PUBLISHED = {
    "Meteor": ((75.49, 65.60, 11.22), (72.32, 62.57, 10.56)),
    "ilp-phr": ((77.85, 75.10, 12.21), (75.37, 78.79, 13.53)),
    "ilp-phr-edg": ((79.20, 76.30, 12.21), (77.57, 80.92, 14.85)),
}
LINEAR_EPOCHS = 3


def rows_of(name, split="test"):
    return read_alignments(args.data / "alignment" / f"{name}.{split}.jsonl")


def meteor():
    return read_predictions(
        args.data / "alignment" / "edinburgh.test.meteor.jsonl", rows_of("edinburgh")
    )


def measured(name, records, possible):
    return list(measure(judge, rows_of(name), records, possible=possible))


def timed(work):
    started = time.perf_counter()
    return list(work), time.perf_counter() - started


def shipped():
    from simalign import SentenceAligner

    rival, engine = (
        SentenceAligner(BERT, token_type="bpe", matching_methods="a"),
        ownwords.load(args.model),
    )

    def simalign(rows):
        for row in rows:
            links = rival.get_word_aligns(row.source.split(), row.target.split())["inter"]
            yield {"links": [[int(i), int(j)] for i, j in links]}

    systems = {"SimAlign": lambda rows, _: simalign(rows)}
    for decoder in ("links", "ilp-phr", "ilp-phr-edg"):
        systems[f"`{decoder}`"] = lambda rows, p, d=decoder: predict(
            engine, rows, decoder=d, possible=p
        )
    print_header(
        "System",
        "`edinburgh`, sure",
        "Sure and possible",
        "`mtref`, sure",
        "Pairs a second",
        "Against SimAlign",
    )
    print_row(
        "Meteor",
        *(summarise(measured("edinburgh", meteor(), p))["link_f1"] for p in (False, True)),
        "",
        "",
        "",
    )
    rates = []
    for title, run in systems.items():
        list(run(rows_of("edinburgh")[:20], False))
        outputs = {
            key: timed(run(rows_of(key[0]), key[1])) for key in SETS if not (key[1] and not rates)
        }
        f1 = [
            summarise(measured(n, outputs.get((n, p), outputs[n, False])[0], p))["link_f1"]
            for n, p in SETS
        ]
        sure = [outputs[key] for key in SETS if not key[1]]
        rates.append(sum(len(records) for records, _ in sure) / sum(seconds for _, seconds in sure))
        print_row(title, *f1, rates[-1], rates[-1] / rates[0])

    print_header("Decoder", "Tokens a side", "Seconds", "F1 of the first tenth", "Of the last")
    rows = rows_of("edinburgh")[:90]
    texts = [" ".join(getattr(row, side) for row in rows) for side in ("source", "target")]
    gold, i, j = set(), 0, 0
    for row in rows:
        gold |= {(i + a, j + b) for a, b in row.sure}
        i, j = i + len(row.source.split()), j + len(row.target.split())
    for decoder in ("links", "ilp-phr-edg"):
        [result], seconds = timed(
            engine.align_many([texts], jobs=1, pretokenized=True, decoder=decoder)
        )
        tenths = [
            [{x for x in links if 10 * x[0] // i == k} for links in (result.links, gold)]
            for k in (0, 9)
        ]
        print_row(
            f"`{decoder}`",
            min(i, j),
            seconds,
            *(200 * len(a & b) / (len(a) + len(b)) for a, b in tenths),
        )


def linear():
    print_header(
        "Links",
        "System",
        "Precision",
        "Recall",
        "F1",
        "F1 by pair",
        "Edge F1 by pair",
        "Perfect",
        "p against the row above",
    )
    for possible in (False, True):
        above = None
        for system, figures in PUBLISHED.items():
            records = (
                meteor()
                if system == "Meteor"
                else list(
                    predict(trained(system, possible), rows_of("edinburgh"), 1, possible=possible)
                )
            )
            each = measured("edinburgh", records, possible)
            ours, names = summarise(each), ("link_f1_by_pair", "edge_f1_by_pair", "perfect")
            beside = [
                f"{ours[name]:.1f} ({x:.1f})"
                for name, x in zip(names, figures[possible], strict=True)
            ]
            p = f"{compare(each, above)['link_f1_by_pair'].wilcoxon_p:.1g}" if above else ""
            links = [ours[f"link_{name}"] for name in ("precision", "recall", "f1")]
            print_row("all" if possible else "sure", system, *links, *beside, p)
            above = each


def trained(decoder, possible):
    folder = args.work / f"{decoder}-{'all' if possible else 'sure'}"
    if not (folder / "manifest.json").exists():
        train_linear_alignment(
            rows_of("edinburgh", "train"),
            [],
            analyser=judge.alignment_model.analyser,
            output=folder,
            lesson=Lesson(LINEAR_EPOCHS, learner="mira", jobs=1),
            decoder=decoder,
            possible=possible,
            wordnet=args.wordnet,
            reporter=Stderr(folder.name),
        )
    return ownwords.load(folder)


if __name__ == "__main__":
    parser = argument_parser(__doc__, split=False)
    parser.add_argument("--work", type=Path, required=True, help="where the linear models stay")
    parser.add_argument("--wordnet", type=Path, help="for the linear models")
    parser.add_argument("--only", choices=["shipped", "linear"])
    args = parser.parse_args()
    judge = news_engine()
    judge.alignment_model.analyser = RememberingAnalyser(
        judge.alignment_model.analyser, keep_layers=True
    )
    for table in (shipped, linear):
        if args.only in (table.__name__, None):
            table()
