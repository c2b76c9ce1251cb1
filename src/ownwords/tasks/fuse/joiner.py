"""Grafts, found through the aligner's links and chosen by the join model."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Floats
from ownwords.constraints.grafts import Comparison, Graft, Pair, compare
from ownwords.score.analyser import Analysis
from ownwords.score.confidence import Curve
from ownwords.score.join_model import JoinModel
from ownwords.score.neural.editing import EditScorer
from ownwords.score.reader.model import Verdicts
from ownwords.tasks.fuse.drafts import Draft, Edit, Origin, Piece, alone, with_graft, written

_NO_LINK = -20.0
HOPEFUL = 0.5  # of the least confidence: the sieve's chance that earns a graft a reading
_MOST_READ, _MOST_RIVALS = 5, 3  # for one step; and of those, after one that will do
_SHORTER_FIRST, _MOST_LONGER = 0.03, 4  # for each word by which the later of two phrases is longer
_MOST_FALSE = 0.12


class Step(NamedTuple):
    draft: Draft
    comparison: Comparison  # with the donor
    is_one_story: bool


Value = Callable[[Step, Graft], float]


@dataclass(frozen=True)
class Joiner:
    model: JoinModel
    verbatim: bool = False
    keep_attribution: bool = False
    _judged: dict[tuple[object, ...], Verdicts] = field(default_factory=dict, init=False)

    def draft(self, number: int, analysis: Analysis) -> Draft:
        origins = tuple(Origin(number, t) for t in range(1, len(analysis.sentence) + 1))
        analysis = replace(analysis, sentence=alone(analysis.sentence))
        return Draft(analysis, origins, number, self.model.aligner.analyser)

    def linked(self, host: Draft, donor: Draft) -> Pair:
        link = self.model.aligner.scorer.score(host.side, donor.side, ("link",), 1, False).link
        assert link is not None
        places = {origin: token for token, origin in enumerate(host.origins, 1)}
        taken = {t: places[origin] for t, origin in enumerate(donor.origins, 1) if origin in places}
        odds = np.pad(link, 1, constant_values=_NO_LINK)
        odds[:, list(taken)] = odds[list(taken.values())] = _NO_LINK
        likeness = np.einsum("if,jf->ij", *(_unit(x.analysis.layers[0]) for x in (host, donor)))
        host.reading.keep_attribution = donor.reading.keep_attribution = self.keep_attribution
        return Pair(host.reading, donor.reading, odds, likeness, taken)

    def rewritten(self, host: Draft, pieces: Sequence[Piece]) -> Draft:
        analysis = self.model.editor.analyser.analyse(written(pieces, host, self.verbatim))
        origins = tuple(draft.origins[token - 1] for draft, token in pieces)
        return replace(host, analysis=analysis, origins=origins)

    def offers(self, step: Step, least: float, value: Value) -> list[Graft]:
        """Those of some value to which the sieve gives this chance, the most promising first."""
        found = [
            (chance * math.sqrt(worth), graft)
            for graft in step.comparison.grafts
            if (worth := value(step, graft)) > 0
            if (chance := self.model.sieve.chances(graft.features)[0]) > least
        ]
        return [graft for _, graft in sorted(found, key=lambda each: -each[0])]

    def grown(self, start: Step, donor: Draft, least: float, value: Value) -> Iterator[Step]:
        """One graft after another, while the sentence's confidence stays at `least` or more."""
        step, refused = start, set[tuple[object, ...]]()
        while found := self._passed(step, donor, least, value, refused):
            graft, chance = _best(step, value, found)
            origins = frozenset(donor.origins[token - 1] for token in graft.tokens)
            joined = self.rewritten(step.draft, with_graft(step.draft, donor, graft))
            joined = replace(joined, edits=(*joined.edits, Edit(origins, self._harm(chance))))
            pair = self.linked(joined, donor)._replace(is_one_story=step.is_one_story)
            step = Step(joined, compare(pair), step.is_one_story)
            yield step

    def _passed(
        self, step: Step, donor: Draft, least: float, value: Value, refused: set[tuple[object, ...]]
    ) -> list[tuple[Graft, float]]:
        """The first graft that will do, and its phrase's other wordings and places that will."""
        host, found, left = step.draft, list[tuple[Graft, float]](), _MOST_READ
        for graft in self.offers(step, least * HOPEFUL, value):
            key = graft.tokens, host.origins[graft.place.start - 2]  # the same at a later step
            if key in refused or (found and not _overlap(graft, found[0][0])):
                continue
            given = self._verdicts(host, donor, graft)
            confidence = self.curve.confidence(host.harm + self._harm(given.good))
            if given.false < _MOST_FALSE and confidence >= least:
                found.append((graft, given.good))
                left = min(left, _MOST_RIVALS)
            else:
                refused.add(key)
            if not (left := left - 1):
                break
        return found

    def _verdicts(self, host: Draft, donor: Draft, graft: Graft) -> Verdicts:
        """Remembered, since a union tries one graft in several arrangements."""
        key = host.origins, donor.origins, graft.place, graft.tokens
        if key not in self._judged:
            joined = written(with_graft(host, donor, graft), host, self.verbatim)
            self._judged[key] = self.model.verdicts(
                graft.features, donor.sentence, graft.tokens, joined, graft.new_place
            )
        return self._judged[key]

    def _harm(self, chance: float) -> int:
        return max(self.curve.most_steps(chance), 1)

    @property
    def curve(self) -> Curve:
        scorer = self.model.editor.scorer
        assert isinstance(scorer, EditScorer) and scorer.curve
        return scorer.curve


def _best(step: Step, value: Value, found: Sequence[tuple[Graft, float]]) -> tuple[Graft, float]:
    """Of one phrase's wordings and places. `On Friday` reads best before a longer phrase."""

    def merit(graft: Graft, chance: float) -> float:
        passed = graft.place.start - min(x.place.start for x, _ in found if x.kind == graft.kind)
        longer = np.clip(len(graft.tokens) - passed, -_MOST_LONGER, _MOST_LONGER) * (passed > 0)
        return float(chance + _SHORTER_FIRST * longer) ** 2 * math.sqrt(value(step, graft))

    return max(found, key=lambda each: merit(*each))


def _overlap(one: Graft, other: Graft) -> bool:
    return one.head in other.tokens or other.head in one.tokens


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6))
