"""The cues that a scene could be shown as, each with its cost and the times that it may have."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Flags, Ints
from ownwords.decode.cues.layouts import Openings, best_layouts, nodes_of
from ownwords.decode.cues.schedule import NEVER, Slots
from ownwords.decode.paths.lattice import NONE
from ownwords.tasks.subtitles.draft import Draft
from ownwords.tasks.subtitles.graph import Graph, left_in_place
from ownwords.tasks.subtitles.language import BOUND
from ownwords.tasks.subtitles.limits import size_of
from ownwords.tasks.subtitles.runs import Ahead

OVER = 1e6  # the cost of a cue that breaks a limit: more than any cut's
_CHANGE = 2.0  # of a cue's lines or words, however slight
_SCRAP, _SCRAP_CHARACTER = 20, 0.7  # a new cue of fewer characters costs this for each
_PADDING = 10 * BOUND  # more than a filler costs, and less than any other cut
_TOO_FAST = 10.0  # a millisecond
_LONGEST_NEW_CUE = 200  # characters; the search grows with it
# In place of a layout's label, for a cue of the input: as it is; over; and over, with no gap.
AS_IT_WAS, FAILED, CROWDED = -1, -2, -3


class Offer(NamedTuple):
    """One that was chosen."""

    first_gap: int
    last_gap: int
    pieces: list[int]
    characters: int
    label: int
    is_over: bool


class Offers:
    """Arrays by offer. Boundary 0 is the scene's start, and the highest is its end."""

    def __init__(
        self, graph: Graph, changing: Collection[Draft], ahead: Mapping[Draft, Ahead]
    ) -> None:
        """Only drafts that are `changing` get new cues."""
        self.graph, scene, steps = graph, graph.scene, graph.steps
        # A place to break is a gap, and the node that follows it.
        is_break = steps.new_cue < np.inf
        places, numbers = np.unique(
            (graph.gap * len(graph.piece) + steps.target)[is_break], return_inverse=True
        )
        self._gap, self._node = np.divmod(places, len(graph.piece))
        self._place = np.zeros(len(is_break), np.int64)
        self._place[is_break] = numbers
        drafts = [scene.draft_of[gap] for gap in self._gap[:-1]]
        self._starts = np.flatnonzero([draft in changing for draft in drafts])
        self.openings = openings_at(graph, self._node[self._starts])

        rows, cost = self._new_cues()
        old = [row for draft in scene.drafts for row in self._old_cues(draft)]
        rows = np.concatenate([rows, np.array([row[:-1] for row in old], np.int64)])
        cost = np.concatenate([cost, [row[-1] for row in old]])
        self._first, closing, self._characters, words, may_hurry, self._label = rows.T
        self._last = self._place[closing]
        self.wanted = self._durations(words)
        self.cost, self._is_over = cost, self._label < AS_IT_WAS
        self._add_hurried(may_hurry > 0)
        self.slots = self._slots(ahead)

        firsts = np.flatnonzero(steps.source == 0)
        entering = np.zeros(len(places))
        entering[self._place[firsts]] = steps.new_cue[firsts]
        self.cost += entering[self._first]
        boundary = np.cumsum(self._gap > 1)
        self.source, self.target = boundary[self._first], boundary[self._last]

    def chosen(self, k: int) -> Offer:
        first, last = int(self._gap[self._first[k]]), int(self._gap[self._last[k]])
        graph, label, pieces = self.graph, int(self._label[k]), list(range(first, last))
        if label >= 0:
            opening = int(np.searchsorted(self._starts, self._first[k]))
            width = graph.scene.limits.line_chars
            pieces = graph.piece[
                nodes_of(graph.steps, self.openings, width, opening, label)
            ].tolist()
        return Offer(first, last, pieces, int(self._characters[k]), label, bool(self._is_over[k]))

    def _new_cues(self) -> tuple[Ints, Doubles]:
        scene = self.graph.scene
        if not len(self._starts):
            return np.empty((0, 6), np.int64), np.empty(0)
        found = best_layouts(self.graph.steps, self.openings, scene.limits.line_chars)
        first = self._starts[found.opening]
        start, end = self._gap[first], self.graph.gap[found.closing]
        is_old = scene.is_boundary[start] & scene.is_boundary[end]
        turns = np.cumsum(scene.starts_turn)
        is_shared, is_edge = turns[end - 1] > turns[start], scene.starts_turn | scene.is_boundary
        # A line break saves a space, but that is a poor reason for one.
        is_short = found.characters + found.lines - 1 <= (found.lines - 1) * scene.limits.line_chars
        is_padded, is_cut = is_short & (found.lines > 1) & ~is_shared, found.tokens < end - start
        cost = found.cost + _CHANGE + np.where(is_cut, _PADDING, BOUND) * is_padded
        cues = np.cumsum(scene.is_boundary)
        is_regrouped = ~is_old | (cues[end - 1] > cues[start])
        cost += _SCRAP_CHARACTER * (_SCRAP - found.characters).clip(0) * is_regrouped
        is_fit = np.where(is_shared, is_edge[start] & is_edge[end], is_old | ~is_padded)
        is_fit &= ~is_padded | (found.lines == 2)
        may_hurry = ~is_cut & ~is_padded
        rows = first, found.closing, found.characters, found.words, may_hurry, found.label
        return np.array(rows, np.int64).T[is_fit], cost[is_fit]

    def _old_cues(self, draft: Draft) -> Iterator[tuple[float, ...]]:
        """A row as of `_new_cues`, and its cost, from each state of the guards."""
        graph, scene, steps = self.graph, self.graph.scene, self.graph.steps
        own, visible, limits = scene.pieces_of(draft), draft.body.visible, scene.limits
        size = size_of(visible)
        failure = OVER * (1.5 + size[0] / (limits.lines * limits.line_chars))
        costs = {FAILED: failure, CROWDED: failure + OVER}
        if not limits.layout_fault(visible, draft.lines):
            breaks = [(a, b) for a, b in pairwise(own) if "\n" in scene.gap_text(b)]
            awkwardness = np.array([graph.line_break_cost(*pair)[0] for pair in breaks])
            costs[AS_IT_WAS] = left_in_place(awkwardness).sum()
        for place in np.flatnonzero((self._gap == own[0]) & (graph.piece[self._node] == own[0])):
            if (node := graph.walk(self._node[place], own[1:])) == NONE:
                continue
            for step in range(*np.searchsorted(steps.source, [node, node + 1])):
                if graph.gap[step] == own.stop and steps.new_cue[step] < np.inf:
                    for label, cost in costs.items():
                        total = cost + steps.new_cue[step]
                        yield int(place), step, *size, label == AS_IT_WAS, label, total

    def _durations(self, words: Ints) -> Ints:
        """The time that each takes to read."""
        limits = self.graph.scene.limits
        needs = []
        for amounts, unit in (self._characters, (1, 0)), (words, (0, 1)):
            distinct, index = np.unique(amounts, return_inverse=True)
            times = [limits.reading_time(n * unit[0], n * unit[1]) for n in distinct.tolist()]
            needs.append(np.array(times)[index])
        return np.asarray(np.maximum(*needs))

    def _add_hurried(self, may_hurry: Flags) -> None:
        """A new cue that has all its words may be offered as too fast, with its speech's time."""
        scene = self.graph.scene
        first, last = self._gap[self._first], self._gap[self._last]
        starts, ends = scene.speech_times
        is_free = ~np.array([draft.keeps_times for draft in scene.draft_of])[first]
        spoken = np.maximum(
            ends[last] - starts[first] - scene.limits.min_gap, scene.limits.min_duration
        )
        lacking = self.wanted - spoken
        hurried = np.flatnonzero(may_hurry & is_free & (lacking > 0))
        every = np.concatenate([np.arange(len(may_hurry)), hurried])
        self._first, self._last, self._label = (
            self._first[every],
            self._last[every],
            self._label[every],
        )
        self._characters, self.wanted = self._characters[every], self.wanted[every]
        self._is_over = np.concatenate([self._is_over, np.ones(len(hurried), np.bool_)])
        slowness = _TOO_FAST * lacking[hurried].clip(0, 10_000)
        self.cost = np.concatenate([self.cost, self.cost[hurried] + OVER + slowness])

    def _slots(self, ahead: Mapping[Draft, Ahead]) -> Slots:
        scene, limits = self.graph.scene, self.graph.scene.limits
        first, last = self._gap[self._first], self._gap[self._last]
        self.speech_start, self.speech_end = (
            scene.speech_times[0][first],
            scene.speech_times[1][last],
        )
        start, end = self.speech_start, self.speech_end
        is_free = ~np.array([draft.keeps_times for draft in scene.draft_of])[first]
        shift, has_failed = limits.max_shift * is_free, self._label < AS_IT_WAS
        least = limits.min_duration * is_free
        self.wanted = np.maximum(self.wanted, least)
        spoken = np.where(
            is_free, np.maximum(end - start - limits.min_gap, limits.tick), end - start
        )
        spoken = np.maximum(spoken, np.where(has_failed, -NEVER, least))
        shortest = np.where(self._is_over, np.minimum(self.wanted, spoken), self.wanted)
        longest = np.where(is_free & ~has_failed, limits.max_duration, NEVER)
        # With every cue CROWDED, each can keep its own times: so there is always a schedule.
        pause, gap = np.array([ahead[draft] for draft in scene.draft_of])[last - 1].T
        gap = np.where(scene.is_boundary[last], gap, limits.min_gap)
        natural = np.where(is_free, np.maximum(start + shortest, end - shift) - end, 0)
        gap = np.where(self._label == CROWDED, np.minimum(gap, pause - natural), gap)
        return Slots(
            (start - shift).clip(0),
            start + shift,
            end - shift,
            end + limits.lingering * is_free,
            shortest,
            longest,
            gap,
        )


def openings_at(graph: Graph, nodes: Ints) -> Openings:
    """A cue has no room for more than its longest time allows."""
    scene, pieces = graph.scene, graph.piece[nodes]
    limits = scene.limits
    when_free = min(limits.characters(limits.max_duration), _LONGEST_NEW_CUE)
    most = {
        draft: limits.characters(draft.end - draft.start) if draft.keeps_times else when_free
        for draft in scene.drafts
    }
    said = np.maximum.accumulate(scene.speech_times[0])[graph.piece]
    is_free = np.array([not draft.keeps_times for draft in scene.draft_of])[pieces]
    latest = said[nodes] + np.where(is_free, limits.max_duration + 2 * limits.max_shift, NEVER)
    return Openings(
        nodes,
        graph.widths[pieces],
        graph.word_counts[pieces] * bool(limits.wpm),
        np.array([draft.lines for draft in scene.draft_of])[pieces],
        np.array([min(most[draft], NEVER) for draft in scene.draft_of])[pieces],
        np.searchsorted(said, latest, "right") - 1,
    )
