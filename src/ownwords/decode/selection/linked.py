"""A knapsack over items in a row, where what an item costs depends on the last one taken.

The items that were taken last fall into a few *states*. Before item k, state 0 is that item k - 1
was taken, or before the first item that none was.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.arrays import Doubles, Ints
from ownwords.decode.compiled import kernel, light_kernel
from ownwords.decode.selection.knapsack import BAND

BARRED = 2**40
GONE = -1
_MOST_CELLS, _NARROWEST = 20_000_000, 200

Cells = NDArray[np.int32]


class Links(NamedTuple):
    step: Ints  # [k, state]: added to item k's cost, or BARRED. A last row bars a state at the end
    move: Ints  # [k, state]: what the state becomes if item k is not taken, or GONE


class _Ladders(NamedTuple):
    """The rungs of item k are those from `first[k]` up to `first[k + 1]`, cheapest first."""

    cost: Ints
    value: Doubles
    first: Ints


class _Table(NamedTuple):
    """A cell of an item is named by item * width + cell."""

    value: Doubles  # [total's cell]
    last: Cells  # [total's cell]: that of the last item taken on the way to it
    back: Cells  # [item, cell]: that of the item before
    own: Cells  # [item, cell]: its cost

    def taken(self, first: int, stop: int) -> dict[int, int] | None:
        """On the way to the best of these cells."""
        values = self.value[first:stop]
        if not len(values) or values.max() == -np.inf:
            return None
        at, costs = self.last.item(first + int(values.argmax())), []
        while at != GONE:
            costs.append((at // len(self.value), self.own.item(at)))
            at = self.back.item(at)
        return dict(reversed(costs)) or None


Rungs = tuple[Ints, Doubles]  # the costs at which an item can be taken, rising, and their values


def unlinked(required: Sequence[bool]) -> Links:
    """For items that cost the same after any other."""
    move = np.array([[GONE if is_required else 1] * 2 for is_required in required], np.int64)
    return Links(np.zeros((len(move) + 1, 2), np.int64), move)


def share_linked(
    items: Sequence[Rungs], links: Links, low: int, high: int
) -> tuple[dict[int, int] | None, bool]:
    """The items to take, each with its cost, and whether that is proved the best."""
    ladders = _packed(items)
    dearest = _dearest(items, links)
    high = min(high, int(dearest.sum()))
    widest = max(_MOST_CELLS // len(items), _NARROWEST)
    width = min(high + 1, max(BAND, 4 * int(dearest.max())), widest)
    floors = np.zeros(len(items) + 1, np.int64)
    if width <= high:
        totals = _likely_totals(ladders, links, low, high, width // 2)
        floors[1:] = (totals - width // 2).clip(0, high + 1 - width)
    if low > high:
        return None, True
    table = _table(ladders, links, floors, width)
    return table.taken(max(low - int(floors[-1]), 0), width), width > high


def at_each_total(items: Sequence[Rungs], links: Links) -> Callable[[int], dict[int, int] | None]:
    """From a total to the best items that cost exactly that, by one pass over all the totals."""
    floors, width = np.zeros(len(items) + 1, np.int64), int(_dearest(items, links).sum()) + 1
    table = _table(_packed(items), links, floors, width)
    return lambda total: table.taken(total, total + 1)


def best_at_price(items: Sequence[Rungs], links: Links, price: float) -> dict[int, int] | None:
    """With no budget, but a price on each unit of cost."""
    return _taken(_best_at_price(_packed(items), links, price)[0])


def _table(ladders: _Ladders, links: Links, floors: Ints, width: int) -> _Table:
    back = np.full((len(links.move), width), GONE, np.int32)  # its size says if compiling pays
    return _Table(*_best_in_band(ladders, links, floors, back))


def _dearest(items: Sequence[Rungs], links: Links) -> Ints:
    steps = np.where(links.step < BARRED, links.step, 0).max(axis=1)[:-1]
    return np.asarray([cost[-1] if len(cost) else 0 for cost, _ in items] + steps, np.int64)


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


@light_kernel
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


@light_kernel
def _best_in_band(
    ladders: _Ladders, links: Links, floors: Ints, back: Cells
) -> tuple[Doubles, Cells, Cells, Cells]:
    """The fields of a _Table. Cell q before item k stands for a total of floors[k] + q."""
    (count, states), width = links.move.shape, back.shape[1]
    best, last = np.full((states, width), -np.inf), np.full((states, width), GONE, np.int32)
    best[0, 0] = 0
    own = np.zeros((count, width), np.int32)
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
    final, final_last = np.full(width, -np.inf), np.full(width, GONE, np.int32)
    for state in range(states):
        if links.step[count, state] != BARRED:
            _merge(final, final_last, best[state], last[state], 0)
    return final, final_last, back, own


@kernel
def _merge(best: Doubles, last: Cells, values: Doubles, lasts: Cells, shift: int) -> None:
    """Cell q of `values` competes for cell q + shift."""
    first, stop = max(shift, 0), min(len(best), len(values) + shift)
    if first < stop:
        here, here_last = best[first:stop], last[first:stop]
        there, there_last = values[first - shift :], lasts[first - shift :]
        for q in range(stop - first):
            better = there[q] > here[q]
            here_last[q] = there_last[q] if better else here_last[q]
            here[q] = there[q] if better else here[q]
