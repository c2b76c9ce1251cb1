from itertools import groupby

import numpy as np
import pytest
from brute_force import outputs, random_constraints, random_scores

from ownwords.decode.lattice import build_lattice
from ownwords.decode.problem import along
from ownwords.decode.stretches import Stretches, best_stretched_path


def random_stretches(rng, n):
    inner = np.cumsum([1, *(rng.random(n - 1) < 0.35)])
    number = np.array([0, *inner, inner[-1] + 1])
    ceiling = rng.integers(-1, 8, size=n + 2)[number] - (rng.random(n + 2) < 0.2)
    return Stretches(number, rng.integers(0, 4, size=n + 2) * (rng.random(n + 2) < 0.3), ceiling)


def excused(tokens, cost, stretches):
    """How many stretches are whole and over budget; None if the path is not valid."""
    number, floor, ceiling = stretches
    steps = zip([0, *tokens], tokens, strict=False)
    kept = {k: list(run) for k, run in groupby(steps, key=lambda step: number[step[1]])}
    count = 0
    for stretch in range(1, number[-1]):
        spent, fits = 0, stretch in kept
        for i, j in kept.get(stretch, []):
            spent = max(spent, floor[j]) + cost[i, j]
            fits &= spent <= ceiling[j]
        if not fits and len(kept.get(stretch, [])) < (number == stretch).sum():
            return None
        count += not fits
    return count


@pytest.mark.parametrize("seed", range(4))
def test_the_most_stretches_fit_and_the_path_is_the_best_of_those(seed):
    rng, solved = np.random.default_rng(seed), 0
    for _ in range(80):
        n = int(rng.integers(1, 8))
        bigram, rules = random_scores(rng, n).bigram, random_constraints(rng, n, budgets=0)
        cost, stretches = rng.integers(0, 5, size=(n + 2, n + 2)), random_stretches(rng, n)
        merits = {
            tuple(tokens): (-count, along(bigram, tokens))
            for tokens in outputs(rules)
            if (count := excused(tokens, cost, stretches)) is not None
        }
        lattice = build_lattice(rules.allowed, rules.clauses)
        found = best_stretched_path(lattice, bigram, cost, stretches)
        assert (found is not None) == bool(merits)
        if found:
            assert merits[tuple(found)] == pytest.approx(max(merits.values()), abs=1e-4)
            solved += 1
    assert solved > 30
