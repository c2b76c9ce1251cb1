"""The shipped fusion models: their F1, verdicts on their joins, and the beam beside the ILP."""

import random
import re
import time
from collections import defaultdict
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import fmean, median, quantiles

from common import argument_parser, fusions, print_header, print_row, sample
from groups import reports
from judging import STORE, one_line, verdicts_on

import ownwords
from ownwords.constraints.units import WORDS
from ownwords.decode import FUSION_DECODERS, Budget
from ownwords.decode.deadline import Deadline
from ownwords.evaluation.compression import reference_length
from ownwords.evaluation.fusion import predict
from ownwords.evaluation.overlap import word_f1
from ownwords.formats.fusions import read_fusions
from ownwords.formats.verdicts import LABELS
from ownwords.pipeline.declaration import checked
from ownwords.pipeline.request import Request
from ownwords.tasks.fuse.inputs import choose_inputs, read
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.fuse.problem import fusion_problem
from ownwords.tasks.verbs import FUSE

SYSTEMS = {
    "Shipped defaults": {"exact": False, "guards": True},
    "`beam-2gr`": {"decoder": "beam-2gr"},
    "`beam-2gr-dep`": {},
    "The same with `--no-splice`": {"splice": False},
}
KINDS = {"One event": ("same", "outlets"), "Two events": ("apart",), "Contradictory": ("clash",)}
ILP_ROWS, ILP_SECONDS, JUDGED_ROWS, JUDGED_JOINS = 100, 30, 150, 200
TIMED_ROWS = 100


def words(text):
    return re.findall(r"\w+", text.lower())


def joins_inputs(record):
    """Does some sentence of the output have words from two inputs? Its tree has one root."""
    tree, inputs = record.get("tree", []), defaultdict(set)
    for root, (sentence, *_) in enumerate(tree):
        while tree[root][-1] >= 0:
            root = tree[root][-1]
        inputs[root].add(sentence)
    return any(len(each) > 1 for each in inputs.values())


def mean_f1(rows, texts):
    pairs = list(zip(rows, texts, strict=True))
    means = (fmean(word_f1(text, row.references, n) for row, text in pairs) for n in (1, 2))
    return " / ".join(f"{100 * mean:.1f}" for mean in means)


def fused(engine, groups, **options):
    return [each.to_record() for each in engine.fuse_many(groups, tree=True, **options)]


def unions(args):
    return read_fusions(args.data / "fusion" / "union.dev.jsonl")


def union(engine, args):
    rows = unions(args)
    records = fused(engine, [row.sentences for row in rows], union=True)
    longer = [max(row.sentences, key=len) for row in rows]
    joined = fmean(map(joins_inputs, records))
    print_header("Output", "Word F1", "Joined, %")
    print_row("Both inputs in a row", mean_f1(rows, [" ".join(row.sentences) for row in rows]), 0.0)
    print_row("The longer input", mean_f1(rows, longer), 0.0)
    print_row("`--union`", mean_f1(rows, [r.get("text", "") for r in records]), 100 * joined)


def invented(engine, args):
    """Groups that no model was trained on, written to agree, differ or contradict."""
    print_header("Groups", "Number", "Joined, %", "Joined in a union, %", "Warned of, %")
    for title, kinds in KINDS.items():
        groups = [group for _, kind, group in reports("reports-test") if kind in kinds]
        default, united = fused(engine, groups), fused(engine, groups, union=True)
        joined = [100 * fmean(map(joins_inputs, records)) for records in (default, united)]
        print_row(title, len(groups), *joined, 100 * fmean("warning" in r for r in united))


def verdicts(engine, args):
    outlets = [group for _, kind, group in reports("reports-test") if kind in KINDS["One event"]]
    sources = {
        "`union.dev`, `--union`": ([row.sentences for row in unions(args)], {"union": True}),
        "Invented reports, no budget": (outlets, {}),
        "`pyramid`, 30 words": ([row.sentences for row in fusions(args)], {"words": 30}),
    }
    found = {}
    for title, (groups, options) in sources.items():
        groups = random.Random(0).sample(groups, len(groups))
        made = ((group, *fused(engine, [group], **options)) for group in groups)
        wanted = JUDGED_JOINS - sum(map(len, found.values()))
        joined = islice(((group, r) for group, r in made if joins_inputs(r)), wanted)
        found[title] = [(" ‖ ".join(sorted(map(one_line, group))), r) for group, r in joined]
    found["All"] = [each for outputs in found.values() for each in outputs]
    pairs = [(inputs, r["text"]) for inputs, r in found["All"]]
    labels = verdicts_on(pairs, args.sheets, STORE.with_name("judged-fusions.tsv"))
    print_header("Joined outputs", "Number", *(f"{x.title()}, %" for x in LABELS), "Confidence, %")
    for title, outputs in found.items():
        given = [labels[inputs, r["text"]] for inputs, r in outputs]
        shares = (100 * given.count(label) / len(given) for label in LABELS)
        print_row(title, len(given), *shares, 100 * fmean(r["confidence"] for _, r in outputs))


