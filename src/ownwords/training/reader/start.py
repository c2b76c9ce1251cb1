"""The pretrained model that the reader starts from, cut down to a small vocabulary."""

import json
from collections import Counter
from collections.abc import Iterable

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn import functional

from ownwords.score.pretrained import VOCABULARY, Pretrained
from ownwords.score.reader.questions import REACH
from ownwords.score.reader.shape import EPSILON, WIDTH
from ownwords.score.transformer.weights import PARTS
from ownwords.training.reader.network import ReaderNetwork

START = Pretrained(
    name="cross-encoder/nli-deberta-v3-xsmall",
    revision="a150876415327c80daeff35ca6f68f5ed8cf5c24",
    weights="model.safetensors",
    sha256="4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
    vocabulary_sha256="5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
    subfolder="nli-deberta-v3-xsmall",
    width=WIDTH,
    layers=range(1, 13),
)
_COMMON, _PIECES = 22_000, 30_000  # of its 128,000, which come commonest first
_PARTS = PARTS | {"attend": [f"{name}_proj" for name in PARTS["attend"]]}

Vocabulary = list[tuple[str, float]]


def starting_point(texts: Iterable[str]) -> tuple[ReaderNetwork, Vocabulary]:
    """With the commonest pieces, every Latin letter and mark, and those most used in `texts`."""
    path = START.fetch(VOCABULARY)
    every = [(piece, score) for piece, score in json.loads(path.read_bytes())["model"]["vocab"]]
    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    used = Counter(k for each in tokenizer.encode_batch(list(texts)) for k in set(each.ids))
    letters = [k for k, (piece, _) in enumerate(every) if len(piece) == 1 and piece < "\u0250"]
    ranked = dict.fromkeys([*range(_COMMON), *letters, *(k for k, _ in used.most_common())])
    kept = sorted([k for k in ranked if k < len(every)][:_PIECES])
    return _network(kept), [every[k] for k in kept]


def _network(pieces: list[int]) -> ReaderNetwork:
    stored = {
        k.removeprefix("deberta."): v for k, v in load_file(START.fetch(START.weights)).items()
    }
    network = ReaderNetwork(len(pieces), len(START.layers))
    scale, shift = (stored[f"encoder.LayerNorm.{kind}"] for kind in ("weight", "bias"))
    distances = stored["encoder.rel_embeddings.weight"]
    near = distances[len(distances) // 2 - REACH :][: 2 * REACH + 1]
    weights = network.state_dict() | {
        "pieces.weight": stored["embeddings.word_embeddings.weight"][pieces],
        "distances": functional.layer_norm(near, [WIDTH], scale, shift, EPSILON),
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = stored[f"embeddings.LayerNorm.{kind}"]
        weights[f"pool.{kind}"] = stored[f"pooler.dense.{kind}"]
        for layer in range(len(START.layers)):
            for ours, theirs in _PARTS.items():
                parts = [stored[f"encoder.layer.{layer}.{part}.{kind}"] for part in theirs]
                weights[f"layers.{layer}.{ours}.{kind}"] = torch.cat(parts)
    network.load_state_dict(weights)
    return network
