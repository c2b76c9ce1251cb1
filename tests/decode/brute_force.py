"""Slow twins of the decoders: every subset, every tree."""

from functools import cache
from itertools import combinations, permutations, product

import numpy as np

from ownwords.decode.problem import ARITY, Budget, Constraints, Scores


def subsets(n):
    return [list(c) for size in range(1, n + 1) for c in combinations(range(1, n + 1), size)]


def is_tree(heads):
    """heads[k] governs position k + 1; exactly one is 0."""

    def reaches_root(node):
        for _ in heads:
            node = heads[node - 1]
            if node == 0:
                return True
        return False

    return heads.count(0) == 1 and all(reaches_root(k + 1) for k in range(len(heads)))


def is_projective(heads):
    arcs = [sorted((head, k + 1)) for k, head in enumerate(heads)]
    return not any(a < c < b < d for a, b in arcs for c, d in arcs)


@cache
def trees(size, projective=True):
    candidates = product(range(size + 1), repeat=size)
    return np.array([h for h in candidates if is_tree(h) and (not projective or is_projective(h))])


def outputs(constraints):
    candidates = subsets(len(constraints.allowed) - 2)
    if constraints.reorder:
        candidates = [list(order) for tokens in candidates for order in permutations(tokens)]
    return list(filter(constraints.admits, candidates))


def path_score(scores, tokens):
    path = [0, *tokens, -1]
    total = sum(scores.token[tokens]) if scores.token is not None else 0.0
    for order, values in ((2, scores.bigram), (3, scores.trigram)):
        if values is not None:
            total += sum(values[tuple(path[k : k + order])] for k in range(len(path) - order + 1))
    return total


def inner_sibling(heads, k):
    """The position of the dependent that heads[k] takes before position k + 1, or its own."""
    head = heads[k]
    between = range(k, head, -1) if head <= k else range(k + 2, head)
    return next((other for other in between if heads[other - 1] == head), head)


@cache
def siblings(size, projective):
    return np.array([[inner_sibling(h, k) for k in range(size)] for h in trees(size, projective)])


def best_score(scores, constraints, projective=True):
    best = -np.inf
    for tokens in outputs(constraints):
        score = path_score(scores, tokens)
        if scores.arc is not None:
            nodes = np.array([0, *tokens])
            heads = nodes[trees(len(tokens), projective)]
            parts = scores.arc[heads, tokens]
            if scores.sibling is not None:
                parts = (
                    parts + scores.sibling[heads, nodes[siblings(len(tokens), projective)], tokens]
                )
            if scores.leftward is not None:
                points_left = trees(len(tokens), projective) > np.arange(1, len(nodes))
                parts = parts + scores.leftward[heads, tokens] * points_left
            score += parts.sum(axis=1).max()
        best = max(best, score)
    return best


def positions(structure):
    return tuple([0, *structure.tokens].index(head) for head in structure.heads)


def assert_valid(structure, scores, constraints, projective=True):
    assert constraints.admits(structure.tokens)
    assert np.isclose(structure.score, scores.of(structure.tokens, structure.heads), atol=1e-3)
    if scores.arc is not None:
        assert is_tree(positions(structure))
        assert not projective or is_projective(positions(structure))


def random_scores(rng, n, parts=("bigram", "arc")):
    return Scores(**{p: rng.normal(size=(n + 2,) * ARITY[p]).astype(np.float32) for p in parts})


def random_clauses(rng, n, most=4):
    def literal():
        return int(rng.integers(1, n + 1) * rng.choice([-1, 1]))

    sizes = rng.choice([1, 2, 2, 2, 3], size=rng.integers(most + 1))
    return [tuple(literal() for _ in range(size)) for size in sizes]


def random_budget(rng, n):
    """An exact length, or a range of uneven costs, as characters have."""
    if rng.random() < 0.5:
        return Budget.exactly(int(rng.integers(1, n + 1)), of=n)
    low = int(rng.integers(0, n + 1))
    return Budget(rng.integers(0, 4, size=(n + 2, n + 2)), low, low + int(rng.integers(0, n + 1)))


def random_constraints(rng, n, budgets=1):
    allowed = rng.random((n + 2, n + 2)) > rng.choice([0, 0.15])
    return Constraints(
        allowed, random_clauses(rng, n), [random_budget(rng, n) for _ in range(budgets)]
    )