def quality(engine, args):
    rows = fusions(args)
    subsets = {
        "All": lambda row: True,
        "No copy": lambda row: words(row.references[0]) not in map(words, row.sentences),
        "Two needed": lambda row: (
            not any(set(words(row.references[0])) <= set(words(s)) for s in row.sentences)
        ),
    }
    print_header(
        "System", *(f"{name}, {sum(map(has, rows))}" for name, has in subsets.items()), "Joined, %"
    )

    def report(title, records):
        texts = {row.id: r.get("text", "") for row, r in zip(rows, records, strict=True)}
        parts = (list(filter(has, rows)) for has in subsets.values())
        joined = fmean(map(joins_inputs, records))
        print_row(title, *(mean_f1(x, [texts[row.id] for row in x]) for x in parts), 100 * joined)

    shortest = [
        min(map(str.split, row.sentences), key=len)[: reference_length(row)] for row in rows
    ]
    report("The shortest input, cut", [{"text": " ".join(cut)} for cut in shortest])
    for title, options in SYSTEMS.items():
        report(title, list(predict(engine, rows, **options)))


def speed(engine, args):
    rows = sample(fusions(args), TIMED_ROWS)
    calls = {
        "`beam-2gr-dep`, 12 words": {"words": 12, "decoder": "beam-2gr-dep"},
        "Defaults, 12 words": {"words": 12},
        "Defaults, no budget": {},
        "`--union`": {"union": True},
    }
    times = defaultdict(list)
    for row in [rows[0], *rows]:  # the first warms up
        for title, options in calls.items():
            timed(times[title], list, engine.fuse_many([row.sentences], jobs=1, **options))
    print_header("Call", "Median ms", "95%, ms", "Median against the first")
    first = median(next(iter(times.values()))[1:])
    for title, (_, *own) in times.items():
        print_row(title, median(own), quantiles(own, n=20)[-1], median(own) / first)


def decoding(engine, args):
    rows = fusions(args)
    model, beam = engine.fusion_model, FUSION_DECODERS["beam-2gr-dep"]
    print_header(
        "Guards",
        "Median ms",
        "95%, ms",
        "Whole call, median ms",
        "Proved, %",
        "Reaches the ILP",
        "ILP, median ms",
    )
    for guards in (True, False):
        settings = {"guards": guards, "decoder": beam.name}
        options = checked(FuseOptions, settings)
        problems, times, whole, found = [], [], [], []
        for row in [rows[0], *rows]:  # the first warms up
            length = reference_length(row)
            reports = read(Request(lambda: engine, {"sentences": row.sentences}, options))
            reports.analyses = map(model.analyser.analyse, reports.sentences)
            group = choose_inputs(reports, None).group
            piece = fusion_problem(model, beam, group, options, None, WORDS)
            budget = Budget(piece.prices(WORDS), 0 if guards else length, length)
            problems.append((piece.scores, replace(piece.rules, budgets=[budget])))
            found.append(timed(times, beam.solve, *problems[-1]))
            call = {"sentences": row.sentences, "words": length, "exact": not guards}
            timed(whole, list, FUSE.over(lambda: engine, settings).many([call]))
        ilp_times, reached = [], []
        for k in sample(range(1, len(problems)), ILP_ROWS):
            exact = timed(
                ilp_times,
                FUSION_DECODERS["ilp-2gr-dep"].solve,
                *problems[k],
                Deadline.after(ILP_SECONDS),
            )
            if exact:
                reached.append(
                    exact.optimal and bool(found[k]) and found[k].score >= exact.score - 1e-3
                )
        proved = 100 * fmean(each.optimal for each in found[1:] if each)
        print_row(
            "on" if guards else "off",
            median(times[1:]),
            quantiles(times[1:], n=20)[-1],
            median(whole[1:]),
            proved,
            f"{sum(reached)} of {len(reached)}",
            median(ilp_times),
        )


def timed(times, function, *arguments):
    started = time.perf_counter()
    result = function(*arguments)
    times.append(1000 * (time.perf_counter() - started))
    return result


def entailment(engine, args):
    from entailment import report

    rows = sample(fusions(args), JUDGED_ROWS)
    texts = [row.text for row in rows]
    print_header("Outputs", "Entailed, % of outputs", "Not entailed", "Infeasible")
    report("The references", texts, [row.references[0] for row in rows])
    records = predict(engine, rows, exact=False, guards=True)
    report(
        "Shipped defaults, at the reference's length", texts, [r.get("text", "") for r in records]
    )


if __name__ == "__main__":
    tables = {
        table.__name__: table
        for table in (quality, union, verdicts, invented, speed, decoding, entailment)
    }
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=tables, help="entailment needs transformers")
    parser.add_argument("--sheets", type=Path, help="a folder for outputs that have no verdict yet")
    args = parser.parse_args()
    for name in [args.only] if args.only else tables:
        tables[name](ownwords.load(args.model), args)
