"""A run of speech as one search over times, breaks and cuts.

The model is slow beside the search. So a scene that is within the limits offers only its own cues,
and the others offer cuts only once a search without them has left a cue over, there or next door.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from ownwords.arrays import Flags
from ownwords.decode.cues.schedule import Slots, best_schedule
from ownwords.decode.cues.timing import lengthened, nearest_times
from ownwords.score.model import CompressionModel
from ownwords.tasks.subtitles.caption import Caption
from ownwords.tasks.subtitles.cutting import Cutting
from ownwords.tasks.subtitles.draft import Draft
from ownwords.tasks.subtitles.graph import Graph
from ownwords.tasks.subtitles.offers import Offer, Offers
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.rewording import alternatives, shortest, without_fillers
from ownwords.tasks.subtitles.runs import Run
from ownwords.tasks.subtitles.scene import Scene
from ownwords.tasks.subtitles.scoring import Cuts, Scored
from ownwords.tasks.subtitles.wording import Kept
from ownwords.workers import stop_if_abandoned


def plan(run: Run, model: CompressionModel, options: SubtitleOptions) -> list[Caption]:
    scenes = (Scene(turns, run.limits, run.language) for turns in run.scenes)
    plans = [_Plan(scene, run, model, options) for scene in scenes]
    while True:
        slots = _choose(plans, run)
        over = [k for k, each in enumerate(plans) if any(o.is_over for o in each.chosen.values())]
        near = {near for k in over for near in (k - 1, k, k + 1) if 0 <= near < len(plans)}
        changes = [plans[k].allow_cuts() for k in near] + [each.bar_unsure() for each in plans]
        if not any(changes):
            break
    times = _times(plans, slots, run)
    return [caption for each in plans for caption in each.captions(times)]


class _Plan:
    def __init__(
        self, scene: Scene, run: Run, model: CompressionModel, options: SubtitleOptions
    ) -> None:
        self._scene, self._run, self._model, self._options = scene, run, model, options
        self._scored: dict[int, Scored] = {}
        self._cuts: dict[int, Cuts] = {}
        self._is_cutting = False
        self.chosen: dict[int, Offer] = {}
        faulty = [draft for draft in scene.drafts if draft in run.faulty]
        is_hopeless = any(draft.keeps_times and self._is_too_fast(draft) for draft in faulty)
        if not (is_hopeless and self.allow_cuts()):
            self._offer(self._changeable() if faulty else [])

    def allow_cuts(self) -> bool:
        """False if that changes nothing."""
        drafts = self._changeable()
        if self._is_cutting or not self._options["cut"] or not any(map(_can_be_cut, drafts)):
            return False
        self._is_cutting = True
        self._offer(drafts)
        return True

    def bar_unsure(self) -> bool:
        """Rule out the worst cut of each sentence that is under the least confidence."""
        least, found = self._options["min_confidence"], False
        for k, tokens, risk in self._kept().risks() if least else ():
            if least and risk.confidence(tokens) < least:
                steps = zip([0, *tokens], [*tokens, len(risk.steps) - 1], strict=True)
                self._cuts[k].price[max(steps, key=risk.steps.__getitem__)] = np.inf
                found = True
        if found:
            self._offer(self._changeable())
        return found

    def captions(self, times: Iterator[tuple[int, int]]) -> Iterator[Caption]:
        for k, offer in self.chosen.items() if self.offers.graph.fillers else ():
            self.chosen[k] = without_fillers(self._kept(), offer)
        kept, options = self._kept(), self._options
        for offer in self.chosen.values():
            caption, (start, end) = kept.caption(offer), next(times)
            draft = caption.drafts[0]
            caption.times = caption.speech if draft.keeps_times else (start, end)
            if offer.is_over and self._cuts and draft.keeps_times and _can_be_cut(draft):
                caption.shortest = shortest(kept, offer)
            is_cut = len(offer.pieces) < offer.last_gap - offer.first_gap
            if options["alternatives"] and (is_cut or (offer.is_over and self._cuts)):
                among, duration = (
                    kept if is_cut else self._bold,
                    caption.times[1] - caption.times[0],
                )
                others = alternatives(among, self._cuts, offer, duration, options["min_confidence"])
                caption.alternatives = tuple(islice(others, options["alternatives"]))
            yield caption

    @cached_property
    def _bold(self) -> Kept:
        """A reviewer may take a doubtful cut for a cue that has no other."""
        cuts = {k: own.with_doubtful_ones() for k, own in self._cuts.items()}
        return Kept(self._graph(cuts, self._changeable()), cuts, self._kept().pieces)

    def _offer(self, changing: Sequence[Draft]) -> None:
        stop_if_abandoned()
        scene = self._scene
        is_open = self._open(changing)
        for k, (_, sentence, pieces) in enumerate(scene.utterances):
            if k not in self._scored and any(scene.draft_of[p] in changing for p in pieces):
                self._scored[k] = Scored(self._model, sentence, self._options)
            if self._is_cutting and is_open[pieces].any():
                self._cuts[k] = self._scored[k].cuts
        self.offers = Offers(self._graph(self._cuts, changing), changing, self._run.ahead)

    def _graph(self, cuts: Mapping[int, Cuts], changing: Sequence[Draft]) -> Graph:
        return Graph(
            self._scene,
            {k: scored.break_costs for k, scored in self._scored.items()},
            {k: own.renderer for k, own in cuts.items()},
            Cutting(self._scene, cuts, self._open(changing), self._options) if cuts else None,
        )

    def _open(self, changing: Sequence[Draft]) -> Flags:
        """The pieces that may be cut."""
        return np.array([each in changing and _can_be_cut(each) for each in self._scene.draft_of])

    def _changeable(self) -> list[Draft]:
        drafts = (draft for draft in self._scene.drafts if draft.is_editable)
        return [draft for draft in drafts if not draft.keeps_times or draft in self._run.faulty]

    def _is_too_fast(self, draft: Draft) -> bool:
        text = " ".join(draft.body.visible.split()).replace(" ", "\n", draft.lines - 1)
        return bool(self._run.limits.speed_fault(text, draft.end - draft.start))

    def _kept(self) -> Kept:
        pieces = [piece for offer in self.chosen.values() for piece in offer.pieces]
        return Kept(self.offers.graph, self._cuts, pieces)


def _can_be_cut(draft: Draft) -> bool:
    return draft.end > draft.start and not draft.body.has_ruby


def _choose(plans: Sequence[_Plan], run: Run) -> Slots:
    """Sets what each has chosen. The last slot is that of the next run's start."""
    offers = [each.offers for each in plans]
    firsts = np.cumsum([0, *(each.target.max() for each in offers)])
    wall = Slots(*np.array([[run.end] * 4 + [0] * 3]).T)
    slots = Slots(*map(np.concatenate, zip(*(each.slots for each in offers), wall, strict=True)))
    earliest = np.maximum(slots.earliest_start, np.minimum(run.start, slots.latest_start))
    slots = slots._replace(earliest_start=earliest)
    placed = list(zip(offers, firsts, strict=False))
    path = best_schedule(
        np.concatenate([*(each.source + first for each, first in placed), firsts[-1:]]),
        np.concatenate([*(each.target + first for each, first in placed), firsts[-1:] + 1]),
        np.concatenate([*(each.cost for each in offers), [0.0]]),
        slots,
    )
    assert path  # the input's own cues are among the offers
    first = 0
    for each in plans:
        own = (k - first for k in path if 0 <= k - first < len(each.offers.cost))
        each.chosen = {k: each.offers.chosen(k) for k in own}
        first += len(each.offers.cost)
    return Slots(*(column[path] for column in slots))


def _times(plans: Sequence[_Plan], slots: Slots, run: Run) -> Iterator[tuple[int, int]]:
    tick = run.limits.tick
    rows = [
        (each.offers.speech_start[k], each.offers.speech_end[k], each.offers.wanted[k])
        for each in plans
        for k in each.chosen
    ]
    starts, ends, wanted = np.array([*rows, (run.end, run.end, 0)]).T // tick
    slots = lengthened(Slots(*(column // tick for column in slots)), wanted)
    starts, ends = nearest_times(slots, starts, ends)
    return zip((starts * tick).tolist(), (ends * tick).tolist(), strict=True)
