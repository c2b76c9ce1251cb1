"""The frozen encoder: a vector from each of its layers for each token."""

from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from ownwords.arrays import Floats, Ints
from ownwords.score.encoder_files import LAYERS, encoder_files
from ownwords.score.runtime import open_session
from ownwords.score.sentence_vectors import SentenceEncoder
from ownwords.text.tokens import Sentence

DEPTH = len(LAYERS)
WIDTH = 384

_UNKNOWN, _START, _END = 100, 101, 102
_MOST_PIECES = 10  # of one token: the rest of a URL says nothing more
_WINDOW, _MARGIN = 160, 24  # the heads never saw later positions, though the encoder has 512
# One form for what people and corpora spell differently.
_FORMS = {
    **dict.fromkeys(["“", "”", "``", "''", "«", "»", "„"], '"'),
    **dict.fromkeys(["‘", "`"], "'"),
    **dict.fromkeys(["--", "---", "–", "—", "―"], "-"),
    **{"n't": "not", "…": "..."},
}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}


def forms(sentence: Sentence) -> list[str]:
    """What the encoder reads for tokens 1 to n."""
    return [
        (_BEFORE_NOT if following == "n't" else _FORMS).get(word, word)[:60]
        for word, following in pairwise(sentence.lower[1:])
    ]


class Encoder:
    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        graph, vocabulary = encoder_files(folder)
        self._session = open_session(graph)
        self._tokenizer = Tokenizer.from_file(str(vocabulary))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._pieces = lru_cache(maxsize=30_000)(self._split)

    @cached_property
    def for_sentences(self) -> SentenceEncoder:
        return SentenceEncoder(self._folder)

    def encode(self, sentence: Sentence) -> Floats:
        """[layer, token, WIDTH], with START and END: the mean of each token's pieces."""
        pieces, sizes = [], [1]
        for form in forms(sentence):
            ids = self._pieces(form)
            pieces += ids
            sizes.append(len(ids))
        sizes.append(1)
        states = self._run_in_windows(pieces)
        if len(sizes) == states.shape[1]:
            return states
        firsts = np.cumsum([0, *sizes[:-1]])
        pooled = states.take(firsts, axis=1)
        for token, size in enumerate(sizes):
            if size > 1:
                first = firsts[token]
                pooled[:, token] = np.add.reduce(states[:, first : first + size], axis=1) / size
        return pooled

    def _split(self, form: str) -> list[int]:
        encodable = form.encode(errors="replace").decode()  # a lone surrogate is legal in JSON
        ids: list[int] = self._tokenizer.encode(encodable, add_special_tokens=False).ids
        return ids[:_MOST_PIECES] or [_UNKNOWN]

    def _run_in_windows(self, pieces: list[int]) -> Floats:
        if len(pieces) <= _WINDOW:
            return self._run(pieces)
        parts = []
        step = _WINDOW - 2 * _MARGIN
        for start in range(0, len(pieces), step):
            left = max(start - _MARGIN, 0)
            states = self._run(pieces[left : start + step + _MARGIN])
            first = start - left + 1 if start else 0
            last = start + step - left + 1 if start + step < len(pieces) else None
            parts.append(states[:, first:last])
        return np.concatenate(parts, axis=1)

    def _run(self, pieces: list[int]) -> Floats:
        ids: Ints = np.array([[_START, *pieces, _END]], dtype=np.int64)
        zeros = np.zeros(ids.shape, dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": zeros + 1, "token_type_ids": zeros}
        return np.concatenate(self._session.run(None, inputs))
