"""Cues that are decoded together, as one text in pieces: its sentences' tokens, and other words.

Pieces are 1 to n, between START and END. Gap g is the one before piece g.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Flags, Ints
from ownwords.formats.subtitles.cues import Span
from ownwords.formats.subtitles.styles import look_at
from ownwords.tasks.subtitles.draft import Draft
from ownwords.tasks.subtitles.limits import Limits
from ownwords.tasks.subtitles.speech import Speech, passages
from ownwords.tasks.subtitles.turns import Turn
from ownwords.text.language import Language
from ownwords.text.tokens import Sentence

SPACES = " \t\n"  # where a line may break; a no-break space is part of its word
_LONGEST_PAUSE_IN_A_CUE = 1000  # milliseconds


class Utterance(NamedTuple):
    speech: Speech
    sentence: Sentence
    pieces: list[int]  # of its tokens


class Scene:
    def __init__(self, turns: Sequence[Turn], limits: Limits, language: Language) -> None:
        self.turns, self.limits, self.language = turns, limits, language
        self._turn_counts = Counter(turn.draft for turn in turns)
        self.drafts = list(self._turn_counts)
        self.text = " ".join(draft.body.visible for draft in self.drafts)
        sizes = (len(draft.body.visible) + 1 for draft in self.drafts)
        self.offsets = dict(zip(self.drafts, accumulate(sizes, initial=0), strict=False))

        said = [(each, s) for each in passages(turns, language) for s in each.sentences()]
        tokens = [[self._span(speech, *span) for span in s.spans[1:-1]] for speech, s in said]
        spans = [span for own in tokens for span in own]
        spans = sorted([*spans, *self._other_words(spans)])
        self.spans = [(0, 0), *spans, (len(self.text), len(self.text))]
        number = {span: piece for piece, span in enumerate(spans, 1)}
        self.utterances = [
            Utterance(*each, [number[span] for span in own])
            for each, own in zip(said, tokens, strict=True)
        ]
        self.size = len(self.spans)
        self.words = [re.sub(f"[{SPACES}]+", " ", self.text[a:b]) for a, b in self.spans]
        starts = [self.offsets[turn.draft] + turn.start for turn in turns]
        places = np.searchsorted(starts, [start for start, _ in self.spans], "right") - 1
        self.turn_of = [turns[place] for place in places]  # by piece
        self.draft_of = [turn.draft for turn in self.turn_of]

    def pieces_of(self, draft: Draft) -> range:
        first = self.draft_of.index(draft, 1)
        return range(first, first + self.draft_of[1:-1].count(draft))

    def gap_text(self, gap: int) -> str:
        return self.text[self.spans[gap - 1][1] : self.spans[gap][0]]

    def extent(self, first_gap: int, last_gap: int) -> Span:
        """Of the text, with the spaces at the edges of its cues."""
        first, last = self.draft_of[first_gap], self.draft_of[last_gap - 1]
        start, end = self.spans[first_gap][0], self.spans[last_gap - 1][1]
        return (
            self.offsets[first] if self.is_boundary[first_gap] else start,
            self.offsets[last] + len(last.body.visible) if self.is_boundary[last_gap] else end,
        )

    @cached_property
    def is_boundary(self) -> Flags:
        """By gap: does a cue of the input end here?"""
        edges = [a is not b for a, b in pairwise(self.draft_of[1:-1])]
        return np.array([False, True, *edges, True])

    @cached_property
    def starts_turn(self) -> Flags:
        """By gap, inside a cue."""
        edges = np.array([False, *(a is not b for a, b in pairwise(self.turn_of))])
        return np.asarray(edges & ~self.is_boundary)

    @cached_property
    def can_break(self) -> Flags:
        """By gap. Breaking at a no-break space does less harm than cutting words to avoid it."""
        runs = re.split(f"[{SPACES}]", self.text)
        spaces = set(SPACES + "\u00a0" * (max(map(len, runs)) > self.limits.line_chars))
        inner = [not spaces.isdisjoint(self.gap_text(gap)) for gap in range(1, self.size)]
        return np.asarray(np.array([False, *inner]) | self.is_boundary | self.starts_turn)

    @cached_property
    def can_merge(self) -> Flags:
        """By gap: may one cue hold both sides of this boundary?"""
        mergeable = np.zeros(self.size, np.bool_)
        starts, ends = self.speech_times
        for gap in np.flatnonzero(self.is_boundary)[1:-1].tolist():
            before, after = self.turn_of[gap - 1], self.turn_of[gap]
            first, second = before.draft, after.draft
            mergeable[gap] = (
                after.follows is before
                and not (first.keeps_times or second.keeps_times or after.is_announced)
                and self._turn_counts[first] == self._turn_counts[second] == 1
                and starts[gap] - ends[gap] <= _LONGEST_PAUSE_IN_A_CUE
                and (first.number + 1, first.cue.settings) == (second.number, second.cue.settings)
                and not first.body.visible[before.spoken[-1] + 1 :].strip()
                and not second.body.visible[: after.spoken[0]].strip()
                and look_at(first.body, before.spoken[-1]) == look_at(second.body, after.spoken[0])
            )
        return mergeable

    @cached_property
    def speech_times(self) -> tuple[Ints, Ints]:
        """By gap: when the piece after it starts to be said, and when the one before it ends."""
        starts, ends = np.zeros((2, self.size), np.int64)
        for draft in self.drafts:
            own = self.pieces_of(draft)
            times = _times_of(
                draft, np.array(self.spans[own.start : own.stop]) - self.offsets[draft]
            )
            if not draft.keeps_times:
                times -= times % self.limits.tick
            starts[own.start : own.stop], ends[own.start + 1 : own.stop + 1] = times.T
        return starts, ends

    @cached_property
    def bilingual(self) -> set[Draft]:
        foreign = {turn.draft for turn in self.turns if turn.is_foreign}
        return {turn.draft for turn in self.turns if not turn.is_foreign} & foreign

    def has_a_line_a_turn(self, draft: Draft) -> bool:
        return self._turn_counts[draft] <= draft.lines or draft in self.bilingual

    def is_left_alone(self, turn: Turn) -> bool:
        return turn.is_foreign and turn.draft in self.bilingual

    def _span(self, speech: Speech, start: int, end: int) -> Span:
        (turn, first), (_, last) = speech.places[start], speech.places[end - 1]
        return self.offsets[turn.draft] + first, self.offsets[turn.draft] + last + 1

    def _other_words(self, tokens: Sequence[Span]) -> Iterator[Span]:
        """Labels, sounds and the like. A cue that is not to be edited is one piece."""
        masked = list(self.text)
        for start, end in tokens:
            masked[start:end] = " " * (end - start)
        text = "".join(masked)
        for turn in self.turns:
            start, end = (self.offsets[turn.draft] + at for at in (turn.start, turn.end))
            if turn.draft.is_editable:
                yield from (word.span() for word in re.compile(r"\S+").finditer(text, start, end))
            else:
                yield start, end


def _times_of(draft: Draft, spans: Ints) -> Ints:
    """Between the words whose times are known, every character takes as long as another."""
    first, last = int(spans[0, 0]), int(spans[-1, 1])
    known = {first: draft.start, last: draft.end}
    if not draft.keeps_times:
        given = draft.cue.word_times.items()
        known |= {at: t for at, t in given if first <= at <= last and draft.start <= t <= draft.end}
    offsets = sorted(known)
    anchors = np.maximum.accumulate([known[at] for at in offsets])
    times: Ints = np.rint(np.interp(spans, offsets, anchors)).astype(np.int64)
    if draft.keeps_times or times[0, 0] >= times[-1, 1]:
        times[0, 0], times[-1, 1] = draft.start, draft.end
    return times
