"""A vector for a whole sentence, from all six layers of the encoder, which was trained for that."""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from ownwords.arrays import Floats
from ownwords.score.encoder_files import encoder_files
from ownwords.score.runtime import open_session

_MOST_PIECES = 160


class SentenceEncoder:
    def __init__(self, folder: Path | None = None) -> None:
        graph, vocabulary = encoder_files(folder, whole=True)
        self._session = open_session(graph)
        self._tokenizer = Tokenizer.from_file(str(vocabulary))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_PIECES)

    def vector(self, text: str) -> Floats:
        """Of length 1."""
        encodable = text[: 10 * _MOST_PIECES].encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(encodable).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), np.float32)
