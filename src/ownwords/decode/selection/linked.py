"""A knapsack over items in a row, where what an item costs depends on the last one taken.

The items that were taken last fall into a few *states*. Before item k, state 0 is that item k - 1
was taken, or before the first item that none was.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Ints
from ownwords.decode.compiled import kernel
from ownwords.decode.selection.knapsack import BAND

BARRED = 2**40
GONE = -1
_MOST_CELLS, _NARROWEST = 20_000_000, 200


class Links(NamedTuple):
    step: Ints  # [k, state]: added to item k's cost, or BARRED. A last row bars a state at the end
    move: Ints  # [k, state]: what the state becomes if item k is not taken, or GONE


class _Ladders(NamedTuple):
    """The rungs of item k are those from `first[k]` up to `first[k + 1]`, cheapest first."""

    cost: Ints
    value: Doubles
    first: Ints


Rungs = tuple[Ints, Doubles]  # the costs at which an item can be taken, rising, and their values


def share_linked(
    items: Sequence[Rungs], links: Links, low: int, high: int
) -> tuple[dict[int, int] | None, bool]:
    """The items to take, each with its cost, and whether that is proved the best."""
    ladders = _packed(items)
    steps = np.where(links.step < BARRED, links.step, 0).max(axis=1)[:-1]
    dearest = np.array([cost[-1] if len(cost) else 0 for cost, _ in items]) + steps
    high = min(high, int(dearest.sum()))
    widest = max(_MOST_CELLS // len(items), _NARROWEST)
    width = min(high + 1, max(BAND, 4 * int(dearest.max())), widest)
    floors = np.zeros(len(items) + 1, np.int64)
    if width <= high:
        totals = _likely_totals(ladders, links, low, high, width // 2)
        floors[1:] = (totals - width // 2).clip(0, high + 1 - width)
    if low > high:
        return None, True
    return _taken(_best_in_band(ladders, links, floors, width, low)), width > high


def best_at_price(items: Sequence[Rungs], links: Links, price: float) -> dict[int, int] | None:
    """With no budget, but a price on each unit of cost."""
    return _taken(_best_at_price(_packed(items), links, price)[0])


def _packed(items: Sequence[Rungs]) -> _Ladders:
    costs, values = zip(*items, strict=True)
    first = np.cumsum([0, *map(len, costs)])
    return _Ladders(np.concatenate(costs).astype(np.int64), np.concatenate(values), first)


def _taken(costs: Ints) -> dict[int, int] | None:
    return {k: cost for k, cost in enumerate(costs.tolist()) if cost != GONE} or None


def _likely_totals(ladders: _Ladders, links: Links, low: int, high: int, reach: int) -> Ints:
    """Running totals under the least price at which the items fit, with what that leaves spread."""
    target = min(max(int(_best_at_price(ladders, links, 0.0)[1].sum()), low), high)
    cheap, dear = -1e4, 1e4
    for _ in range(40):
        price = (cheap + dear) / 2
        is_over = _best_at_price(ladders, links, price)[1].sum() > target
        cheap, dear = (price, dear) if is_over else (cheap, price)
    totals = np.cumsum(_best_at_price(ladders, links, dear)[1])
    left = min(max(target - totals[-1], 0), reach - 1)
    return np.asarray(totals + np.linspace(0, left, len(totals)), dtype=np.int64)


@kernel
def _best_at_price(ladders: _Ladders, links: Links, price: float) -> tuple[Ints, Ints]:
    """Each item's cost or GONE, and what it spends with its step."""
    count, states = links.move.shape
    best, last = np.full(states, -np.inf), np.full(states, GONE)
    best[0] = 0
    back, own, steps = np.full(count, GONE), np.zeros(count, np.int64), np.zeros(count, np.int64)
    for k in range(count):
        moved, moved_last = np.full(states, -np.inf), np.full(states, GONE)
        entry = -np.inf
        for state in range(states):
            step, to = links.step[k, state], links.move[k, state]
            if step != BARRED and best[state] - price * step > entry:
                entry, back[k], steps[k] = best[state] - price * step, last[state], step
            if to != GONE and best[state] > moved[to]:
                moved[to], moved_last[to] = best[state], last[state]
        for rung in range(ladders.first[k], ladders.first[k + 1]):
            value = entry + ladders.value[rung] - price * ladders.cost[rung]
            if value > moved[0]:
                moved[0], moved_last[0], own[k] = value, k, ladders.cost[rung]
        best, last = moved, moved_last
    item, value = GONE, -np.inf
    for state in range(states):
        if links.step[count, state] != BARRED and best[state] > value:
            item, value = last[state], best[state]
    costs, spent = np.full(count, GONE), np.zeros(count, np.int64)
    while item != GONE:
        costs[item], spent[item] = own[item], own[item] + steps[item]
        item = back[item]
    return costs, spent


@kernel
def _best_in_band(ladders: _Ladders, links: Links, floors: Ints, width: int, low: int) -> Ints:
    """Cell q before item k stands for a total of floors[k] + q. Each cell knows the last item
    taken on the way to it, and that item's cell, as item * width + cell."""
    count, states = links.move.shape
    best, last = np.full((states, width), -np.inf), np.full((states, width), GONE, np.int32)
    best[0, 0] = 0
    back, own = np.full((count, width), GONE, np.int32), np.zeros((count, width), np.int32)
    moved, moved_last = best.copy(), last.copy()
    for k in range(count):
        moved[:] = -np.inf
        first, stop = ladders.first[k], ladders.first[k + 1]
        dearest = ladders.cost[stop - 1] if first < stop else 0
        # Cell q of the entry is a total, with the step, of floors[k + 1] - dearest + q.
        size = width + dearest - ladders.cost[first] if first < stop else 0
        entry, entry_last = np.full(size, -np.inf), np.full(size, GONE, np.int32)
        shift = floors[k] - floors[k + 1]
        for state in range(states):
            step, to = links.step[k, state], links.move[k, state]
            if step != BARRED:
                _merge(entry, entry_last, best[state], last[state], shift + step + dearest)
            if to != GONE:
                _merge(moved[to], moved_last[to], best[state], last[state], shift)
        taken, rungs = moved[0], own[k]
        for rung in range(first, stop):
            cost, value = ladders.cost[rung], ladders.value[rung]
            before = entry[dearest - cost :]
            for q in range(width):
                better = before[q] + value > taken[q]
                rungs[q] = cost if better else rungs[q]
                taken[q] = before[q] + value if better else taken[q]
        for q in range(width):
            if taken[q] > -np.inf:
                back[k, q], moved_last[0, q] = entry_last[q + dearest - rungs[q]], k * width + q
        best, moved, last, moved_last = moved, best, moved_last, last
    at, value = GONE, -np.inf
    for state in range(states):
        for q in range(max(low - int(floors[count]), 0), width):
            if links.step[count, state] != BARRED and best[state, q] > value:
                at, value = last[state, q], best[state, q]
    costs = np.full(count, GONE)
    while at != GONE:
        item, q = divmod(at, width)
        costs[item], at = own[item, q], back[item, q]
    return costs


@kernel
def _merge(best: Doubles, last: Ints, values: Doubles, lasts: Ints, shift: int) -> None:
    """Cell q of `values` competes for cell q + shift."""
    first, stop = max(shift, 0), min(len(best), len(values) + shift)
    if first < stop:
        here, here_last = best[first:stop], last[first:stop]
        there, there_last = values[first - shift :], lasts[first - shift :]
        for q in range(stop - first):
            better = there[q] > here[q]
            here_last[q] = there_last[q] if better else here_last[q]
            here[q] = there[q] if better else here[q]
