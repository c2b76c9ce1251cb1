"""The knapsack whose items are linked, against enumeration."""

from itertools import product

import numpy as np
import pytest

from ownwords.decode.selection import linked
from ownwords.decode.selection.linked import BARRED, GONE, Links, best_at_price, share_linked


def generated(seed, count=5, states=3, barred=0.2):
    rng = np.random.default_rng(seed)
    costs = [np.sort(rng.choice(np.arange(1, 7), rng.integers(3), False)) for _ in range(count)]
    step = rng.integers(-1, 4, (count + 1, states))
    step[0], step[-1] = step[0].clip(0), 0
    step[rng.random(step.shape) < barred] = BARRED
    move = rng.integers(1, states, (count, states))
    move[rng.random(move.shape) < barred / 2] = GONE
    return [(cost, rng.normal(1, 1, len(cost))) for cost in costs], Links(step, move)


def judged(items, links, taken):
    """Its cost and value, or None if the links forbid it."""
    state = total = value = 0
    for k, (costs, values) in enumerate(items):
        if k in taken:
            total += links.step[k, state] + taken[k]
            value += values[costs.tolist().index(taken[k])]
        state = 0 if k in taken else links.move[k, state]
        if state == GONE:
            return None
    return (total, value) if total < BARRED // 2 and links.step[-1, state] != BARRED else None


def every(items, links):
    for costs in product(*([None, *cost.tolist()] for cost, _ in items)):
        taken = {k: cost for k, cost in enumerate(costs) if cost}
        if found := judged(items, links, taken):
            yield found


@pytest.mark.parametrize("seed", range(40))
def test_the_best_within_a_budget_and_at_a_price(seed):
    items, links = generated(seed)
    valid = list(every(items, links))
    for low, high in [(1, 6), (1, 14), (9, 9), (1, 99)]:
        taken, proved = share_linked(items, links, low, high)
        fitting = [value for total, value in valid if low <= total <= high]
        assert proved and bool(taken) == bool(fitting)
        if taken:
            total, value = judged(items, links, taken)
            assert low <= total <= high and value == pytest.approx(max(fitting))
    if taken := best_at_price(items, links, 0.2):
        total, value = judged(items, links, taken)
        assert value - 0.2 * total == pytest.approx(max(v - 0.2 * t for t, v in valid))


@pytest.mark.parametrize("seed", range(20))
def test_the_best_at_each_total(seed):
    items, links = generated(seed)
    links = links if seed % 2 else linked.unlinked([k == seed for k in range(len(items))])
    valid, best_at = list(every(items, links)), linked.at_each_total(items, links)
    for total in range(1, 50):
        values = [value for cost, value in valid if cost == total]
        found = judged(items, links, taken) if (taken := best_at(total)) else None
        assert found == ((total, pytest.approx(max(values))) if values else None)


def test_a_narrow_band_is_valid_and_nearly_as_good(monkeypatch):
    items, links = generated(0, count=400, barred=0)
    best = judged(items, links, share_linked(items, links, 1, 500)[0])[1]
    monkeypatch.setattr(linked, "BAND", 60)
    taken, proved = share_linked(items, links, 1, 500)
    total, value = judged(items, links, taken)
    assert not proved and total <= 500 and value > 0.99 * best
