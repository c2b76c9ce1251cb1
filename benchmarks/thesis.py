"""Train and test every compression system of the thesis, and print ours beside its figures.

Run it again after an interruption, and it goes on where it stopped.
"""

from pathlib import Path
from statistics import fmean, median

import numpy as np
import thesis_published as published
from common import argument_parser, print_header, print_row
from thesis_runs import TRAINING_SAMPLES, Runs, is_projective

from ownwords.evaluation.compression import summarise
from ownwords.evaluation.significance import compare

JOINT = "dp-2gr-dep"
PSIS = (0.0, 0.25, 0.5, 0.75, 1.0)
RATES = [tenths / 10 for tenths in range(1, 10)]
# The baseline's ILP would take hours over nine rates, and its dynamic program has the same optimum.
PLOTTED = {"lm-3gr": "dp-3gr", "dp-2gr": None, "dp-dep": None, JOINT: None}


def beside(ours, theirs, form=".1f"):
    return f"{ours:{form}} ({theirs:{form}})"


def measures(rows):
    return [row["measures"] for row in rows]


def same_rows(rows, like):
    ids = {row["id"] for row in like}
    return [row for row in rows if row["id"] in ids]


def quality(runs, column):
    print_header(
        f"`{runs.name}`", "Rows", "1-gram", "2-gram", "Reparse", "2-gram gain", "Reparse gain"
    )
    joint = published.QUALITY[JOINT][column]
    for system, figures in published.QUALITY.items():
        rows, theirs = runs.test(system), figures[column]
        against = compare(measures(rows), measures(same_rows(runs.test(JOINT), rows)))
        grams = [beside(against[f"thesis_f1_{n}"].ours, theirs[n - 1]) for n in (1, 2)]
        gains = [
            beside(result.ours - result.theirs, theirs[k] - joint[k], "+.1f")
            + " †" * (result.wilcoxon_p < 0.05)
            for k, result in ((1, against["thesis_f1_2"]), (2, against["reparse_f1"]))
        ]
        size = str(len(rows))
        if system in TRAINING_SAMPLES:
            size += f", trained on {TRAINING_SAMPLES[system][0][runs.name]}"
        print_row(f"`{system}`", size, *grams, against["reparse_f1"].ours, *gains)


def content_words(corpora):
    names = [f"{kind}_{side}" for kind in ("noun", "verb") for side in ("precision", "recall")]
    print_header("Set", "System", *(name.replace("_", " ").capitalize() for name in names))
    for column, runs in corpora:
        for system, figures in published.CONTENT.items():
            # As in the thesis, a sentence with no such word scores zero.
            ours = [[m[name] for name in names] for m in measures(runs.test(system))]
            cells = map(beside, 100 * np.nan_to_num(ours).mean(axis=0), figures[column])
            print_row(f"`{runs.name}`", f"`{system}`", *cells)


def reachability(corpora):
    print_header("Set", "References' arcs in the input's tree", "References wholly in it")
    for column, runs in corpora:
        shares = runs.reachability()
        ours = 100 * fmean(shares), 100 * fmean(share == 1 for share in shares)
        print_row(f"`{runs.name}`", *map(beside, ours, published.REACHABILITY[column]))


def tightness(corpora):
    models = [
        (column, [f"`{runs.name}`", title], runs.relaxations(inference))
        for column, runs in corpora
        for inference, title in (("auto", "the DP"), ("relaxed", "the LP"))
    ]

    def cells(rows, key, theirs):
        return map(beside, 100 * np.mean([row[key] for row in rows], axis=0), theirs)

    print_header("Set", "Trained with", "Length", "Tight LPs", "Whole tokens", "Whole arcs")
    for column, names, rows in models:
        for length, figures in published.TIGHTNESS.items():
            print_row(*names, length, *cells(rows, length, figures[column]))
    titles = "Optimal tokens", "Optimal tree", "Right tokens", "Right arcs", "ILP projective"
    print_header("`lp-dep-mst`", "Trained with", *titles)
    for column, names, rows in models:
        theirs = (*published.ROUNDING[column], published.PROJECTIVE["ilp-dep"][column])
        print_row(*names, *cells(rows, "rounding", theirs))


