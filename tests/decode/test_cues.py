from itertools import product

import numpy as np
import pytest

from ownwords.decode.cues.layouts import Openings, Steps, best_layouts, nodes_of
from ownwords.decode.cues.schedule import Slots, best_schedule
from ownwords.decode.cues.timing import lengthened, nearest_times

WIDTH = 7


def random_edges(rng, nodes):
    """A chain, and some steps past it."""
    pairs = [(a, b) for a in range(nodes) for b in range(a + 1, nodes)]
    kept = [(a, b) for a, b in pairs if b == a + 1 or rng.random() < 0.4]
    return np.ascontiguousarray(np.array(kept).T)


def every_layout(steps, openings, opening):
    """(closing, characters, words, cost, nodes), by trying every way at every step."""

    def grow(nodes, lines, width, characters, words, cost):
        most = openings.most_lines[opening], WIDTH, openings.most_characters[opening]
        is_past = len(nodes) > 1 and nodes[-1] > openings.last_node[opening]
        if is_past or cost == np.inf or np.greater((lines, width, characters), most).any():
            return
        for step in np.flatnonzero(steps.source == nodes[-1]):
            if steps.new_cue[step] < np.inf:
                yield step, characters, words, cost + steps.new_cue[step], nodes
            on, added, said = [*nodes, steps.target[step]], steps.width[step], steps.words[step]
            same, new = cost + steps.in_line[step], cost + steps.new_line[step]
            yield from grow(on, lines, width + added, characters + added, words + said, same)
            yield from grow(on, lines + 1, added - 1, characters + added - 1, words + said, new)

    width = openings.width[opening]
    return list(grow([openings.node[opening]], 1, width, width, openings.words[opening], 0.0))


def test_every_cue_is_given_or_beaten_by_one_that_is():
    rng, compared = np.random.default_rng(0), 0
    for _ in range(60):
        source, target = random_edges(rng, int(rng.integers(2, 8)))
        size = len(source)
        costs = np.where(rng.random((3, size)) < 0.2, np.inf, rng.integers(0, 9, (3, size)))
        steps = Steps(source, target, rng.integers(2, 5, size), rng.integers(0, 2, size), *costs)
        limits = [(0, target.max()), (1, 4), (0, 2), (1, 4), (2, 16), (2, 9)]
        openings = Openings(*(rng.integers(*bounds, 2) for bounds in limits))
        found = best_layouts(steps, openings, WIDTH)
        for opening in range(2):
            every, own = every_layout(steps, openings, opening), found.opening == opening
            rows = np.array([found.closing, found.characters, found.words, found.cost]).T[own]
            for row, label, tokens in zip(rows, found.label[own], found.tokens[own], strict=True):
                nodes = nodes_of(steps, openings, WIDTH, opening, label)
                assert (*row, nodes) in every and len(nodes) == tokens
            for closing, *measures, _ in every:
                assert (rows[rows[:, 0] == closing, 1:] <= measures).all(axis=1).any()
            compared += len(every)
    assert compared > 200


def random_slots(rng, start, end):
    ranges = [(0, 2), (0, 3), (0, 2), (0, 3), (1, 5), (2, 9), (-1, 2)]
    early, late, soon, long, *rest = (rng.integers(*each, len(start)) for each in ranges)
    return Slots(start - early, start + late, end - soon, end + long, *rest)


def every_timing(slots):
    def times(k):
        starts = range(slots.earliest_start[k], slots.latest_start[k] + 1)
        pairs = product(starts, range(slots.earliest_end[k], slots.latest_end[k] + 1))
        return [(a, b) for a, b in pairs if slots.shortest[k] <= b - a <= slots.longest[k]]

    timings = [[pair] for pair in times(0)]
    for k in range(1, len(slots.gap)):
        own, gap = times(k), slots.gap[k - 1]
        timings = [[*t, pair] for t in timings for pair in own if pair[0] >= t[-1][1] + gap]
    return timings


def every_path(source, target, at=0):
    if at == target.max():
        yield []
    for cue in np.flatnonzero(source == at).tolist():
        yield from ([cue, *rest] for rest in every_path(source, target, target[cue]))


def test_the_schedule_is_the_cheapest_that_can_be_timed():
    rng, solved = np.random.default_rng(1), 0
    for _ in range(120):
        source, target = np.repeat(random_edges(rng, int(rng.integers(2, 5))), 2, axis=1)
        slots, cost = random_slots(rng, 3 * source, 3 * target), rng.random(len(source))
        paths = sorted(every_path(source, target), key=lambda path: cost[path].sum())
        timed = (path for path in paths if every_timing(Slots(*(each[path] for each in slots))))
        best = next(timed, None)
        assert best_schedule(source, target, cost, slots) == best
        solved += best not in (None, paths[0])
    assert solved > 25


def timed_runs(seed):
    rng = np.random.default_rng(seed)
    for _ in range(250):
        starts = 3 * np.arange(rng.integers(1, 5))
        slots = random_slots(rng, starts, starts + 3)
        if timings := every_timing(slots):
            yield slots, starts, timings


def test_the_starts_are_the_nearest_and_then_the_ends():
    runs = list(timed_runs(2))
    for slots, starts, timings in runs:
        found = list(zip(*nearest_times(slots, starts, starts + 3), strict=True))
        assert found in timings
        shifts = [np.square(np.array(t) - np.c_[starts, starts + 3]).sum(axis=0) for t in timings]
        own = shifts[timings.index(found)]
        assert own[0] == min(shift[0] for shift in shifts)
        alike = [[a for a, _ in t] == [a for a, _ in found] for t in timings]
        assert own[1] == np.array(shifts)[alike, 1].min()
    assert len(runs) > 60


@pytest.mark.parametrize("wanted", [3, 9])
def test_each_cue_in_turn_is_lengthened_as_far_as_it_can_be(wanted):
    for slots, starts, timings in timed_runs(3):
        most = np.maximum(slots.shortest, wanted)
        best = max(np.minimum(np.diff(timing).ravel(), most).tolist() for timing in timings)
        assert lengthened(slots, np.full(len(starts), wanted)).shortest.tolist() == best
