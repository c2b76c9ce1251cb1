from itertools import combinations

import numpy as np
import pytest

from ownwords.decode.alignment import phrase_ilp
from ownwords.decode.alignment.free_links import best_links
from ownwords.decode.alignment.phrase_ilp import best_phrases
from ownwords.decode.alignment.problem import PhraseScores, block_sums, candidates, links_of
from ownwords.decode.deadline import Deadline


def random_heads(rng, n):
    order, heads = rng.permutation(n), np.full(n, -1)
    for k in range(1, n):
        heads[order[k]] = rng.choice([-1, *order[:k], *order[:k]])
    return heads


def segmentations(phrases):
    """Every set of phrase pairs with no token twice."""
    yield []
    for first, (i, k, j, m) in enumerate(phrases):
        rest = [p for p in phrases[first + 1 :] if p[0] >= k and (p[3] <= j or p[2] >= m)]
        yield from ([(i, k, j, m), *others] for others in segmentations(rest))


def edge_sets(phrases, heads):
    links = {*links_of(phrases), (-1, -1)}
    possible = [(i, j) for i, j in links_of(phrases) if (heads[0][i], heads[1][j]) in links]
    forced = [(i, j) for i, j in possible if (i, i + 1, j, j + 1) in phrases]
    free = [edge for edge in possible if edge not in forced]
    for size in range(len(free) + 1):
        for some in combinations(free, size):
            if len({i for i, _ in some}) == len({j for _, j in some}) == size:
                yield sorted([*forced, *some])


def problems(count, with_edges):
    rng = np.random.default_rng(0)
    for _ in range(count):
        sizes, longest = rng.integers(1, 5, size=2), int(rng.integers(1, 4))
        table = block_sums(np.zeros(sizes, np.float32), longest)
        table += rng.normal(rng.choice([-1, 0]), size=table.shape)
        edge = rng.normal(size=sizes).astype(np.float32) if with_edges else None
        heads = [random_heads(rng, n) for n in sizes]
        yield table, edge, heads, PhraseScores(*candidates(table, edge, *heads), *heads, edge)


def value(table, edge, phrases, edges):
    return sum(table[i, j, k - i - 1, m - j - 1] for i, k, j, m in phrases) + sum(
        edge[e] for e in edges
    )


def best_value(table, edge, heads):
    cells = np.argwhere(np.isfinite(table)).tolist()
    return max(
        value(table, edge, phrases, edges)
        for phrases in segmentations([(i, i + a + 1, j, j + b + 1) for i, j, a, b in cells])
        for edges in (edge_sets(phrases, heads) if edge is not None else [[]])
    )


@pytest.mark.parametrize(("with_edges", "shortlist"), [(False, 2), (True, 99), (True, 1)])
def test_the_pruned_ilp_matches_brute_force(monkeypatch, with_edges, shortlist):
    monkeypatch.setattr(phrase_ilp, "_SHORTLIST", shortlist)
    for table, edge, heads, scores in problems(150, with_edges):
        found = best_phrases(scores)
        assert found.optimal
        assert found.score == pytest.approx(best_value(table, edge, heads), abs=1e-4)
        assert found.score == pytest.approx(
            value(table, edge, found.phrases, found.edges), abs=1e-4
        )
        assert not with_edges or found.edges in edge_sets(found.phrases, heads)


def test_out_of_time_is_valid_and_honest():
    statuses = set()
    for table, edge, heads, scores in problems(60, with_edges=True):
        found = best_phrases(scores, Deadline(0))
        assert found.phrases in segmentations(found.phrases)
        assert found.edges in edge_sets(found.phrases, heads)
        assert not found.optimal or found.score >= best_value(table, edge, heads) - 1e-4
        statuses.add(found.optimal)
    assert False in statuses


def test_edges_never_rule_out_a_phrase_pair():
    heads = np.array([2, 2, -1])  # two dependents of one head, all in one phrase
    whole = PhraseScores(np.array([[0, 3, 0, 3]]), np.float32([1]), heads, heads, -np.ones((3, 3)))
    assert best_phrases(whole).phrases == [(0, 3, 0, 3)]


def test_free_links_are_every_gain_and_their_phrases_hold_exactly_them():
    rng = np.random.default_rng(1)
    for _ in range(100):
        link = rng.normal(size=(5, 6)).astype(np.float32)
        found = best_links(link, random_heads(rng, 5), random_heads(rng, 6))
        assert found.links == [tuple(cell) for cell in np.argwhere(link > 0).tolist()]
        assert len(found.edges) == len(dict(found.edges)) == len({j for _, j in found.edges})
    assert best_links(np.ones((2, 3)), np.full(2, -1), np.full(3, -1)).phrases == [(0, 2, 0, 3)]
