"""`ownwords train fuse`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ownwords.cli import shared
from ownwords.cli.terminal import TerminalReporter, say
from ownwords.cli.train import common
from ownwords.extras import require
from ownwords.formats.fusions import read_fusions


def fuse(
    files: Annotated[list[Path], Argument(help="JSON Lines with sentences and references.")],
    output: common.Output,
    dev: common.Dev = None,
    start: common.Start = None,
    scorer: common.Scorer = "neural",
    decoder: Annotated[
        str | None, Option(metavar="NAME", help="Whose parts to score. Default: beam-2gr-dep.")
    ] = None,
    learner: common.Learner = None,
    inference: common.Inference = None,
    arpa: common.Arpa = None,
    support: Annotated[bool, Option(help="A linear model's support features and quotas.")] = True,
    epochs: common.Epochs = 4,
    learning_rate: common.LearningRate = 5e-4,
    seed: common.Seed = 0,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Train the neural fusion head, starting from the shipped one, or the thesis's linear model.

    Example: ownwords train fuse groups.jsonl --dev held-out.jsonl -o my-model
    """
    if scorer == "linear":
        common.only_for("neural", **{"from": start})
    else:
        common.only_for(
            "linear", learner=learner, inference=inference, arpa=arpa, **{"no-support": not support}
        )
    rows, dev_rows = (
        [r for path in paths for r in read_fusions(path)] for paths in (files, dev or [])
    )

    from ownwords.decode.catalogue import DEFAULT_FUSION, FUSION_DECODERS, find_decoder
    from ownwords.score.analyser import Analyser
    from ownwords.score.encoder import Encoder
    from ownwords.score.manifest import SHIPPED, read_manifest
    from ownwords.score.model import analyser_of, news_model_of

    chosen = find_decoder(decoder or DEFAULT_FUSION, among=FUSION_DECODERS)
    start = start or SHIPPED / "fuse"
    if read_manifest(start, "fuse", "compress").get("scorer") == "editing":
        start = news_model_of(start)  # the fusion head extends that kind of network
    common.check_output(output)
    analyser = Analyser(analyser_of(start), Encoder(encoder))
    corpora = [path.name for path in files]
    if scorer == "linear":
        from ownwords.training.linear.fusion import train_linear_fusion
        from ownwords.training.linear.perceptron import Lesson

        train_linear_fusion(
            rows,
            dev_rows,
            analyser=analyser,
            output=output,
            lesson=Lesson(epochs, seed, learner or "perceptron", jobs),
            decoder=chosen.name,
            inference=inference or "auto",
            arpa=arpa,
            support=support,
            corpora=corpora,
            reporter=TerminalReporter(),
        )
    else:
        require("train", "Training a neural network")

        from ownwords.training.fusion.train import train_fusion
        from ownwords.training.neural.loop import Schedule

        train_fusion(
            rows,
            dev_rows,
            start=start,
            analyser=analyser,
            output=output,
            schedule=Schedule(epochs, learning_rate, seed),
            corpora=corpora,
            reporter=TerminalReporter(),
        )
    say(f"Wrote {output}. Use it with --model {output}.")
