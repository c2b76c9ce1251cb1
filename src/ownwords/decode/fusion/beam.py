"""A beam over paths in any order, led by an exact bound on the remainder.

A partial path is dropped for good reason when it breaks a rule, can no longer satisfy a clause,
or cannot reach the floor. The best bound among those dropped only for room is `lost`.
"""

from typing import NamedTuple

import numpy as np

from ownwords.arrays import Flags, Floats, Ints
from ownwords.decode.compiled import IMPOSSIBLE, bit, inlined, kernel, light_kernel
from ownwords.decode.fusion.walks import Walks
from ownwords.decode.problem import Budget, Constraints


class Rules(NamedTuple):
    """Sets of tokens are rows of bits."""

    reachable: Ints  # [token]: what a path can still come to
    staying: Ints  # [clause]: its positive literals
    going: Ints  # [clause]: its negative ones
    later: Ints  # [token]: what it must come before
    in_quota: Flags  # [quota, token]
    quota: Ints
    cost: Ints  # [budget, i, j]
    low: Ints
    high: Ints


class Paths(NamedTuple):
    tokens: Ints  # [path, place], padded with 0
    bounds: Floats  # with each token's best arc from among the path's own tokens
    lost: float


def compile_rules(constraints: Constraints) -> Rules:
    size = len(constraints.allowed)
    signs = np.zeros((2, len(constraints.clauses), size), np.bool_)
    for row, clause in enumerate(constraints.clauses):
        for literal in clause:
            signs[int(literal < 0), row, abs(literal)] = True
    later = np.zeros((size, size), np.bool_)
    for first, second in constraints.precedences:
        later[first, second] = True
    in_quota = np.zeros((len(constraints.quotas), size), np.bool_)
    for row, (tokens, _) in enumerate(constraints.quotas):
        in_quota[row, list(tokens)] = True
    budgets = constraints.budgets or [Budget.free(size - 2)]
    return Rules(
        _closure(_bits(constraints.steps)),
        _bits(signs[0]),
        _bits(signs[1]),
        _bits(later),
        in_quota,
        np.array([most for _, most in constraints.quotas], np.int64),
        np.array([budget.cost for budget in budgets]),
        np.array([budget.low for budget in budgets]),
        np.array([budget.high for budget in budgets]),
    )


def _bits(sets: Flags) -> Ints:
    padded = np.pad(sets, [(0, 0), (0, -sets.shape[1] % 64)])
    return np.packbits(padded, axis=1, bitorder="little").view("<i8")


@light_kernel
def _closure(reachable: Ints) -> Ints:
    for via in range(len(reachable)):
        for token in range(len(reachable)):
            if _has(reachable[token], via):
                for word in range(reachable.shape[1]):
                    reachable[token, word] |= reachable[via, word]
    return reachable


@kernel
def beam_paths(walks: Walks, rules: Rules, floor: float, width: int) -> Paths:
    """The whole paths met whose bound reaches `floor`."""
    size, words = rules.reachable.shape
    end = size - 1
    path, kept = np.zeros((1, size), np.int64), np.zeros((1, words), np.int64)
    score, spent = np.zeros(1, np.float32), np.zeros((1, len(rules.high)), np.int64)
    whole, bounds, lost = [], [], IMPOSSIBLE
    for length in range(end):
        moves, promise, count = (
            np.empty(len(path) * size, np.int64),
            np.empty(len(path) * size, np.float32),
            0,
        )
        for state in range(len(path)):
            i = path[state, length - 1] if length else 0
            unmet = [
                d
                for d in range(len(walks.demands))
                if not _count(walks.demands[d], path[state, :length])
            ]
            for j in range(1, size):
                total = spent[state, 0] + walks.cost[i, j]
                if total >= len(walks.remainder) or _has(kept[state], j):
                    continue
                onward = walks.remainder[total, j]
                for demand in unmet:
                    onward = min(onward, walks.detours[demand, total, j])
                bound = score[state] + walks.gain[i, j] + onward
                if bound == IMPOSSIBLE or bound < floor:
                    continue
                if j < end:
                    moves[count], promise[count] = state * size + j, bound
                    count += 1
                elif _can_step(rules, path[state, :length], kept[state], spent[state], i, j):
                    bound -= _lost_arcs(walks.arc, path[state, :length])
                    if bound >= floor and bound > IMPOSSIBLE:
                        whole.append(path[state].copy())
                        bounds.append(bound)

        chosen = [0][:0]
        for move in np.argsort(-promise[:count], kind="mergesort"):
            state, j = divmod(moves[move], size)
            i = path[state, length - 1] if length else 0
            if _can_step(rules, path[state, :length], kept[state], spent[state], i, j):
                if len(chosen) == width:
                    lost = max(lost, promise[move])
                    break
                chosen.append(moves[move])
        if not chosen:
            break
        parents = [move // size for move in chosen]
        path, kept, spent = _rows(path, parents), _rows(kept, parents), _rows(spent, parents)
        score = np.array([score[parent] for parent in parents])
        for state, move in enumerate(chosen):
            i, j = path[state, length - 1] if length else 0, move % size
            path[state, length] = j
            kept[state, j >> 6] |= bit(j)
            score[state] += walks.gain[i, j]
            for budget in range(len(rules.cost)):
                spent[state, budget] += rules.cost[budget, i, j]

    tokens = np.empty((len(whole), size), np.int64)
    for row in range(len(whole)):
        for place in range(size):
            tokens[row, place] = whole[row][place]
    return Paths(tokens, np.array(bounds), float(lost))


@kernel
def _rows(table: Ints, chosen: list[int]) -> Ints:
    rows = np.empty((len(chosen), table.shape[1]), np.int64)
    for row in range(len(chosen)):
        for column in range(table.shape[1]):
            rows[row, column] = table[chosen[row], column]
    return rows


@kernel
def _count(is_member: Flags, path: Ints) -> int:
    count = 0
    for token in path:
        count += is_member[token]
    return count


@inlined
def _has(bits: Ints, token: int) -> bool:
    return bool(bits[token >> 6] >> (token & 63) & 1)


@kernel
def _can_step(rules: Rules, path: Ints, kept: Ints, spent: Ints, i: int, j: int) -> bool:
    for budget in range(len(spent)):
        total = spent[budget] + rules.cost[budget, i, j]
        if total > rules.high[budget] or (j == len(rules.later) - 1 and total < rules.low[budget]):
            return False
    for word in range(len(kept)):
        if kept[word] & rules.later[j, word]:
            return False
    for quota in range(len(rules.quota)):
        if rules.in_quota[quota, j] and _count(rules.in_quota[quota], path) >= rules.quota[quota]:
            return False
    for clause in range(len(rules.staying)):
        hope = 0
        for word in range(len(kept)):
            stays = kept[word] | (bit(j) if word == j >> 6 else 0)
            hope |= rules.going[clause, word] & ~stays
            hope |= rules.staying[clause, word] & (stays | rules.reachable[j, word])
        if not hope:
            return False
    return True


@kernel
def _lost_arcs(arc: Floats, path: Ints) -> np.float32:
    """What the tokens lose by taking their best head from among one another."""
    loss = np.float32(0)
    for token in path:
        best = arc[0, token]
        for head in path:
            best = max(best, arc[head, token])
        anywhere = best
        for head in range(len(arc)):
            anywhere = max(anywhere, arc[head, token])
        loss += anywhere - best
    return loss
