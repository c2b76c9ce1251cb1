"""The frame and element features of Thadani 2015, 6.2."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.score.grounding import Grounded
from ownwords.score.linear.features import WEIGHTS_SHAPE

Taxonomy = Mapping[str, Sequence[str]]  # a frame's parents
_OWN = "its filler in the input"


class GraphFeatures:
    """As `Features`, for parts that are rows of one index into a graph's gains."""

    def __init__(self, grounded: Grounded, taxonomy: Taxonomy) -> None:
        self.grounded = grounded
        named = [*_concept_features(grounded, taxonomy), *_edge_features(grounded)]
        self._names = [name for names in named for name in names]
        self._part = np.repeat(np.arange(len(named)), [len(names) for names in named])
        codes = [zlib.crc32(name.encode(errors="replace")) for name in self._names]
        self._slots: Ints = np.array(codes, np.int64) % WEIGHTS_SHAPE[0]
        self._count = len(named)

    def gains(self, weights: Floats) -> Floats:
        return np.bincount(self._part, weights[self._slots, 0], self._count).astype(np.float32)

    def vector(self, parts: Ints, amounts: Floats) -> tuple[Ints, Floats]:
        values = np.bincount(parts[:, 0], amounts, self._count)[self._part]
        return self._slots[values != 0], np.outer(values[values != 0], [1, 0]).astype(np.float32)

    def contributions(self, parts: Sequence[int], weights: Floats) -> dict[str, float]:
        totals: dict[str, float] = defaultdict(float)
        for k in np.flatnonzero(np.isin(self._part, parts)).tolist():
            totals[self._names[k]] += float(weights[self._slots[k], 0])
        return totals


def _concept_features(grounded: Grounded, taxonomy: Taxonomy) -> Iterator[list[str]]:
    for k in grounded.concepts:
        name = grounded.graph.concepts[k].name
        parents = taxonomy.get(name, ())
        names = [
            name,
            *parents,
            *(above for parent in parents for above in taxonomy.get(parent, ())),
        ]
        yield ["frame: any", *(f"frame: {each}" for each in names)]


def _edge_features(grounded: Grounded) -> Iterator[list[str]]:
    """The thesis's indicators cannot tell one element's filler from another's, so one more does.

    It also fires without the role's name, which lets a model score roles that it never saw.
    """
    heads, roles = grounded.parse.heads, grounded.graph.roles
    spans = {
        k: grounded.tokens(f) for k in grounded.own if not isinstance(f := roles[k].filler, int)
    }
    in_any = {token for span in spans.values() for token in span}
    for k, node in zip(grounded.role.tolist(), grounded.filler.tolist(), strict=True):
        target = grounded.targets[grounded.local[roles[k].concept]]
        place = "inside its span" if node in spans.get(k, ()) else "outside its span"
        place = _OWN if node == grounded.own[k] else place
        kind = f"element: {roles[k].name}, {'core' if roles[k].core else 'peripheral'}"
        facts = {
            "in an element": node in in_any,
            "in the target": node in target,
            "on an arc with the target": node < grounded.size
            and (heads[node] in target or any(heads[t] == node for t in target)),
        }
        holding = ", ".join(fact for fact, holds in facts.items() if holds)
        yield [f"element: {place}", f"{kind}, {place}", f"{kind}, {holding}"]
