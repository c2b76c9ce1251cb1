"""The cheapest run of cues that can all be given times: a shortest path with time windows.

A cue that ends as early as it can leaves the most to those after it. So each boundary needs only
the pairs of a cost and a time, at which the screen is free, that no other pair beats in both.
"""

from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Ints
from ownwords.decode.compiled import kernel
from ownwords.decode.cues.tables import doubled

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
    order, first = np.argsort(target, kind="stable"), np.ones(target.max() + 2, np.int64)
    labels = _labels(order, source, target, cost, slots, first)
    cues, label = [], first[-1] - 1 if first[-1] > first[-2] else 0
    while label:
        cues.append(int(labels[label, _CUE]))
        label = labels[label, _BEFORE]
    return cues[::-1] or None


_FREE, _BEFORE, _CUE = range(3)  # a label's columns


@kernel
def _labels(
    order: Ints, source: Ints, target: Ints, cost: Doubles, slots: Slots, first: Ints
) -> Ints:
    """Boundary b has those from `first[b]`, which this sets. Their times rise, and costs fall."""
    labels, spent = np.empty((256, 3), np.int64), np.empty(256)
    labels[0, _FREE], spent[0], first[0], position, count = -NEVER, 0, 0, 0, 1
    for boundary in range(1, len(first) - 1):
        while position < len(order) and target[order[position]] == boundary:
            cue = order[position]
            position += 1
            shortest, longest = slots.shortest[cue], slots.longest[cue]
            least = max(slots.earliest_start[cue], slots.earliest_end[cue] - longest)
            while count + first[source[cue] + 1] - first[source[cue]] >= len(spent):
                labels, spent = doubled(labels, spent)
            for label in range(first[source[cue] + 1] - 1, first[source[cue]] - 1, -1):
                start = max(labels[label, _FREE], least)
                end = max(start + shortest, slots.earliest_end[cue])
                is_in_time = start <= slots.latest_start[cue] and end <= slots.latest_end[cue]
                if is_in_time and shortest <= longest:
                    new, total = (end + slots.gap[cue], label, cue), spent[label] + cost[cue]
                    count = _admit(labels, spent, first[boundary], count, new, total)
                if start == least:  # earlier labels only cost more
                    break
        first[boundary + 1] = count
    return labels


@kernel
def _admit(
    labels: Ints, spent: Doubles, first: int, count: int, new: tuple[int, int, int], total: float
) -> int:
    """Put a label among those from `first` to `count`, in place of any that it beats."""
    low, high = first, count
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if labels[middle, _FREE] <= new[_FREE] else (low, middle)
    if low > first and spent[low - 1] <= total:
        return count
    if low > first and labels[low - 1, _FREE] == new[_FREE]:
        low -= 1
    while high < count and spent[high] >= total:
        high += 1
    shift = low + 1 - high
    for k in range(count - high if shift else 0):
        old = count - 1 - k if shift > 0 else high + k
        spent[old + shift] = spent[old]
        for column in range(3):
            labels[old + shift, column] = labels[old, column]
    spent[low] = total
    labels[low, _FREE], labels[low, _BEFORE], labels[low, _CUE] = new
    return count + shift
