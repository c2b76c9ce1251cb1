"""`ownwords train analyser`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ownwords.cli import shared
from ownwords.cli.terminal import TerminalReporter, say
from ownwords.cli.train import common
from ownwords.errors import BadInputError
from ownwords.extras import require
from ownwords.formats.pairs import read_texts
from ownwords.text.language import DEFAULT_LANGUAGE, Language


def analyser(
    files: Annotated[list[Path], Argument(help="JSON Lines with a sentence in text.")],
    output: common.Output,
    teacher: Annotated[str, Option(metavar="PIPELINE", help="A spaCy pipeline's name or folder.")],
    treebank: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="More rows: Universal Dependencies, in CoNLL-U."),
    ] = None,
    language: Annotated[
        str | None, Option(metavar="NAME", help="Of the rows. Default: that of --from, or english.")
    ] = None,
    dev: common.Dev = None,
    start: common.Start = None,
    epochs: common.Epochs = 6,
    learning_rate: common.LearningRate = 1.5e-3,
    seed: common.Seed = 0,
    cache: common.Cache = None,
    encoder: shared.EncoderFolder = None,
) -> None:
    """Distil an analyser from a spaCy pipeline, for `train compress --analyser`.

    Example: ownwords train analyser sentences.jsonl --teacher en_core_web_md -o my-analyser
    """
    texts, dev_texts = (
        [t for path in paths for t in read_texts(path)] for paths in (files, dev or [])
    )
    if not texts:
        raise BadInputError("The files have no rows.")
    spoken = _language(language, start)
    common.check_output(output)
    require("train", "Training a neural network")
    require("spacy", "Distilling an analyser")

    from ownwords.score.encoder import Encoder
    from ownwords.training.analyser.train import from_treebank, train_analyser
    from ownwords.training.analyser.treebank import read_treebank
    from ownwords.training.neural.loop import Schedule

    treebank = treebank or []
    trees = from_treebank((row for path in treebank for row in read_treebank(path, spoken)), spoken)
    if treebank and not trees:
        raise BadInputError("The treebanks have no sentences.")
    train_analyser(
        texts,
        dev_texts,
        teacher=teacher,
        treebank=trees,
        language=spoken,
        start=start,
        output=output,
        encoder=Encoder(encoder),
        cache=common.cache_in(cache),
        schedule=Schedule(epochs, learning_rate, seed),
        corpora=[path.name for path in [*files, *treebank]],
        reporter=TerminalReporter(),
    )
    say(f"Wrote {output}.")


def _language(name: str | None, start: Path | None) -> Language:
    from ownwords.score.manifest import language_of, read_manifest

    inherited = language_of(start, read_manifest(start, "analyse")) if start else DEFAULT_LANGUAGE
    language = Language(name) if name else inherited
    if not language.is_installed():
        raise BadInputError(f"--language: ownwords has no folder for {name}.")
    if start and language != inherited:  # its tags would be the other language's
        raise BadInputError(f"{start} is for {inherited.name}. Leave out --from to start anew.")
    return language
