"""The default fusion: one sentence, with phrases of the others grafted on, cut to the budget."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from ownwords.constraints.grafts import Graft
from ownwords.constraints.phrases import occurrences
from ownwords.constraints.units import WORDS
from ownwords.decode.catalogue import FUSION_DECODERS
from ownwords.decode.deadline import timed_out
from ownwords.errors import InfeasibleError
from ownwords.pipeline import variety
from ownwords.pipeline.infeasibility import infeasible
from ownwords.pipeline.limits import Limit
from ownwords.pipeline.phrases import Phrases
from ownwords.pipeline.search import Output
from ownwords.score.consensus import Consensus
from ownwords.score.group import Group
from ownwords.score.relevance import Query
from ownwords.tasks.fuse.cutting import Cutter
from ownwords.tasks.fuse.draft_search import DraftSearch
from ownwords.tasks.fuse.drafts import Draft
from ownwords.tasks.fuse.inputs import LONGEST_IN_LADDER, UNRELATED, Reports, most_central
from ownwords.tasks.fuse.joiner import HOPEFUL, Joiner, Step, Value
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.fuse.pairs import Pairs
from ownwords.tasks.fuse.problem import group_rules
from ownwords.tasks.fuse.rendering import kept_by, rendered
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.fuse.worth import LONGEST, Worth
from ownwords.text.render import Renderer

# Of a joined sentence: before it is cut, and where a phrase to keep calls for it.
_LEAST_CONFIDENCE, _LEAST_FOR_KEPT = 0.7, 0.3
_LEAST_WORTH = 0.3  # of a graft's words, where they must push others out
_SHARPNESS = 1.4  # of the walks' scores
_HOSTS = 3  # sentences that are grown


class Grafting:
    def __init__(self, reports: Reports, joiner: Joiner, limits: Sequence[Limit]) -> None:
        self._reports, self._joiner, self._limits = reports, joiner, limits
        self._options = options = reports.request.options
        self._cutter = Cutter(joiner.model.editor, options)
        self._all = [
            joiner.draft(*each) for each in enumerate(reports.clock.in_time(reports.analyses))
        ]
        self._pairs = Pairs(joiner, self._all)
        query = Query(options["query"], reports.analyser) if options["query"] else None
        chosen = most_central([each.analysis for each in self._all], options["keep"], query)
        self._inputs = [self._all[k] for k in sorted(chosen)]
        self._group = Group([each.for_aligner for each in self._inputs])
        self._worth = Worth.of(self._inputs, self._consensus(), query)
        self._kept = [x for x in options["keep"] if any(_has(each, x) for each in self._inputs)]

    def _consensus(self) -> Consensus:
        model, group = self._reports.request.models.fusion_model, self._group
        scores = model.scorer.score(group, FUSION_DECODERS["beam-2gr"])
        assert scores.bigram is not None and scores.token is not None
        free: FuseOptions = {"guards": False, "keep": (), "drop": (), "splice": True}
        allowed = group_rules(group, self._options | free, None, False).allowed
        costs = Renderer(group.sentence).word_costs
        return Consensus(group, _SHARPNESS * (scores.bigram + scores.token), allowed, costs)

    def fusion(self) -> Fusion:
        reports, options, limits = self._reports, self._options, self._limits
        plain = self._search(self._inputs)
        grown = list(self._grown(plain)) if options["splice"] else []
        search = plain.with_drafts(self._search(grown))
        if not search.drafts:
            kept = " and ".join(f'"{phrase}"' for phrase in self._kept)
            raise InfeasibleError(
                f"No sentence has {kept}, and none can safely be joined so that it does. With "
                "union, a further sentence can follow."
            )
        output = search.best(limits)
        if output is None and reports.clock.deadline.passed:
            raise timed_out(reports.clock.time_limit)
        if output is None:
            phrases = Phrases([each.sentence for each in self._inputs], options)
            raise infeasible(search, limits, phrases, None, options)

        # Grafts are chosen one by one, so there is a proof only where none is allowed.
        is_exhaustive = len(self._inputs) == len(self._all) and not self._may_join()

        def render(output: Output) -> Fusion:
            result = rendered(reports, output.text, kept_by(output, search, search.drafts))
            return replace(
                result, score=round(output.score, 4), optimal=output.optimal and is_exhaustive
            )

        best = replace(render(output), warning=self._warning(search.drafts[min(output.parts)]))
        if count := options["alternatives"]:
            others = islice(variety.alternatives(search, limits, output), 1, count)
            best = replace(best, alternatives=(best, *map(render, others)))
        if options["ladder"]:
            longest = min((x.high for x in limits if x.unit is WORDS), default=LONGEST_IN_LADDER)
            longest = min(longest, max(each.size for each in search.drafts))
            best = replace(best, ladder=tuple(map(render, variety.ladder(search, limits, longest))))
        return best

    def _search(self, drafts: Sequence[Draft]) -> DraftSearch:
        usable = [each for each in drafts if all(_has(each, phrase) for phrase in self._kept)]
        problems = [
            self._cutter.problem(each, Phrases([each.sentence], self._options).clauses[0])
            for each in usable
        ]
        decoder, deadline = self._cutter.editor.decoder(None), self._reports.clock.deadline
        return DraftSearch(problems, decoder, deadline, usable, self._worth)

    def _grown(self, plain: DraftSearch) -> Iterator[Draft]:
        """Each step of the growth of the most promising sentences."""
        outputs = plain.each(self._limits)
        merit = {plain.drafts[min(output.parts)]: output.score for output in outputs}
        ranked = sorted(self._inputs, key=lambda each: -merit.get(each, -np.inf))
        least = _LEAST_FOR_KEPT if not plain.drafts else _LEAST_CONFIDENCE
        least = max(least, self._options["min_confidence"] or 0)
        for host in ranked if self._kept else ranked[:_HOSTS]:
            draft = host
            for donor in self._related(host, ranked):
                if self._reports.clock.deadline.passed:
                    return
                value = self._value(donor)
                if not self._is_promising(draft, donor, least, value):
                    continue
                start = self._pairs.start(draft, donor)
                for step in self._joiner.grown(start, donor, least, value):
                    draft = step.draft
                    yield draft

    def _is_promising(self, host: Draft, donor: Draft, least: float, value: Value) -> bool:
        """The reader comes last, as it costs most. A host with no word of its own adds nothing."""
        is_tight = not (self._kept or self._worth.spare(self._worth.length(self._limits)))
        hope = least if is_tight else least * HOPEFUL  # a graft seldom wins there
        return (
            bool(self._joiner.offers(self._at_best(host, donor), hope, value))
            and any(self._at_best(donor, host).comparison.news.values())
            and not self._pairs.are_at_odds(host, donor)
        )

    def _at_best(self, host: Draft, donor: Draft) -> Step:
        """With every graft that the reader could allow."""
        return Step(host, self._pairs.compare(host, donor, True), True)

    def _related(self, host: Draft, others: Sequence[Draft]) -> list[Draft]:
        related = self._group.related[self._inputs.index(host)]
        return [each for each in others if related[self._inputs.index(each)]]

    def _value(self, donor: Draft) -> Value:
        length = self._worth.length(self._limits)
        worth = self._worth.of_words(donor, length)

        def value(step: Step, graft: Graft) -> float:
            draft, news = step.draft, step.comparison.news
            added = [t for t in graft.tokens if news.get(t)]
            if self._brings_kept(draft, donor, graft.tokens):
                return float(LONGEST)
            size = len(graft.tokens) - len(graft.place)
            has_room = size < length and draft.size + size <= LONGEST
            is_wanted = self._worth.spare(length) > 0 or worth[added].mean() >= _LEAST_WORTH
            return float(worth[added].sum()) if has_room and is_wanted else 0.0

        return value

    def _brings_kept(self, draft: Draft, donor: Draft, tokens: Sequence[int]) -> bool:
        lacking = (phrase for phrase in self._kept if not _has(draft, phrase))
        places = (place for phrase in lacking for place in occurrences(donor.sentence, phrase))
        return any(set(place) <= set(tokens) for place in places)

    def _may_join(self) -> bool:
        return self._options["splice"] and any(
            self._at_best(host, donor).comparison.grafts
            for host in self._inputs
            for donor in self._related(host, self._inputs)
        )

    def _warning(self, chosen: Draft) -> str | None:
        if not self._group.related.any():
            return UNRELATED
        host = self._all[chosen.host]
        for other in self._related(host, self._inputs):
            self._pairs.check_suspect(host, other)
        return self._pairs.warning(self._reports, "they were not joined")


def _has(draft: Draft, phrase: str) -> bool:
    return bool(occurrences(draft.sentence, phrase))
