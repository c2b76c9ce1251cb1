from itertools import product
from statistics import fmean

import numpy as np

from ownwords.decode.selection.coverage import Choice, Coverage

CONCEPTS = 9


def problem(seed):
    random = np.random.default_rng(seed)

    def some(most):
        return random.choice(CONCEPTS, random.integers(most + 1), replace=False).tolist()

    choices = [
        Choice(group, random.integers(1, 7, 2).tolist(), random.normal(), some(4), some(seed % 2))
        for group in range(5)
        for _ in range(random.integers(1, 4))
    ]
    return choices, 3 * random.random(CONCEPTS), some(seed % 3), random.integers(4, 14, 2).tolist()


def value(chosen, choices, weight, required, high):
    """None for a solution that breaks a rule."""
    taken = [choices[k] for k in chosen]
    covered = {concept for choice in taken for concept in choice.covers}
    is_valid = (
        len({choice.group for choice in taken}) == len(taken) > 0
        and covered >= {*required, *(need for choice in taken for need in choice.needs)}
        and (np.sum([choice.cost for choice in taken], axis=0) <= high).all()
    )
    return sum(c.worth for c in taken) + weight[list(covered)].sum() if is_valid else None


def enumerated(choices, *rest):
    groups = [[None, *(k for k, c in enumerate(choices) if c.group == g)] for g in range(5)]
    values = (value([k for k in ks if k is not None], choices, *rest) for ks in product(*groups))
    return max((each for each in values if each is not None), default=None)


def test_solutions_are_valid_and_nearly_always_the_best():
    shares, missed = [], 0
    for seed in range(150):
        parts = problem(seed)
        found, best = Coverage(*parts).best(), enumerated(*parts)
        if found is None:
            missed += best is not None
            continue
        assert value(found, *parts) <= best + 1e-9  # a broken rule gives None, and fails here
        shares += [value(found, *parts) / best] if best > 1 else []
    assert len(shares) > 100 and missed <= 3
    assert fmean(shares) > 0.97 and fmean(share > 0.999 for share in shares) > 0.75


def test_the_cheapest_solution_is_found_again_at_its_own_cost():
    for seed in range(60):
        choices, weight, required, _ = problem(seed)
        choices = [Choice(c.group, c.cost[:1], c.worth, c.covers, c.needs) for c in choices]
        if cheapest := Coverage(choices, weight, required, [1]).cheapest():
            least = [sum(choices[k].cost[0] for k in cheapest)]
            found = Coverage(choices, weight, required, least).best()
            assert value(found, choices, weight, required, least) is not None


def test_an_exact_budget_is_spent_even_at_a_loss():
    choices = [Choice(0, [3], 5.0, []), Choice(1, [2], -1.0, []), Choice(2, [4], -9.0, [])]
    assert Coverage(choices, np.zeros(1), [], [5]).best() == [0]
    assert Coverage(choices, np.zeros(1), [], [5]).best(low=5) == [0, 1]
