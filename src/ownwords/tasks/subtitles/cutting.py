"""A scene's sentences decoded as one path, with a budget for each cue."""

from collections.abc import Sequence
from itertools import accumulate, groupby

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.lattice import Lattice, build_lattice
from ownwords.decode.stretches import Stretches, best_stretched_path
from ownwords.score.model import CompressionModel
from ownwords.tasks.subtitles.draft import Draft
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.scoring import Utterance, score_utterance
from ownwords.tasks.subtitles.speech import Speech, passages
from ownwords.tasks.subtitles.turns import Turn
from ownwords.text.sentences import split_sentences


def cut_words(model: CompressionModel, scene: Sequence[Turn], options: SubtitleOptions) -> None:
    """Fit as many as can be of the cues that need cuts. The others lose nothing."""
    utterances = [
        score_utterance(model, speech, sentence, options)
        for speech in passages(scene)
        for sentence in split_sentences(speech.text)
        if any(
            turn.draft.needs_cuts
            for turn in speech.turns[sentence.spans[0][0] : sentence.spans[-1][1]]
        )
    ]
    if not utterances:
        return
    turns = [turn for utterance in utterances for turn in utterance.turns]
    _keep_one_sentence_a_turn(utterances)
    offsets = list(accumulate((len(utterance.turns) for utterance in utterances), initial=0))
    lattice, bigram, cost = _joined(utterances, offsets)
    uncut = {turn.draft: turn.draft.cells for turn in turns}
    # Lengths as `Draft.length` counts them. A line is added to save a space only as a last resort.
    budgets = {d: _longest(d, _natural_lines(d)) for d in uncut if d.needs_cuts}
    last_resorts = {draft: _longest(draft, draft.room.lines) for draft in budgets}
    while True:
        tokens = best_stretched_path(lattice, bigram, cost, _stretches(turns, budgets))
        if tokens is None:
            return
        for draft, cells in uncut.items():
            draft.cells = list(cells)
        for utterance, offset in zip(utterances, offsets, strict=False):
            utterance.apply([t - offset for t in tokens if 0 < t - offset <= len(utterance.turns)])
        tried = dict(budgets)
        for draft, budget in tried.items():
            draft.fitted = None
            if draft.settle():
                continue
            last_resort = last_resorts.pop(draft, 0)
            if draft.length() <= budget or draft.cells != uncut[draft]:
                budgets[draft] = min(draft.length(), budget) - 1  # its words would not break well
            elif last_resort > budget:
                budgets[draft] = last_resort
        if budgets == tried:
            return
        for draft, cells in uncut.items():
            draft.cells = cells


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


def _joined(utterances: Sequence[Utterance], offsets: list[int]) -> tuple[Lattice, Floats, Ints]:
    """One run of tokens. A step between sentences ends one, drops some and starts another."""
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


def _stretches(turns: Sequence[Turn], budgets: dict[Draft, int]) -> Stretches:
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
    return Stretches(*np.ascontiguousarray(np.array(rows, np.int64).T))
