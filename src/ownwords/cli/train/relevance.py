"""`ownwords train relevance`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ownwords.cli import shared
from ownwords.cli.terminal import TerminalReporter, say
from ownwords.cli.train import common
from ownwords.extras import require
from ownwords.formats.questions import read_questions


def relevance(
    files: Annotated[list[Path], Argument(help="JSON Lines with query, answers and documents.")],
    output: common.Output,
    dev: common.Dev = None,
    start: common.Start = None,
    fresh: Annotated[bool, Option("--fresh", help="Start new heads.")] = False,
    epochs: common.Epochs = 3,
    learning_rate: common.LearningRate = 5e-4,
    seed: common.Seed = 0,
    cache: common.Cache = None,
    encoder: shared.EncoderFolder = None,
) -> None:
    """Train the model that finds a query's answer for summarize, starting from the shipped one.

    Example: ownwords train relevance questions.jsonl --dev held-out.jsonl -o my-model
    """
    questions, held_out = (
        [question for path in paths for question in read_questions(path)]
        for paths in (files, dev or [])
    )
    require("train", "Training a neural network")

    from ownwords.score.manifest import SHIPPED, read_manifest
    from ownwords.training.neural.loop import Schedule
    from ownwords.training.relevance.train import train_relevance

    if start:
        read_manifest(start, "relevance")
    common.check_output(output)
    train_relevance(
        questions,
        held_out,
        start=None if fresh else start or SHIPPED / "relevance",
        encoder=encoder,
        cache=common.cache_in(cache),
        output=output,
        schedule=Schedule(epochs, learning_rate, seed),
        corpora=[path.name for path in files],
        reporter=TerminalReporter(),
    )
    say(f"Wrote {output}. Use it with summarize --model {output}.")
