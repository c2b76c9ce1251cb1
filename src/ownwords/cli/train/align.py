"""`ownwords train align`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ownwords.cli import shared
from ownwords.cli.terminal import TerminalReporter, say
from ownwords.cli.train import common
from ownwords.extras import require
from ownwords.formats.alignments import AlignmentRow, read_alignments
from ownwords.pipeline.declaration import checked
from ownwords.tasks.align.options import AlignOptions


def align(
    files: Annotated[list[Path], Argument(help="JSON Lines with source, target, sure, possible.")],
    output: common.Output,
    dev: common.Dev = None,
    loose: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="More rows, with possible links given as sure."),
    ] = None,
    start: common.Start = None,
    fresh: Annotated[bool, Option("--fresh", help="Start a new neural head.")] = False,
    scorer: common.Scorer = "neural",
    decoder: Annotated[
        str | None, Option(metavar="NAME", help="Whose parts to score. Default: ilp-phr-edg.")
    ] = None,
    possible: Annotated[
        bool, Option("--possible", help="Teach a linear model possible links too.")
    ] = False,
    max_phrase: shared.MaxPhrase = None,
    wordnet: Annotated[
        Path | None,
        Option(metavar="DIR", help="For a linear model. Default: the encoder's likeness."),
    ] = None,
    learner: common.Learner = None,
    epochs: common.Epochs = 6,
    learning_rate: common.LearningRate = 5e-4,
    seed: common.Seed = 0,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Train the neural alignment head, starting from the shipped one, or the thesis's linear model.

    Example: ownwords train align links.jsonl --dev held-out.jsonl -o my-model
    """
    checked(AlignOptions, {"max_phrase": max_phrase})
    if scorer == "linear":
        common.only_for("neural", **{"from": start}, fresh=fresh, loose=loose)
    else:
        common.only_for("linear", learner=learner, wordnet=wordnet, **{"max-phrase": max_phrase})

    def read(paths: list[Path] | None) -> list[AlignmentRow]:
        return [row for path in paths or [] for row in read_alignments(path)]

    rows, loose_rows, dev_rows = read(files), read(loose), read(dev)

    from ownwords.score.alignment_model import DEFAULT_PHRASE, find_aligner
    from ownwords.score.analyser import Analyser
    from ownwords.score.encoder import Encoder
    from ownwords.score.manifest import SHIPPED, read_manifest
    from ownwords.score.model import analyser_of

    decoder = find_aligner(decoder or "ilp-phr-edg")
    if start:
        read_manifest(start, "align")
    start = start or SHIPPED / "align"
    common.check_output(output)
    analyser = Analyser(analyser_of(start), Encoder(encoder))
    corpora = [path.name for path in [*files, *(loose or [])]]
    if scorer == "linear":
        from ownwords.training.linear.alignment import train_linear_alignment
        from ownwords.training.linear.perceptron import Lesson

        train_linear_alignment(
            rows,
            dev_rows,
            analyser=analyser,
            output=output,
            lesson=Lesson(epochs, seed, learner or "mira", jobs),
            decoder=decoder,
            possible=possible,
            max_phrase=max_phrase or DEFAULT_PHRASE,
            wordnet=wordnet,
            corpora=corpora,
            reporter=TerminalReporter(),
        )
    else:
        require("train", "Training a neural network")

        from ownwords.training.alignment.train import train_alignment
        from ownwords.training.neural.loop import Schedule

        train_alignment(
            rows,
            loose_rows,
            dev_rows,
            start=None if fresh else start,
            analyser=analyser,
            output=output,
            schedule=Schedule(epochs, learning_rate, seed),
            corpora=corpora,
            reporter=TerminalReporter(),
        )
    say(f"Wrote {output}. Use it with --model {output}.")
