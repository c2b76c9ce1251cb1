"""One contract for every decoder."""

from dataclasses import replace

import numpy as np
import pytest
from brute_force import (
    assert_valid,
    best_score,
    is_projective,
    positions,
    random_constraints,
    random_scores,
    trees,
)

from ownwords import BadInputError, TooLargeError
from ownwords.decode import DECODERS, Budget, Constraints, Scores, decode, relax
from ownwords.decode.deadline import NEVER
from ownwords.decode.trees.arborescence import best_arborescence
from ownwords.decode.trees.bisection import bisect

APPROXIMATE = ["lp-dep-mst", "dual-lp", "dual-mst"]
# The -sem decoders are in test_dag.py.
EXACT = [name for name in DECODERS if name not in APPROXIMATE and not name.endswith("-sem")]
ILPS = [name for name in EXACT if name.startswith("ilp")]


def problems(name, count, largest=5, reorder=False):
    """(scores, constraints, parse, the scores as brute force should see them)."""
    rng = np.random.default_rng(0)
    for _ in range(count):
        n = int(rng.integers(1, largest + 1))
        scores = random_scores(rng, n, ("token", *DECODERS[name].parts))
        if rng.random() < 0.25:
            for values in scores.by_part().values():
                values[rng.random(values.shape) < 0.1] = -np.inf
        constraints = random_constraints(rng, n, int(rng.integers(3)))
        if reorder:
            pairs = [tuple(rng.permutation(n)[:2] + 1) for _ in range(rng.integers(min(n, 3)))]
            constraints = replace(constraints, reorder=True, precedences=pairs)
        parse, seen = None, scores
        if DECODERS[name].subtree:
            parse = rng.choice(trees(n, projective=False)).tolist()
            own = np.arange(n + 2)[:, None] == [0, *parse, 0]
            seen = replace(scores, arc=np.where(own, scores.arc, -np.inf))
        yield scores, constraints, parse, seen


def assert_exact(name, cases):
    projective = name.startswith("dp")
    solved = []
    for scores, constraints, parse, seen in cases:
        expected = best_score(seen, constraints, projective)
        found = decode(name, scores, constraints, parse=parse)
        assert (found.score if found else -np.inf) == pytest.approx(expected, abs=1e-3)
        if found:
            assert_valid(found, seen, constraints, projective)
            assert found.optimal
            solved.append(found)
    assert len(solved) > 15
    return solved


@pytest.mark.parametrize("name", EXACT)
def test_exact_decoders_match_brute_force(name):
    solved = assert_exact(name, problems(name, 300 if name.startswith("dp") else 90))
    if name.startswith("ilp") and "dep" in name:
        assert not all(is_projective(positions(found)) for found in solved)


@pytest.mark.parametrize("name", [name for name in ILPS if DECODERS[name].reorders])
def test_reordering_matches_brute_force(name):
    solved = assert_exact(name, problems(name, 60, largest=4, reorder=True))
    assert any(found.tokens != sorted(found.tokens) for found in solved)


@pytest.mark.parametrize("objective", ["2gr", "3gr", "dep", "2gr-dep"])
def test_an_ilp_equals_its_dynamic_program_where_its_tree_is_projective(objective):
    rng = np.random.default_rng(1)
    compared = 0
    for _ in range(15):
        scores = random_scores(rng, 11, DECODERS[f"dp-{objective}"].parts)
        constraints = Constraints.none(11, Budget.exactly(int(rng.integers(2, 7)), of=11))
        ilp, dp = (decode(f"{kind}-{objective}", scores, constraints) for kind in ("ilp", "dp"))
        assert ilp.score >= dp.score - 1e-3
        if ilp.heads is None or is_projective(positions(ilp)):
            compared += 1
            assert ilp.score == pytest.approx(dp.score, abs=1e-3)
    assert compared > 3


