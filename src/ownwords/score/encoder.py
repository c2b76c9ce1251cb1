"""The frozen encoder: a vector from each of its layers for each token."""

from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.cache import cached
from ownwords.score.pieces import MARK_FORMS, splitter, token_vectors
from ownwords.score.pretrained import MINILM, VOCABULARY
from ownwords.score.runtime import open_session
from ownwords.score.sentence_vectors import SentenceEncoder, whole_graph
from ownwords.text.tokens import Sentence

DEPTH, WIDTH = len(MINILM.layers), MINILM.width

_UNKNOWN, _START, _END = 100, 101, 102


def forms(sentence: Sentence) -> list[str]:
    """What the encoder reads for tokens 1 to n."""
    writing = sentence.language.writing
    usual = MARK_FORMS | writing.FULL_FORMS
    return [
        writing.FULL_FORMS_BEFORE.get(following, usual).get(word, word)[:60]
        for word, following in pairwise(sentence.lower[1:])
    ]


class Encoder:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        if folder:  # a wrong folder is refused even where the cache would do
            MINILM.fetch(MINILM.weights, folder)
            MINILM.fetch(VOCABULARY, folder)
        graph = cached(MINILM.cache_name("layers.onnx"), lambda: _inner_layers(folder))
        self._session = open_session(graph)
        self._pieces = splitter(MINILM, folder, _UNKNOWN)

    @cached_property
    def for_sentences(self) -> SentenceEncoder:
        return SentenceEncoder(self.folder)

    def encode(self, sentence: Sentence) -> Floats:
        """[layer, token, WIDTH], with START and END: the mean of each token's pieces."""
        return token_vectors(list(map(self._pieces, forms(sentence))), self._run, MINILM)

    def _run(self, pieces: list[int]) -> Floats:
        ids: Ints = np.array([[_START, *pieces, _END]], dtype=np.int64)
        zeros = np.zeros(ids.shape, dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": zeros + 1, "token_type_ids": zeros}
        return np.concatenate(self._session.run(None, inputs))


def _inner_layers(folder: Path | None) -> bytes:
    """The graph, cut so that it returns the layers that heads read."""
    import onnx.utils

    model = onnx.load(whole_graph(folder))
    inputs = [value.name for value in model.graph.input]
    blocks = [f"encoder/layer.{k - 1}/output" if k else "embeddings" for k in MINILM.layers]
    outputs = [f"/{block}/LayerNorm/Add_1_output_0" for block in blocks]
    return bytes(onnx.utils.Extractor(model).extract_model(inputs, outputs).SerializeToString())
