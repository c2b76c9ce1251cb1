from math import comb

import numpy as np
import pytest
from brute_force import (
    assert_valid,
    best_score,
    random_clauses,
    random_constraints,
    random_scores,
    subsets,
    trees,
)

from ownwords.decode.paths.lattice import build_lattice
from ownwords.decode.problem import Budget, Constraints, Scores
from ownwords.decode.trees import search
from ownwords.decode.trees.eisner import DROPPED, best_compression
from ownwords.decode.trees.search import best_structure


def test_the_twin_counts_trees_as_the_closed_formulas_do():
    for size in range(1, 6):
        assert len(trees(size)) == comb(3 * size - 2, size - 1) // size
        assert len(trees(size, projective=False)) == size ** (size - 1)


@pytest.mark.parametrize("parts", [("bigram",), ("arc",), ("bigram", "arc")])
@pytest.mark.parametrize("budgets", [0, 1, 2, 3])
def test_matches_brute_force(parts, budgets):
    rng = np.random.default_rng(0)
    solved = 0
    for _ in range(300):
        n = int(rng.integers(1, 7))
        scores, constraints = random_scores(rng, n, parts), random_constraints(rng, n, budgets)
        expected, found = best_score(scores, constraints), best_structure(scores, constraints)
        assert (found is None) == (expected == -np.inf)
        if found:
            solved += 1
            assert_valid(found, scores, constraints)
            assert found.optimal
            assert found.score == pytest.approx(expected, abs=1e-3)
    assert solved > 20


def test_forbidden_arcs_are_never_used():
    rng = np.random.default_rng(1)
    for _ in range(200):
        scores, constraints = random_scores(rng, 5), random_constraints(rng, 5)
        scores.arc[rng.random(scores.arc.shape) < 0.5] = -np.inf
        found = best_structure(scores, constraints)
        expected = best_score(scores, constraints)
        assert (found.score if found else -np.inf) == pytest.approx(expected, abs=1e-3)


def test_the_uncounted_chart_matches_brute_force():
    rng = np.random.default_rng(2)
    for n in [1, 2, 3, 4, 5, 6] * 20:
        scores = random_scores(rng, n)
        scores.bigram[0, -1] = -np.inf
        score, heads = best_compression(scores.bigram, scores.arc)
        tokens = np.flatnonzero(heads != DROPPED).tolist()
        assert score == pytest.approx(best_score(scores, Constraints.none(n)), abs=1e-3)
        assert score == pytest.approx(scores.of(tokens, heads[tokens]), abs=1e-3)


def test_the_lattice_holds_exactly_the_valid_outputs():
    rng = np.random.default_rng(3)
    for _ in range(150):
        constraints = Constraints(rng.random((9, 9)) > 0.1, random_clauses(rng, 7, most=10))
        lattice = build_lattice(constraints.allowed, constraints.clauses)
        for tokens in subsets(7):
            node = 0
            for token in [*tokens, 8]:
                node = lattice.following[node, token] if node >= 0 else -1
            assert (node >= 0) == constraints.admits(tokens)


@pytest.mark.parametrize("work", [1, 3000])
def test_bisection_is_valid_and_honest_when_the_chart_is_too_dear(monkeypatch, work):
    rng = np.random.default_rng(4)
    problems = [
        (random_scores(rng, 16), Constraints.none(16, Budget.exactly(length, of=16)))
        for length in [3, 6, 9, 12, 15] * 12
    ]
    exact = [best_structure(*problem) for problem in problems]
    monkeypatch.setattr(search, "WORK_LIMITS", (work,))
    found = [best_structure(*problem) for problem in problems]
    for problem, best, structure in zip(problems, exact, found, strict=True):
        assert_valid(structure, *problem)
        assert best.optimal
        assert structure.score <= best.score + 1e-3
        assert structure.score + (0 if structure.optimal else structure.gap) >= best.score - 1e-3
    assert {structure.optimal for structure in found} == {True, False}


def test_a_lattice_that_overflows_never_claims_to_be_optimal():
    crossing = [clause for t in range(1, 10) for clause in [(-t, t + 9), (t, -t - 9)]]
    constraints = Constraints(np.ones((20, 20), dtype=bool), crossing)
    scores = random_scores(np.random.default_rng(5), 18)
    found = best_structure(scores, constraints)
    assert_valid(found, scores, constraints)
    assert not found.optimal


def test_equal_scores_still_give_an_output_of_the_length():
    zeros = np.zeros((152, 152), np.float32)
    found = best_structure(Scores(zeros, zeros), Constraints.none(150, Budget.exactly(70, of=150)))
    assert len(found.tokens) == 70
