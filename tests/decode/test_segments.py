from itertools import groupby

import numpy as np
import pytest
from brute_force import outputs, random_constraints, random_scores

from ownwords.decode.paths.lattice import build_lattice
from ownwords.decode.paths.segments import Segments, best_segmented_path
from ownwords.decode.problem import along


def random_segments(rng, n):
    inner = np.cumsum([1, *(rng.random(n - 1) < 0.35)])
    number = np.array([0, *inner, inner[-1] + 1])
    ceiling = rng.integers(-1, 8, size=n + 2)[number] - (rng.random(n + 2) < 0.2)
    return Segments(number, rng.integers(0, 4, size=n + 2) * (rng.random(n + 2) < 0.3), ceiling)


def excused(tokens, cost, segments):
    """How many segments are whole and over budget; None if the path is not valid."""
    number, floor, ceiling = segments
    steps = zip([0, *tokens], tokens, strict=False)
    kept = {k: list(run) for k, run in groupby(steps, key=lambda step: number[step[1]])}
    count = 0
    for segment in range(1, number[-1]):
        spent, fits = 0, segment in kept
        for i, j in kept.get(segment, []):
            spent = max(spent, floor[j]) + cost[i, j]
            fits &= spent <= ceiling[j]
        if not fits and len(kept.get(segment, [])) < (number == segment).sum():
            return None
        count += not fits
    return count


@pytest.mark.parametrize("seed", range(4))
def test_the_most_segments_fit_and_the_path_is_the_best_of_those(seed):
    rng, solved = np.random.default_rng(seed), 0
    for _ in range(80):
        n = int(rng.integers(1, 8))
        bigram, rules = random_scores(rng, n).bigram, random_constraints(rng, n, budgets=0)
        cost, segments = rng.integers(0, 5, size=(n + 2, n + 2)), random_segments(rng, n)
        merits = {
            tuple(tokens): (-count, along(bigram, tokens))
            for tokens in outputs(rules)
            if (count := excused(tokens, cost, segments)) is not None
        }
        lattice = build_lattice(rules.allowed, rules.clauses)
        found = best_segmented_path(lattice, bigram, cost, segments)
        assert (found is not None) == bool(merits)
        if found:
            assert merits[tuple(found)] == pytest.approx(max(merits.values()), abs=1e-4)
            solved += 1
    assert solved > 30
