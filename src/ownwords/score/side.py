"""One text of a pair to align: its tokens from 0, across its sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import NDArray

from ownwords.arrays import Floats, Ints
from ownwords.score.analyser import Analyser, Analysis
from ownwords.score.encoder import forms
from ownwords.text.language import Language
from ownwords.text.sentences import split_sentences
from ownwords.text.terms import stem

Strings = NDArray[np.object_]


@dataclass(frozen=True)
class Side:
    """Every array is indexed by token."""

    spans: Ints
    sentence: Ints
    heads: Ints  # -1 for a root
    words: Strings  # in lower case, with one spelling for quotes and dashes
    stems: Strings
    tags: Strings
    labels: Strings
    names: Strings
    layers: Floats  # [token, layer, feature]
    syntax: Floats
    language: Language

    @classmethod
    def of(cls, analyses: Sequence[Analysis]) -> "Side":
        language = analyses[0].sentence.language
        sizes = [len(each.sentence) for each in analyses]
        firsts = np.cumsum([0, *sizes]).tolist()
        words = [word for each in analyses for word in forms(each.sentence)]
        heads = [
            first + head - 1 if head else -1
            for first, each in zip(firsts, analyses, strict=False)
            for head in each.parse.heads[1:-1]
        ]
        tags, labels, names = (
            np.array([x for each in analyses for x in getattr(each.parse, name)[1:-1]], object)
            for name in ("tags", "labels", "names")
        )
        return cls(
            np.array([span for each in analyses for span in each.sentence.spans[1:-1]]),
            np.repeat(np.arange(len(sizes)), sizes),
            np.array(heads),
            np.array(words, object),
            np.array([stem(word, language) for word in words], object),
            tags,
            labels,
            names,
            np.concatenate([each.layers[:, 1:-1].swapaxes(0, 1) for each in analyses]),
            np.concatenate([each.syntax[1:-1] for each in analyses]),
            language,
        )

    @classmethod
    def of_tokenized(cls, text: str, analyser: Analyser) -> "Side":
        sentences = split_sentences(text, pretokenized=True, language=analyser.language)
        return cls.of(list(map(analyser.analyse, sentences)))

    def __len__(self) -> int:
        return len(self.heads)

    def take(self, tokens: Ints) -> "Side":
        """Some whole sentences."""
        names = (field.name for field in fields(self) if field.name != "language")
        arrays = {name: getattr(self, name)[tokens] for name in names}
        heads = np.where(arrays["heads"] < 0, -1, np.searchsorted(tokens, arrays["heads"]))
        return replace(self, **{**arrays, "heads": heads})


def unit_vectors(source: Side, target: Side) -> tuple[Floats, Floats]:
    """Of every layer, with half of the pair's mean taken away."""
    both = np.concatenate([source.layers, target.layers])
    both -= 0.5 * both.mean(axis=0)
    both /= np.sqrt(np.einsum("tlf,tlf->tl", both, both))[..., None]
    return both[: len(source)], both[len(source) :]
