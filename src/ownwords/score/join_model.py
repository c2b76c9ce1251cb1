"""The chance that a graft leaves a publishable sentence, and the models that it rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats
from ownwords.score.alignment_model import AlignmentModel
from ownwords.score.encoder import Encoder
from ownwords.score.manifest import SHIPPED, read_manifest
from ownwords.score.model import CompressionModel

SHIPPED_JOINS = SHIPPED / "joins"
STAGES = ("before", "after")  # the joined sentence is parsed
PARTS = ("hidden", "hidden_bias", "output", "output_bias")


@dataclass(frozen=True)
class Judge:
    """One hidden layer, from named features to the log odds of each verdict."""

    names: Mapping[str, int]
    hidden: Floats  # [feature, unit]
    hidden_bias: Floats
    output: Floats  # [unit, verdict], with good first
    output_bias: Floats

    def chances(self, features: Mapping[str, float]) -> Floats:
        known = sorted(name for name in features if name in self.names)
        values = np.array([features[name] for name in known], np.float32)
        units = values @ self.hidden[[self.names[name] for name in known]] + self.hidden_bias
        odds = np.maximum(units, 0) @ self.output + self.output_bias
        weights = np.exp(odds - odds.max())
        return np.asarray(weights / weights.sum())

    @staticmethod
    def numbered(names: Sequence[str]) -> dict[str, int]:
        return {name: k for k, name in enumerate(names)}


class JoinModel:
    """Its features come from the shipped editor and aligner, so it opens those."""

    def __init__(self, encoder: Encoder, folder: Path = SHIPPED_JOINS) -> None:
        self.editor = CompressionModel(None, encoder)
        self.aligner = AlignmentModel(None, encoder)
        read_manifest(folder, "join")
        with np.load(folder / "weights.npz") as arrays:
            self.before, self.after = (
                Judge(
                    Judge.numbered(arrays[f"{stage}.names"].tolist()),
                    *(arrays[f"{stage}.{part}"].astype(np.float32) for part in PARTS),
                )
                for stage in STAGES
            )
