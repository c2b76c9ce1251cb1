"""The reader's stored weights as an int8 graph."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import TensorProto

from ownwords.score.reader.questions import REACH
from ownwords.score.reader.shape import EPSILON, HEADS, SCALE, WIDTH
from ownwords.score.transformer.graph import Graph

Stored = Mapping[str, Any]
_SIZE = WIDTH // HEADS


def reader_graph(stored: Stored) -> bytes:
    """From `pieces` and `roles` to the log odds of the whole's labels, and of each piece's."""
    weights = {k: x if k.endswith(".counts") else x.astype(np.float32) for k, x in stored.items()}
    g = Graph()
    counts = g.op("Cast", g.op("Gather", weights["pieces.counts"], "pieces"), to=TensorProto.FLOAT)
    words = g.op("Mul", counts, g.op("Gather", weights["pieces.step"], "pieces"))
    states = g.op(
        "Add", _norm(g, weights, words, "norm"), g.op("Gather", weights["roles"], "roles")
    )
    places = g.op("Range", 0, g.op("Size", "pieces"), 1)
    distance = g.op("Sub", g.op("Unsqueeze", places, [1]), places)
    at = g.op("Expand", g.op("Add", g.op("Clip", distance, -REACH, REACH), REACH), [HEADS, 1, 1])
    back = g.op("Transpose", at, perm=[0, 2, 1])
    for k in range(sum(name.endswith("attend.bias") for name in stored)):
        states = _layer(g, weights, f"layers.{k}", states, at, back)

    def head(rows: str, name: str) -> str:
        return g.op("Gemm", rows, weights[f"{name}.weight"], weights[f"{name}.bias"], transB=1)

    whole = head(g.op("Gelu", head(g.op("Gather", states, [0]), "pool")), "whole")
    inputs = dict.fromkeys(["pieces", "roles"], TensorProto.INT64)
    return g.serialized(inputs, whole, head(states, "words"))


def _layer(g: Graph, weights: Stored, name: str, states: str, at: str, back: str) -> str:
    def product(rows: str, part: str) -> str:
        counts, step = weights[f"{name}.{part}.counts"], weights[f"{name}.{part}.step"]
        return g.op("Add", g.counted(rows, counts.T, step[:, 0]), weights[f"{name}.{part}.bias"])

    matrix = weights[f"{name}.attend.counts"] * weights[f"{name}.attend.step"]
    far = weights["distances"] @ matrix.T + weights[f"{name}.attend.bias"]
    far_query, far_key, _ = far.reshape(-1, 3, HEADS, _SIZE).transpose(1, 2, 3, 0)
    parted = g.op("Reshape", product(states, "attend"), [-1, 3, HEADS, _SIZE])
    parted = g.op("Transpose", parted, perm=[1, 2, 0, 3])
    query, key, value = (g.op("Gather", parted, part) for part in range(3))
    ahead = g.op("GatherElements", g.op("MatMul", query, far_key), at, axis=2)
    behind = g.op("GatherElements", g.op("MatMul", key, far_query), back, axis=2)
    odds = g.op("Add", g.op("MatMul", query, g.op("Transpose", key, perm=[0, 2, 1])), ahead)
    odds = g.op("Add", odds, g.op("Transpose", behind, perm=[0, 2, 1]))
    attention = g.op("Softmax", g.op("Mul", odds, np.float32(SCALE)))
    heard = g.op("Transpose", g.op("MatMul", attention, value), perm=[1, 0, 2])
    heard = product(g.op("Reshape", heard, [-1, WIDTH]), "gather")
    states = _norm(g, weights, g.op("Add", states, heard), f"{name}.gather_norm")
    thought = product(g.op("Gelu", product(states, "widen")), "narrow")
    return _norm(g, weights, g.op("Add", states, thought), f"{name}.narrow_norm")


def _norm(g: Graph, weights: Stored, states: str, name: str) -> str:
    scale, shift = weights[f"{name}.weight"], weights[f"{name}.bias"]
    return g.op("LayerNormalization", states, scale, shift, epsilon=EPSILON)
