"""A vector for a whole sentence, from all six layers of the encoder, which was trained for that."""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from ownwords.arrays import Floats
from ownwords.cache import cached
from ownwords.score.pretrained import MINILM
from ownwords.score.runtime import open_session


def whole_graph(folder: Path | None) -> Path:
    return cached(
        MINILM.cache_name("whole.onnx"), lambda: MINILM.fetch(MINILM.weights, folder).read_bytes()
    )


class SentenceEncoder:
    def __init__(self, folder: Path | None = None) -> None:
        self._session = open_session(whole_graph(folder))
        self._tokenizer = Tokenizer.from_file(str(MINILM.vocabulary(folder)))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MINILM.window)

    def vector(self, text: str) -> Floats:
        """Of length 1."""
        encodable = text[: 10 * MINILM.window].encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(encodable).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)
