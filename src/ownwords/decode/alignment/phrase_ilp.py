"""Phrases and dependency edges, aligned together by an ILP (Thadani 2015, 8.2.3).

An edge pair can be aligned only if its dependents and its heads are linked. Where the dependents
are linked to nothing else it must be. Forcing it inside longer phrases too, as (8.15) does, would
rule out phrase pairs in which two dependents share a head.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Flags, Floats, Ints
from ownwords.decode.alignment.problem import Matching, PhraseScores, links_of, projected_edges
from ownwords.decode.compiled import kernel
from ownwords.decode.deadline import NEVER, Deadline
from ownwords.decode.ilp.program import ZERO, Program, Solution, Solver

_ROUNDING = 1e-4
_SHORTLIST = 2  # phrase pairs a token


class _Cover(NamedTuple):
    """The links that candidates hold. `link` and `above` index the distinct ones."""

    phrase: Ints  # [cell]
    link: Ints  # [cell]
    source: Ints  # [link]
    target: Ints
    above: Ints  # [link]: the link of its heads; itself for two roots; -1 if there is none


def best_phrases(
    scores: PhraseScores, deadline: Deadline = NEVER, *, exact: bool = True
) -> Matching:
    """The best alignment, or at the deadline the best so far with its gap.

    If the search need not be `exact`, it stays among the pairs that the relaxations favour.
    """
    scores = _pruned(scores)
    few = _SHORTLIST * (len(scores.source_heads) + len(scores.target_heads))
    if scores.edge is None or len(scores.gains) <= 2 * few:
        return _search(scores, deadline, exact)
    bounds = _bounds(scores, scores.edge, deadline)
    found = _search(_only(scores, np.argsort(-bounds, kind="stable")[:few]), deadline, exact=False)
    if not exact or deadline.passed:
        return replace(found, optimal=False, gap=None)
    best = _search(_pruned(_only(scores, bounds >= found.score - _ROUNDING)), deadline, exact)
    return (
        best
        if best.optimal or best.score >= found.score
        else replace(found, optimal=False, gap=None)
    )


def _bounds(scores: PhraseScores, edge: Floats, deadline: Deadline) -> Doubles:
    """No alignment with a pair scores more than it does when each token has its best edge free."""
    cover = _cover(scores)
    free = (edge[cover.source, cover.target].clip(min=0) * (cover.above >= 0))[cover.link]
    [starts] = np.nonzero(cover.target[cover.link] == scores.phrases[cover.phrase, 2])
    gains = scores.gains + np.bincount(cover.phrase[starts], np.maximum.reduceat(free, starts))
    solver = Solver(
        _program(replace(scores, gains=gains.astype(np.float32), edge=None))[0], relaxed=True
    )
    solution = solver.solve(deadline)
    return solution.bound - solver.regrets() if solution.proved else gains.astype(np.float64)


def _only(scores: PhraseScores, chosen: Flags | Ints) -> PhraseScores:
    return replace(scores, phrases=scores.phrases[chosen], gains=scores.gains[chosen])


def _search(scores: PhraseScores, deadline: Deadline, exact: bool) -> Matching:
    """The relaxation, which is usually whole; then the pairs that it used; then all of them."""
    found, solution = _solve(scores, deadline, relaxed=True)
    bound = solution.bound
    if found is None and solution.values is not None:
        used = solution.values[: len(scores.gains)] > ZERO
        found, _ = _solve(_only(scores, used), deadline)
        if exact and not (found and found.score >= bound - _ROUNDING):
            best, solution = _solve(scores, deadline)
            found = max(filter(None, [best, found]), key=lambda each: each.score, default=None)
            bound = min(bound, solution.bound)
    found = found or _greedy(scores)
    if found.score >= bound - _ROUNDING:
        return replace(found, optimal=True)
    return replace(found, gap=bound - found.score if bound < np.inf else None)


def _solve(
    scores: PhraseScores, deadline: Deadline, relaxed: bool = False
) -> tuple[Matching | None, Solution]:
    if not len(scores.gains):
        return Matching([], [], 0.0, optimal=False), Solution(np.zeros(0), 0.0, proved=True)
    program, phrases, edges, cover = _program(scores)
    solution = Solver(program, relaxed=relaxed).solve(deadline)
    values = solution.values
    if values is None or np.abs(values - values.round()).max() > 10 * ZERO:
        return None, solution
    chosen = sorted(map(tuple, scores.phrases[values[phrases] > 0.5].tolist()))
    has = np.append(values, 0)[edges] > 0.5
    pairs = list(zip(cover.source[has].tolist(), cover.target[has].tolist(), strict=True))
    return Matching(chosen, pairs, scores.of(chosen, pairs), optimal=False), solution


def _pruned(scores: PhraseScores) -> PhraseScores:
    """Without the pairs that lose even with every edge that they could bring."""
    while True:
        hope = scores.gains
        if scores.edge is not None and len(hope):
            cover = _cover(scores)
            edge = scores.edge[cover.source, cover.target].clip(min=0) * (cover.above >= 0)
            below = np.bincount(cover.above.clip(0), edge, len(edge))
            hope = hope + np.bincount(cover.phrase, (edge + below)[cover.link]).astype(np.float32)
        useful: Flags = hope > 0
        scores = _only(scores, useful)
        if np.count_nonzero(useful) >= 0.9 * len(useful):
            return scores


def _cover(scores: PhraseScores) -> _Cover:
    width = len(scores.target_heads)
    phrase, cells = _cells(scores.phrases, width)
    keys, link = np.unique(cells, return_inverse=True)
    source, target = np.divmod(keys, width)
    heads = scores.source_heads[source], scores.target_heads[target]
    wanted = np.where(np.minimum(*heads) >= 0, heads[0] * width + heads[1], -1)
    wanted = np.where(np.maximum(*heads) < 0, keys, wanted)
    above = np.searchsorted(keys, wanted).clip(0, len(keys) - 1)
    return _Cover(phrase, link, source, target, np.where(keys[above] == wanted, above, -1))


@kernel
def _cells(phrases: Ints, width: int) -> tuple[Ints, Ints]:
    count = ((phrases[:, 1] - phrases[:, 0]) * (phrases[:, 3] - phrases[:, 2])).sum()
    phrase, cells, at = np.empty(count, np.int64), np.empty(count, np.int64), 0
    for row in range(len(phrases)):
        for i in range(phrases[row, 0], phrases[row, 1]):
            for j in range(phrases[row, 2], phrases[row, 3]):
                phrase[at], cells[at] = row, i * width + j
                at += 1
    return phrase, cells


def _program(scores: PhraseScores) -> tuple[Program, Ints, Ints, _Cover]:
    """With the column of each phrase pair, and of each link's edge pair or -1."""
    program, cover = Program(), _cover(scores)
    phrases = program.add_variables(scores.gains)
    source, target = cover.source[cover.link], cover.target[cover.link]
    corner = scores.phrases[cover.phrase]
    for tokens, once in ((source, target == corner[:, 2]), (target, source == corner[:, 0])):
        terms = tokens[once], phrases[cover.phrase[once]], 1
        program.add_rows(int(tokens.max()) + 1, terms, high=1)  # (8.3), (8.4)
    edges = np.full(len(cover.source), -1)
    if scores.edge is not None:
        _add_edges(program, scores.edge, phrases, cover, edges)
    return program, phrases, edges, cover


