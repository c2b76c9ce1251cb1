"""The cuts that a scene allows: its sentences' own, as steps between its pieces, and short cuts.

A short cut passes over tokens that the guards take as kept: a filler, a whole sentence, or what the
viewer can supply.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Flags
from ownwords.constraints.phrases import occurrences
from ownwords.decode.problem import Clause
from ownwords.tasks.subtitles.fillers import filler_spans
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.scene import Scene, Utterance
from ownwords.tasks.subtitles.scoring import Cuts
from ownwords.tasks.subtitles.turns import Turn

# On the scale of the model's cuts.
_FILLER, _NEXT_FILLER, _DEAREST_FILLER = 0.03, 0.002, 0.06
_LOST_SENTENCE, _LOST_TOKEN = 1.5, 0.1
_ELISION, _LOST_COMMA, _LOST_STOP = 1.5, 0.9, 2.5
_LONGEST_TO_ELIDE = 6  # tokens; a longer sentence would read as a telegram


class ShortCut(NamedTuple):
    first: int
    last: int
    price: float


class Cutting:
    def __init__(
        self, scene: Scene, cuts: Mapping[int, Cuts], is_open: Flags, options: SubtitleOptions
    ) -> None:
        """`cuts` are by the sentence's number. Only a piece that `is_open` may go."""
        self._scene, self._cuts = scene, cuts
        self.may_go = is_open & self._unpinned(options)
        self.short_cuts: list[ShortCut] = []
        self.clauses: list[Clause] = []
        fillers = {
            speech: filler_spans(speech.text, scene.language)
            for speech in {scene.utterances[k].speech for k in cuts}
        }
        whole = []
        for k, own in cuts.items():
            utterance = scene.utterances[k]
            first, last = utterance.pieces[0], utterance.pieces[-1]
            found = list(_fillers(utterance, fillers[utterance.speech]))
            prices = [cut.price for cut in found if cut[:2] == (first, last)]
            if prices or not own.is_vital:
                lost = _LOST_SENTENCE + _LOST_TOKEN * len(utterance.pieces)
                whole.append(ShortCut(first, last, min([*prices, lost])))
            found = [cut for cut in found if cut[:2] != (first, last)]
            found += self._last_resorts(utterance, own)
            # No confidence is known for a short cut in advance.
            self._add(utterance, own, [] if options["min_confidence"] else found)
        self.short_cuts += self._leaving_a_sentence_a_turn(whole)

    @property
    def fillers(self) -> list[range]:
        """The longest first."""
        found = (range(c.first, c.last + 1) for c in self.short_cuts if c.price <= _DEAREST_FILLER)
        return sorted(found, key=len, reverse=True)

    def prices(self) -> Doubles:
        """[i, j]: of piece j straight after piece i."""
        size = self._scene.size
        price = np.full((size, size), np.inf)
        np.fill_diagonal(price[:, 1:], 0)
        # A stretch is a sentence, or each side of a sound in one, or any other piece.
        first, last = np.arange(size), np.arange(size)
        entering, leaving = np.zeros(size), np.zeros(size)
        for k, cuts in self._cuts.items():
            pieces = self._scene.utterances[k].pieces
            own = np.where(cuts.is_sound, cuts.price, np.inf)
            for _, run in groupby(enumerate(pieces, 1), key=lambda pair: pair[1] - pair[0]):
                (a, start), *others = run
                b, end = a + len(others) + 1, start + len(others) + 1
                price[start:end, start:end] = own[a:b, a:b]
                entering[start:end], leaving[start:end] = own[a - 1, a:b], own[a:b, b]
                first[start:end], last[start:end] = start, end - 1
        return np.where(last[:, None] + 1 == first, leaving[:, None] + entering, price)

    def _unpinned(self, options: SubtitleOptions) -> Flags:
        free = np.zeros(self._scene.size, np.bool_)
        for k in self._cuts:
            _, sentence, pieces = self._scene.utterances[k]
            kept = {
                t for phrase in options["keep"] for at in occurrences(sentence, phrase) for t in at
            }
            kept.update(sentence.unpaired)
            free[[piece for t, piece in enumerate(pieces, 1) if t not in kept]] = True
        return free

    def _add(self, utterance: Utterance, cuts: Cuts, short_cuts: list[ShortCut]) -> None:
        """Every cue keeps a word of the sentence."""
        _, sentence, pieces = utterance
        self.clauses += [
            tuple(pieces[t - 1] if t > 0 else -pieces[-t - 1] for t in clause)
            for clause in cuts.clauses
            if all(0 < abs(t) <= len(pieces) for t in clause)
        ]
        # Round a sound, the two sides of a cut could not be judged together.
        self.clauses += [(a, b) for a, b in pairwise(pieces) if b > a + 1]
        is_word = dict(zip(pieces, ~sentence.is_mark[1:], strict=False))
        for _, part in groupby(pieces, key=self._scene.turn_of.__getitem__):
            own = list(part)
            words = [piece for piece in own if is_word[piece]] or own
            sure = [p for p in words if not any(c.first <= p <= c.last for c in short_cuts)]
            if not sure:
                sure = words[-1:]
                short_cuts = [c for c in short_cuts if not c.first <= sure[0] <= c.last]
            self.clauses.append(tuple(sure))
        self.short_cuts += short_cuts

    def _last_resorts(self, utterance: Utterance, cuts: Cuts) -> Iterator[ShortCut]:
        scene, pieces = self._scene, utterance.pieces
        if cuts.elided and len(pieces) <= _LONGEST_TO_ELIDE:
            yield ShortCut(pieces[cuts.elided[0] - 1], pieces[cuts.elided[-1] - 1], _ELISION)
        for token, piece in enumerate(pieces, 1):  # the end of a cue is a pause already
            if scene.is_boundary[piece + 1] and scene.draft_of[piece].keeps_times:
                if scene.words[piece] == "," and cuts.is_sound[token - 1, token + 1]:
                    yield ShortCut(piece, piece, _LOST_COMMA)
                elif scene.words[piece] == "." and len(pieces) == 2:
                    yield ShortCut(piece, piece, _LOST_STOP)

    def _leaving_a_sentence_a_turn(self, whole: list[ShortCut]) -> list[ShortCut]:
        """The one that would cost the most to lose stays, unless another has to anyway."""
        turn_of = self._scene.turn_of
        whole = [
            cut
            for cut in whole
            if turn_of[cut.first] is turn_of[cut.last]
            and self.may_go[cut.first : cut.last + 1].all()
        ]
        firsts = {cut.first for cut in whole}
        staying = (each.pieces for each in self._scene.utterances if each.pieces[0] not in firsts)
        held: set[Turn] = {turn_of[piece] for pieces in staying for piece in pieces}
        spare = []
        for cut in sorted(whole, key=lambda cut: -cut.price):
            spare += [cut] * (turn_of[cut.first] in held)
            held.add(turn_of[cut.first])
        return spare


def _fillers(utterance: Utterance, spans: list[tuple[int, int]]) -> Iterator[ShortCut]:
    _, sentence, pieces = utterance
    tokens = list(zip(sentence.spans[1:], pieces, strict=False))
    for rank, (start, end) in enumerate(spans):
        inside = [(span, piece) for span, piece in tokens if span[0] < end and start < span[1]]
        if inside and start <= inside[0][0][0] and inside[-1][0][1] <= end:
            first, last = inside[0][1], inside[-1][1]
            price = _FILLER + _NEXT_FILLER * (rank + (last - first) / 4)
            yield ShortCut(first, last, min(price, _DEAREST_FILLER))
