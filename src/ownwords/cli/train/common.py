"""The options and checks that the training commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from ownwords.errors import BadInputError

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
    Option(case_sensitive=False, help="For a linear model. Default: perceptron; to align, mira."),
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


def only_for(scorer: str, **options: object) -> None:
    if given := [name for name, value in options.items() if value]:
        raise BadInputError(f"--{given[0]} is only for --scorer {scorer}.")


def check_output(folder: Path) -> None:
    """Before the long work, not after it."""
    is_model = (folder / "manifest.json").exists() or any(folder.glob("checkpoint.*"))
    if folder.exists() and not is_model and (folder.is_file() or any(folder.iterdir())):
        raise BadInputError(f"{folder} exists and is not a model. Name a new folder.")
    folder.mkdir(parents=True, exist_ok=True)


def cache_in(folder: Path | None) -> Path:
    from ownwords.cache import cache_folder

    return folder or cache_folder() / "training"
