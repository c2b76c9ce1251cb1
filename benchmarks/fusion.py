"""The shipped fusion model: its F1, what joining adds, and its decoder beside the exact ILP."""

import re
import time
from dataclasses import replace
from statistics import fmean, median, quantiles

from common import argument_parser, fusions, print_header, print_row, sample

import ownwords
from ownwords.constraints.units import WORDS
from ownwords.decode import FUSION_DECODERS, Budget
from ownwords.decode.deadline import Deadline
from ownwords.evaluation.compression import reference_length
from ownwords.evaluation.fusion import predict
from ownwords.evaluation.overlap import word_f1
from ownwords.pipeline.declaration import checked
from ownwords.pipeline.request import Request
from ownwords.tasks.fuse.inputs import choose_inputs, read
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.fuse.problem import fusion_problem
from ownwords.tasks.verbs import FUSE

SYSTEMS = {
    "`beam-2gr`": {"decoder": "beam-2gr"},
    "`beam-2gr-dep`": {},
    "The same with `--no-splice`": {"splice": False},
    "Shipped defaults": {"exact": False, "guards": True},
}
ILP_ROWS, ILP_SECONDS, JUDGED_ROWS = 100, 30, 150


def words(text):
    return re.findall(r"\w+", text.lower())


def quality(engine, rows):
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
        f1 = [
            [word_f1(r.get("text", ""), row.references, n) for n in (1, 2)]
            for row, r in zip(rows, records, strict=True)
        ]
        cells = [
            " / ".join(
                f"{100 * fmean(f[n] for f, row in zip(f1, rows, strict=True) if has(row)):.1f}"
                for n in (0, 1)
            )
            for has in subsets.values()
        ]
        print_row(
            title, *cells, 100 * fmean(len({s[0] for s in r.get("spans", [])}) > 1 for r in records)
        )

    shortest = [
        min(map(str.split, row.sentences), key=len)[: reference_length(row)] for row in rows
    ]
    report("The shortest input, cut", [{"text": " ".join(cut)} for cut in shortest])
    for title, options in SYSTEMS.items():
        report(title, list(predict(engine, rows, tree=False, **options)))


def decoding(engine, rows):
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
        options = checked(FuseOptions, {"guards": guards})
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
            timed(whole, list, FUSE.over(lambda: engine, {"guards": guards}).many([call]))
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


def entailment(engine, rows):
    from entailment import report

    rows = sample(rows, JUDGED_ROWS)
    texts = [row.text for row in rows]
    print_header("Outputs", "Entailed, % of outputs", "Not entailed", "Infeasible")
    report("The references", texts, [row.references[0] for row in rows])
    records = predict(engine, rows, exact=False, guards=True)
    report(
        "Shipped defaults, at the reference's length", texts, [r.get("text", "") for r in records]
    )


if __name__ == "__main__":
    tables = {table.__name__: table for table in (quality, decoding, entailment)}
    parser = argument_parser(__doc__)
    parser.add_argument("--only", choices=tables, help="entailment needs transformers")
    args = parser.parse_args()
    for name in [args.only] if args.only else tables:
        tables[name](ownwords.load(args.model), fusions(args))
