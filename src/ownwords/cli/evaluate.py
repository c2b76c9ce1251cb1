"""`ownwords evaluate`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from ownwords.cli import figures, shared
from ownwords.cli.flags import flag
from ownwords.cli.report import Measures, Run, overlaps
from ownwords.cli.terminal import say
from ownwords.formats.alignments import read_alignments
from ownwords.formats.fusions import read_fusions
from ownwords.formats.pairs import read_pairs
from ownwords.formats.summaries import read_summaries
from ownwords.pipeline.declaration import checked
from ownwords.tasks.align.options import AlignOptions
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.summarize.options import SummarizeOptions

app = Typer(
    help="Measure a model, or saved outputs, against references.\n\n"
    "Example: ownwords evaluate compress test.jsonl"
)

Predictions = Annotated[
    Path | None, Option(metavar="FILE", help="Score these records instead of running a model.")
]
Saved = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Save the model's records.")
]
Against = Annotated[
    Path | None, Option(metavar="FILE", help="Test for a difference from these records.")
]
Exact = Annotated[bool, Option(help="Exactly the reference's length, or at most that.")]
Json = Annotated[bool, Option("--json", help="Print the figures as JSON.")]


@app.command()
def compress(
    test: Annotated[Path, Argument(help="JSON Lines with text and references.")],
    predictions: Predictions = None,
    output: Saved = None,
    against: Against = None,
    style: shared.Style = "edit",
    pretokenized: shared.Pretokenized = False,
    exact: Exact = True,
    guards: shared.Guards = False,
    json: Json = False,
    decoder: shared.Decoder = None,
    reorder: shared.Reorder = False,
    psi: shared.Psi = None,
    frame_source: shared.FrameSource = None,
    time_limit: shared.TimeLimit = None,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Compress each row to its reference's length, and print the F1 measures.

    Example: ownwords evaluate compress written.test.jsonl --pretokenized
    """
    pairs = read_pairs(test, checked(CompressOptions, {"style": style})["style"])
    source = checked(CompressOptions, {"frame_source": frame_source})["frame_source"]
    run = Run(test, predictions, output, against, json)
    if not pretokenized and sum(pair.text.endswith(" .") for pair in pairs) > len(pairs) / 2:
        say(f"{test} looks tokenized. The thesis's figures need --pretokenized.")

    from ownwords.engine import Engine
    from ownwords.evaluation.compression import predict

    engine = Engine(model, encoder, "compress")
    options = CompressOptions(
        exact=exact, guards=guards, pretokenized=pretokenized, decoder=decoder
    )
    options |= CompressOptions(reorder=reorder, psi=psi, time_limit=time_limit)
    options["frame_source"] = source
    settings = {"model": model or "shipped", "style": style, **options, "reorder": reorder or None}
    run.report(
        pairs,
        predict(engine, pairs, jobs, **options),
        settings,
        overlaps(engine, pairs, pretokenized, jobs, source),
    )


@app.command()
def fuse(
    test: Annotated[Path, Argument(help="JSON Lines with sentences and references.")],
    predictions: Predictions = None,
    output: Saved = None,
    against: Against = None,
    pretokenized: shared.Pretokenized = False,
    exact: Exact = True,
    guards: shared.Guards = False,
    splice: Annotated[bool, flag(FuseOptions, "splice")] = True,
    json: Json = False,
    decoder: shared.Decoder = None,
    time_limit: shared.TimeLimit = None,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Fuse each row to its reference's length, and print the F1 measures.

    Example: ownwords evaluate fuse pyramid.test.jsonl
    """
    rows, run = read_fusions(test), Run(test, predictions, output, against, json)

    from ownwords.engine import Engine
    from ownwords.evaluation.fusion import predict

    engine = Engine(model, encoder, "fuse")
    options = FuseOptions(exact=exact, guards=guards, splice=splice, pretokenized=pretokenized)
    options |= FuseOptions(decoder=decoder, time_limit=time_limit)
    settings = {"model": model or "shipped", **options}
    run.report(
        rows,
        predict(engine, rows, jobs, **options),
        settings,
        overlaps(engine, rows, pretokenized, jobs),
    )


@app.command()
def align(
    test: Annotated[Path, Argument(help="JSON Lines with source, target, sure and possible.")],
    predictions: Predictions = None,
    output: Saved = None,
    against: Against = None,
    possible: Annotated[
        bool, Option("--possible", help="Ask for and count possible links too.")
    ] = False,
    pretokenized: Annotated[bool, Option("--pretokenized", help="The rows always are.")] = True,
    json: Json = False,
    decoder: shared.Decoder = None,
    max_phrase: shared.MaxPhrase = None,
    time_limit: shared.TimeLimit = None,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Align each row, and print the precision, recall and F1 of links and of edges.

    Example: ownwords evaluate align edinburgh.test.jsonl --possible
    """
    rows, run = read_alignments(test), Run(test, predictions, output, against, json)

    from ownwords.engine import Engine
    from ownwords.evaluation.alignment import measure, predict, summarise

    engine = Engine(model, encoder, "align")
    options = AlignOptions(
        possible=possible, decoder=decoder, max_phrase=max_phrase, time_limit=time_limit
    )
    measures = Measures(
        partial(measure, engine, rows, possible=possible, jobs=jobs), summarise, figures.link_table
    )
    run.report(
        rows,
        predict(engine, rows, jobs, **options),
        {"model": model or "shipped", **options},
        measures,
    )


@app.command()
def summarize(
    test: Annotated[Path, Argument(help="JSON Lines with documents or sentences, and references.")],
    predictions: Predictions = None,
    output: Saved = None,
    against: Against = None,
    words: Annotated[
        int | None, Option(metavar="N", help="At most N words. Default: the reference's length.")
    ] = None,
    exact: shared.Exact = False,
    guards: shared.Guards = True,
    pretokenized: shared.Pretokenized = False,
    json: Json = False,
    model: shared.Model = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Summarize each row, and print word F1.

    Example: ownwords evaluate summarize opinosis.jsonl --words 20
    """
    rows, run = read_summaries(test), Run(test, predictions, output, against, json)
    options = SummarizeOptions(words=words, exact=exact, guards=guards, pretokenized=pretokenized)
    checked(SummarizeOptions, options)

    from ownwords.engine import Engine
    from ownwords.evaluation.compression import summarise
    from ownwords.evaluation.summaries import measure, predict

    run.report(
        rows,
        predict(Engine(model, encoder, "compress"), rows, jobs, **options),
        {"model": model or "shipped", **options},
        Measures(partial(measure, rows), summarise, figures.overlap_table),
    )
