"""Saving a network: int8 ONNX to run, and half-precision weights to train further."""

import logging
import math
import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

import ownwords.score.runtime  # noqa: F401 (it turns ONNX Runtime's telemetry off first)

_FEWEST_TO_QUANTIZE = 500  # weights of a matrix
FILES = ["network.onnx", "weights.npz"]
TOKEN_AXES = {
    "layers": [2],
    **{name: [1] for name in ("shapes", "syntax", "owner", "echoes")},
    **{name: [1, 2] for name in ("attachment", "likeness")},
    **{name: [1] for name in ("states", "notice", "question")},
    "membership": [1, 2],
    "matches": [2, 3],
    **{f"{side}_{name}": [1] for side in ("source", "target") for name in ("layers", "syntax")},
    **{f"{side}_heads": [1, 2] for side in ("source", "target")},
}


def save_network(
    network: nn.Module, inputs: dict[str, Tensor], outputs: list[str], folder: Path
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    save_weights(network, folder / "weights.npz")
    save_graph(network, inputs, outputs, folder / "network.onnx")


def save_graph(
    network: nn.Module,
    inputs: dict[str, Tensor],
    outputs: list[str],
    path: Path,
    free_axes: dict[str, list[int]] = TOKEN_AXES,
) -> None:
    from onnxruntime.quantization import quantize_dynamic

    axes = {name: {axis: f"{name}{axis}" for axis in free_axes.get(name, [])} for name in inputs}
    # Both exporters warn of things that do not apply to a batch of one.
    logging.disable(logging.WARNING)
    try:
        with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
            float_graph = Path(scratch) / "float.onnx"
            torch.onnx.export(
                network.eval(),
                tuple(inputs.values()),
                float_graph,
                input_names=list(inputs),
                output_names=outputs,
                dynamic_axes=axes,
                opset_version=17,
                dynamo=False,
            )
            quantize_dynamic(
                float_graph,
                path,
                op_types_to_quantize=["MatMul", "LSTM"],
                nodes_to_exclude=_small_products(float_graph),
                per_channel=True,
                reduce_range=True,  # full-range weights overflow on processors without VNNI
            )
    finally:
        logging.disable(logging.NOTSET)


def _small_products(path: Path) -> list[str]:
    """Rounding their inputs takes longer than multiplying them."""
    graph = onnx.load(path).graph
    small = {each.name for each in graph.initializer if math.prod(each.dims) < _FEWEST_TO_QUANTIZE}
    return [node.name for node in graph.node if node.op_type == "MatMul" and node.input[1] in small]


def save_weights(network: nn.Module, path: Path) -> None:
    weights = {name: value.half().numpy() for name, value in network.state_dict().items()}
    np.savez_compressed(path, allow_pickle=False, **weights)


def load_weights(network: nn.Module, folder: Path, file: str = "weights.npz") -> None:
    with np.load(folder / file) as weights:
        network.load_state_dict({name: torch.tensor(weights[name]).float() for name in weights})
