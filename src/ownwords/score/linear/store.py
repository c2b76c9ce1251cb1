"""A linear model's weights and language model, as one file of plain arrays."""

import zipfile
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats
from ownwords.errors import ModelError
from ownwords.score.linear.features import WEIGHTS_SHAPE
from ownwords.score.linear.language_model import LanguageModel

FILE = "weights.npz"


def save_linear(folder: Path, weights: Floats, language_model: LanguageModel) -> None:
    slots = np.flatnonzero(weights.any(axis=1))
    np.savez_compressed(
        folder / FILE,
        slots=slots.astype(np.int32),
        weights=weights[slots],
        **language_model.to_arrays(),
    )


def load_linear(folder: Path) -> tuple[Floats, LanguageModel]:
    weights = np.zeros(WEIGHTS_SHAPE, np.float32)
    try:
        with np.load(folder / FILE, allow_pickle=False) as arrays:
            weights[arrays["slots"]] = arrays["weights"]
            return weights, LanguageModel.from_arrays(arrays)
    except (OSError, ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise ModelError(f"The model {folder} is damaged: cannot read {FILE}.") from error
