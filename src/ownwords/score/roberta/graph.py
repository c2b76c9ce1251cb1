"""RoBERTa as a graph, with a model's updates added to the published weights."""

from pathlib import Path

from onnx import TensorProto

from ownwords.score.pretrained import ROBERTA
from ownwords.score.transformer.graph import Graph, Layers
from ownwords.score.transformer.weights import Weights, published


def encoder_graph(folder: Path | None, tuned: Weights) -> bytes:
    """From `pieces` to [layer, piece, width]. `tuned` is what a `TunedRoberta` has learned."""
    g, weights = Graph(), published(ROBERTA, folder)

    def product(rows: str, name: str) -> str:
        matrix, own = weights[f"{name}.weight"], f"layers.{name}"
        if f"{own}.down" in tuned:
            matrix = matrix + tuned[f"{own}.down"] @ tuned[f"{own}.up"]
        bias = weights[f"{name}.bias"]
        return g.product(rows, matrix, bias, tuned[f"{own}.centre"], tuned[f"{own}.reach"])

    layers = Layers(g, ROBERTA, weights, product)
    states = [layers.embedded("pieces")]
    for k in range(ROBERTA.layers[-1]):
        states.append(layers.layer(states[-1], k)[0])
    stacked = g.op("Concat", *(g.op("Unsqueeze", states[k], [0]) for k in ROBERTA.layers), axis=0)
    standard = g.op("Div", g.op("Sub", stacked, tuned["mean"]), tuned["spread"])
    return g.serialized({"pieces": TensorProto.INT64}, standard)
