"""RoBERTa with low-rank updates to learn.

The published matrices stay frozen, so their products run in int8, forwards and backwards. That is
twice as fast on a processor, and the updates learn under the rounding that they will run with.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnx import TensorProto
from torch import Tensor, nn

from ownwords.arrays import Floats
from ownwords.score.pieces import splitter
from ownwords.score.pretrained import ROBERTA
from ownwords.score.roberta.encoder import END, START, UNKNOWN, spaced_forms
from ownwords.score.runtime import open_session
from ownwords.score.transformer.graph import Graph
from ownwords.score.transformer.weights import PRODUCTS, published
from ownwords.text.tokens import Sentence

_FIRST_TUNED, _RANK = 3, 32
Multiply = Callable[[Tensor], Tensor]


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, onwards: Multiply, back: Multiply) -> Tensor:
        context.back = back
        return onwards(rows)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        return context.back(gradients[0]), None, None


class _Product(nn.Module):
    centre: Tensor
    reach: Tensor

    def __init__(self, matrix: Floats, bias: Floats, is_tuned: bool) -> None:
        super().__init__()
        inputs, outputs = matrix.shape
        self._matrix, self._bias, self._is_tuned = matrix, bias, is_tuned
        self._sessions: tuple[Multiply, Multiply] | None = None
        self.register_buffer("centre", torch.zeros(inputs))
        self.register_buffer("reach", torch.zeros(inputs))
        if is_tuned:
            self.down = nn.Parameter(torch.randn(inputs, _RANK) * inputs**-0.5)
            self.up = nn.Parameter(torch.zeros(_RANK, outputs))

    def forward(self, rows: Tensor) -> Tensor:
        if not self.reach.any():  # the first batch is exact, and shows the inputs' ranges
            self.centre = rows.detach().mean(0)
            reach = (rows.detach() - self.centre).abs().amax(0)
            self.reach = reach.maximum(reach.median())
            return torch.addmm(torch.tensor(self._bias), rows, torch.from_numpy(self._matrix))
        self._sessions = self._sessions or self._quantized()
        product: Tensor = _Frozen.apply(rows, *self._sessions)  # type: ignore[no-untyped-call]
        return product.addmm_(rows @ self.down, self.up) if self._is_tuned else product

    def _quantized(self) -> tuple[Multiply, Multiply]:
        onwards, back = Graph(), Graph()
        ranges = self.centre.numpy(), self.reach.numpy()
        product = _runner(onwards, onwards.product("rows", self._matrix, self._bias, *ranges))
        if not self._is_tuned:
            return product, product  # no gradient comes this far
        transposed = np.ascontiguousarray(self._matrix.T)
        return product, _runner(back, back.quantized("rows", transposed))


def _runner(graph: Graph, result: str) -> Multiply:
    session = open_session(graph.serialized({"rows": TensorProto.FLOAT}, result))
    return lambda rows: torch.from_numpy(session.run(None, {"rows": rows.detach().numpy()})[0])


class TunedRoberta(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, folder: Path | None) -> None:
        super().__init__()
        weights = published(ROBERTA, folder)
        self._weights = {name: torch.from_numpy(values) for name, values in weights.items()}
        self._pieces = splitter(ROBERTA, folder, UNKNOWN)
        self.layers = nn.ModuleList(
            nn.ModuleDict(
                {
                    part: _Product(
                        weights[f"{k}.{part}.weight"],
                        weights[f"{k}.{part}.bias"],
                        k >= _FIRST_TUNED,
                    )
                    for part in PRODUCTS
                }
            )
            for k in range(ROBERTA.layers[-1])
        )
        for name in ("mean", "spread"):
            self.register_buffer(name, torch.zeros(len(ROBERTA.layers), 1, ROBERTA.width))

    def fits(self, sentence: Sentence) -> bool:
        pieces = sum(len(self._pieces(form)) for form in spaced_forms(sentence))
        return pieces + 2 <= len(self._weights["positions"])

    @torch.no_grad()
    def take_ranges(self, sentences: Sequence[Sentence]) -> None:
        """Before any training, see how large each feature gets."""
        layers = self._run([self._split(sentence)[0] for sentence in sentences])
        self.mean, self.spread = layers.mean(1, keepdim=True), 2 * layers.std(1, keepdim=True)

    def forward(self, sentences: Sequence[Sentence]) -> Tensor:
        """[sentence, layer, token, width], for sentences of one length."""
        pieces, sizes = zip(*map(self._split, sentences), strict=True)
        layers, counts = self._run(pieces), torch.tensor(sizes).flatten()
        owner = torch.repeat_interleave(counts)
        sums = torch.zeros(len(layers), len(counts), ROBERTA.width).index_add(1, owner, layers)
        tokens = (sums / counts[:, None] - self.mean) / self.spread
        return torch.unflatten(tokens, 1, (len(sentences), -1)).transpose(0, 1)

    def _split(self, sentence: Sentence) -> tuple[list[int], list[int]]:
        tokens = [[START], *map(self._pieces, spaced_forms(sentence)), [END]]
        return [piece for token in tokens for piece in token], list(map(len, tokens))

    def _run(self, sentences: Sequence[list[int]]) -> Tensor:
        """The sentences' pieces run end to end, and are padded only to attend."""
        lengths = torch.tensor(list(map(len, sentences)))
        places = torch.arange(int(lengths.max()))
        is_real = places < lengths[:, None]
        starts = torch.tensor([0, *accumulate(map(len, sentences[:-1]))])
        padded = ((starts[:, None] + places) * is_real).flatten()
        real = is_real.flatten().nonzero()[:, 0]

        def attention(joined: Tensor) -> Tensor:
            parted = joined.index_select(0, padded).view(*is_real.shape, 3, ROBERTA.heads, -1)
            query, key, value = parted.permute(2, 0, 3, 1, 4)
            mask = is_real[:, None, None]
            heard = nn.functional.scaled_dot_product_attention(query, key, value, mask)
            return heard.transpose(1, 2).reshape(-1, ROBERTA.width).index_select(0, real)

        words = self._weights["pieces"][[piece for pieces in sentences for piece in pieces]]
        layers = [self._norm(words + self._weights["positions"][real % len(places)], "norm")]
        for k, parts in enumerate(self.layers):
            assert isinstance(parts, nn.ModuleDict)
            heard = parts["gather"](attention(parts["attend"](layers[-1])))
            states = self._norm(layers[-1] + heard, f"{k}.gather_norm")
            thought = parts["narrow"](nn.functional.gelu(parts["widen"](states)))
            layers.append(self._norm(states + thought, f"{k}.narrow_norm"))
        return torch.stack([layers[k] for k in ROBERTA.layers])

    def _norm(self, states: Tensor, name: str) -> Tensor:
        scale, shift = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return nn.functional.layer_norm(states, scale.shape, scale, shift, ROBERTA.epsilon)
