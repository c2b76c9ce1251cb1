"""A scene's sentences decoded as one path, with a budget for each cue."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.paths.lattice import Lattice, build_lattice
from ownwords.decode.paths.segments import Segments, best_segmented_path
from ownwords.score.model import CompressionModel
from ownwords.tasks.subtitles.confidence import Risks
from ownwords.tasks.subtitles.draft import Draft
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.scoring import Utterance, score_utterance
from ownwords.tasks.subtitles.speech import Speech, passages
from ownwords.tasks.subtitles.turns import Turn
from ownwords.text.sentences import split_sentences


def cut_words(model: CompressionModel, scene: Sequence[Turn], options: SubtitleOptions) -> Risks:
    """Fit as many as can be of the cues that need cuts. The others lose nothing."""
    utterances = [
        score_utterance(model, speech, sentence, options)
        for speech in passages(scene)
        for sentence in split_sentences(speech.text, language=speech.language)
        if any(
            turn.draft.needs_cuts
            for turn in speech.turns[sentence.spans[0][0] : sentence.spans[-1][1]]
        )
    ]
    if not utterances:
        return {}
    _keep_one_sentence_a_turn(utterances)
    joined = _Joined(utterances, options["min_confidence"] or 0)
    untried = {draft: joined.attempts(draft) for draft in joined.uncut if draft.needs_cuts}
    attempts = {draft: left.pop(0) for draft, left in untried.items()}
    while (path := joined.best_path(attempts, joined.bigram)) is not None:
        joined.apply(path, attempts)
        tried = dict(attempts)
        for draft, attempt in tried.items():
            draft.fitted = None
            if draft.settle():
                continue
            if draft.length() <= attempt.budget or not joined.tokens[draft] <= set(path):
                # Its words would not break well.
                attempts[draft] = attempt._replace(budget=min(draft.length(), attempt.budget) - 1)
            elif untried[draft]:
                attempts[draft] = untried[draft].pop(0)
        if attempts == tried:
            break
    for draft in attempts:
        if not draft.fitted:
            draft.shortest = joined.shortest(draft, attempts)
    return {tuple(each.renderer.sentence.words): each.risk for each in utterances}


class _Attempt(NamedTuple):
    budget: int  # as `Draft.length` counts
    elided: frozenset[int] = frozenset()  # tokens that cost nothing and are not shown


class _Joined:
    """The sentences of a scene as one run of tokens."""

    def __init__(self, utterances: Sequence[Utterance], least_confidence: float) -> None:
        self._least_confidence = least_confidence
        offsets = list(accumulate((len(each.turns) for each in utterances), initial=0))
        self.placed = list(zip(utterances, offsets, strict=False))
        self.turns = [turn for utterance in utterances for turn in utterance.turns]
        self.lattice, self.bigram, self.cost = _one_lattice(utterances, offsets)
        self.uncut = {turn.draft: turn.draft.cells for turn in self.turns}
        self.tokens: dict[Draft, set[int]] = {draft: set() for draft in self.uncut}
        for token, turn in enumerate(self.turns, 1):
            self.tokens[turn.draft].add(token)

    def attempts(self, draft: Draft) -> list[_Attempt]:
        """From the best to the last resort. A line that is added saves a space."""
        own, most = self.tokens[draft], _longest(draft, draft.room.lines)
        marks = frozenset(own & {t + at for each, at in self.placed for t in each.closing})
        words = frozenset(own & {t + at for each, at in self.placed for t in each.elided})
        resorts = (_Attempt(most, elided) for elided in (frozenset(), words, marks, words | marks))
        return list(dict.fromkeys([_Attempt(_longest(draft, _natural_lines(draft))), *resorts]))

    def best_path(self, attempts: Mapping[Draft, _Attempt], bigram: Floats) -> list[int] | None:
        self._restore()
        budgets = {draft: attempt.budget for draft, attempt in attempts.items()}
        segments = _segments(self.turns, budgets)
        while (
            path := best_segmented_path(self.lattice, bigram, self._cost(attempts), segments)
        ) is not None and self._forbid_unsure(path):
            utterances, offsets = zip(*self.placed, strict=True)
            self.lattice, _, _ = _one_lattice(utterances, [*offsets, len(self.turns)])
        return path

    def _forbid_unsure(self, path: list[int]) -> bool:
        """Rule out the worst cut of each sentence that is under the least confidence."""
        found = False
        for utterance, at in self.placed if self._least_confidence else ():
            kept, risk = (
                [t - at for t in path if 0 < t - at <= len(utterance.turns)],
                utterance.risk,
            )
            if kept and risk and risk.confidence(kept) < self._least_confidence:
                steps = zip([0, *kept], [*kept, len(utterance.turns) + 1], strict=True)
                utterance.allowed[max(steps, key=risk.steps.__getitem__)] = False
                found = True
        return found

    def apply(self, path: list[int], attempts: Mapping[Draft, _Attempt]) -> None:
        shown = [t for t in path if not any(t in attempt.elided for attempt in attempts.values())]
        for utterance, at in self.placed:
            utterance.apply([t - at for t in shown if 0 < t - at <= len(utterance.turns)])

    def shortest(self, draft: Draft, attempts: Mapping[Draft, _Attempt]) -> int | None:
        """The fewest characters that a cue can have, while as many of the others fit."""
        self._restore()
        attempts = {**attempts, draft: attempts[draft]._replace(budget=draft.length() + 1)}
        is_own = np.isin(np.arange(len(self.cost)), list(self.tokens[draft]))
        saving = np.where(np.isfinite(self.bigram), -self._cost(attempts) * is_own, -np.inf)
        if (path := self.best_path(attempts, saving.astype(np.float32))) is None:
            return None
        self.apply(path, attempts)
        return draft.length() - min(draft.room.lines, len(draft.words()))

    def _cost(self, attempts: Mapping[Draft, _Attempt]) -> Ints:
        cost = self.cost.copy()
        cost[:, [token for attempt in attempts.values() for token in attempt.elided]] = 0
        return cost

    def _restore(self) -> None:
        for draft, cells in self.uncut.items():
            draft.cells = list(cells)


def _natural_lines(draft: Draft) -> int:
    room = draft.room
    return min(max(-(-room.characters // room.line_chars), len(draft.turn_starts)), room.lines)


def _longest(draft: Draft, lines: int) -> int:
    room = draft.room
    return min(room.characters + lines, room.lines * (room.line_chars + 1), draft.length())


def _keep_one_sentence_a_turn(utterances: Sequence[Utterance]) -> None:
    """The longest, unless another has to stay anyway."""
    held = {turn for each in utterances if each.if_dropped == -np.inf for turn in each.turns}
    for utterance in sorted(utterances, key=lambda each: -len(each.turns)):
        if utterance.turns[0] not in held:
            utterance.if_dropped = -np.inf
            held.add(utterance.turns[0])


def _one_lattice(
    utterances: Sequence[Utterance], offsets: list[int]
) -> tuple[Lattice, Floats, Ints]:
    """A step between sentences ends one, drops some and starts another."""
    size = offsets[-1] + 2
    bigram, cost = np.full((size, size), -np.inf, np.float32), np.zeros((size, size), np.int64)
    leaving = np.full(size, -np.inf, np.float32)  # from each token to the next sentence's start
    leaving[0] = 0
    clauses = []
    for utterance, offset in zip(utterances, offsets, strict=False):
        own = slice(offset + 1, offset + 1 + len(utterance.turns))
        scores = np.where(utterance.allowed, utterance.bigram, -np.inf)
        bigram[:, own], cost[:, own] = leaving[:, None] + scores[0, 1:-1], utterance.cost[0, 1:-1]
        bigram[own, own], cost[own, own] = scores[1:-1, 1:-1], utterance.cost[1:-1, 1:-1]
        leaving += utterance.if_dropped
        leaving[own] = scores[1:-1, -1]
        clauses += [
            tuple(t + offset if t > 0 else t - offset for t in clause)
            for clause in utterance.clauses
            if utterance.if_dropped == -np.inf or min(clause) < 0
        ]
    bigram[:, -1] = leaving
    return build_lattice(np.isfinite(bigram), clauses), bigram, cost


def _segments(turns: Sequence[Turn], budgets: dict[Draft, int]) -> Segments:
    """`turns` has one entry a token."""
    rows = [(0, 0, -1)]
    for number, (draft, group) in enumerate(groupby(turns, key=lambda turn: turn.draft), 1):
        tokens = list(group)
        if draft not in budgets:
            rows += [(number, 0, -1)] * len(tokens)
            continue
        spoken = {turn: len(Speech([turn]).text) + 1 for turn in dict.fromkeys(tokens)}
        total = budgets[draft] - (draft.length() - sum(spoken.values()))
        limits = dict.fromkeys(spoken, (0, total))
        if 1 < len(draft.turn_starts) <= draft.room.lines:  # each speaker starts a line
            lines = draft.room.lines - len(draft.turn_starts) + 1
            for turn in tokens[-1], tokens[0]:
                unspoken = draft.length(turn.start, turn.end) - spoken[turn]
                most = min(lines * (draft.room.line_chars + 1) - unspoken, total)
                limits[turn] = (0, most) if turn is tokens[0] else (total - most, total)
        rows += [(number, *limits[turn]) for turn in tokens]
    rows.append((rows[-1][0] + 1, 0, -1))
    return Segments(*np.ascontiguousarray(np.array(rows, np.int64).T))
