"""Times for a run of cues, as near to those of their speech as their slots allow.

With each start counted less the time that the cues before it need, the starts may not fall. That is
an isotonic regression, which pooling adjacent violators solves in O(cues) time.
"""

import numpy as np

from ownwords.arrays import Ints
from ownwords.decode.cues.schedule import NEVER, Slots


def nearest_times(slots: Slots, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """The starts with the least squared shift, then the nearest ends. The slots must allow some."""
    low, high = _start_bounds(slots)
    needed = np.cumsum([0, *(slots.shortest + slots.gap)[:-1]])
    pools: list[tuple[int, int, int, int, int]] = []  # value, size, sum and bounds
    for total, least, most in (np.array([starts, low, high]) - needed).T.tolist():
        size = 1
        while True:
            value = min(max((2 * total + size) // (2 * size), least), most)
            if not pools or pools[-1][0] <= value:
                break
            _, other_size, other_total, other_least, other_most = pools.pop()
            size, total = size + other_size, total + other_total
            least, most = max(least, other_least), min(most, other_most)
        pools.append((value, size, total, least, most))
    start = np.repeat([pool[0] for pool in pools], [pool[1] for pool in pools]) + needed
    earliest = np.maximum(slots.earliest_end, start + slots.shortest)
    latest = np.minimum(slots.latest_end, start + slots.longest)
    return start, np.clip(
        ends, earliest, np.minimum(latest, np.append(start[1:], NEVER) - slots.gap)
    )


def lengthened(slots: Slots, wanted: Ints) -> Slots:
    """Each cue in turn gets as much of the duration that it wants as the others can spare."""
    low, high = _start_bounds(slots)
    latest_end = slots.latest_end.copy()
    for k in range(len(low) - 2, -1, -1):
        latest_start = min(high[k + 1], latest_end[k + 1] - slots.shortest[k + 1])
        latest_end[k] = min(latest_end[k], latest_start - slots.gap[k])
    shortest, free = slots.shortest.copy(), -NEVER
    for k in range(len(low)):
        start = max(free, low[k])
        shortest[k] = max(shortest[k], min(wanted[k], latest_end[k] - start, slots.longest[k]))
        free = start + shortest[k] + slots.gap[k]
    return slots._replace(shortest=shortest)


def _start_bounds(slots: Slots) -> tuple[Ints, Ints]:
    low = np.maximum(slots.earliest_start, slots.earliest_end - slots.longest)
    low[1:] = np.maximum(low[1:], (slots.earliest_end + slots.gap)[:-1])
    return low, np.minimum(slots.latest_start, slots.latest_end - slots.shortest)
