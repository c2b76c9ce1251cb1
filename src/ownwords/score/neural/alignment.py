"""The alignment head: link, phrase and edge scores from a grid of likenesses."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ownwords.decode.alignment.problem import block_sums
from ownwords.score.grid import Grid
from ownwords.score.manifest import Manifest
from ownwords.score.runtime import open_session
from ownwords.score.side import Side

MATCHES = 6
SURE, POSSIBLE, SURE_EDGE, POSSIBLE_EDGE = range(4)
# Chosen on held-out rows. A model stores its own copy, so these can change without changing it.
CALIBRATION = {"sure_bias": 0.0, "possible_bias": 0.0, "edge_weight": 0.5}


class NeuralAligner:
    parts = frozenset({"link", "phrase", "edge"})
    scores_possible = True

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._session = open_session(folder / "network.onnx")
        self.calibration = {name: float(manifest["calibration"][name]) for name in CALIBRATION}

    def score(
        self, source: Side, target: Side, parts: tuple[str, ...], longest: int, possible: bool
    ) -> Grid:
        inputs = {name: array[None] for name, array in alignment_inputs(source, target).items()}
        odds = self._session.run(None, inputs)[0][0]
        link = odds[SURE] + self.calibration["sure_bias"]
        if possible:
            link = np.maximum(link, odds[POSSIBLE] + self.calibration["possible_bias"])
        if "link" in parts:
            return Grid(link=link)
        chance = 0.5 + 0.5 * np.tanh(odds[POSSIBLE_EDGE if possible else SURE_EDGE] / 2)
        edge = self.calibration["edge_weight"] * (4 * chance - 1) if "edge" in parts else None
        return Grid(phrase=block_sums(link, longest), edge=edge)


def alignment_inputs(source: Side, target: Side) -> dict[str, NDArray[Any]]:
    from rapidfuzz.distance import Indel, Prefix
    from rapidfuzz.process import cdist

    matches = [
        *(
            getattr(source, key)[:, None] == getattr(target, key)
            for key in ("words", "stems", "tags", "labels")
        ),
        *(
            cdist(source.words, target.words, scorer=way.normalized_similarity)
            for way in (Indel, Prefix)
        ),
    ]
    inputs: dict[str, NDArray[Any]] = {"matches": np.array(matches, np.float32)}
    for name, side in (("source", source), ("target", target)):
        inputs[f"{name}_layers"], inputs[f"{name}_syntax"] = side.layers, side.syntax
        inputs[f"{name}_heads"] = (side.heads[:, None] == np.arange(len(side))).astype("f4")
    return inputs
