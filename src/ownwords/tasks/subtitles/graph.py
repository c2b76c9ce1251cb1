"""A scene as a graph of the pieces that may stay, with each step's cost in a line or at a break.

The costs rise from moving a time, which is free, through breaks, to cuts.
"""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from ownwords.arrays import Doubles, Flags, Ints
from ownwords.decode.cues.layouts import Steps
from ownwords.decode.paths.lattice import NONE, build_lattice
from ownwords.tasks.subtitles.cutting import Cutting
from ownwords.tasks.subtitles.language import BOUND, FAIR
from ownwords.tasks.subtitles.scene import Scene
from ownwords.text.render import Renderer

_HARM = 100 * BOUND  # so that the cheapest cut costs more than the worst breaks
_NEW_LINE, _SPLIT, _MERGE, _SHARED_LINE = 1.0, 8.0, 6.0, BOUND
_CUE_BREAK = 2.0  # a poor place for a line's end is worse for a cue's
_SECOND_OF_PAUSE = 15.0  # inside a cue
_NEW_SENTENCE = -3.0  # worth lines that are far from even
_OLD_BOND = 0.8 * BOUND  # a bound break that the input had
_PLAIN_GAP, _AFTER_A_MARK = 6.0, 1.0  # where there is no parse


class Graph:
    """`piece` is by node. `gap`, by step, is where a cue that ends with that step would end."""

    def __init__(
        self,
        scene: Scene,
        break_costs: Mapping[int, Doubles],
        renderers: Mapping[int, Renderer],
        cutting: Cutting | None,
    ) -> None:
        """The mappings are by the number of a sentence."""
        self.scene, self.fillers = scene, cutting.fillers if cutting else []
        self.awkwardness = _awkwardness(scene, break_costs)
        self.spaced, longer = _joins(scene, renderers)
        self.respelled = longer != 0
        self.piece, self.following, price = _lattice(scene, cutting, longer)
        source, j = np.nonzero(self.following != NONE)
        i, is_cut = self.piece[source], j > self.piece[source] + 1
        self.gap = _gaps(scene, i, j)

        spaces = np.array([0, *(len(scene.gap_text(gap)) for gap in range(1, scene.size))])
        spaces = np.where(self.spaced[i, j], 1, spaces[j] * ~is_cut)
        self.widths = np.array([len(word) for word in scene.words])
        self.word_counts = np.array([len(word.split()) for word in scene.words])
        words = (self.word_counts[j] - (spaces == 0)) * bool(scene.limits.wpm)
        in_line, new_line, new_cue = _HARM * price[source, j] + self._break_costs(i, j)
        new_line[self.respelled[i, j]] = new_cue[self.respelled[i, j]] = np.inf
        target = self.following[source, j].astype(np.int64)
        width = spaces + self.widths[j] + longer[i, j]
        source = np.ascontiguousarray(source)
        self.steps = Steps(source, target, width, words, in_line, new_line, new_cue)

    def walk(self, node: int, pieces: Iterable[int]) -> int:
        """The node that keeping these pieces leads to, or NONE."""
        for piece in pieces:
            if (node := int(self.following[node, piece])) == NONE:
                break
        return node

    def line_break_cost(self, before: int, after: int) -> tuple[float, bool]:
        """Between two kept pieces; and whether a line must break there."""
        scene = self.scene
        if scene.starts_turn[before + 1 : after + 1].any():
            return -_SPLIT, scene.has_a_line_a_turn(scene.draft_of[after])
        if scene.is_left_alone(scene.turn_of[after]):
            return np.inf, False
        was_a_break = "\n" in scene.text[scene.spans[before][1] : scene.spans[after][0]]
        return (float(self.awkwardness[before, after]) or _NEW_SENTENCE) - was_a_break, False

    def _break_costs(self, i: Ints, j: Ints) -> Doubles:
        """[in a line, at a new line, at a new cue; step]"""
        scene, gap, spaced = self.scene, self.gap, self.spaced[i, j]
        awkwardness = self.awkwardness[i, j]
        drafts, turns = scene.draft_of, scene.turn_of
        has_lines = np.array(list(map(scene.has_a_line_a_turn, drafts)))
        is_whole = np.array([d.keeps_times or d in scene.bilingual for d in drafts])
        is_untouched = np.array(list(map(scene.is_left_alone, turns)))
        is_boundary, is_turn = scene.is_boundary[gap], _last(scene.starts_turn)[j] > i
        starts, ends = scene.speech_times

        joining = _SECOND_OF_PAUSE * (starts - ends).clip(0)[gap] / 1000
        joining += np.where(is_boundary, np.where(scene.can_merge[gap], _MERGE, np.inf), 0)
        in_line = joining + np.where(is_turn, np.where(has_lines[j], np.inf, _SHARED_LINE), 0)
        new_line = joining + _NEW_LINE + awkwardness * ~is_turn
        new_line[~spaced | (is_untouched[j] & ~is_turn)] = np.inf
        splitting = _SPLIT + _CUE_BREAK * awkwardness
        splitting[is_whole[j] | ~scene.can_break[gap] | (awkwardness >= BOUND)] = np.inf
        new_cue = np.where(is_boundary, left_in_place(awkwardness), splitting)
        new_cue[~spaced] = np.inf
        return np.array([in_line, new_line, new_cue])


