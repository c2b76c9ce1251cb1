"""`ownwords train frames`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ownwords.cli import shared
from ownwords.cli.terminal import TerminalReporter, say
from ownwords.cli.train import common
from ownwords.extras import require
from ownwords.formats.framenet import read_release


def frames(
    release: Annotated[Path, Argument(help="The folder of a FrameNet release, unpacked.")],
    output: common.Output,
    epochs: Annotated[int, Option(min=1, metavar="N", help="Passes over the sentences.")] = 10,
    learning_rate: common.LearningRate = 3e-3,
    seed: common.Seed = 0,
    cache: common.Cache = None,
    encoder: shared.EncoderFolder = None,
) -> None:
    """Train the frame parser that --frame-source framenet uses.

    Example: ownwords train frames framenet-1.7 -o my-frames
    """
    contents = read_release(release)
    common.check_output(output)
    require("train", "Training a neural network")

    from ownwords.score.analyser import Analyser
    from ownwords.score.encoder import Encoder
    from ownwords.score.model import DEFAULT_MODEL, analyser_of
    from ownwords.training.frames.train import train_frames
    from ownwords.training.neural.loop import Schedule

    train_frames(
        contents,
        analyser=Analyser(analyser_of(DEFAULT_MODEL), Encoder(encoder)),
        output=output,
        cache=common.cache_in(cache),
        schedule=Schedule(epochs, learning_rate, seed),
        corpus=release.resolve().name,
        reporter=TerminalReporter(),
    )
    say(f"Wrote {output}. Use it with --model {output} --frame-source framenet.")
