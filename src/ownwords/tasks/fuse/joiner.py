"""Grafts, found through the aligner's links and chosen by the join model."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Floats
from ownwords.constraints.grafts import Comparison, Features, Graft, Pair, compare
from ownwords.formats.verdicts import LABELS
from ownwords.score.analyser import Analysis
from ownwords.score.confidence import Curve
from ownwords.score.join_model import JoinModel, Judge
from ownwords.score.neural.editing import EditScorer
from ownwords.tasks.fuse.drafts import Draft, Edit, Origin, Piece, alone, with_graft, written

_NO_LINK = -20.0
_HOPEFUL = 0.6  # of the least confidence: the chance that earns a graft a fresh parse
_MOST_RIVALS = 3
_LATENESS = 0.15  # of two sound places, the later disturbs the host less
# The model has met many short pairs that were written to mislead, so it doubts the plain ones too.
_MOST_FALSE, _MOST_FALSE_IF_PLAIN = 0.12, 0.25


class Step(NamedTuple):
    draft: Draft
    comparison: Comparison  # with the donor


Value = Callable[[Step, Graft], float]


@dataclass(frozen=True)
class Joiner:
    model: JoinModel
    verbatim: bool = False
    keep_attribution: bool = False

    def draft(self, number: int, analysis: Analysis) -> Draft:
        origins = tuple(Origin(number, t) for t in range(1, len(analysis.sentence) + 1))
        analysis = replace(analysis, sentence=alone(analysis.sentence))
        return Draft(analysis, origins, number, self.model.aligner.analyser)

    def compare(self, host: Draft, donor: Draft) -> Comparison:
        link = self.model.aligner.scorer.score(host.side, donor.side, ("link",), 1, False).link
        assert link is not None
        places = {origin: token for token, origin in enumerate(host.origins, 1)}
        taken = {t: places[origin] for t, origin in enumerate(donor.origins, 1) if origin in places}
        odds = np.pad(link, 1, constant_values=_NO_LINK)
        odds[:, list(taken)] = odds[list(taken.values())] = _NO_LINK
        likeness = np.einsum("if,jf->ij", *(_unit(x.analysis.layers[0]) for x in (host, donor)))
        host.reading.keep_attribution = donor.reading.keep_attribution = self.keep_attribution
        return compare(Pair(host.reading, donor.reading, odds, likeness, taken))

    def rewritten(self, host: Draft, pieces: Sequence[Piece]) -> Draft:
        analysis = self.model.editor.analyser.analyse(written(pieces, host, self.verbatim))
        origins = tuple(draft.origins[token - 1] for draft, token in pieces)
        return replace(host, analysis=analysis, origins=origins)

    def tried(self, host: Draft, donor: Draft, graft: Graft) -> tuple[Draft, Features]:
        """The joined sentence, parsed afresh, and all that the model may know of the graft."""
        joined = self.rewritten(host, with_graft(host, donor, graft))
        return joined, graft.features | dict(_reread(host, donor, graft, joined))

    def grown(self, start: Step, donor: Draft, least: float, value: Value) -> Iterator[Step]:
        """One graft after another, the most valuable first, while the sentence's confidence stays
        at `least` or more. A graft of no value is not tried."""
        step, refused = start, set[int]()
        while True:
            offers = [
                (chance * worth, graft)
                for graft in step.comparison.grafts()
                if graft.head not in refused and (worth := value(step, graft)) > 0
                if (chance := _chance(self.model.before, graft, graft.features)) > least * _HOPEFUL
            ]
            offers.sort(key=lambda offer: -offer[0])
            joined = None
            while offers and not joined:
                first = offers[0][1]
                rivals = [graft for _, graft in offers if _overlap(graft, first)][:_MOST_RIVALS]
                joined = self._best(step, donor, rivals, least, value)
                refused.update(() if joined else (graft.head for graft in rivals))
                offers = [offer for offer in offers if offer[1].head not in refused]
            if not joined:
                return
            step = Step(joined, self.compare(joined, donor))
            yield step

    def _best(
        self, step: Step, donor: Draft, rivals: list[Graft], least: float, value: Value
    ) -> Draft | None:
        """Of one phrase's wordings and places."""
        found = []
        for graft in rivals:
            joined, features = self.tried(step.draft, donor, graft)
            chance = _chance(self.model.after, graft, features)
            origins = frozenset(donor.origins[token - 1] for token in graft.tokens)
            harm = max(self.curve.most_steps(chance), 1)
            joined = replace(joined, edits=(*joined.edits, Edit(origins, harm)))
            if self.curve.confidence(joined.harm) >= least:
                lateness = _LATENESS * graft.place.start / len(step.draft.origins)
                found.append(((chance + lateness) ** 2 * math.sqrt(value(step, graft)), joined))
        return max(found, key=lambda each: each[0])[1] if found else None

    @property
    def curve(self) -> Curve:
        scorer = self.model.editor.scorer
        assert isinstance(scorer, EditScorer) and scorer.curve
        return scorer.curve