@pytest.mark.parametrize("name", APPROXIMATE)
def test_approximate_decoders_are_valid_and_honest(name):
    statuses = set()
    for k, (scores, constraints, _, _) in enumerate(problems(name, 250, largest=6)):
        expected = best_score(scores, constraints, projective=False)
        psi = k % 5 / 4 if name.startswith("dual") else None
        found = decode(name, scores, constraints, psi=psi)
        if best_score(scores, constraints) > -np.inf or found:
            assert_valid(found, scores, constraints, projective=False)
            assert found.score + (0 if found.optimal else found.gap) >= expected - 1e-3
            statuses.add((found.optimal, bool(found.score < expected - 1e-3)))
    assert {(True, False), (False, True)} <= statuses


@pytest.mark.parametrize("name", ILPS)
def test_a_relaxation_bounds_its_ilp_and_equals_it_when_tight(name):
    tightness = set()
    for scores, constraints, parse, seen in problems(name, 100):
        expected = best_score(seen, constraints, projective=False)
        relaxed = relax(name, scores, constraints, parse=parse)
        assert (relaxed.bound if relaxed else -np.inf) >= expected - 1e-3
        if relaxed:
            total = sum(
                v[relaxed.parts[p][0]] @ relaxed.parts[p][1] for p, v in seen.by_part().items()
            )
            assert total == pytest.approx(relaxed.bound, abs=1e-3)
            assert not relaxed.tight or relaxed.bound == pytest.approx(expected, abs=1e-3)
            tightness.add(relaxed.tight)
    assert tightness == {True, False}


@pytest.mark.parametrize("name", ["ilp-2gr-dep", "ilp-3gr-dep", *APPROXIMATE])
def test_out_of_time_gives_a_valid_output_that_is_not_called_optimal(name):
    scores = random_scores(np.random.default_rng(2), 30, DECODERS[name].parts)
    constraints = Constraints.none(30, Budget.exactly(18, of=30))
    found = decode(name, scores, constraints, time_limit=1e-9)
    assert_valid(found, scores, constraints, projective=False)
    assert not found.optimal
    if name in ILPS:
        assert found.score + found.gap >= relax(name, scores, constraints).bound - 1e-3


def test_the_spanning_tree_matches_brute_force():
    rng = np.random.default_rng(3)
    for n in [1, 2, 3, 4, 5] * 40:
        scores = random_scores(rng, n, ["arc"])
        scores.arc[rng.random(scores.arc.shape) < 0.3] = -np.inf
        tokens = list(range(1, n + 1))
        heads = best_arborescence(scores.arc, tokens)
        expected = scores.arc[trees(n, projective=False), tokens].sum(axis=1).max()
        assert (scores.of(tokens, heads) if heads else -np.inf) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("bias", [-40, 40])
def test_the_multiplier_can_lengthen_as_well_as_shorten(bias):
    gains = bias + np.arange(8, dtype=np.float32)
    gains[-1] = 0
    bigram = np.where(Constraints.none(6).steps, gains, np.float32(-np.inf))
    bracket = bisect(
        np.arange(8), bigram, np.zeros_like(bigram), Budget.exactly(3, of=6), NEVER, 16
    )
    assert bracket.converged_after
    assert bracket.inside == [4, 5, 6]


SQUARE = np.zeros((5, 5))


@pytest.mark.parametrize(
    ("name", "scores", "constraints", "message"),
    [
        ("dp-2gr-dep", Scores(SQUARE), None, "needs arc scores"),
        ("dp-2gr-dep", Scores(SQUARE, SQUARE[1:]), None, r"shape \(5, 5\)"),
        ("dp-2gr", Scores(SQUARE * np.nan), None, "NaN"),
        ("dp-2gr", Scores(SQUARE), Constraints.none(3).with_clauses([(4,)]), "from 1 to 3"),
        ("dp-2gr", Scores(SQUARE), Constraints.none(3, Budget(SQUARE - 1, 0, 1)), "negative"),
        ("dp-2gr", Scores(SQUARE), Constraints(SQUARE == 0, reorder=True), "cannot reorder"),
        ("ilp-sub", Scores(arc=SQUARE), None, "needs parse"),
    ],
)
def test_bad_arrays_are_refused(name, scores, constraints, message):
    with pytest.raises(BadInputError, match=message):
        decode(name, scores, constraints)


def test_a_sentence_past_a_decoders_limit_is_refused():
    with pytest.raises(TooLargeError, match="limit is 250"):
        decode("ilp-2gr", Scores(np.zeros((300, 300))))
