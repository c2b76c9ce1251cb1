"""One budget shared among several ladders: a multiple-choice knapsack."""

from collections.abc import Sequence

import numpy as np

from ownwords.arrays import Doubles, Ints
from ownwords.decode.compiled import kernel, light_kernel

# Running totals that are tried for each ladder. A larger budget is searched in a band of this
# width round the Lagrangian solution, so that time grows only with the number of ladders.
BAND = 3000


def share_budget(ladders: Sequence[Doubles], low: int, high: int) -> tuple[list[int] | None, bool]:
    """The cost to spend on each ladder, and whether that is proved the best.

    `ladder[c]` is the value of spending exactly c on it, or -inf.
    """
    values = np.concatenate(ladders)
    starts = np.cumsum([0, *map(len, ladders)])
    high = min(high, len(values) - len(ladders))
    width = min(high + 1, max(BAND, 4 * max(map(len, ladders))))
    floors = np.zeros(len(ladders) + 1, np.int64)
    if width <= high:
        floors[1:] = (_likely_totals(values, starts, low, high) - width // 2).clip(
            0, high + 1 - width
        )
    costs = (
        _best_in_band(values, starts, floors, width, low) if low <= high else np.zeros(0, np.int64)
    )
    return costs.tolist() or None, width > high


def _likely_totals(values: Doubles, starts: Ints, low: int, high: int) -> Ints:
    """Running totals under the price at which the ladders together spend the budget."""
    target = min(max(int(_spend(values, starts, 0.0)[-1]), low), high)
    cheap, dear = -1e4, 1e4
    for _ in range(40):
        price = (cheap + dear) / 2
        cheap, dear = (
            (price, dear) if _spend(values, starts, price)[-1] > target else (cheap, price)
        )
    over, under = _spend(values, starts, cheap), _spend(values, starts, dear)
    # Ladders that tie change together, so spread the difference over all of them.
    share = (target - under[-1]) / max(over[-1] - under[-1], 1)
    return np.asarray(under + share * (over - under), dtype=np.int64)


@kernel
def _spend(values: Doubles, starts: Ints, price: float) -> Ints:
    costs = np.zeros(len(starts) - 1, np.int64)
    for k in range(len(costs)):
        best = -np.inf
        for cost in range(starts[k + 1] - starts[k]):
            if values[starts[k] + cost] - price * cost > best:
                best, costs[k] = values[starts[k] + cost] - price * cost, cost
    return np.cumsum(costs)


@light_kernel
def _best_in_band(values: Doubles, starts: Ints, floors: Ints, width: int, low: int) -> Ints:
    """Cell q after k ladders stands for a total of floors[k] + q. Empty if nothing fits."""
    count = len(starts) - 1
    best = np.full(width, -np.inf)
    best[0] = 0
    chosen = np.zeros((count, width), np.int32)
    for k in range(count):
        updated = np.full(width, -np.inf)
        for cost in range(starts[k + 1] - starts[k]):
            value, shift = values[starts[k] + cost], floors[k] + cost - floors[k + 1]
            first, stop = max(0, shift), min(width, width + shift)
            if value > -np.inf and first < stop:
                before, after, choice = (
                    best[first - shift :],
                    updated[first:stop],
                    chosen[k, first:],
                )
                for q in range(len(after)):
                    better = before[q] + value > after[q]
                    choice[q] = cost if better else choice[q]
                    after[q] = before[q] + value if better else after[q]
        best = updated
    best[: max(low - floors[-1], 0)] = -np.inf
    if best.max() == -np.inf:
        return np.zeros(0, np.int64)
    costs, total = np.zeros(count, np.int64), floors[-1] + np.argmax(best)
    for k in range(count - 1, -1, -1):
        costs[k] = chosen[k, total - floors[k + 1]]
        total -= costs[k]
    return costs
