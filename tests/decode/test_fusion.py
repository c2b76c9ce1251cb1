from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from brute_force import assert_valid, best_score, outputs, random_constraints, random_scores

from ownwords.decode import FUSION_DECODERS, Budget, Constraints, decode, relax
from ownwords.decode.fusion.search import ranked_outputs, solve_by_beam
from ownwords.decode.fusion.walks import best_through, best_walks
from ownwords.decode.trees.arborescence import with_best_tree


def problems(parts, count, largest=5):
    rng = np.random.default_rng(0)
    for _ in range(count):
        n = int(rng.integers(2, largest + 1))
        cut, some = int(rng.integers(2, n + 1)), (rng.permutation(n) + 1).tolist()
        yield (
            random_scores(rng, n, ("token", *parts)),
            replace(
                random_constraints(rng, n, int(rng.integers(3))),
                reorder=True,
                precedences=[tuple(some[-2:])][: rng.integers(2)],
                quotas=[(some[:3], int(rng.integers(1, 3)))],
                blocks=[range(1, cut), range(cut, n + 1)],
            ),
        )


@pytest.mark.parametrize("name", FUSION_DECODERS)
def test_matches_brute_force(name):
    decoder, solved = FUSION_DECODERS[name], []
    for scores, constraints in problems(decoder.parts, 70):
        expected = best_score(scores, constraints, projective=False)
        found = decoder.solve(scores, constraints)
        assert (found.score if found else -np.inf) == pytest.approx(expected, abs=1e-3)
        if found:
            assert_valid(found, scores, constraints, projective=False)
            assert found.optimal
            solved.append(found.tokens)
    assert any(tokens != sorted(tokens) for tokens in solved)


def test_the_oriented_ilp_is_right_with_no_beam_before_it():
    from ownwords.decode.ilp.compression import solve_ilp

    for scores, constraints in problems(("bigram", "arc", "leftward"), 40, largest=4):
        expected, found = best_score(scores, constraints, False), solve_ilp(scores, constraints)
        assert (found.score if found else -np.inf) == pytest.approx(expected, abs=1e-3)
        relaxed = relax("ilp-2gr-dep-oriented", scores, constraints)
        assert (relaxed.bound if relaxed else -np.inf) >= expected - 1e-3


def test_a_narrow_beam_is_honest():
    statuses = set()
    for scores, constraints in problems(("bigram", "arc"), 120):
        if found := solve_by_beam(scores, constraints, widths=(1,)):
            shortfall = best_score(scores, constraints, projective=False) - found.score
            assert_valid(found, scores, constraints, projective=False)
            assert shortfall <= (0 if found.optimal else found.gap) + 1e-3
            statuses.add((found.optimal, bool(shortfall > 1e-3)))
    assert {(True, False), (False, True)} <= statuses


def test_no_output_beats_the_bound_on_any_of_its_steps():
    for scores, constraints in problems(("bigram", "arc"), 30):
        through = best_through(best_walks(scores, constraints))
        for tokens in outputs(constraints):
            bound = through[[0, *tokens], [*tokens, -1]].min()
            assert with_best_tree(scores, tokens).score <= bound + 1e-3


def test_outputs_are_ranked_as_brute_force_ranks_them():
    for scores, constraints in problems(("bigram", "arc"), 20):
        constraints = replace(constraints, blocks=())
        expected = sorted(-with_best_tree(scores, each).score for each in outputs(constraints))
        found = [-each.score for each in islice(ranked_outputs(scores, constraints), 5)]
        assert found == pytest.approx(expected[:5], abs=1e-3)


def test_rules_hold_past_the_first_word_of_bits():
    scores = random_scores(np.random.default_rng(1), 140, ["bigram", "arc"])
    rules = Constraints.none(140, Budget.exactly(5, of=140)).with_clauses([(63,), (-63, 128)])
    found = decode("beam-2gr-dep", scores, replace(rules, reorder=True, precedences=[(128, 63)]))
    assert found.tokens.index(128) < found.tokens.index(63)
