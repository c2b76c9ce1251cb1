"""The linear alignment scorer."""

import gzip
import json
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.alignment.problem import block_sums
from ownwords.score.grid import Grid
from ownwords.score.linear.alignment_features import (
    LABEL_GROUPS,
    PHRASE_FEATURES,
    label_groups,
    phrase_features,
)
from ownwords.score.linear.wordnet import WordNet
from ownwords.score.manifest import Manifest
from ownwords.score.side import Side

WORDNET_FILE = "wordnet.json.gz"
# Where each kind of weight starts.
UNALIGNED_TOKEN = len(PHRASE_FEATURES)
UNALIGNED_EDGE = UNALIGNED_TOKEN + 1
ALIGNED_EDGE = UNALIGNED_EDGE + LABEL_GROUPS
WEIGHTS = ALIGNED_EDGE + LABEL_GROUPS**2


class LinearAligner:
    """Its few weights are in its manifest."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._weights = np.array(manifest["weights"], np.float32).reshape(WEIGHTS)
        self.parts = frozenset(manifest["parts"])
        self.scores_possible = bool(manifest["possible"])
        self._wordnet = None
        if WORDNET_FILE in manifest["files"]:
            self._wordnet = WordNet(
                json.loads(gzip.decompress((folder / WORDNET_FILE).read_bytes()))
            )

    def score(
        self, source: Side, target: Side, parts: tuple[str, ...], longest: int, possible: bool
    ) -> Grid:
        features = phrase_features(source, target, longest, self._wordnet)
        groups = (label_groups(source), label_groups(target)) if "edge" in parts else None
        return linear_grid(self._weights, features, groups)


def linear_grid(weights: Floats, features: Floats, groups: tuple[Ints, Ints] | None) -> Grid:
    sizes = np.arange(1, features.shape[2] + 1, dtype=np.float32)
    phrase = block_sums(np.zeros(features.shape[:2], np.float32), len(sizes))  # -inf past an end
    phrase = phrase + np.einsum("ijabf,f->ijab", features, weights[:UNALIGNED_TOKEN])
    phrase -= weights[UNALIGNED_TOKEN] * (sizes[:, None] + sizes)
    if groups is None:
        return Grid(phrase=phrase)
    alone = [weights[UNALIGNED_EDGE + each] for each in groups]
    edge = weights[edge_slots(groups[0][:, None], groups[1])] - alone[0][:, None] - alone[1]
    return Grid(phrase=phrase, edge=edge)


def edge_slots(first: Ints, second: Ints) -> Ints:
    """A pair of label groups has one weight, either way round."""
    slots: Ints = (
        ALIGNED_EDGE + np.minimum(first, second) * LABEL_GROUPS + np.maximum(first, second)
    )
    return slots
