"""The pieces that a scene keeps, as its captions' text, and how sure their cuts are."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from ownwords.formats.subtitles.markup import Body
from ownwords.formats.subtitles.styles import joined, part
from ownwords.score.confidence import Risk
from ownwords.tasks.subtitles.caption import Caption
from ownwords.tasks.subtitles.graph import Graph
from ownwords.tasks.subtitles.layout import line_starts
from ownwords.tasks.subtitles.offers import AS_IT_WAS, Offer
from ownwords.tasks.subtitles.scene import SPACES, Scene
from ownwords.tasks.subtitles.scoring import Cuts
from ownwords.text.tokens import Kind

_SPACE = re.compile(f"[{SPACES}\u00a0]")


class Kept:
    """A path through a scene. `cuts` are by the number of a sentence."""

    def __init__(self, graph: Graph, cuts: Mapping[int, Cuts], pieces: Sequence[int]) -> None:
        self.graph, self.pieces, self._cuts = graph, pieces, cuts
        self._scene, kept = graph.scene, set(pieces)
        self._tokens = {
            k: [t for t, piece in enumerate(self._scene.utterances[k].pieces, 1) if piece in kept]
            for k in cuts
        }
        self._spellings = dict(self._repairs())

    def caption(self, offer: Offer) -> Caption:
        """With the times of its speech."""
        scene, gaps = self._scene, (offer.first_gap, offer.last_gap)
        start, end = scene.extent(*gaps)
        speech = int(scene.speech_times[0][gaps[0]]), int(scene.speech_times[1][gaps[1]])
        drafts = list(dict.fromkeys(scene.draft_of[slice(*gaps)]))
        caption = Caption(drafts, _source(scene, start, end), speech, speech)
        if self._may_change(offer, caption):
            cells = self._cells(offer, start, end)
            caption.cells = None if "".join(cells) == caption.text else cells
        lost = set(range(*gaps)).difference(offer.pieces)
        for k, tokens, risk in self.risks():
            pieces = scene.utterances[k].pieces
            if caption.confidence is not None and not lost.isdisjoint(pieces):
                caption.confidence = min(caption.confidence, risk.confidence(tokens))
                doubted = (pieces[t - 1] for cut in risk.doubtful_cuts(tokens) for t in cut)
                caption.doubts += [scene.spans[p][0] - start for p in doubted if p in lost]
        return caption

    def risks(self) -> Iterator[tuple[int, list[int], Risk]]:
        """Each sentence that is cut but not lost, by its number, with the tokens that it keeps."""
        for k, tokens in self._tokens.items():
            if (risk := self._cuts[k].risk) and 0 < len(tokens) < len(risk.steps) - 2:
                yield k, tokens, risk

    def _may_change(self, offer: Offer, caption: Caption) -> bool:
        """A cue that stays over is still rebroken."""
        if offer.label >= AS_IT_WAS:
            return offer.label != AS_IT_WAS
        [draft] = caption.drafts
        is_stuck = not draft.is_editable or (draft.is_repeated and draft.body is not draft.cue.body)
        return not is_stuck and bool(self._scene.limits.layout_fault(caption.text, draft.lines))

    def _cells(self, offer: Offer, start: int, end: int) -> list[str]:
        scene, graph = self._scene, self.graph
        cells = [""] * len(scene.text)
        widths, costs = [self._spell(offer.pieces[0], cells)], [0.0]
        places, forced = [0], set[int]()  # of the space before each word
        for before, piece in pairwise(offer.pieces):
            gap = scene.spans[before][1], scene.spans[piece][0]
            width = self._spell(piece, cells)
            if not graph.spaced[before, piece]:
                if piece == before + 1:
                    cells[slice(*gap)] = scene.gap_text(piece)
                    width += gap[1] - gap[0]
                widths[-1] += width
                continue
            space = _SPACE.search(scene.text, *gap)
            at = space.start() if space else gap[1]
            cells[at] = " " + cells[at]
            cost, is_forced = graph.line_break_cost(before, piece)
            if cost == math.inf:
                widths[-1] += 1 + width
                continue
            forced |= {len(widths)} if is_forced else set()
            widths.append(width)
            costs.append(cost)
            places.append(at)
        # A line break takes the place of a space, and is not counted.
        fewest = sum(widths) + len(widths) - offer.characters if offer.label >= 0 else 1
        for k in line_starts(widths, costs, forced, fewest, scene.limits.line_chars):
            cells[places[k]] = "\n" + cells[places[k]][1:]
        return cells[start:end]

    def _spell(self, piece: int, cells: list[str]) -> int:
        """Returns its width."""
        (start, end), text = self._scene.spans[piece], self._scene.text
        for at in range(start, end):
            cells[at] = " " * (text[at - 1] not in SPACES) if text[at] in SPACES else text[at]
        word = self._spellings.get(piece, self._scene.words[piece])
        if word[1:] != self._scene.words[piece][1:]:
            cells[start:end] = [word, *[""] * (end - start - 1)]
        elif piece in self._spellings:
            cells[start] = word[0]
        return len(word)

    def _repairs(self) -> Iterator[tuple[int, str]]:
        following = dict(pairwise(self.pieces))
        for k, tokens in self._tokens.items():
            renderer, (_, sentence, pieces) = self._cuts[k].renderer, self._scene.utterances[k]
            first = next((t for t in tokens if sentence.kinds[t] == Kind.WORD), None)
            for token, after in zip(tokens, [*tokens[1:], 0], strict=False):
                piece, word = pieces[token - 1], sentence.words[token]
                if self.graph.respelled[piece, following.get(piece, -1)]:
                    word = renderer.word(token, after)
                if token == first and token > 1:
                    word = renderer.as_first(token)[0] + word[1:]
                if word != sentence.words[token]:
                    yield piece, word


def _source(scene: Scene, start: int, end: int) -> Body:
    parts = []
    for draft, offset in scene.offsets.items():
        length = len(draft.body.visible)
        if offset <= end and start <= offset + length:
            parts.append(part(draft.body, max(start - offset, 0), min(end - offset, length)))
    return joined(parts)
