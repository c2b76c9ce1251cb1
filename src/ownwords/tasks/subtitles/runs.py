"""A file's texts as runs of speech: scenes that are near enough to borrow each other's time."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ownwords.tasks.subtitles.draft import Draft
from ownwords.tasks.subtitles.limits import Limits
from ownwords.tasks.subtitles.turns import Turn, scenes
from ownwords.text.language import Language

_MOST_SCENES = 60  # bounds the memory; a longer run is parted at the longest pause in its last half
_AFTER_ALL = 10**14  # milliseconds


class Ahead(NamedTuple):
    """From a draft's end to the next one's start."""

    pause: int  # in the input
    gap: int  # that is wanted


class Run(NamedTuple):
    scenes: Sequence[Sequence[Turn]]
    start: int  # the time that is its own
    end: int
    faulty: Collection[Draft]
    ahead: Mapping[Draft, Ahead]
    limits: Limits
    language: Language


def runs(
    drafts: Sequence[Draft], limits: Limits, language: Language, *, retime: bool, is_raw: bool
) -> Iterator[Run]:
    """Those with something to mend. The cues of a raw transcript were not made to be read."""
    drafts = sorted(drafts, key=lambda d: (() if retime else d.cue.track, d.start, d.number))
    ahead = dict(_ahead(drafts, limits))
    faulty = {d for d in drafts if _is_faulty(d, ahead[d], limits) or (is_raw and retime)}
    every = list(scenes(drafts, language)) if faulty else []
    start = first = 0
    while first < len(every):
        stop = _stop(every, first, ahead, limits) if retime else first + 1
        end = _wall(every[stop - 1][-1].draft, every[stop : stop + 1], ahead, limits)
        if any(turn.draft in faulty for scene in every[first:stop] for turn in scene):
            yield Run(every[first:stop], start, end, faulty, ahead, limits, language)
        start, first = end, stop


def _is_faulty(draft: Draft, ahead: Ahead, limits: Limits) -> bool:
    text, duration = draft.body.visible, draft.end - draft.start
    fault = limits.speed_fault(text, duration) or limits.layout_fault(text, draft.lines)
    if not draft.keeps_times:
        fault = fault or limits.timing_fault(duration, ahead.pause)
    return bool(fault) or ahead.pause < ahead.gap


def _ahead(drafts: Sequence[Draft], limits: Limits) -> Iterator[tuple[Draft, Ahead]]:
    latest = 0  # end so far
    for draft, following in pairwise(drafts):
        latest, pause = max(latest, draft.start, draft.end), following.start - draft.end
        is_set = draft.keeps_times and following.keeps_times
        yield draft, Ahead(pause, min(pause, 0) if is_set else latest - draft.end + limits.min_gap)
    yield from ((last, Ahead(_AFTER_ALL, 0)) for last in drafts[-1:])


def _stop(
    every: Sequence[Sequence[Turn]], first: int, ahead: Mapping[Draft, Ahead], limits: Limits
) -> int:
    spare = {}
    for stop in range(first + 1, min(first + _MOST_SCENES, len(every)) + 1):
        pause, gap = ahead[every[stop - 1][-1].draft]
        spare[stop] = pause - gap
        if spare[stop] >= limits.lingering + limits.max_shift or stop == len(every):
            return stop
    return max(list(spare)[_MOST_SCENES // 2 :], key=spare.__getitem__)


def _wall(
    last: Draft, following: Sequence[Sequence[Turn]], ahead: Mapping[Draft, Ahead], limits: Limits
) -> int:
    """When the next run may start."""
    if not following:
        return 2 * _AFTER_ALL
    draft, (pause, gap) = following[0][0].draft, ahead[last]
    early = min(max(pause - gap, 0) // 2, limits.max_shift) * (not draft.keeps_times)
    return draft.start - early // limits.tick * limits.tick