def _add_edges(program: Program, gain: Floats, phrases: Ints, cover: _Cover, edges: Ints) -> None:
    count = len(cover.source)
    links = program.add_variables(np.zeros(count), integer=False)
    holding = cover.link, phrases[cover.phrase], 1
    program.add_rows(count, holding, (np.arange(count), links, -1), low=0, high=0)  # (8.12)
    [own] = np.nonzero(cover.above >= 0)
    edges[own] = program.add_variables(gain[cover.source[own], cover.target[own]])
    each, above = np.arange(len(own)), cover.above[own]
    program.add_rows(len(own), (each, edges[own], 1), (each, links[own], -1), high=0)  # (8.13)
    for tokens in (cover.source[own], cover.target[own]):
        once = tokens, edges[own], 1
        program.add_rows(int(tokens.max(initial=0)) + 1, once, high=1)  # (8.5), (8.6)
        # (8.14), summed over the edge pairs of one token that share a link of heads.
        keys, row = np.unique(tokens * count + above, return_inverse=True)
        heads = np.arange(len(keys)), links[keys % count], -1
        program.add_rows(len(keys), (row, edges[own], 1), heads, high=0)
    is_single = (np.bincount(cover.phrase) == 1)[cover.phrase] & (cover.above[cover.link] >= 0)
    link, single = cover.link[is_single], phrases[cover.phrase[is_single]]
    each = np.arange(len(link))
    has_heads = cover.above[link] != link
    governors = each, links[cover.above[link]], has_heads
    program.add_rows(
        len(link), (each, single, 1), governors, (each, edges[link], -1), high=has_heads
    )  # (8.15)


def _greedy(scores: PhraseScores) -> Matching:
    """For when time has run out: the best pairs that do not overlap, and their forced edges."""
    used: tuple[set[int], set[int]] = set(), set()
    chosen = []
    for row in np.argsort(-scores.gains, kind="stable")[: np.count_nonzero(scores.gains > 0)]:
        i, k, j, m = scores.phrases[row].tolist()
        if used[0].isdisjoint(range(i, k)) and used[1].isdisjoint(range(j, m)):
            chosen.append((i, k, j, m))
            used[0].update(range(i, k))
            used[1].update(range(j, m))
    singles = {(i, j) for i, k, j, m in chosen if k - i == m - j == 1 and scores.edge is not None}
    projected = projected_edges(links_of(chosen), scores.source_heads, scores.target_heads)
    edges = [edge for edge in projected if edge in singles]
    return Matching(sorted(chosen), edges, scores.of(chosen, edges), optimal=False)
