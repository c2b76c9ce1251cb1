"""Every cue worth showing that can be made of a graph of tokens.

A cue is a path. From each token it goes on in the same line or in a new one, and its last step
leads to the next cue. A label is a path so far, and is dropped if another at its node costs no
more, has no more to read, and has as much room left.
"""

from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Ints
from ownwords.decode.compiled import kernel
from ownwords.decode.cues.tables import doubled

NONE = -1


class Steps(NamedTuple):
    """The graph's edges, sorted by source. Each leads to a higher node, and inf forbids a way."""

    source: Ints
    target: Ints
    width: Ints  # characters, with the space that a line break saves
    words: Ints
    in_line: Doubles  # the cost of taking the step within a line
    new_line: Doubles
    new_cue: Doubles


class Openings(NamedTuple):
    """The ways in which a cue can start, each with its first token's size and the cue's limits."""

    node: Ints
    width: Ints
    words: Ints
    most_lines: Ints
    most_characters: Ints
    last_node: Ints  # that it may hold


class Layouts(NamedTuple):
    opening: Ints
    closing: Ints  # the step to the next cue
    characters: Ints
    words: Ints
    tokens: Ints
    label: Ints  # for `nodes_of`
    lines: Ints
    cost: Doubles


def best_layouts(steps: Steps, openings: Openings, line_width: int) -> Layouts:
    """For each opening and closing, the cheapest cue at each length that is worth its cost."""
    table, cost, count = _layouts(steps, _first_steps(steps), openings, line_width)
    opening, closing, characters, words, tokens, label, lines = table[:count].T
    return Layouts(opening, closing, characters, words, tokens, label, lines, cost[:count])


def nodes_of(
    steps: Steps, openings: Openings, line_width: int, opening: int, label: int
) -> list[int]:
    """Found again, since holding every cue's path would take far more memory."""
    labels, _, _ = _labels(steps, _first_steps(steps), openings, opening, line_width)
    nodes = []
    while label != NONE:
        nodes.append(int(labels[label, _NODE]))
        label = labels[label, _PARENT]
    return nodes[::-1]


# A label's columns. One that is dropped has no tokens.
_NODE, _LINES, _WIDTH, _CHARACTERS, _WORDS, _TOKENS, _PARENT, _RIVAL = range(8)


def _first_steps(steps: Steps) -> Ints:
    return np.searchsorted(steps.source, np.arange(steps.target.max() + 2))


@kernel
def _layouts(
    steps: Steps, first_step: Ints, openings: Openings, line_width: int
) -> tuple[Ints, Doubles, int]:
    table, costs, count = np.empty((256, 7), np.int64), np.empty(256), 0
    for opening in range(len(openings.node)):
        labels, cost, made = _labels(steps, first_step, openings, opening, line_width)
        _drop_the_beaten(labels, cost, made)
        for label in range(made):
            node = labels[label, _NODE]
            for step in range(first_step[node], first_step[node + 1]):
                if labels[label, _TOKENS] and steps.new_cue[step] < np.inf:
                    if count == len(costs):
                        table, costs = doubled(table, costs)
                    row, costs[count] = table[count], cost[label] + steps.new_cue[step]
                    row[0], row[1], row[5] = opening, step, label
                    row[2], row[3] = labels[label, _CHARACTERS], labels[label, _WORDS]
                    row[4], row[6] = labels[label, _TOKENS], labels[label, _LINES]
                    count += 1
    return table, costs, count


@kernel
def _drop_the_beaten(labels: Ints, cost: Doubles, count: int) -> None:
    """Where a cue ends, the room that it has left no longer counts."""
    for one in range(count):
        other = labels[one, _RIVAL]
        while other != NONE and labels[one, _TOKENS]:
            for a, b in (other, one), (one, other):
                if (
                    labels[a, _TOKENS]
                    and cost[a] <= cost[b]
                    and labels[a, _CHARACTERS] <= labels[b, _CHARACTERS]
                    and labels[a, _WORDS] <= labels[b, _WORDS]
                ):
                    labels[b, _TOKENS] = 0
            other = labels[other, _RIVAL]


