"""Writing an encoder as an int8 ONNX graph, without PyTorch."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from ownwords.arrays import Floats
from ownwords.score.pretrained import Pretrained
from ownwords.score.transformer.weights import LARGEST, Weights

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
        return self.counted(rows, *_rounded(matrix))

    def counted(self, rows: str, counts: Any, step: Floats) -> str:
        """`rows @ (counts * step)`. Rows differ greatly in size, so each has its own scale."""
        size = self.op("ReduceMax", self.op("Abs", rows), axes=[1])
        size = self.op("Add", size, np.float32(1e-20))
        product = self.op("DynamicQuantizeMatMul", self.op("Div", rows, size), counts, step)
        return self.op("Mul", product, size)

    def plain_product(self, rows: str, matrix: Floats, bias: Floats) -> str:
        """`rows @ matrix + bias` with one scale for all the rows, which is quicker."""
        return self.op("DynamicQuantizeMatMul", rows, *_rounded(matrix), "", bias)

    def serialized(self, inputs: Mapping[str, int], *results: str) -> bytes:
        """`inputs` has the type of each."""
        graph = helper.make_graph(
            self._nodes,
            "graph",
            [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in results],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
        return bytes(model.SerializeToString())

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name


def _rounded(matrix: Floats) -> tuple[Any, Floats]:
    step = np.abs(matrix).max(axis=0) / np.float32(LARGEST)
    return np.rint(matrix / step).astype(np.int8), step


@dataclass(frozen=True)
class Layers:
    """Writes the layers of an encoder. States are [piece, width]."""

    graph: Graph
    pretrained: Pretrained
    weights: Weights
    product: Callable[[str, str], str]  # of rows, and the name of a matrix

    def embedded(self, pieces: str, segments: str | None = None) -> str:
        g, weights = self.graph, self.weights
        words = g.op("Gather", weights["pieces"].astype(np.float16), pieces)
        places = g.op("Slice", weights["positions"], [0], g.op("Shape", pieces))
        states = g.op("Add", g.op("Cast", words, to=TensorProto.FLOAT), places)
        if segments:
            states = g.op("Add", states, g.op("Gather", weights["segments"], segments))
        return self._norm(states, "norm")

    def layer(self, states: str, k: int, only_first: bool = False) -> tuple[str, str]:
        """The next states, or only the first piece's, and the attention [head, from, to]."""
        g, heads = self.graph, self.pretrained.heads
        size = self.pretrained.width // heads
        parted = g.op("Reshape", self.product(states, f"{k}.attend"), [-1, 3, heads, size])
        query, key, value = (
            g.op("Transpose", g.op("Gather", parted, part, axis=1), perm=order)
            for part, order in enumerate([[1, 0, 2], [1, 2, 0], [1, 0, 2]])
        )
        if only_first:
            states, query = g.op("Gather", states, [0]), g.op("Gather", query, [0], axis=1)
        attention = g.op("Softmax", g.op("Mul", g.op("MatMul", query, key), np.float32(size**-0.5)))
        heard = g.op("Transpose", g.op("MatMul", attention, value), perm=[1, 0, 2])
        heard = self.product(g.op("Reshape", heard, [-1, heads * size]), f"{k}.gather")
        states = self._norm(g.op("Add", states, heard), f"{k}.gather_norm")
        thought = self.product(g.op("Gelu", self.product(states, f"{k}.widen")), f"{k}.narrow")
        return self._norm(g.op("Add", states, thought), f"{k}.narrow_norm"), attention

    def _norm(self, states: str, name: str) -> str:
        scale, shift = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        epsilon = self.pretrained.epsilon
        return self.graph.op("LayerNormalization", states, scale, shift, epsilon=epsilon)