def _chance(judge: Judge, graft: Graft, features: Features) -> float:
    """Of a good sentence; or 0, where the risk of a false one is too high to take at all."""
    chances, most = judge.chances(features), _MOST_FALSE_IF_PLAIN if graft.is_plain else _MOST_FALSE
    return float(chances[0]) if chances[LABELS.index("false")] < most else 0.0


def _overlap(one: Graft, other: Graft) -> bool:
    return one.head in other.tokens or other.head in one.tokens


def _reread(host: Draft, donor: Draft, graft: Graft, joined: Draft) -> Iterator[tuple[str, float]]:
    """A sound graft is parsed as meant, and each word round it reads as it did before."""
    places = {origin: token for token, origin in enumerate(joined.origins, 1)}
    new = joined.analysis
    sureness = np.exp(new.attachment)
    for name, draft, tokens in (("host", host, host.tokens), ("graft", donor, graft.tokens)):
        old, now = draft.analysis, [0, *(places.get(origin, 0) for origin in draft.origins)]
        words = [t for t in tokens if now[t] and not draft.sentence.is_mark[t]] or [0]
        arcs = [(t, old.parse.heads[t]) for t in words if now[old.parse.heads[t]]] or [(0, 0)]
        losses = [np.exp(old.attachment[t, h]) - sureness[now[t], now[h]] for t, h in arcs]
        yield f"{name}: worst arc", max(losses)
        yield f"{name}: arcs lost", min(sum(losses), 3)
        for part in ("tags", "labels"):
            before, after = getattr(old.parse, part), getattr(new.parse, part)
            yield f"{name}: {part} changed", min(sum(before[t] != after[now[t]] for t in words), 3)
        moved = [now[t] for t in words]
        for part, then, at_last in (
            ("meaning", old.layers[-1], new.layers[-1]),
            ("syntax", old.syntax, new.syntax),
        ):
            drift = 1 - (_unit(then[words]) * _unit(at_last[moved])).sum(axis=1)
            yield f"{name}: most {part} drift", 4 * drift.max()
            yield f"{name}: mean {part} drift", 4 * drift.mean()
    head = places[donor.origins[graft.head - 1]]
    anchor = places.get(host.origins[graft.anchor - 1], 0)
    yield "hangs as meant", sureness[head, anchor] if anchor else 1.0
    yield "hangs surely", sureness[head].max()
    yield "keeps its label", new.parse.labels[head] == donor.analysis.parse.labels[graft.head]
    yield "parse less sure", 10 * (_mean_sureness(host.analysis) - _mean_sureness(new))


def _mean_sureness(analysis: Analysis) -> float:
    return fmean(np.exp(analysis.attachment[1:-1].max(axis=1)).tolist())


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6))