@kernel
def _labels(
    steps: Steps, first_step: Ints, openings: Openings, opening: int, line_width: int
) -> tuple[Ints, Doubles, int]:
    start, width = openings.node[opening], openings.width[opening]
    last = min(openings.last_node[opening], len(first_step) - 2)
    most = openings.most_lines[opening], line_width, openings.most_characters[opening]
    labels, cost = np.empty((256, 8), np.int64), np.empty(256)
    if width > line_width or width > most[2]:
        return labels, cost, 0
    newest = np.empty(len(first_step), np.int64)  # a node's labels are chained by _RIVAL
    for node in range(len(newest)):
        newest[node] = NONE
    new, cost[0], newest[start], count = labels[0], 0, 0, 1
    new[_NODE], new[_LINES], new[_WIDTH], new[_CHARACTERS] = start, 1, width, width
    new[_WORDS], new[_TOKENS], new[_PARENT], new[_RIVAL] = openings.words[opening], 1, NONE, NONE
    for node in range(start, last + 1):
        ways = 2 * (first_step[node + 1] - first_step[node])
        while count + ways * _count(labels, newest[node]) >= len(cost):
            labels, cost = doubled(labels, cost)
        count = _extend(steps, first_step, node, labels, cost, newest, count, most, last)
    return labels, cost, count


@kernel
def _count(labels: Ints, label: int) -> int:
    count = 0
    while label != NONE:
        label, count = labels[label, _RIVAL], count + 1
    return count


@kernel
def _extend(
    steps: Steps,
    first_step: Ints,
    node: int,
    labels: Ints,
    cost: Doubles,
    newest: Ints,
    count: int,
    most: tuple[int, int, int],
    last: int,
) -> int:
    """Take every step from a node's labels. `most` limits lines, their width, and characters."""
    label = newest[node]
    while label != NONE:
        for step in range(first_step[node], first_step[node + 1]):
            for breaks in range(2 if steps.target[step] <= last else 0):
                added, lines = steps.width[step] - breaks, labels[label, _LINES] + breaks
                width = added if breaks else labels[label, _WIDTH] + added
                characters = labels[label, _CHARACTERS] + added
                own = steps.new_line[step] if breaks else steps.in_line[step]
                if own < np.inf and lines <= most[0] and width <= most[1] and characters <= most[2]:
                    labels[count, _NODE], labels[count, _PARENT] = steps.target[step], label
                    labels[count, _LINES], labels[count, _WIDTH] = lines, width
                    labels[count, _CHARACTERS], cost[count] = characters, cost[label] + own
                    labels[count, _WORDS] = labels[label, _WORDS] + steps.words[step]
                    labels[count, _TOKENS] = labels[label, _TOKENS] + 1
                    count += _admit(labels, cost, newest, count)
        label = labels[label, _RIVAL]
    return count


@kernel
def _admit(labels: Ints, cost: Doubles, newest: Ints, new: int) -> bool:
    """Chain a label to its node's, unless one of them beats it. Those that it beats leave."""
    node = labels[new, _NODE]
    other, later = newest[node], NONE
    while other != NONE:
        wins, loses = cost[new] <= cost[other], cost[new] >= cost[other]
        for column in range(_LINES, _WORDS + 1):
            wins &= labels[new, column] <= labels[other, column]
            loses &= labels[new, column] >= labels[other, column]
        if loses:
            return False
        if not wins:
            later = other
        elif later == NONE:
            newest[node], labels[other, _TOKENS] = labels[other, _RIVAL], 0
        else:
            labels[later, _RIVAL], labels[other, _TOKENS] = labels[other, _RIVAL], 0
        other = labels[other, _RIVAL]
    labels[new, _RIVAL], newest[node] = newest[node], new
    return True
