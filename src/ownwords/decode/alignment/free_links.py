"""Links chosen one by one, so that a word can link to words that are not side by side."""

from itertools import groupby

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.alignment.problem import Link, Matching, Phrase, one_edge_each


def best_links(link: Floats, source_heads: Ints, target_heads: Ints) -> Matching:
    """Every link that gains. The edges are not scored, but read off the links."""
    links = [(i, j) for i, j in np.argwhere(link > 0).tolist()]
    edges = one_edge_each(sorted(links, key=lambda cell: -link[cell]), source_heads, target_heads)
    return Matching(rectangles(links), edges, float(link[link > 0].sum()), optimal=True)


def rectangles(links: list[Link]) -> list[Phrase]:
    """Phrase pairs that hold exactly these sorted links."""
    starts: dict[tuple[int, int, int], int] = {}  # by (i_end, j, j_end)
    for (i, _), run in groupby(enumerate(links), key=lambda e: (e[1][0], e[1][1] - e[0])):
        targets = [j for _, (_, j) in run]
        span = targets[0], targets[-1] + 1
        starts[i + 1, *span] = starts.pop((i, *span), i)
    return sorted((first, *rest) for rest, first in starts.items())