def convergence(corpora):
    print_header("Set", "Decoder", "Converged", "Iterations", "Proved optimal")
    for column, runs in corpora:
        for system, figures in published.CONVERGENCE.items():
            rows = runs.test(system)
            steps = [row["converged_after"] for row in rows if row["converged_after"]]
            ours = 100 * len(steps) / len(rows), fmean(steps or [np.nan])
            proved = 100 * fmean(row["optimal"] for row in rows)
            print_row(f"`{runs.name}`", f"`{system}`", *map(beside, ours, figures[column]), proved)


def twins(corpora):
    print_header("Set", "ILP", "Projective", "Of those, equal to the DP", "Time against the DP")
    for column, runs in corpora:
        for system, figures in published.PROJECTIVE.items():
            ilp = runs.test(system)
            dp = same_rows(runs.test(system.replace("ilp", "dp")), ilp)
            proved = [(a, b) for a, b in zip(ilp, dp, strict=True) if a["optimal"] and b["optimal"]]
            equal = [
                abs(a["score"] - b["score"]) < 1e-2
                for a, b in proved
                if is_projective(a["heads"], a["tokens"])
            ]
            share = beside(100 * len(equal) / len(proved), figures[column])
            ratio = sum(row["seconds"] for row in ilp) / sum(row["seconds"] for row in dp)
            agreeing = f"{sum(equal)} of {len(equal)}"
            print_row(f"`{runs.name}`", f"`{system}`", share, agreeing, round(ratio))


def timing(corpora):
    titles = [
        title for _, runs in corpora for title in (f"`{runs.name}`, mean ms", "Median", "Proved")
    ]
    print_header("Decoder", *titles)
    for system in published.QUALITY:
        cells = []
        for column, runs in corpora:
            rows = same_rows(runs.test(system), runs.test("ilp-2gr-dep"))
            times = [1000 * row["seconds"] for row in rows]
            theirs = published.SECONDS.get(system)
            mean = f"{fmean(times):.1f}" + (f" ({1000 * theirs[column]:.0f})" if theirs else "")
            cells += [mean, median(times), sum(row["optimal"] for row in rows)]
        print_row(f"`{system}`", *cells)


def psi_sweep(corpora):
    print_header("Set", "Decoder", *(f"ψ = {psi}" for psi in PSIS))
    for _, runs in corpora:
        for system in ("dual-lp", "dual-mst"):
            sweep = [summarise(measures(runs.run(system, "dev", psi=psi))) for psi in PSIS]
            print_row(f"`{runs.name}`", f"`{system}`", *(each["reparse_f1"] for each in sweep))


def plot_rates(runs, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    for (system, solver), marker in zip(PLOTTED.items(), "xs^o", strict=True):
        points = [
            summarise(measures(runs.run(system, rate=r, rows=200, solver=solver))) for r in RATES
        ]
        kept = [100 * rate for rate in RATES]
        axes.plot(kept, [point["reparse_f1"] for point in points], marker=marker, label=system)
    axes.set(xlabel="Compression rate, % of tokens kept", ylabel="Reparse F1", title=runs.name)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)
    print(f"\nThe plot of F1 against compression rate is {path}.")


if __name__ == "__main__":
    parser = argument_parser(__doc__, model=False)
    parser.add_argument("--work", type=Path, required=True, help="where models and outputs stay")
    parser.add_argument("--corpus", choices=published.CORPORA, help="default: both")
    args = parser.parse_args()
    corpora = [
        (column, Runs(args, name))
        for column, name in enumerate(published.CORPORA)
        if args.corpus in (name, None)
    ]
    print("The thesis's figures are in brackets. Its splits have these sizes, but other documents.")
    print(f"A gain is over `{JOINT}` on the same rows; † marks p < 0.05 by Wilcoxon's test.")
    for column, runs in corpora:
        quality(runs, column)
    for table in (content_words, reachability, tightness, convergence, twins, timing, psi_sweep):
        table(corpora)
    plot_rates(corpora[0][1], args.work / f"rates-{corpora[0][1].name}.png")
