"""RoBERTa's published weights, as the matrices of the layers that are used."""

from pathlib import Path

import numpy as np

from ownwords.arrays import Floats
from ownwords.score.pretrained import ROBERTA

LAYERS, HEADS, EPSILON = ROBERTA.layers[-1], 12, 1e-5
START, END, UNKNOWN = 0, 2, 3
_FIRST_POSITION = 2
# Ours for each matrix, and the published ones that it joins.
_PARTS = {
    "attend": [f"attention.self.{part}" for part in ("query", "key", "value")],
    "gather": ["attention.output.dense"],
    "gather_norm": ["attention.output.LayerNorm"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
    "narrow_norm": ["output.LayerNorm"],
}
PRODUCTS = [part for part in _PARTS if not part.endswith("_norm")]

Weights = dict[str, Floats]


def published(folder: Path | None) -> Weights:
    """Keys are like `3.widen.weight`, and a matrix is [input, output]."""
    from safetensors.numpy import load_file

    stored = load_file(ROBERTA.fetch(ROBERTA.weights, folder))

    def embeddings(name: str) -> Floats:
        return np.asarray(stored[f"roberta.embeddings.{name}"], np.float32)

    weights = {
        "pieces": embeddings("word_embeddings.weight"),
        "positions": embeddings("position_embeddings.weight")[_FIRST_POSITION:]
        + embeddings("token_type_embeddings.weight"),
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = embeddings(f"LayerNorm.{kind}")
        for layer in range(LAYERS):
            for ours, theirs in _PARTS.items():
                parts = [stored[f"roberta.encoder.layer.{layer}.{part}.{kind}"] for part in theirs]
                weights[f"{layer}.{ours}.{kind}"] = np.ascontiguousarray(np.concatenate(parts).T)
    return weights
