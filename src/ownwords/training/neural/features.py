"""The encoder's outputs, computed once and kept on disk at a byte a number."""

from pathlib import Path

import numpy as np

from ownwords.arrays import Floats
from ownwords.score.encoder import DEPTH, WIDTH, Encoder, forms
from ownwords.text.tokens import Sentence
from ownwords.training.neural.disk_cache import Blobs, DiskCache


class FeatureStore:
    def __init__(self, cache: Path, encoder: Encoder) -> None:
        self._encoder = encoder
        self._cache = DiskCache(cache / "layers.sqlite", "layers", "scales", "bytes")

    def layers(self, sentence: Sentence) -> Floats:
        def quantized() -> Blobs:
            layers = self._encoder.encode(sentence)
            scales = np.abs(layers).max(axis=2, keepdims=True) / 127
            return scales.tobytes(), np.rint(layers / scales).astype(np.int8).tobytes()

        row = self._cache.get(forms(sentence), quantized)
        scales = np.frombuffer(row[0], np.float32).reshape(DEPTH, -1, 1)
        restored: Floats = np.frombuffer(row[1], np.int8).reshape(DEPTH, -1, WIDTH) * scales
        return restored
