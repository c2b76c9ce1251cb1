"""The chance that a graft leaves a publishable sentence, and the models that it rests on."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats
from ownwords.score.alignment_model import AlignmentModel
from ownwords.score.encoder import Encoder
from ownwords.score.manifest import SHIPPED, read_manifest
from ownwords.score.model import CompressionModel
from ownwords.score.odds import softmax
from ownwords.score.reader.model import Reader, Verdicts
from ownwords.text.tokens import Sentence

SHIPPED_JOINS = SHIPPED / "joins"
_READER, _SIEVE = 0.5, 0.7  # the weight of each, fitted on held-out verdicts
PARTS = ("hidden", "hidden_bias", "output", "output_bias")


@dataclass(frozen=True)
class Sieve:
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
        return softmax(np.maximum(units, 0) @ self.output + self.output_bias)

    @staticmethod
    def numbered(names: Sequence[str]) -> dict[str, int]:
        return {name: k for k, name in enumerate(names)}


class JoinModel:
    """The sieve's features come from the shipped editor and aligner, so it opens those."""

    def __init__(self, encoder: Encoder, folder: Path = SHIPPED_JOINS) -> None:
        self.editor = CompressionModel(None, encoder)
        self.aligner = AlignmentModel(None, encoder)
        read_manifest(folder, "join")
        with np.load(folder / "weights.npz") as arrays:
            parts = (arrays[part].astype(np.float32) for part in PARTS)
            self.sieve = Sieve(Sieve.numbered(arrays["names"].tolist()), *parts)

    @cached_property
    def reader(self) -> Reader:
        return Reader()

    def verdicts(
        self,
        features: Mapping[str, float],
        donor: Sentence,
        moved: Collection[int],
        joined: Sentence,
        places: Collection[int],
    ) -> Verdicts:
        """The sieve knows the parses and the links, and the reader what the words mean."""
        read = np.array(self.reader.on_graft(donor, moved, joined, places))
        weights = read**_READER * self.sieve.chances(features) ** _SIEVE
        return Verdicts(*(weights / weights.sum()).tolist())