def left_in_place(awkwardness: Doubles) -> Doubles:
    """What the input's own breaks cost: nothing, if they are fair."""
    return np.where(awkwardness > FAIR, np.minimum(awkwardness, _OLD_BOND), 0)


def _lattice(
    scene: Scene, cutting: Cutting | None, longer: Ints
) -> tuple[Ints, NDArray[np.int32], Doubles]:
    """Each node's piece; and by node and piece, the node that follows and the price of the step."""
    pieces = np.arange(scene.size)
    if cutting is None:
        following = np.full((scene.size, scene.size), NONE, np.int32)
        following[pieces[:-1], pieces[1:]] = pieces[1:]
        return pieces, following, np.zeros(following.shape)
    kept = np.cumsum(~cutting.may_go)
    is_allowed: Flags = kept[:, None] == kept - ~cutting.may_go
    # A repair must not fall in another cue, or behind a sound.
    is_allowed &= (longer == 0) | (_last(scene.is_boundary) <= pieces[:, None])
    prices = cutting.prices()
    piece, following, _ = build_lattice(is_allowed & (prices < np.inf), cutting.clauses)
    price = np.where(following == NONE, np.inf, prices[piece])
    for first, last, own in sorted(cutting.short_cuts, reverse=True):
        if not cutting.may_go[first : last + 1].all():
            continue
        before = np.flatnonzero(following[:, first] != NONE)
        after = following[before, first]
        for passed in range(first + 1, last + 1):
            after = following[after, passed]  # from NONE, this reads END's row, and so gives NONE
        through = (price[before, first] + own)[:, None] + price[after]
        is_better = (through < price[before]) & is_allowed[piece[before]]
        price[before] = np.where(is_better, through, price[before])
        following[before] = np.where(is_better, following[after], following[before])
    return piece, following, price


def _joins(scene: Scene, renderers: Mapping[int, Renderer]) -> tuple[Flags, Ints]:
    """[i, j]: whether a space parts them, and how much longer an article i is spelled before j."""
    size = scene.size
    touches = ~scene.can_break & np.array([False, *(not scene.gap_text(g) for g in range(1, size))])
    is_spoken = np.zeros(size, np.bool_)
    is_spoken[[piece for each in scene.utterances for piece in each.pieces]] = True
    hugs_left, hugs_right = touches & ~is_spoken, np.roll(touches, -1) & ~is_spoken
    spaced, longer = ~(hugs_right[:, None] | hugs_left), np.zeros((size, size), np.int64)
    for k, renderer in renderers.items():
        _, sentence, pieces = scene.utterances[k]
        spaced[np.ix_(pieces, pieces)] = renderer.spaced[1:-1, 1:-1]
        for article in renderer.articles:
            for after in range(article + 2, len(pieces) + 1):
                change = len(renderer.word(article, after)) - len(sentence.words[article])
                longer[pieces[article - 1], pieces[after - 1]] = change
    np.fill_diagonal(spaced[:, 1:], scene.can_break[1:])
    spaced[0] = spaced[:, -1] = True
    return spaced, longer


def _awkwardness(scene: Scene, break_costs: Mapping[int, Doubles]) -> Doubles:
    """[i, j]: of a break between them."""
    words = scene.words
    plain = [_PLAIN_GAP if word[-1:].isalnum() else _AFTER_A_MARK for word in words]
    cost = np.repeat(np.array(plain)[:, None], scene.size, axis=1)
    for k, own in break_costs.items():
        pieces = scene.utterances[k].pieces
        cost[pieces] = 0
        cost[np.ix_(pieces, pieces)] = own[1:-1, 1:-1]
    for piece, (start, _) in enumerate(scene.spans[1:-1], 1):
        turn = scene.turn_of[piece]
        at = start - scene.offsets[turn.draft]
        if turn.spoken and at < turn.spoken[0] and words[piece][-1] not in "])":
            cost[piece] = BOUND  # a dash or a label leads its words
        elif turn.spoken and at > turn.spoken[-1] and words[piece][0] not in "[(":
            cost[:, piece] = BOUND  # and music closes their line
    for piece, word in enumerate(words[:-1]):
        if word[:1] in "-–—" and not (scene.starts_turn[piece] or scene.is_boundary[piece]):
            cost[:, piece] = BOUND  # it would look like a speaker's dash
    cost[0] = cost[:, -1] = 0
    return cost


def _gaps(scene: Scene, i: Ints, j: Ints) -> Ints:
    """Cut words count as the speech of their own cue and sentence, or else of the earlier cue."""
    starts_sentence = np.zeros(scene.size, np.bool_)
    starts_sentence[[each.pieces[0] for each in scene.utterances]] = True
    gap = j
    for flags in scene.can_break, starts_sentence & scene.can_break, scene.is_boundary:
        gap = np.where(_last(flags)[j] > i, _last(flags)[j], gap)
    return gap


def _last(flags: Flags) -> Ints:
    """For each gap, the last that has the flag, up to itself."""
    return np.maximum.accumulate(np.arange(len(flags)) * flags)
