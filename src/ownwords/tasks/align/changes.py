"""An alignment as an editor reads it: what was kept, reworded, moved, dropped and added."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import groupby

from ownwords.tasks.align.result import Alignment


@dataclass(frozen=True)
class MarkedSpan:
    start: int  # in the text
    end: int
    kind: str  # same, reworded, moved, moved and reworded, dropped or added
    number: int | None = None  # which ties a change to its other side


def changes(
    source: str, target: str, alignment: Alignment
) -> tuple[list[MarkedSpan], list[MarkedSpan]]:
    """The spans of each text, in order."""
    spans = alignment.source_tokens, alignment.target_tokens
    words = [
        [t[a:b].casefold() for a, b in s] for t, s in zip((source, target), spans, strict=True)
    ]
    units = _units(alignment)
    in_order = _longest_rising([theirs[0] for _, theirs in units])
    labels: list[list[tuple[str, int | None]]] = [
        [(kind, None)] * len(side) for kind, side in zip(("dropped", "added"), spans, strict=True)
    ]
    number, previous = 0, None
    for k, (ours, theirs) in enumerate(units):
        is_same = [words[0][i] for i in ours] == [words[1][j] for j in theirs]
        kind = (
            " and ".join(["moved"] * (k not in in_order) + ["reworded"] * (not is_same)) or "same"
        )
        number += kind != "same" and previous != (kind, ours[0] - 1, theirs[0] - 1)
        previous = kind, ours[-1], theirs[-1]
        for side, tokens in enumerate((ours, theirs)):
            for token in tokens:
                labels[side][token] = kind, None if kind == "same" else number
    first, second = (
        [
            MarkedSpan(side[run[0]][0], side[run[-1]][1], *label)
            for label, tokens in groupby(range(len(side)), key=labelled.__getitem__)
            for run in [list(tokens)]
        ]
        for side, labelled in zip(spans, labels, strict=True)
    )
    return first, second


def _units(alignment: Alignment) -> list[tuple[list[int], list[int]]]:
    """The source and target tokens of each connected set of links, in the source's order."""
    neighbours: dict[int, list[int]] = {}  # a target token j is ~j
    for i, j in alignment.links:
        neighbours.setdefault(i, []).append(~j)
        neighbours.setdefault(~j, []).append(i)
    units = []
    for i, _ in alignment.links:
        members, queue = set(), [i]
        for token in queue:
            if token in neighbours:
                members.add(token)
                queue += neighbours.pop(token)
        if members:
            units.append(
                (sorted(t for t in members if t >= 0), sorted(~t for t in members if t < 0))
            )
    return units


def _longest_rising(values: list[int]) -> set[int]:
    """The places of a longest rising subsequence: what stayed in order."""
    ends: list[int] = []
    before = []
    for place, value in enumerate(values):
        length = bisect_left(ends, value, key=values.__getitem__)
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [place]
    places, place = set(), ends[-1] if ends else -1
    while place >= 0:
        places.add(place)
        place = before[place]
    return places
