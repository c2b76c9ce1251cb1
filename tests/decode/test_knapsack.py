from itertools import product

import numpy as np
import pytest

from ownwords.decode.selection import knapsack
from ownwords.decode.selection.knapsack import share_budget


def random_ladders(rng, count):
    ladders = [rng.normal(size=rng.integers(2, 6)) for _ in range(count)]
    return [np.where(rng.random(len(ladder)) < 0.2, -np.inf, ladder) for ladder in ladders]


def value(ladders, costs):
    return sum(ladder[cost] for ladder, cost in zip(ladders, costs, strict=True))


def test_matches_brute_force():
    rng = np.random.default_rng(0)
    for _ in range(200):
        ladders, low = random_ladders(rng, 4), int(rng.integers(0, 10))
        high = low + int(rng.integers(0, 4))
        fitting = [c for c in product(*(range(len(x)) for x in ladders)) if low <= sum(c) <= high]
        best = max((value(ladders, costs) for costs in fitting), default=-np.inf)
        costs, proved = share_budget(ladders, low, high)
        assert proved
        assert (value(ladders, costs) if costs else -np.inf) == pytest.approx(best)
        assert costs is None or low <= sum(costs) <= high


@pytest.mark.parametrize("alike", [False, True])
def test_a_band_meets_a_large_budget_exactly_and_claims_no_proof(monkeypatch, alike):
    rng = np.random.default_rng(1)
    ladders = [np.append(0, rng.normal(size=5) + np.arange(5)) for _ in range(400)]
    ladders = ladders[:1] * 400 if alike else ladders
    best = value(ladders, share_budget(ladders, 777, 777)[0])
    monkeypatch.setattr(knapsack, "BAND", 40)
    costs, proved = share_budget(ladders, 777, 777)
    assert (sum(costs), proved) == (777, False)
    assert value(ladders, costs) == pytest.approx(best, rel=0.02)
