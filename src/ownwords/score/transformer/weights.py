"""An encoder's published weights, as the matrices of the layers that are used."""

from pathlib import Path

import numpy as np

from ownwords.arrays import Floats
from ownwords.score.pretrained import Pretrained

LARGEST = 63  # of an int8 weight: the full range overflows on processors without VNNI

# Ours for each matrix, and the published ones that it joins.
PARTS = {
    "attend": [f"attention.self.{part}" for part in ("query", "key", "value")],
    "gather": ["attention.output.dense"],
    "gather_norm": ["attention.output.LayerNorm"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
    "narrow_norm": ["output.LayerNorm"],
}
PRODUCTS = [part for part in PARTS if not part.endswith("_norm")]

Weights = dict[str, Floats]


def published(pretrained: Pretrained, folder: Path | None) -> Weights:
    """Keys are like `3.widen.weight`, and a matrix is [input, output]."""
    from safetensors.numpy import load_file

    stored = load_file(pretrained.fetch(pretrained.weights, folder))

    def joined(*names: str) -> Floats:
        parts = [stored[f"{pretrained.family}.{name}"] for name in names]
        return np.concatenate(parts, dtype=np.float32)

    segments = joined("embeddings.token_type_embeddings.weight")
    positions = joined("embeddings.position_embeddings.weight")[pretrained.first_position :]
    weights = {
        "pieces": joined("embeddings.word_embeddings.weight"),
        "positions": positions + segments[0],
        "segments": segments - segments[0],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = joined(f"embeddings.LayerNorm.{kind}")
        for layer in range(pretrained.layers[-1]):
            for ours, theirs in PARTS.items():
                matrix = joined(*(f"encoder.layer.{layer}.{part}.{kind}" for part in theirs))
                weights[f"{layer}.{ours}.{kind}"] = np.ascontiguousarray(matrix.T)
        if f"classifier.{kind}" in stored:
            weights[f"pool.{kind}"] = np.ascontiguousarray(joined(f"pooler.dense.{kind}").T)
            weights[f"classify.{kind}"] = np.ascontiguousarray(stored[f"classifier.{kind}"].T)
    return weights
