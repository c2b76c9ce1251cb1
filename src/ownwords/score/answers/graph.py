"""The reranker as two graphs, so that a passage can be let go after the first.

Beside its states, each gives what every attention head says of each piece: how far the first piece
and the question attend to it, and it to the question. Those few numbers carry over to new subjects.
"""

from pathlib import Path

import numpy as np
from onnx import TensorProto

from ownwords.score.pretrained import RERANKER
from ownwords.score.transformer.graph import Graph, Layers
from ownwords.score.transformer.weights import published

_EARLY_LAYERS, _LAST = 2, RERANKER.layers[-1] - 1
_READ = (3, 4)  # the later layers whose states the head reads, counted from 0


def early_graph(folder: Path | None) -> bytes:
    """From `pieces`, `segments` and `question` (a weight for each piece) to states and notice."""
    layers = _layers(folder)
    states, notice = layers.embedded("pieces", "segments"), []
    for k in range(_EARLY_LAYERS):
        states, attention = layers.layer(states, k)
        notice += _notice(layers.graph, attention)
    inputs = dict.fromkeys(["pieces", "segments"], TensorProto.INT64)
    inputs["question"] = TensorProto.FLOAT
    return layers.graph.serialized(inputs, states, _by_piece(layers.graph, notice))


def late_graph(folder: Path | None) -> bytes:
    """From those `states` and `question` to more states, more notice, and the reranker's score."""
    layers = _layers(folder)
    g, weights = layers.graph, layers.weights
    states, read, notice = "states", [], []
    for k in range(_EARLY_LAYERS, _LAST):
        states, attention = layers.layer(states, k)
        notice += _notice(g, attention)
        read += [states] * (k in _READ)
    first, attention = layers.layer(states, _LAST, only_first=True)  # it scores from no other
    notice.append(g.op("Gather", attention, 0, axis=1))
    pooled = g.op("Tanh", g.op("Gemm", first, weights["pool.weight"], weights["pool.bias"]))
    score = g.op("Gemm", pooled, weights["classify.weight"], weights["classify.bias"])
    inputs = dict.fromkeys(["states", "question"], TensorProto.FLOAT)
    return g.serialized(inputs, g.op("Concat", *read, axis=1), _by_piece(g, notice), score)


def _layers(folder: Path | None) -> Layers:
    g, weights = Graph(), published(RERANKER, folder)

    def product(rows: str, name: str) -> str:
        return g.plain_product(rows, weights[f"{name}.weight"], weights[f"{name}.bias"])

    return Layers(g, RERANKER, weights, product)


def _notice(g: Graph, attention: str) -> list[str]:
    """Each is [head, piece]."""
    return [
        g.op("Gather", attention, 0, axis=1),
        g.op("MatMul", "question", attention),
        g.op("MatMul", attention, "question"),
    ]


def _by_piece(g: Graph, notice: list[str]) -> str:
    shares = g.op("Transpose", g.op("Concat", *notice, axis=0))
    return g.op("Log", g.op("Add", g.op("Mul", shares, np.float32(100)), np.float32(0.02)))
