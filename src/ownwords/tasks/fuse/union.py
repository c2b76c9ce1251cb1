"""`--union`: everything that the inputs say, once, in as few sentences as can be joined."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ownwords.constraints.grafts import Comparison, Graft
from ownwords.constraints.guards.reading import needs
from ownwords.constraints.phrases import occurrences
from ownwords.decode.problem import Clause, along
from ownwords.pipeline.search import OutputSearch
from ownwords.tasks.fuse.clashes import Clashes
from ownwords.tasks.fuse.cutting import Cutter, scored
from ownwords.tasks.fuse.drafts import Draft, Edit, Origin
from ownwords.tasks.fuse.inputs import Reports
from ownwords.tasks.fuse.joiner import Joiner, Step
from ownwords.text.terms import content_terms, terms

_LEAST_CONFIDENCE, _LEAST_FOR_A_CUT = 0.55, 0.7
_COMPARED = 3  # earlier sentences, for each new one
_LONGEST = 70  # words
_TAKEN, _CAUTION = 4.0, 5.0  # what a grafted word costs, and harm, against 1 for a repeated word
_FUNCTION_WORD = 0.55  # its share of news: it goes only with a phrase
_PARTS_OF_A_NOUN = ("amod", "compound", "nummod", "nmod", "poss")


class Union:
    def __init__(self, reports: Reports, joiner: Joiner) -> None:
        self._joiner, self._options = joiner, reports.request.options
        self._cutter = Cutter(joiner.model.editor, self._options)
        self._clock, self._least = reports.clock, self._options["min_confidence"] or 0
        self._inputs = [
            joiner.draft(*x) for x in enumerate(reports.clock.in_time(reports.analyses))
        ]
        self._stems = [content_terms(terms(x.sentence), x.sentence.language) for x in self._inputs]
        self.clashes = Clashes(joiner)
        self.drafts: list[Draft] = []
        for each in self._clock.in_time(sorted(self._inputs, key=lambda each: -len(each.text))):
            self._add(each)

    def _add(self, new: Draft) -> None:
        near = self._nearest(new)
        if not near:  # `She won.` and `She lost.` share no stem, but call for a warning
            alike = [x for x in self.drafts if x.sentence.lower[1] == new.sentence.lower[1]]
            self.clashes.contradicts(new, alike[-1:])
        hosts = [x for x in near if not self.clashes.contradicts(new, self._sources(x))]
        views = [self.clashes.compare(host, new) for host in hosts]
        if not hosts or (len(hosts) < len(near) and not self._is_said(views)):
            self.drafts.append(new)  # whole, so that the reader can weigh it against a rival
            return
        for host in hosts:
            if wholes := list(self._merged(host, new, views)):
                self._replace(host, min(wholes, key=lambda each: each.harm))
                return
        self._follow(hosts[0], new, views)

    def _merged(self, host: Draft, new: Draft, views: list[Comparison]) -> Iterator[Draft]:
        """Single sentences that say what both do."""
        steps = self._steps(host, new, self._news(new, views))
        if self._is_said([*views, steps[-1].comparison]) and self._keeps(
            steps[-1].draft, host, new
        ):
            yield steps[-1].draft
            if len(steps) <= 2:
                return
        if not host.edits and len(views) == 1:  # the shorter may take the longer in
            turned = self._steps(new, host, self.clashes.compare(new, host).news)[-1]
            if sum(self._news(host, [turned.comparison]).values()) < 1 and self._keeps(
                turned.draft, host, new
            ):
                yield turned.draft

    def _follow(self, host: Draft, donor: Draft, views: list[Comparison]) -> None:
        """As a further sentence, with those grafts made that it can then do without."""
        barred: set[Origin] = set()
        while True:
            last = self._steps(host, donor, self._news(donor, views), barred)[-1]
            taken = set(last.draft.origins) & set(donor.origins)
            rest = self._rest(donor, self._news(donor, [*views, last.comparison]), taken)
            if not (twice := taken.intersection(rest.origins)):
                self._replace(host, last.draft)
                self.drafts.append(rest)
                return
            barred |= twice

    def _steps(
        self, host: Draft, donor: Draft, news: dict[int, float], barred: set[Origin] | None = None
    ) -> list[Step]:
        def value(step: Step, graft: Graft) -> float:
            is_barred = any(donor.origins[t - 1] in (barred or ()) for t in graft.tokens)
            has_room = step.draft.size + len(graft.tokens) - len(graft.place) <= _LONGEST
            own = step.comparison.news
            gain = sum(min(news.get(t, 0), own.get(t, 0)) for t in graft.tokens)
            return gain if has_room and not is_barred else 0.0

        start = Step(host, self.clashes.compare(host, donor))
        if not self._options["splice"]:
            return [start]
        least = max(_LEAST_CONFIDENCE, self._least)
        return [start, *self._joiner.grown(start, donor, least, value)]

    def _rest(self, new: Draft, news: dict[int, float], taken: set[Origin]) -> Draft:
        """The sentence without as much of what has been said as can safely go."""
        least = max(_LEAST_FOR_A_CUT, self._least)
        cutter = replace(self._cutter, options=self._options | {"min_confidence": least})
        problem = cutter.problem(new, list(_needed(new, news, taken)))
        worth = np.zeros(len(new.origins) + 2, np.float32)
        for token, origin in enumerate(new.origins, 1):
            worth[token] = 2 * news.get(token, _FUNCTION_WORD) - 1 - _TAKEN * (origin in taken)
        problem = scored(problem, worth, _CAUTION)
        search = OutputSearch([problem], cutter.editor.decoder(None), self._clock.deadline)
        output = search.best([])
        if not output or len(tokens := output.parts[0].tokens) == len(new.origins):
            return new
        assert problem.risk
        rest = self._joiner.rewritten(new, [(new, token) for token in tokens])
        harm = int(along(problem.risk.steps, tokens))
        is_sound = _has_subject(rest) == _has_subject(new)
        return replace(rest, edits=(Edit(frozenset(rest.origins), harm),)) if is_sound else new

    def _news(self, new: Draft, views: Sequence[Comparison]) -> dict[int, float]:
        """What none of the sentences that it was compared with says."""
        return _least([view.news for view in views]) | dict.fromkeys(self._kept(new), 1.0)

    def _is_said(self, views: Sequence[Comparison]) -> bool:
        worth = _least([view.worth for view in views])
        return bool(worth) and sum(worth.values()) < 1

    def _keeps(self, merged: Draft, *parts: Draft) -> bool:
        """Every phrase to keep that its parts have."""
        return all(
            occurrences(merged.sentence, phrase)
            for phrase in self._options["keep"]
            if any(occurrences(each.sentence, phrase) for each in parts)
        )

    def _kept(self, new: Draft) -> Iterator[int]:
        """The tokens of the phrases to keep that only this sentence has so far."""
        for phrase in self._options["keep"]:
            others = (each for each in self.drafts if each is not new)
            if not any(occurrences(each.sentence, phrase) for each in others):
                yield from next(iter(occurrences(new.sentence, phrase)), ())

    def _nearest(self, new: Draft) -> list[Draft]:
        stems = self._stems[new.host]
        shared = {
            each: len(
                stems & frozenset().union(*(self._stems[x.host] for x in self._sources(each)))
            )
            for each in self.drafts
        }
        return sorted(filter(shared.get, shared), key=lambda each: -shared[each])[:_COMPARED]

    def _sources(self, draft: Draft) -> list[Draft]:
        return [self._inputs[k] for k in (draft.host, *sorted(draft.donors))]

    def _replace(self, old: Draft, new: Draft) -> None:
        self.drafts[self.drafts.index(old)] = new


def _least(views: Sequence[dict[int, float]]) -> dict[int, float]:
    return {token: min(view.get(token, 0) for view in views) for token in views[0]}


def _needed(draft: Draft, news: dict[int, float], taken: set[Origin]) -> Iterator[Clause]:
    """What is new stays. So do a noun's own words, or `a police officer` would seem another one."""
    yield from ((token,) for token, sureness in news.items() if sureness == 1)
    for token, head in draft.reading.arcs(*_PARTS_OF_A_NOUN):
        if draft.origins[token - 1] not in taken:
            yield needs(head, token)


def _has_subject(draft: Draft) -> bool:
    r = draft.reading
    return any(r.children(root, "nsubj", "nsubjpass", "expl") for root in r.parse.children[0])
