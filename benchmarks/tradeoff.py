"""Quality against speed under each kind of decoder, as a plot. Needs matplotlib."""

from pathlib import Path
from statistics import fmean

from common import argument_parser, corpus, news_engine, print_header, print_row, sample
from speed import bare_encoder, seconds

from ownwords.evaluation.compression import predict, reference_length
from ownwords.evaluation.overlap import thesis_f1

ROWS = 200
SYSTEMS = {
    "Shipped defaults (guards on)": {"guards": True, "exact": False},
    **{name: {"decoder": name} for name in ("dp-2gr", "dp-2gr-dep", "dp-dep", "lp-dep-mst")},
    **{name: {"decoder": name} for name in ("dual-mst", "ilp-2gr-dep", "ilp-sub")},
}


def f1(texts, pairs):
    return 100 * fmean(thesis_f1(t, p.references, 2) for t, p in zip(texts, pairs, strict=True))


def measured(engine, pairs, options):
    """Time against the bare encoder, and 2-gram F1."""
    records, bare = [], bare_encoder([pair.text for pair in pairs])
    options = {"pretokenized": True, "tree": False, "time_limit": 10, **options}
    list(predict(engine, pairs[:10], **options))
    bare()
    spent = seconds(lambda: records.extend(predict(engine, pairs, **options)))
    return spent / seconds(bare), f1([record.get("text", "") for record in records], pairs)


def plot(points, baseline, path):
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    for k, (title, point) in enumerate(points.items()):
        axes.scatter(*point, color="C1" if k == 0 else "C0")
        axes.annotate(title, point, (6, -8 if k % 2 == 0 else 3), textcoords="offset points")
    axes.axhline(baseline, color="grey", linestyle=":", label="The first words")
    axes.set(xscale="log", xlabel="Time against the bare encoder", ylabel="2-gram F1")
    axes.set_xlim(1, 4 * max(time for time, _ in points.values()))
    axes.margins(y=0.1)
    axes.legend(loc="center right")
    figure.savefig(path, dpi=100)


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--plot", type=Path, required=True, help="a PNG file to write")
    args = parser.parse_args()
    engine, pairs = news_engine(args.model), sample(corpus(args, "written"), ROWS)
    print_header("System", "Time against the bare encoder", "2-gram F1")
    points = {}
    for title, options in SYSTEMS.items():
        points[title] = measured(engine, pairs, options)
        print_row(title, *points[title])
    firsts = [" ".join(pair.text.split()[: reference_length(pair)]) for pair in pairs]
    plot(points, f1(firsts, pairs), args.plot)
