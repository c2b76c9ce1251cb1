"""The analyser: a tag, a head, a label and a name span for each token."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.trees.eisner import best_parse
from ownwords.score.encoder import Encoder
from ownwords.score.manifest import language_of, read_manifest
from ownwords.score.neural.shapes import shapes
from ownwords.score.runtime import open_session
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence, tokenize

_PLAUSIBLE = np.log(0.03)


@dataclass(frozen=True)
class Analysis:
    """A parsed sentence, and the arrays that other heads read so that the encoder runs once."""

    sentence: Sentence
    parse: Parse
    layers: Floats
    shapes: Ints
    syntax: Floats  # [token, feature]
    attachment: Floats  # [dependent, head], log probabilities

    def with_parse(self, given: Parse) -> "Analysis":
        """With someone else's parse, keeping the names, and any tag that it lacks."""
        own = self.parse
        tags = [theirs or ours for theirs, ours in zip(given.tags, own.tags, strict=True)]
        return replace(self, parse=replace(given, tags=tags, names=own.names))


class Analyser:
    def __init__(self, folder: Path, encoder: Encoder) -> None:
        self.folder = folder
        self.encoder = encoder
        self.manifest = read_manifest(folder, "analyse")
        self.language = language_of(folder, self.manifest)
        self._session = open_session(folder / "network.onnx")

    def tokenize(self, text: str, pretokenized: bool = False) -> Sentence:
        return tokenize(text, pretokenized=pretokenized, language=self.language)

    def analyse(self, sentence: Sentence, layers: Floats | None = None) -> Analysis:
        layers = self.encoder.encode(sentence) if layers is None else layers
        token_shapes = shapes(sentence)
        inputs = {"layers": layers[None], "shapes": token_shapes[None]}
        attachment, syntax, tags, labels, names = (
            output[0] for output in self._session.run(None, inputs)
        )
        heads = best_parse(attachment.T)
        rivals: dict[int, list[int]] = {}
        for token, head in np.argwhere(attachment > _PLAUSIBLE).tolist():
            if head != heads[token] and max(token, head) <= len(sentence):
                rivals.setdefault(token, []).append(head)
        parse = Parse(
            tags=self._best("tags", tags),
            heads=heads,
            labels=self._best("labels", labels),
            names=self._best("names", names),
            rival_heads=rivals,
        )
        return Analysis(sentence, parse, layers, token_shapes, syntax, attachment)

    def copy_to(self, folder: Path) -> None:
        if self.folder.resolve() != folder.resolve():
            shutil.copytree(self.folder, folder, dirs_exist_ok=True)

    def _best(self, inventory: str, scores: Floats) -> list[str]:
        classes = self.manifest[inventory]
        return ["", *(classes[index] for index in scores[1:-1].argmax(axis=1).tolist()), ""]
