"""Every cue worth showing that can be made of a graph of tokens.

A cue is a path. From each token it goes on in the same line or in a new one, and its last step
leads to the next cue. A label is a path so far, and is dropped if another at its node costs no
more, has no more to read, and has as much room left.
"""

from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Ints
from ownwords.decode.compiled import kernel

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


class Layouts(NamedTuple):
    opening: Ints
    closing: Ints  # the step to the next cue
    characters: Ints
    words: Ints
    tokens: Ints
    label: Ints  # for `nodes_of`
    cost: Doubles


def best_layouts(steps: Steps, openings: Openings, line_width: int) -> Layouts:
    """For each opening and closing, the cheapest cue at each length that is worth its cost."""
    table, cost = _layouts(steps, openings, line_width)
    opening, closing, characters, words, tokens, label = table.T
    return Layouts(opening, closing, characters, words, tokens, label, cost)


def nodes_of(
    steps: Steps, openings: Openings, line_width: int, opening: int, label: int
) -> list[int]:
    """Found again, since holding every cue's path would take far more memory."""
    labels, _ = _labels(steps, _first_steps(steps), openings, opening, line_width)
    nodes = []
    while label != NONE:
        nodes.append(int(labels[label, _NODE]))
        label = labels[label, _PARENT]
    return nodes[::-1]


# A label's columns. One that is dropped has no tokens.
_NODE, _LINES, _WIDTH, _CHARACTERS, _WORDS, _TOKENS, _PARENT, _RIVAL = range(8)


@kernel
def _first_steps(steps: Steps) -> Ints:
    return np.searchsorted(steps.source, np.arange(steps.target.max() + 2))


@kernel
def _layouts(steps: Steps, openings: Openings, line_width: int) -> tuple[Ints, Doubles]:
    first_step = _first_steps(steps)
    rows, costs = [(0, 0, 0, 0, 0, 0)][:0], [0.0][:0]
    for opening in range(len(openings.node)):
        labels, cost = _labels(steps, first_step, openings, opening, line_width)
        is_beaten = labels[:, _TOKENS] == 0
        for one in range(len(labels)):
            other = labels[one, _RIVAL]
            while other != NONE and labels[one, _TOKENS]:
                for a, b in (other, one), (one, other):
                    if (
                        not is_beaten[a]
                        and cost[a] <= cost[b]
                        and labels[a, _CHARACTERS] <= labels[b, _CHARACTERS]
                        and labels[a, _WORDS] <= labels[b, _WORDS]
                    ):
                        is_beaten[b] = True
                other = labels[other, _RIVAL]
        for label in np.flatnonzero(~is_beaten):
            node, _, _, characters, words, tokens, _, _ = labels[label]
            for step in range(first_step[node], first_step[node + 1]):
                if steps.new_cue[step] < np.inf:
                    rows.append((opening, step, characters, words, tokens, label))
                    costs.append(cost[label] + steps.new_cue[step])
    table = np.empty((len(rows), 6), np.int64)
    for k, row in enumerate(rows):
        for column in range(6):
            table[k, column] = row[column]
    return table, np.array(costs)


@kernel
def _labels(
    steps: Steps, first_step: Ints, openings: Openings, opening: int, line_width: int
) -> tuple[Ints, Doubles]:
    start, first_width = openings.node[opening], openings.width[opening]
    labels, cost = np.empty((256, 8), np.int64), np.zeros(256)
    if first_width > min(line_width, openings.most_characters[opening]):
        return labels[:0], cost[:0]
    newest = np.full(len(first_step), NONE)  # a node's labels are chained by _RIVAL
    for column, value in enumerate(
        (start, 1, first_width, first_width, openings.words[opening], 1)
    ):
        labels[0, column] = value
    labels[0, _PARENT] = labels[0, _RIVAL] = NONE
    newest[start], count = 0, 1
    for node in range(start, len(first_step) - 1):
        label = newest[node]
        while label != NONE:
            if count + 2 * (first_step[node + 1] - first_step[node]) > len(cost):
                more = len(cost) + 2 * (first_step[node + 1] - first_step[node])
                labels = np.concatenate((labels, np.empty((more, 8), np.int64)))
                cost = np.concatenate((cost, np.empty(more)))
            for step in range(first_step[node], first_step[node + 1]):
                for breaks in range(2):
                    added, new = steps.width[step] - breaks, labels[count]
                    new[_LINES] = labels[label, _LINES] + breaks
                    new[_WIDTH] = added if breaks else labels[label, _WIDTH] + added
                    new[_CHARACTERS] = labels[label, _CHARACTERS] + added
                    cost[count] = cost[label] + (steps.new_line if breaks else steps.in_line)[step]
                    if (
                        cost[count] < np.inf
                        and new[_LINES] <= openings.most_lines[opening]
                        and new[_WIDTH] <= line_width
                        and new[_CHARACTERS] <= openings.most_characters[opening]
                    ):
                        new[_NODE], new[_PARENT] = steps.target[step], label
                        new[_WORDS] = labels[label, _WORDS] + steps.words[step]
                        new[_TOKENS] = labels[label, _TOKENS] + 1
                        count += _admit(labels, cost, newest, count)
            label = labels[label, _RIVAL]
    return labels[:count], cost[:count]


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
