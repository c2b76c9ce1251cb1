"""Several analysed sentences as one run of tokens, from which a fusion is drawn."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from ownwords.arrays import Flags, Floats, Ints
from ownwords.score.analyser import Analysis
from ownwords.score.support import support_groups
from ownwords.text.parse import Parse
from ownwords.text.terms import stem
from ownwords.text.tokens import Kind, Sentence


class Group:
    """Token t of sentence k is token `blocks[k][t - 1]` of the group."""

    def __init__(self, analyses: Sequence[Analysis]) -> None:
        self.analyses = analyses
        firsts = list(accumulate((len(each.sentence) for each in analyses), initial=1))
        self.blocks = [range(first, stop) for first, stop in pairwise(firsts)]
        self.size = firsts[-1] + 1
        self.owner: Ints = np.array([-1, *(k for k, b in enumerate(self.blocks) for _ in b), -2])
        self.sentence, self.shifts = _merged([each.sentence for each in analyses], self.blocks)

    @cached_property
    def parse(self) -> Parse:
        """A forest, with a root for each sentence."""
        parses = [each.parse for each in self.analyses]
        heads = [
            head and block[head - 1]
            for parse, block in zip(parses, self.blocks, strict=True)
            for head in parse.heads[1:-1]
        ]
        tags, labels, names = (
            ["", *(value for parse in parses for value in getattr(parse, field)[1:-1]), ""]
            for field in ("tags", "labels", "names")
        )
        return Parse(tags, [0, *heads, 0], labels, names)

    @cached_property
    def stems(self) -> list[str]:
        return [stem(word, self.sentence.language) for word in self.sentence.lower]

    @cached_property
    def cosines(self) -> Floats:
        """[layer, i, j] for the embeddings and layers 2 and 4, with half of the mean taken away."""
        inner = np.concatenate([each.layers[::2, 1:-1] for each in self.analyses], axis=1)
        inner = inner - 0.5 * inner.mean(axis=1, keepdims=True)
        inner /= np.linalg.norm(inner, axis=2, keepdims=True)
        # Not a matrix product: waking BLAS's threads costs more than these few sums.
        return np.pad(np.einsum("lif,ljf->lij", inner, inner), [(0, 0), (1, 1), (1, 1)])

    @cached_property
    def supports(self) -> list[list[int]]:
        """The sets of like content words that span two sentences or more."""
        return support_groups(self.sentence, self.parse, self.owner, self.cosines[0])

    @cached_property
    def support(self) -> Ints:
        """How many sentences have a word like each token, or 0 (7.3)."""
        counts = np.zeros(self.size, np.int64)
        for tokens in self.supports:
            counts[tokens] = len(set(self.owner[tokens].tolist()))
        return counts

    @cached_property
    def quotas(self) -> list[tuple[list[int], int]]:
        """An output has no more words of a set than some input has (7.4)."""
        return [(tokens, int(np.bincount(self.owner[tokens]).max())) for tokens in self.supports]

    @cached_property
    def related(self) -> Flags:
        """[k, l]: are they two sentences with a content word in common?"""
        related = np.zeros((len(self.blocks),) * 2, np.bool_)
        for tokens in self.supports:
            related[np.ix_(self.owner[tokens], self.owner[tokens])] = True
        np.fill_diagonal(related, False)
        return related


def _merged(sentences: list[Sentence], blocks: list[range]) -> tuple[Sentence, list[int]]:
    """With what was added to the offsets of each. A line break parts them, so no span joins two."""
    text, shifts = "", []
    spans: list[tuple[int, int]] = []
    pairs: list[tuple[int, int]] = []
    for sentence, block in zip(sentences, blocks, strict=True):
        start, end = sentence.spans[0][0], sentence.spans[-1][1]
        shifts.append(len(text) - start)
        text += sentence.text[start:end] + "\n"
        spans += [(a + shifts[-1], b + shifts[-1]) for a, b in sentence.spans[1:-1]]
        pairs += [(block[opener - 1], block[closer - 1]) for opener, closer in sentence.pairs]
    spans = [(0, 0), *spans, (len(text) - 1, len(text) - 1)]
    kinds = [
        Kind.EDGE,
        *(kind for sentence in sentences for kind in sentence.kinds[1:-1]),
        Kind.EDGE,
    ]
    words = [text[a:b] for a, b in spans]
    return replace(
        sentences[0], text=text, spans=spans, words=words, kinds=kinds, pairs=pairs
    ), shifts
