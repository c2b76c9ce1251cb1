"""`ownwords train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, Typer

from ownwords.cli import shared
from ownwords.cli.terminal import TerminalReporter, say
from ownwords.errors import BadInputError
from ownwords.formats.pairs import read_pairs, read_texts
from ownwords.tasks.compress.options import Options

app = Typer(help="Train a model.")

Output = Annotated[Path, Option("--output", "-o", metavar="MODEL", help="The folder to write.")]
Dev = Annotated[list[Path] | None, Option(metavar="FILE", help="Rows that choose the best epoch.")]
Epochs = Annotated[int, Option(min=0, metavar="N", help="Passes over the rows.")]
LearningRate = Annotated[float, Option(min=0, metavar="R", help="The peak of the schedule.")]
Seed = Annotated[int, Option(min=0, metavar="N")]
Start = Annotated[Path | None, Option("--from", metavar="MODEL", help="Train this model further.")]
Cache = Annotated[Path | None, Option(metavar="DIR", help="Where features are kept between runs.")]
Scorer = Annotated[
    Literal["neural", "linear"], Option(case_sensitive=False, help="The kind of model.")
]
Learner = Annotated[
    Literal["perceptron", "mira"] | None,
    Option(case_sensitive=False, help="For a linear model. Default: perceptron."),
]
Inference = Annotated[
    Literal["auto", "exact", "relaxed"] | None,
    Option(
        case_sensitive=False, help="For a linear model. Default: a DP, or else the LP relaxation."
    ),
]
Arpa = Annotated[
    Path | None, Option(metavar="FILE", help="A language model. Default: Kneser-Ney, of the rows.")
]


@app.command()
def compress(
    files: Annotated[list[Path], Argument(help="JSON Lines with text and references.")],
    output: Output,
    dev: Dev = None,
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
    scorer: Scorer = "neural",
    decoder: Annotated[
        str | None, Option(metavar="NAME", help="Whose parts to score. Default: dp-2gr-dep.")
    ] = None,
    learner: Learner = None,
    inference: Inference = None,
    arpa: Arpa = None,
    pretokenized: shared.Pretokenized = False,
    epochs: Annotated[
        int | None, Option(min=0, metavar="N", help="Passes over the rows. Default: 4; linear, 10.")
    ] = None,
    learning_rate: LearningRate = 5e-4,
    seed: Seed = 0,
    cache: Cache = None,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Train the neural head, starting from the shipped one, or the thesis's linear model.

    Example: ownwords train compress pairs.jsonl --dev held-out.jsonl -o my-model
    """
    style = Options.of({"style": style}).style
    if starts and analyser:
        raise BadInputError("--from brings its own analyser, so it cannot go with --analyser.")
    if scorer == "linear":
        _only_for("neural", **{"from": starts}, headline=headline)
    else:
        _only_for("linear", learner=learner, inference=inference, arpa=arpa)
    pairs = [pair for path in files for pair in read_pairs(path, style)]
    pairs += [pair for path in headline or [] for pair in read_pairs(path, "headline")]
    dev_pairs = [pair for path in dev or [] for pair in read_pairs(path, style)]

    from ownwords.decode.catalogue import find_decoder
    from ownwords.score.analyser import Analyser
    from ownwords.score.encoder import Encoder
    from ownwords.score.manifest import read_manifest
    from ownwords.score.model import DEFAULT_MODEL
    from ownwords.score.neural.compression import NeuralScorer

    chosen = find_decoder(decoder)
    if scorer == "neural" and not NeuralScorer.parts.issuperset(chosen.parts):
        raise BadInputError(f"The neural head cannot serve {chosen.name}. Add --scorer linear.")
    _check_output(output)
    if scorer == "linear":
        from ownwords.training.linear import train_linear
        from ownwords.training.perceptron import Lesson

        train_linear(
            pairs,
            dev_pairs,
            analyser=Analyser(analyser or DEFAULT_MODEL / "analyser", Encoder(encoder)),
            output=output,
            lesson=Lesson(10 if epochs is None else epochs, seed, learner or "perceptron", jobs),
            decoder=chosen.name,
            inference=inference or "auto",
            arpa=arpa,
            pretokenized=pretokenized,
            corpora=[path.name for path in files],
            reporter=TerminalReporter(),
        )
        say(f"Wrote {output}. Use it with --model {output}.")
        return
    _require("torch", "pip install 'ownwords[train]'")

    from ownwords.training.compression import train_compression
    from ownwords.training.loop import Schedule

    if analyser is None:
        starts = starts or [DEFAULT_MODEL]
        for start in starts:
            if read_manifest(start, "compress").get("scorer") != "neural":
                raise BadInputError(f"--from needs a neural model, and {start} is not one.")
        analyser = starts[0] / "analyser"
        if len({str(read_manifest(s / "analyser", "analyse")["files"]) for s in starts}) > 1:
            raise BadInputError("The models given to --from must have the same analyser.")
    train_compression(
        pairs,
        dev_pairs,
        analyser=Analyser(analyser, Encoder(encoder)),
        starts=starts or [],
        output=output,
        cache=_cache(cache),
        schedule=Schedule(4 if epochs is None else epochs, learning_rate, seed),
        corpora=[path.name for path in [*files, *(headline or [])]],
        reporter=TerminalReporter(),
    )
    say(f"Wrote {output}. Use it with --model {output}.")


@app.command()
def analyser(
    files: Annotated[list[Path], Argument(help="JSON Lines with a sentence in text.")],
    output: Output,
    teacher: Annotated[str, Option(metavar="PIPELINE", help="A spaCy pipeline's name or folder.")],
    dev: Dev = None,
    start: Start = None,
    epochs: Epochs = 6,
    learning_rate: LearningRate = 1.5e-3,
    seed: Seed = 0,
    cache: Cache = None,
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
    _check_output(output)
    _require("torch", "pip install 'ownwords[train]'")
    _require("spacy", "pip install spacy")

    from ownwords.score.encoder import Encoder
    from ownwords.training.analyser import train_analyser
    from ownwords.training.loop import Schedule

    train_analyser(
        texts,
        dev_texts,
        teacher=teacher,
        start=start,
        output=output,
        encoder=Encoder(encoder),
        cache=_cache(cache),
        schedule=Schedule(epochs, learning_rate, seed),
        corpora=[path.name for path in files],
        reporter=TerminalReporter(),
    )
    say(f"Wrote {output}.")


def _only_for(scorer: str, **options: object) -> None:
    if given := [name for name, value in options.items() if value]:
        raise BadInputError(f"--{given[0]} is only for --scorer {scorer}.")


def _require(package: str, remedy: str) -> None:
    if find_spec(package) is None:
        raise BadInputError(f"This needs {package}. Install it with: {remedy}")


def _check_output(folder: Path) -> None:
    """Before the long work, not after it."""
    is_model = (folder / "manifest.json").exists() or any(folder.glob("checkpoint.*"))
    if folder.exists() and not is_model and (folder.is_file() or any(folder.iterdir())):
        raise BadInputError(f"{folder} exists and is not a model. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)


def _cache(folder: Path | None) -> Path:
    from ownwords.score.encoder_files import cache_folder

    return folder or cache_folder() / "training"
