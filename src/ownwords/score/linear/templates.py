"""The feature templates of Thadani 2015, 3.4 and 5.2.1.

A template over tags fires at both grains, and one over labels at every level of their hierarchy.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ownwords.arrays import Flags, Ints
from ownwords.score.linear.columns import GRAINS, LABEL_LEVELS, WINDOWS, Columns, neighbours
from ownwords.score.linear.features import Relation, Template

_PROBABILITY = "probability under the language model"
_EDGES = [
    f"{fidelity} the input's tree, {side}"
    for fidelity in ("not in", "in")
    for side in ("leftward", "rightward", "across sentences")
]


@dataclass(frozen=True)
class Input:
    """Tokens 1 to n between START and END, as the templates see them."""

    columns: Columns
    adjacent: Flags  # [i, j]: j comes straight after i in the input
    governs: Flags  # [h, d]: the arc is in the input's tree
    together: Flags | None = None  # in a fusion, [i, j]: they are of one sentence

    @cached_property
    def offsets(self) -> Ints:
        positions = np.arange(len(self.adjacent))
        return positions - positions[:, None]

    @cached_property
    def edges(self) -> Relation:
        side = (
            self.offsets > 0
            if self.together is None
            else np.where(self.together, self.offsets > 0, 2)
        )
        return Relation(_EDGES, (3 * self.governs + side).astype(np.int8))

    @cached_property
    def fidelity(self) -> Relation:
        return Relation(["not in the input's tree", "in the input's tree"], self.governs)


def token_templates(source: Input, lexical: bool = True, widest: int = 3) -> Iterator[Template]:
    names = ["capital", "place among capitals", "in brackets"]
    if lexical:
        names += ["function word -1", "function word", "function word 1", "negation"]
    for grain in GRAINS:
        names += [f"{grain} and {level}" for level in LABEL_LEVELS]
        names += [neighbours(grain, window) for window in WINDOWS if len(window) <= widest]
    yield Template()
    yield from (Template((source.columns[name],)) for name in names)


def bigram_templates(source: Input) -> Iterator[Template]:
    word = source.columns["function word"]
    yield from (Template((word, None)), Template((None, word)))
    yield from (Template((source.columns[name],) * 2) for name in (*GRAINS, *LABEL_LEVELS))
    yield Template(relations=(_only("in the input", source.adjacent),))
    yield Template(measure=_PROBABILITY)


def trigram_templates(source: Input) -> Iterator[Template]:
    word = source.columns["function word"]
    yield from (Template((None,) * member + (word,)) for member in range(3))
    yield from (Template((source.columns[name],) * 3) for name in (*GRAINS, *LABEL_LEVELS))
    for tag in map(source.columns.__getitem__, GRAINS):
        yield from (Template((tag, tag, None)), Template((None, tag, tag)))
    first, second = (_only(f"{n} pair in the input", source.adjacent) for n in ("first", "second"))
    yield from (Template(relations=pair) for pair in [(first, second), (first,), (None, second)])
    yield Template(measure=_PROBABILITY)


def arc_templates(source: Input) -> Iterator[Template]:
    columns = source.columns
    for slots in ((columns["function word"], None), (None, columns["function word"])):
        yield Template(slots, (source.fidelity,))
    own = _only("in the input's tree", source.governs)
    yield from (Template((None, columns[level]), (own,)) for level in LABEL_LEVELS)
    for grain in GRAINS:
        yield Template((columns[grain],) * 2, (source.edges,))
        yield from (Template((None, columns[grain]), (r,)) for r in _between(source, grain))
        names = [f"{grain} and {level}" for level in LABEL_LEVELS]
        names += [neighbours(grain, offsets) for offsets in ((-1, 0), (0, 1), (-1, 1))]
        yield from (Template((None, columns[name])) for name in names)


def sibling_templates(source: Input) -> Iterator[Template]:
    distance, rightward = np.abs(source.offsets), source.offsets > 0
    side = Relation(["leftward", "rightward"], rightward)
    inner = Relation(
        ["no sibling", "sibling beside the head", "sibling far from the head"], distance.clip(0, 2)
    )
    outer = Relation(
        [f"{s}, dependent {n} the sibling" for n in ("far from", "beside") for s in side.labels],
        2 * (distance == 1) + rightward,
    )
    for tag in map(source.columns.__getitem__, GRAINS):
        yield Template((tag, tag, tag), (None, side))
        yield from (Template(s, (inner, outer)) for s in [(tag, None, tag), (None, tag, tag)])


TEMPLATES = {
    "token": token_templates,
    "bigram": bigram_templates,
    "trigram": trigram_templates,
    "arc": arc_templates,
    "sibling": sibling_templates,
}


def _only(label: str, holds: Flags) -> Relation:
    return Relation([label], holds.astype(np.int8) - 1)


def _between(source: Input, grain: str) -> Iterator[Relation]:
    """For each tag, the arcs that pass over it, with their fidelity and side."""
    tags = np.array(source.columns[grain].labels)
    distinct = np.unique(tags[1:-1])
    has = distinct[:, None] == tags
    so_far = has.cumsum(axis=1)
    passes = (so_far - has)[:, None] > so_far[:, :, None]
    if source.together is not None:
        passes &= source.together
    choices = np.where(passes | passes.swapaxes(1, 2), source.edges.choice, np.int8(-1))
    for tag, choice in zip(distinct.tolist(), choices, strict=True):
        yield Relation([f"over {tag}, {edge}" for edge in _EDGES], choice)
