"""The cheapest run of cues that can all be given times: a shortest path with time windows.

A cue that ends as early as it can leaves the most to those after it. So each boundary needs only
the pairs of a cost and a time, at which the screen is free, that no other pair beats in both.
"""

from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Ints
from ownwords.decode.compiled import kernel

NEVER = 2**50  # longer than any time


class Slots(NamedTuple):
    """When each cue may be shown."""

    earliest_start: Ints
    latest_start: Ints
    earliest_end: Ints
    latest_end: Ints
    shortest: Ints
    longest: Ints
    gap: Ints  # the least, before the next cue; if negative, they may overlap


def best_schedule(source: Ints, target: Ints, cost: Doubles, slots: Slots) -> list[int] | None:
    """Each cue leads from a boundary to a higher one. This is a way from 0 to the highest."""
    order = np.argsort(target, kind="stable")
    return _best(order, source, target, cost, slots).tolist()[::-1] or None


@kernel
def _best(order: Ints, source: Ints, target: Ints, cost: Doubles, slots: Slots) -> Ints:
    # A label is (free from, cost, the label before, the cue). A boundary's rise in time.
    labels = [(-NEVER, 0.0, -1, -1)]
    first = np.ones(target.max() + 2, np.int64)
    first[0] = position = 0
    for boundary in range(1, len(first) - 1):
        front = labels[:0]
        while position < len(order) and target[order[position]] == boundary:
            cue = order[position]
            position += 1
            for label in range(first[source[cue] + 1] - 1, first[source[cue]] - 1, -1):
                free, spent, _, _ = labels[label]
                least = max(slots.earliest_start[cue], slots.earliest_end[cue] - slots.longest[cue])
                start = max(free, least)
                end = max(start + slots.shortest[cue], slots.earliest_end[cue])
                if (
                    start <= slots.latest_start[cue]
                    and end <= slots.latest_end[cue]
                    and slots.shortest[cue] <= slots.longest[cue]
                ):
                    _admit(front, (end + slots.gap[cue], spent + cost[cue], label, cue))
                if free <= least:  # earlier labels only cost more
                    break
        labels.extend(front)
        first[boundary + 1] = len(labels)
    cues = [0][:0]
    label = len(labels) - 1 if first[-1] > first[-2] else 0
    while label > 0:
        cues.append(labels[label][3])
        label = labels[label][2]
    return np.array(cues)


@kernel
def _admit(front: list[tuple[int, float, int, int]], new: tuple[int, float, int, int]) -> None:
    """In `front`, times rise and costs fall."""
    low, high = 0, len(front)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if front[middle][0] <= new[0] else (low, middle)
    if low and front[low - 1][1] <= new[1]:
        return
    if low and front[low - 1][0] == new[0]:
        low -= 1
    while low < len(front) and front[low][1] >= new[1]:
        front.pop(low)
    front.insert(low, new)
