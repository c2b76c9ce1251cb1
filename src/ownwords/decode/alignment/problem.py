"""What an alignment decoder takes and returns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from ownwords.arrays import Floats, Ints

Link = tuple[int, int]
Phrase = tuple[int, int, int, int]  # i, i_end, j, j_end; the ends are exclusive


@dataclass(frozen=True)
class PhraseScores:
    """Each gain is net: the part's score, less the scores of leaving its tokens unaligned."""

    phrases: Ints  # rows of candidates
    gains: Floats
    source_heads: Ints
    target_heads: Ints
    edge: Floats | None = None  # [i, j]: the arcs into i and j, aligned

    def of(self, phrases: Sequence[Phrase], edges: Sequence[Link]) -> float:
        gain_of = dict(zip(map(tuple, self.phrases.tolist()), self.gains.tolist(), strict=True))
        total = sum(gain_of[phrase] for phrase in phrases)
        return float(
            total + (sum(self.edge[edge] for edge in edges) if self.edge is not None else 0)
        )


@dataclass(frozen=True)
class Matching:
    phrases: list[Phrase]
    edges: list[Link]  # aligned dependents
    score: float
    optimal: bool
    gap: float | None = None

    @property
    def links(self) -> list[Link]:
        return links_of(self.phrases)


def links_of(phrases: Iterable[Phrase]) -> list[Link]:
    return sorted(link for i, k, j, m in phrases for link in product(range(i, k), range(j, m)))


def projected_edges(links: Iterable[Link], source_heads: Ints, target_heads: Ints) -> list[Link]:
    """The links whose heads are linked too. Two roots count as that."""
    linked = {*links, (-1, -1)}
    return sorted(
        (i, j) for i, j in linked if i >= 0 and (source_heads[i], target_heads[j]) in linked
    )


def one_edge_each(links: Sequence[Link], source_heads: Ints, target_heads: Ints) -> list[Link]:
    """Projected edges with no token twice, where a decoder scores none. Earlier links win."""
    projected, taken = set(projected_edges(links, source_heads, target_heads)), set()
    edges: dict[int, int] = {}
    for i, j in filter(projected.__contains__, links):
        if i not in edges and j not in taken:
            edges[i] = j
            taken.add(j)
    return sorted(edges.items())


def candidates(
    table: Floats, edge: Floats | None, source_heads: Ints, target_heads: Ints
) -> tuple[Ints, Floats]:
    """From [i, j, length - 1, length - 1], the phrase pairs that could gain, and their gains."""
    hope = table
    if edge is not None:
        support = np.pad(
            edge.clip(min=0), (0, 1)
        )  # the last row and column take what roots pass up
        np.add.at(support, np.ix_(source_heads, target_heads), edge.clip(min=0))
        hope = table + block_sums(support[:-1, :-1], table.shape[2])
    i, j, extra, other = np.nonzero(hope > 0)
    return np.stack([i, i + extra + 1, j, j + other + 1], axis=1), table[i, j, extra, other]


def block_sums(link: Floats, longest: int) -> Floats:
    """[i, j, length - 1, length - 1]: the sum of a phrase pair's links; -inf past an end."""
    padded = np.pad(link, (0, longest - 1), constant_values=-np.inf)
    windows = np.lib.stride_tricks.sliding_window_view(padded, (longest, longest))
    sums: Floats = windows.cumsum(axis=2).cumsum(axis=3)
    return sums
