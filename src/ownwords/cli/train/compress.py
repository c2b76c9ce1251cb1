"""`ownwords train compress`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ownwords.cli import shared
from ownwords.cli.terminal import TerminalReporter, say
from ownwords.cli.train import common
from ownwords.errors import BadInputError
from ownwords.extras import require
from ownwords.formats.pairs import read_pairs
from ownwords.formats.verdicts import read_edited
from ownwords.pipeline.declaration import checked
from ownwords.tasks.compress.options import CompressOptions


def compress(
    files: Annotated[list[Path], Argument(help="JSON Lines with text, and references or outputs.")],
    output: common.Output,
    dev: common.Dev = None,
    style: shared.Style = "edit",
    headline: Annotated[
        list[Path] | None, Option(metavar="FILE", help="More rows, in the headline style.")
    ] = None,
    starts: Annotated[
        list[Path] | None,
        Option("--from", metavar="MODEL", help="Train this model further; several vote together."),
    ] = None,
    analyser: Annotated[
        Path | None, Option(metavar="MODEL", help="Train a new head over this analyser.")
    ] = None,
    large: Annotated[
        bool, Option("--large", help="With --analyser: put the new head on RoBERTa, and tune that.")
    ] = False,
    teacher: Annotated[
        Path | None, Option(metavar="MODEL", help="Also imitate this model, on every row's text.")
    ] = None,
    scorer: common.Scorer = "neural",
    decoder: Annotated[
        str | None, Option(metavar="NAME", help="Whose parts to score. Default: dp-2gr-dep.")
    ] = None,
    learner: common.Learner = None,
    inference: common.Inference = None,
    arpa: common.Arpa = None,
    framenet: Annotated[
        Path | None,
        Option(metavar="DIR", help="A FrameNet release, for a -sem decoder's taxonomy."),
    ] = None,
    frame_source: shared.FrameSource = None,
    pretokenized: shared.Pretokenized = False,
    epochs: Annotated[
        int | None, Option(min=0, metavar="N", help="Passes over the rows. Default: 4; linear, 10.")
    ] = None,
    learning_rate: common.LearningRate = 5e-4,
    seed: common.Seed = 0,
    cache: common.Cache = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Train the neural head, starting from the shipped one, or the thesis's linear model.

    Example: ownwords train compress pairs.jsonl --dev held-out.jsonl -o my-model
    """
    options = checked(CompressOptions, {"style": style, "frame_source": frame_source})
    style = options["style"]
    if starts and analyser:
        raise BadInputError("--from brings its own analyser, so it cannot go with --analyser.")
    if scorer == "linear":
        common.only_for(
            "neural", **{"from": starts}, headline=headline, large=large, teacher=teacher
        )
    else:
        common.only_for(
            "linear", learner=learner, inference=inference, arpa=arpa, framenet=framenet
        )
        common.only_for("linear", **{"frame-source": frame_source})
    if large and not analyser:
        raise BadInputError("--large is for a new head, with --analyser. Or use --from accurate.")
    styled = [*((path, style) for path in files), *((p, "headline") for p in headline or [])]
    corpora = [path.name for path, _ in styled]
    if scorer == "linear":
        pairs = [pair for path in files for pair in read_pairs(path, style)]
        dev_pairs = [pair for path in dev or [] for pair in read_pairs(path, style)]
    else:
        rows = [row for path, own in styled for row in read_edited(path, own, bool(teacher))]
        dev_rows = [row for path in dev or [] for row in read_edited(path, style)]

    from ownwords.decode.catalogue import find_decoder
    from ownwords.score.analyser import Analyser
    from ownwords.score.encoder import Encoder
    from ownwords.score.model import NEWS_MODEL, model_folder
    from ownwords.score.neural.compression import NeuralScorer

    chosen = find_decoder(decoder)
    if scorer == "neural" and not NeuralScorer.parts.issuperset(chosen.parts):
        raise BadInputError(f"The neural head cannot serve {chosen.name}. Add --scorer linear.")
    common.check_output(output)
    if scorer == "linear":
        from ownwords.training.linear.compression import train_linear
        from ownwords.training.linear.perceptron import Lesson

        train_linear(
            pairs,
            dev_pairs,
            analyser=Analyser(analyser or NEWS_MODEL / "analyser", Encoder(encoder)),
            output=output,
            lesson=Lesson(10 if epochs is None else epochs, seed, learner or "perceptron", jobs),
            decoder=chosen.name,
            inference=inference or "auto",
            arpa=arpa,
            framenet=framenet,
            frame_source=options["frame_source"],
            pretokenized=pretokenized,
            corpora=corpora,
            reporter=TerminalReporter(),
        )
    else:
        require("train", "Training a neural network")

        from ownwords.training.heads import train_heads
        from ownwords.training.neural.loop import Schedule

        train_heads(
            rows,
            dev_rows,
            starts=list(map(model_folder, starts or [])),
            analyser=analyser,
            large=large,
            teacher=teacher and model_folder(teacher),
            encoder=Encoder(encoder),
            output=output,
            cache=common.cache_in(cache),
            schedule=Schedule(4 if epochs is None else epochs, learning_rate, seed),
            corpora=corpora,
            reporter=TerminalReporter(),
        )
    say(f"Wrote {output}. Use it with --model {output}.")
