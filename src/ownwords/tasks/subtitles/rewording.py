"""Other words for one cue, while the rest of its scene stays as it is."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from ownwords.decode.cues.layouts import best_layouts, nodes_of
from ownwords.decode.cues.schedule import NEVER
from ownwords.decode.paths.lattice import NONE
from ownwords.tasks.subtitles.offers import Offer, openings_at
from ownwords.tasks.subtitles.result import Wording
from ownwords.tasks.subtitles.scoring import Cuts
from ownwords.tasks.subtitles.wording import Kept


def without_fillers(kept: Kept, offer: Offer) -> Offer:
    """A cue that has lost any other word keeps no filler that can go."""
    graph, pieces = kept.graph, offer.pieces
    lost = set(range(*offer[:2])).difference(pieces, *graph.fillers)
    before = [0, *(piece for piece in kept.pieces if piece < offer.first_gap)]
    after = [*(piece for piece in kept.pieces if piece >= offer.last_gap), graph.scene.size - 1]
    for filler in graph.fillers if lost else ():
        left = [piece for piece in pieces if piece not in filler]
        if (
            0 < len(left) < len(pieces)
            and graph.spaced[[before[-1], left[-1]], [left[0], after[0]]].all()
            and graph.walk(0, [*before[1:], *left, *after]) != NONE
        ):
            pieces = left
    return offer._replace(pieces=pieces)


def shortest(kept: Kept, offer: Offer) -> int | None:
    """The fewest characters that the cue could have."""
    return min((other.characters for other in _others(kept, offer, NEVER, None, [])), default=None)


def alternatives(
    kept: Kept, cuts: Mapping[int, Cuts], offer: Offer, duration: int, least: float | None
) -> Iterator[Wording]:
    """The best first. Each keeps the longest word that the one before it cut, if it cut any."""
    scene, spared = kept.graph.scene, list[int]()
    most = scene.limits.characters(duration), scene.limits.words(duration)
    other: Offer | None = offer
    while other and ((lost := set(range(*offer[:2])).difference(other.pieces)) or other.is_over):
        spared += sorted(lost, key=lambda piece: (-len(scene.words[piece]), piece))[:1]
        if other := next(_others(kept, offer, *most, spared), None):
            pieces = sorted({*kept.pieces} - {*offer.pieces} | {*other.pieces})
            caption = Kept(kept.graph, cuts, pieces).caption(other)
            if (caption.confidence or 0) >= (least or 0):
                has_risk = any(each.risk for each in cuts.values())
                caption = caption if has_risk else replace(caption, confidence=None)
                yield Wording(caption.text, caption.kept_spans(), caption.confidence)


def _others(
    kept: Kept, offer: Offer, characters: int, words: int | None, spared: list[int]
) -> Iterator[Offer]:
    """The cheapest first."""
    graph, (first_gap, last_gap) = kept.graph, offer[:2]
    steps, width = graph.steps, graph.scene.limits.line_chars
    before = graph.walk(0, (piece for piece in kept.pieces if piece < first_gap))
    rest = [*(piece for piece in kept.pieces if piece >= last_gap), graph.scene.size - 1]
    i, j = graph.piece[steps.source], graph.piece[steps.target]
    is_barred = np.zeros(len(i), np.bool_)
    for piece in spared:
        is_barred |= (i < piece) & (piece < j)
    is_open = ~is_barred & (steps.new_cue < np.inf)
    entries = np.flatnonzero(is_open & (steps.source == before) & (graph.gap == first_gap))
    is_exit = is_open & (graph.gap == last_gap) & (j == rest[0])
    for step in np.flatnonzero(is_exit):
        is_exit[step] = graph.walk(steps.target[step], rest[1:]) != NONE
    is_barred |= j >= last_gap
    own = steps._replace(
        in_line=np.where(is_barred, np.inf, steps.in_line),
        new_line=np.where(is_barred, np.inf, steps.new_line),
        new_cue=np.where(is_exit, steps.new_cue, np.inf),
    )
    openings = openings_at(graph, steps.target[entries])
    openings = openings._replace(most_characters=np.full(len(entries), min(characters, NEVER)))
    found = best_layouts(own, openings, width)
    for k in np.argsort(found.cost + steps.new_cue[entries[found.opening]], kind="stable"):
        if words is None or found.words[k] <= words:
            pieces = graph.piece[nodes_of(own, openings, width, found.opening[k], found.label[k])]
            yield Offer(first_gap, last_gap, pieces.tolist(), int(found.characters[k]), 0, False)
