"""Writing RoBERTa as an int8 ONNX graph, without PyTorch."""

from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from ownwords.arrays import Floats
from ownwords.score.pretrained import ROBERTA
from ownwords.score.roberta.weights import EPSILON, HEADS, LAYERS, Weights

_LARGEST = 63  # full-range weights overflow on processors without VNNI
_FUSED = {"DynamicQuantizeMatMul", "Gelu"}


class Graph:
    """Each operation returns the name of its result."""

    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """An input is a name, or else a constant."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        result, domain = f"result{len(self._nodes)}", "com.microsoft" * (kind in _FUSED)
        self._nodes.append(helper.make_node(kind, names, [result], domain=domain, **attributes))
        return result

    def product(
        self, rows: str, matrix: Floats, bias: Floats, centre: Floats, reach: Floats
    ) -> str:
        """`rows @ matrix + bias`, where each input lies within about `reach` of `centre`.

        A few of RoBERTa's features are many times larger than the rest, and would use up the
        eight bits. So their size is shared between the input and the matrix (Xiao et al. 2023).
        """
        scale = (reach / np.abs(matrix).max(axis=1)) ** np.float32(0.25)
        even = self.op("Mul", self.op("Sub", rows, centre), 1 / scale)
        return self.op("Add", self.quantized(even, matrix * scale[:, None]), bias + centre @ matrix)

    def quantized(self, rows: str, matrix: Floats) -> str:
        """`rows @ matrix`. Rows differ greatly in size, so each is rounded on its own scale."""
        size = self.op("ReduceMax", self.op("Abs", rows), axes=[1])
        size = self.op("Add", size, np.float32(1e-20))
        step = np.abs(matrix).max(axis=0) / np.float32(_LARGEST)
        whole = np.rint(matrix / step).astype(np.int8)
        product = self.op("DynamicQuantizeMatMul", self.op("Div", rows, size), whole, step)
        return self.op("Mul", product, size)

    def serialized(self, name: str, kind: int, result: str) -> bytes:
        """`name` and `kind` are those of the one input."""
        graph = helper.make_graph(
            self._nodes,
            "graph",
            [helper.make_tensor_value_info(name, kind, None)],
            [helper.make_tensor_value_info(result, TensorProto.FLOAT, None)],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return bytes(model.SerializeToString())

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def encoder_graph(weights: Weights, tuned: Weights) -> bytes:
    """From `pieces` to [layer, piece, width]. `tuned` is what a `TunedRoberta` has learned."""
    g = Graph()

    def norm(states: str, name: str) -> str:
        scale, shift = weights[f"{name}.weight"], weights[f"{name}.bias"]
        return g.op("LayerNormalization", states, scale, shift, epsilon=EPSILON)

    def product(rows: str, name: str) -> str:
        matrix, own = weights[f"{name}.weight"], f"layers.{name}"
        if f"{own}.down" in tuned:
            matrix = matrix + tuned[f"{own}.down"] @ tuned[f"{own}.up"]
        bias = weights[f"{name}.bias"]
        return g.product(rows, matrix, bias, tuned[f"{own}.centre"], tuned[f"{own}.reach"])

    def attention(joined: str) -> str:
        size = ROBERTA.width // HEADS
        parted = g.op("Reshape", joined, [-1, 3, HEADS, size])
        query, key, value = (
            g.op("Transpose", g.op("Gather", parted, k, axis=1), perm=order)
            for k, order in enumerate([[1, 0, 2], [1, 2, 0], [1, 0, 2]])
        )
        affinity = g.op("Mul", g.op("MatMul", query, key), np.float32(size**-0.5))
        heard = g.op("MatMul", g.op("Softmax", affinity), value)
        return g.op("Reshape", g.op("Transpose", heard, perm=[1, 0, 2]), [-1, ROBERTA.width])

    words = g.op("Gather", weights["pieces"].astype(np.float16), "pieces")
    places = g.op("Slice", weights["positions"], [0], g.op("Shape", "pieces"))
    layers = [norm(g.op("Add", g.op("Cast", words, to=TensorProto.FLOAT), places), "norm")]
    for k in range(LAYERS):
        heard = product(attention(product(layers[-1], f"{k}.attend")), f"{k}.gather")
        states = norm(g.op("Add", layers[-1], heard), f"{k}.gather_norm")
        thought = product(g.op("Gelu", product(states, f"{k}.widen")), f"{k}.narrow")
        layers.append(norm(g.op("Add", states, thought), f"{k}.narrow_norm"))
    stacked = g.op("Concat", *(g.op("Unsqueeze", layers[k], [0]) for k in ROBERTA.layers), axis=0)
    standard = g.op("Div", g.op("Sub", stacked, tuned["mean"]), tuned["spread"])
    return g.serialized("pieces", TensorProto.INT64, standard)
