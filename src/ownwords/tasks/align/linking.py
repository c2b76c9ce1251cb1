"""The model's links for what the anchors leave, a window at a time."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Flags, Floats, Ints
from ownwords.decode.alignment.free_links import best_links, rectangles
from ownwords.decode.alignment.phrase_ilp import best_phrases
from ownwords.decode.alignment.problem import (
    Link,
    Matching,
    Phrase,
    PhraseScores,
    block_sums,
    candidates,
    links_of,
    one_edge_each,
)
from ownwords.decode.deadline import Deadline
from ownwords.score.grid import Grid
from ownwords.score.side import Side
from ownwords.tasks.align.version import FREE, Version

_FORCED = 30.0  # an anchor's gain to the ILP: more than the edges that it could cost


class Window(NamedTuple):
    source: Side
    target: Side
    rows: Ints  # the source's tokens, as the whole text counts them
    columns: Ints
    grid: Grid


class Decoded(NamedTuple):
    """In the tokens of the whole texts."""

    matching: Matching
    gains: dict[Phrase, float]  # of the parts that were chosen one by one


def decode(window: Window, source: Version, target: Version, deadline: Deadline) -> Decoded:
    """The best alignment that has every anchor, and gives an anchored token no other link."""
    rows, columns = window.rows, window.columns
    ours = np.array([source.twin[i] for i in rows])
    theirs = np.array([target.twin[j] for j in columns])
    is_anchor = ours[:, None] == columns
    is_open = (ours == FREE)[:, None] & (theirs == FREE)
    if window.grid.link is not None:
        found, gains = _by_links(window, window.grid.link, is_anchor, is_open)
    else:
        found, gains = _by_phrases(window, is_anchor, is_open, deadline)
    row, column = rows.tolist(), columns.tolist()

    def placed(i: int, k: int, j: int, m: int) -> Phrase:
        return row[i], row[k - 1] + 1, column[j], column[m - 1] + 1

    phrases = [placed(*phrase) for phrase in found.phrases]
    edges = [(row[i], column[j]) for i, j in found.edges]
    gains = {placed(*part): gain for part, gain in gains.items()}
    return Decoded(replace(found, phrases=phrases, edges=edges), gains)


def merged(
    decoded: Iterable[Decoded], source: Version, target: Version, by_links: bool
) -> Matching:
    """A target token is linked to one source sentence: one that has anchors in its own, or
    else the one that wants it most."""
    gains: dict[Phrase, float] = {}
    edges: list[Link] = []
    for each in decoded:
        gains |= each.gains
        edges += each.matching.edges
    chosen = {(i, i + 1, j, j + 1) for i, j in enumerate(source.twin) if j != FREE}
    owners: dict[int, int] = {}
    anchored = {(source.sentence_of[i], target.sentence_of[j]) for i, _, j, _ in chosen}

    def claim(part: Phrase) -> tuple[bool, float]:
        return (source.sentence_of[part[0]], target.sentence_of[part[2]]) in anchored, gains[part]

    for i, k, j, m in sorted(gains, key=claim, reverse=True):
        sentence = source.sentence_of[i]
        if all(owners.get(token, sentence) == sentence for token in range(j, m)):
            owners |= dict.fromkeys(range(j, m), sentence)
            chosen.add((i, k, j, m))
    links = links_of(chosen)
    edges = list(set(edges).intersection(links))
    for k, tokens in enumerate(source.tokens_of):
        if source.is_unchanged(k):
            edges += [(i, source.twin[i]) for i in tokens]
    score = sum(gain for part, gain in gains.items() if part in chosen)
    phrases = rectangles(links) if by_links else sorted(chosen)
    return Matching(phrases, sorted(edges), score, optimal=False)


def _by_links(
    window: Window, link: Floats, is_anchor: Flags, is_open: Flags
) -> tuple[Matching, dict[Phrase, float]]:
    allowed = np.where(is_anchor, link.clip(min=1e-6), np.where(is_open, link, -np.inf))
    found = best_links(allowed, window.source.heads, window.target.heads)
    gains = {(i, i + 1, j, j + 1): float(link[i, j]) for i, j in found.links}
    return replace(found, score=sum(gains.values())), gains


def _by_phrases(
    window: Window, is_anchor: Flags, is_open: Flags, deadline: Deadline
) -> tuple[Matching, dict[Phrase, float]]:
    table, edge = window.grid.phrase, window.grid.edge
    heads = window.source.heads, window.target.heads
    assert table is not None
    allowed = np.where(_open_phrases(window, is_open, table.shape[2]), table, -np.inf)
    allowed[is_anchor, 0, 0] = _FORCED
    found = best_phrases(PhraseScores(*candidates(allowed, edge, *heads), *heads, edge), deadline)
    gains = {(i, k, j, m): float(table[i, j, k - i - 1, m - j - 1]) for i, k, j, m in found.phrases}
    if edge is None:
        edges, score = one_edge_each(found.links, *heads), sum(gains.values())
    else:
        edges, score = found.edges, sum(gains.values()) + sum(float(edge[e]) for e in found.edges)
    return replace(found, edges=edges, score=score), gains


def _open_phrases(window: Window, is_open: Flags, longest: int) -> Flags:
    """The phrase pairs with no anchored token, whose words are side by side in the whole text."""
    ends = np.arange(len(window.columns))[:, None] + np.arange(longest)
    spread = window.columns.take(ends, mode="clip") - window.columns[:, None]
    is_unbroken = spread == np.arange(longest)
    is_free = block_sums(np.float32(1) - is_open, longest) == 0
    is_allowed: Flags = is_free & is_unbroken[:, None]
    return is_allowed
