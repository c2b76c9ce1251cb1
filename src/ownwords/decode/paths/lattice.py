"""The outputs that satisfy a set of clauses, as the paths of a lattice.

Reading left to right, what the clauses still demand of the tokens ahead is a state. A node is a
kept token with the state that follows it, so any dynamic program over nodes obeys the clauses
without knowing of them. Clauses drawn from a parse nest, which leaves a few states a token.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.arrays import Flags, Ints
from ownwords.decode.compiled import bit, kernel, light_kernel
from ownwords.decode.problem import Clause

MOST_STATES = 128  # a token; past this the lattice loses some outputs, and says so
NONE = -1


class Lattice(NamedTuple):
    """Nodes in token order, from START (the first) to END (the last)."""

    token: Ints  # [node]
    following: NDArray[np.int32]  # [node, j]: the node reached by keeping token j next, or NONE
    complete: bool


def build_lattice(allowed: Flags, clauses: Sequence[Clause]) -> Lattice:
    return Lattice(*_build(allowed, packed(clauses)))


def packed(clauses: Sequence[Clause]) -> Ints:
    """For a kernel: the literals of each clause, and then a 0."""
    literals: list[int] = []
    for clause in clauses:
        literals += clause
        literals.append(0)
    return np.array(literals, dtype=np.int64)


@light_kernel
def _build(allowed: Flags, literals: Ints) -> tuple[Ints, NDArray[np.int32], bool]:
    size = len(allowed)
    moves, first_state, complete = _automaton(literals, size)
    _minimise(moves, first_state)

    # moves[s, 1] keeps the token that state s is waiting at; moves[s, 0] drops it.
    node_of = np.full(len(moves), NONE)
    reached = np.zeros(len(moves), np.bool_)
    reached[0] = True
    tokens, states = [0], [0]
    for token in range(1, size):
        for state in range(first_state[token], first_state[token + 1]):
            if reached[state]:
                dropped, kept = moves[state]
                if dropped != NONE:
                    reached[dropped] = True
                if kept != NONE and node_of[kept] == NONE:
                    reached[kept] = True
                    node_of[kept] = len(tokens)
                    tokens.append(token)
                    states.append(kept)
    if tokens[-1] != size - 1:  # nothing satisfies the clauses: END stands alone
        tokens.append(size - 1)
        states.append(NONE)

    following = np.full((len(tokens), size), NONE, np.int32)
    for node in range(len(tokens) - 1):
        state = states[node]
        for token in range(tokens[node] + 1, size):
            if moves[state, 1] != NONE and allowed[tokens[node], token]:
                following[node, token] = node_of[moves[state, 1]]
            state = moves[state, 0]
            if state == NONE:
                break
    following[0, size - 1] = NONE  # an output is never empty
    return np.array(tokens), following, complete


@kernel
def _tails(literals: Ints, size: int) -> tuple[Ints, Ints, Flags, Ints, Ints]:
    """Every distinct tail of a clause whose literals are in token order.

    A tail is its first literal and the rest. `newest[t]` and `older` chain those that start at t.
    """
    literal = np.zeros(len(literals), np.int64)
    rest, older = np.full(len(literals), NONE), np.full(len(literals), NONE)
    is_whole = np.zeros(len(literals), np.bool_)
    newest = np.full(size, NONE)
    count = start = 0
    for end in range(len(literals)):
        if literals[end] != 0:
            continue
        clause = literals[start:end].copy()
        start = end + 1
        for k in range(1, len(clause)):
            while k > 0 and abs(clause[k - 1]) < abs(clause[k]):
                clause[k - 1], clause[k] = clause[k], clause[k - 1]
                k -= 1
        if _always_holds(clause):
            continue
        tail = NONE
        for first in clause:
            if tail != NONE and literal[tail] == first:
                continue
            twin = newest[abs(first)]
            while twin != NONE and not (literal[twin] == first and rest[twin] == tail):
                twin = older[twin]
            if twin == NONE:
                twin, count = count, count + 1
                literal[twin], rest[twin], older[twin] = first, tail, newest[abs(first)]
                newest[abs(first)] = twin
            tail = twin
        is_whole[tail] = True
    return literal[:count], rest, is_whole, newest, older


@kernel
def _always_holds(ordered: Ints) -> bool:
    for k in range(1, len(ordered)):  # noqa: SIM110 (Numba has no generators)
        if ordered[k] == -ordered[k - 1]:
            return True
    return False


@kernel
def _automaton(literals: Ints, size: int) -> tuple[Ints, Ints, bool]:
    """A state is the set of tails that must still hold, as bits."""
    literal, rest, is_whole, newest, older = _tails(literals, size)
    words = len(literal) // 64 + 1
    only = np.full((size, 2), NONE)  # the tails that are a single literal, by token and sign
    for tail in range(len(literal)):
        if rest[tail] == NONE:
            only[abs(literal[tail]), int(literal[tail] > 0)] = tail

    moves = np.empty((size * MOST_STATES + 1, 2), np.int64)
    first_state = np.zeros(size + 2, np.int64)
    current = np.zeros((MOST_STATES + 1, words), np.int64)
    coming = np.zeros((MOST_STATES + 1, words), np.int64)
    width, complete = 1, True
    for token in range(1, size):
        first_state[token + 1] = first_state[token] + width
        found = 0
        for state in range(width):
            for keep in (1, 0):
                bits = coming[found]
                for word in range(words):
                    bits[word] = current[state, word]
                alive = keep == 1 or token < size - 1
                tail = newest[token]
                while tail != NONE and alive:
                    if is_whole[tail] or _has(bits, tail):
                        bits[tail >> 6] &= ~bit(tail)
                        if (literal[tail] > 0) != (keep == 1):
                            alive = _demand(bits, rest[tail], literal, rest, only)
                    tail = older[tail]
                target = _position(coming, found) if alive else NONE
                if target == MOST_STATES:
                    target, complete = NONE, False
                found += target == found
                moves[first_state[token] + state, keep] = (
                    NONE if target == NONE else first_state[token + 1] + target
                )
        current, coming, width = coming, current, found
    first_state[size + 1] = first_state[size] + width
    return moves[: first_state[size + 1]], first_state, complete


@kernel
def _has(bits: Ints, tail: int) -> bool:
    return bool(bits[tail >> 6] >> (tail & 63) & 1)


@kernel
def _demand(bits: Ints, tail: int, literal: Ints, rest: Ints, only: Ints) -> bool:
    """Add a tail to a state. False if it is empty, or contradicts one that is there."""
    if tail == NONE:
        return False
    bits[tail >> 6] |= bit(tail)
    opposite = only[abs(literal[tail]), int(literal[tail] < 0)]
    return not (rest[tail] == NONE and opposite != NONE and _has(bits, opposite))


@kernel
def _position(rows: Ints, last: int) -> int:
    """The first row that equals row `last`."""
    for row in range(last):
        column = 0
        while column < rows.shape[1] and rows[row, column] == rows[last, column]:
            column += 1
        if column == rows.shape[1]:
            return row
    return last


@kernel
def _minimise(moves: Ints, first_state: Ints) -> None:
    """From the right, cut moves into dead ends and merge states with the same future."""
    stand_in = np.arange(len(moves))
    for token in range(len(first_state) - 3, 0, -1):
        first = first_state[token]
        for state in range(first, first_state[token + 1]):
            for keep in range(2):
                if moves[state, keep] != NONE:
                    moves[state, keep] = stand_in[moves[state, keep]]
            dead = moves[state, 0] == NONE and moves[state, 1] == NONE
            stand_in[state] = NONE if dead else first + _position(moves[first:], state - first)
