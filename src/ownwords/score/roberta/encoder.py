"""A vector from each of RoBERTa's last layers for each token."""

from pathlib import Path

import numpy as np

from ownwords.arrays import Floats
from ownwords.cache import cached, digest
from ownwords.score.pieces import MARK_FORMS, splitter, token_vectors
from ownwords.score.pretrained import ROBERTA
from ownwords.score.runtime import open_session
from ownwords.text.tokens import PLAIN, Kind, Sentence

UPDATES = "encoder.npz"
START, END, UNKNOWN = 0, 2, 3


def spaced_forms(sentence: Sentence) -> list[str]:
    """Tokens 1 to n, spaced as in print, so that raw and tokenized text read alike."""
    shouting = "".join(sentence.words).isupper()
    forms: list[str] = []
    for token in range(1, len(sentence) + 1):
        word, kind = sentence.words[token].translate(PLAIN)[:60], sentence.kinds[token]
        word = MARK_FORMS.get(word, word.lower() if shouting else word)
        if word.lower() == "n't" and forms:  # RoBERTa's own pieces are don and 't
            forms[-1], word = forms[-1] + word[0], word[1:]
        spaced = kind in (Kind.WORD, Kind.OPEN) or word == "-"
        forms.append(" " * (spaced and sentence.kinds[token - 1] != Kind.OPEN) + word)
    return forms


class RobertaEncoder:
    def __init__(self, model: Path, folder: Path | None) -> None:
        """`model` has the updates, and `folder` perhaps the published files."""
        updates = model / UPDATES
        name = ROBERTA.cache_name(f"{digest(updates)[:16]}.onnx")
        self._session = open_session(cached(name, lambda: _graph(updates, folder)))
        self._pieces = splitter(ROBERTA, folder, UNKNOWN)

    def encode(self, sentence: Sentence) -> Floats:
        return token_vectors(list(map(self._pieces, spaced_forms(sentence))), self._run, ROBERTA)

    def _run(self, pieces: list[int]) -> Floats:
        inputs = {"pieces": np.array([START, *pieces, END], dtype=np.int64)}
        states: Floats = self._session.run(None, inputs)[0]
        return states


def _graph(updates: Path, folder: Path | None) -> bytes:
    from ownwords.score.roberta.graph import encoder_graph

    with np.load(updates) as stored:
        tuned = {name: stored[name].astype(np.float32) for name in stored}
    return encoder_graph(folder, tuned)
