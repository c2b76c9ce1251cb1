"""Budgeted maximum coverage: at most one choice from each group, and a concept pays once.

The problem is NP-hard, so this search proves nothing. A price on cost falls step by step, and at
each price every group takes its best choice given the others. That is repeated from several first
choices. A sweep is linear in the size of the problem.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Ints
from ownwords.decode.compiled import inlined, kernel

NONE = -1
_WORK = 300_000  # concepts visited in one sweep, summed over the starts
_MOST_STARTS, _LONGEST_CHAIN = 120, 4
_FALLING = np.array([*0.75 ** np.arange(28), 0, 0])  # shares of the highest price
_PAYING = -np.array([0.01, 0.1, 1, 100])  # to reach an exact budget


@dataclass(frozen=True)
class Choice:
    group: int
    cost: Sequence[int]  # in each budget
    worth: float  # besides its concepts
    covers: Sequence[int]  # distinct concepts
    needs: Sequence[int] = ()  # concepts that the solution must cover if it has this choice


class _Problem(NamedTuple):
    """The lists of choice c are `covers[first_cover[c] : first_cover[c + 1]]`, and so on."""

    group: Ints
    first_choice: Ints
    cost: Ints
    load: Doubles  # the costs, as shares of their budgets, summed
    worth: Doubles
    alone: Doubles  # with all of its concepts
    covers: Ints
    first_cover: Ints
    needs: Ints
    first_need: Ints
    giver: Ints  # [concept]: the cheapest choice that covers it
    weight: Doubles
    required: Ints
    high: Ints


class _State(NamedTuple):
    chosen: Ints  # [group]
    given: Ints  # [concept]: how many of the chosen cover it
    wanted: Ints  # and how many need it
    spent: Ints
    unmet: Ints  # [0]: concepts that are wanted and not given
    undo: Ints  # [step]: a group and its earlier choice


class Coverage:
    """`choices` are in the order of their groups, which are numbered from 0. No weight is < 0."""

    def __init__(
        self, choices: Sequence[Choice], weight: Doubles, required: Sequence[int], high: list[int]
    ) -> None:
        group = np.array([choice.group for choice in choices])
        cost = np.array([choice.cost for choice in choices], np.int64)
        load = (cost / np.array(high)).sum(axis=1) + 1e-12
        worth = np.array([choice.worth for choice in choices], np.float64)
        covers, first_cover = _packed([choice.covers for choice in choices])
        needs, first_need = _packed([choice.needs for choice in choices])
        owner = np.repeat(np.arange(len(choices)), np.diff(first_cover))
        burden = load + load.mean() * np.diff(first_need)
        dearest_first = np.argsort(-burden[owner], kind="stable")
        giver = np.full(len(weight), NONE)
        giver[covers[dearest_first]] = owner[dearest_first]
        alone = worth + np.bincount(owner, weight[covers], len(choices))
        self._problem = _Problem(
            *(group, np.searchsorted(group, np.arange(group[-1] + 2)), cost, load, worth, alone),
            *(covers, first_cover, needs, first_need, giver, weight),
            *(np.array(required, np.int64), np.array(high, np.int64)),
        )
        holders = np.unique(owner[np.isin(covers, required)]) if required else np.argsort(load)
        self._frugal = holders[np.argsort(burden[holders], kind="stable")][:_MOST_STARTS]

    def cheapest(self) -> list[int] | None:
        """The least costly solution that was found, whatever the budgets. It is never empty."""
        found = [_chosen(s) for start in self._frugal if (s := self._started(start))]
        return min(found, key=lambda chosen: self._problem.load[chosen].sum(), default=None)

    def best(self, low: int = 0, most_starts: int = _MOST_STARTS) -> list[int] | None:
        """A good solution that fits, and spends at least `low` of the first budget."""
        problem = self._problem
        fits = np.flatnonzero((problem.cost <= problem.high).all(axis=1))
        promise = problem.alone[fits] / np.sqrt(problem.load[fits])
        count = int(np.clip(_WORK // (len(problem.covers) + 1), 1, most_starts))
        top = max(float((problem.alone / problem.load).max()), 1.0)
        prices = top * np.concatenate([_FALLING, _PAYING if low else []])
        order = np.argsort(-np.maximum.reduceat(problem.alone, problem.first_choice[:-1]))
        best, best_value = None, -np.inf
        for starts in (fits[np.argsort(-promise)][:count], self._frugal):
            for start in starts:
                state = self._started(start)
                if state and (state.spent <= problem.high).all():
                    _descend(problem, state, order, prices, problem.group[start])
                    value = problem.worth[_chosen(state)].sum() + problem.weight @ (state.given > 0)
                    if value > best_value and state.spent[0] >= low:
                        best, best_value = _chosen(state), value
            if best:
                break
        return best

    def _started(self, start: int) -> _State | None:
        """With this choice, and the cheapest that give what it needs and what is required."""
        problem = self._problem
        wanted = np.zeros(len(problem.weight), np.int64)
        wanted[problem.required] = 1
        chosen, spent = np.full(len(problem.first_choice) - 1, NONE), np.zeros_like(problem.high)
        undo = np.zeros((_LONGEST_CHAIN + len(problem.required) * _LONGEST_CHAIN, 2), np.int64)
        state = _State(chosen, np.zeros_like(wanted), wanted, spent, np.array([wanted.sum()]), undo)
        _move(problem, state, int(problem.group[start]), int(start), len(undo))
        return None if state.unmet[0] else state


def _packed(lists: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    flat = np.fromiter((value for values in lists for value in values), np.int64)
    return flat, np.cumsum([0, *map(len, lists)])


def _chosen(state: _State) -> list[int]:
    return list(state.chosen[state.chosen != NONE].tolist())


@kernel
def _descend(problem: _Problem, state: _State, order: Ints, prices: Doubles, pinned: int) -> None:
    for price in prices:
        for group in order:
            if group == pinned and price > 0:
                continue
            current = state.chosen[group]
            best, best_gain = current, 1e-9
            first = problem.first_choice[group]
            for option in range(first - 1, problem.first_choice[group + 1]):
                choice = option if option >= first else NONE
                if choice == current or (choice == NONE and group == pinned):
                    continue
                if choice != NONE and _hopeless(problem, state, current, choice, price):
                    continue
                before = _load(state.spent, problem.high)
                gain, steps = _move(problem, state, group, choice, _LONGEST_CHAIN)
                gain -= price * (_load(state.spent, problem.high) - before)
                if gain > best_gain and not state.unmet[0] and (state.spent <= problem.high).all():
                    best, best_gain = choice, gain
                for step in range(steps - 1, -1, -1):
                    _switch(problem, state, state.undo[step, 0], state.undo[step, 1])
            if best != current:
                _move(problem, state, group, best, _LONGEST_CHAIN)


@inlined
def _load(spent: Ints, high: Ints) -> float:
    load = 0.0
    for budget in range(len(high)):
        load += spent[budget] / high[budget]
    return load


@inlined
def _hopeless(problem: _Problem, state: _State, current: int, choice: int, price: float) -> bool:
    for budget in range(len(problem.high)):
        freed = 0 if current == NONE else problem.cost[current, budget]
        if state.spent[budget] - freed + problem.cost[choice, budget] > problem.high[budget]:
            return True
    return bool(current == NONE and problem.alone[choice] <= price * problem.load[choice])


@kernel
def _move(
    problem: _Problem, state: _State, group: int, choice: int, most_steps: int
) -> tuple[float, int]:
    """Take a choice, and then givers of what is needed. Returns the gain and the steps to undo."""
    gain, steps = 0.0, 0
    while steps < most_steps:
        state.undo[steps, 0], state.undo[steps, 1] = group, state.chosen[group]
        gain += _switch(problem, state, group, choice)
        steps += 1
        if not state.unmet[0]:
            break
        choice = NONE
        for concept in problem.required if most_steps > _LONGEST_CHAIN else problem.required[:0]:
            choice = choice if state.given[concept] else problem.giver[concept]
        for step in range(steps):
            taken = state.chosen[state.undo[step, 0]]
            if taken != NONE:
                for k in range(problem.first_need[taken], problem.first_need[taken + 1]):
                    if not state.given[problem.needs[k]]:
                        choice = problem.giver[problem.needs[k]]
        if choice == NONE:
            break
        group = problem.group[choice]
    return gain, steps


@inlined
def _switch(problem: _Problem, state: _State, group: int, choice: int) -> float:
    gain, given, wanted = 0.0, state.given, state.wanted
    for changed, sign in ((state.chosen[group], -1), (choice, 1)):
        if changed == NONE:
            continue
        edge = max(sign, 0)  # the count at which a concept has just come or gone
        gain += sign * problem.worth[changed]
        for budget in range(len(problem.high)):
            state.spent[budget] += sign * problem.cost[changed, budget]
        for k in range(problem.first_cover[changed], problem.first_cover[changed + 1]):
            concept = problem.covers[k]
            given[concept] += sign
            if given[concept] == edge:
                gain += sign * problem.weight[concept]
                state.unmet[0] -= sign * (wanted[concept] > 0)
        for k in range(problem.first_need[changed], problem.first_need[changed + 1]):
            concept = problem.needs[k]
            wanted[concept] += sign
            state.unmet[0] += sign * (wanted[concept] == edge and not given[concept])
    state.chosen[group] = choice
    return gain
