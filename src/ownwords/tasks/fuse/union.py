"""`--union`: everything that the inputs say, once, in as few sentences as can be joined."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ownwords.constraints.grafts import Graft
from ownwords.constraints.guards.reading import needs
from ownwords.constraints.phrases import occurrences
from ownwords.decode.problem import Clause, along
from ownwords.pipeline.search import OutputSearch
from ownwords.tasks.fuse.cutting import Cutter, scored
from ownwords.tasks.fuse.drafts import Draft, Edit, Origin, lateness
from ownwords.tasks.fuse.inputs import Reports
from ownwords.tasks.fuse.joiner import Joiner, Step
from ownwords.tasks.fuse.pairs import NEW, Pairs
from ownwords.text.terms import content_terms, terms

# The least confidence. A phrase that only moves between two sentences gains less for its risk.
_LEAST_TO_MERGE, _LEAST_TO_MOVE, _LEAST_FOR_A_CUT = 0.5, 0.82, 0.8
_COMPARED = 3  # earlier sentences, for each new one
_LONGEST = 70  # words
_TAKEN, _CAUTION = 4.0, 5.0  # what a grafted word costs, and harm, against 1 for a repeated word
_FUNCTION_WORD = 0.55  # its share of news: it goes only with a phrase
_SURELY_NEW = 0.8
_SHORT, _LONG, _LEEWAY = 15, 21, 2.5  # words in a sentence; and new ones that a long one may lack
_PARTS_OF_A_NOUN = ("amod", "compound", "nummod", "nmod", "poss")

News = dict[int, float]  # by token
Two = tuple[Draft, Draft]  # a sentence, and the one that follows it


class Union:
    def __init__(self, reports: Reports, joiner: Joiner) -> None:
        self._joiner, self._options = joiner, reports.request.options
        self._cutter = Cutter(joiner.model.editor, self._options)
        self._clock, self._least = reports.clock, self._options["min_confidence"] or 0
        self._inputs = [
            joiner.draft(*x) for x in enumerate(reports.clock.in_time(reports.analyses))
        ]
        self._stems = [content_terms(terms(x.sentence), x.sentence.language) for x in self._inputs]
        self.pairs = Pairs(joiner, self._inputs)
        self.drafts: list[Draft] = []
        for each in self._clock.in_time(sorted(self._inputs, key=lambda each: -len(each.text))):
            self._add(each)

    def _add(self, new: Draft) -> None:
        near = self._nearest(new)
        if not near:  # `She won.` and `She lost.` share no stem, but call for a warning
            alike = [x for x in self.drafts if x.sentence.lower[1] == new.sentence.lower[1]]
            for other in alike[-1:]:
                self.pairs.are_at_odds(other, new)
        hosts = [each for each in near if not self.pairs.are_at_odds(each, new)]
        news = self._news(new, hosts) if hosts else {}
        if not hosts or (self.pairs.is_disputed(new) and not _is_said(news, new, hosts[0])):
            self.drafts.append(new)  # whole, so that one can weigh it against a rival
            return
        may_turn = len(hosts) == 1 and not (hosts[0].edits or self.pairs.is_disputed(hosts[0]))
        for host in hosts:
            if wholes := list(self._merged(host, new, news, may_turn)):
                self._replace(host, min(wholes, key=lambda each: each.harm))
                return
        first, rest = min(
            self._in_two(hosts[0], new, news, may_turn),
            key=lambda two: (not two[0].edits, two[0].size + two[1].size),
        )
        self._replace(hosts[0], first)
        self.drafts.append(rest)

    def _merged(self, host: Draft, new: Draft, news: News, may_turn: bool) -> Iterator[Draft]:
        """Single sentences that say what both do."""
        grown = self._grown(host, new, news, _LEAST_TO_MERGE)
        if _is_said(news, new, grown) and self._keeps(grown, host, new):
            yield grown
            if len(grown.edits) <= len(host.edits) + 1:
                return
        if may_turn:  # the shorter may take the longer in
            hosts_news = self._news(host, [new])
            turned = self._grown(new, host, hosts_news, _LEAST_TO_MERGE)
            if _is_said(hosts_news, host, turned) and self._keeps(turned, host, new):
                yield turned

    def _in_two(self, host: Draft, new: Draft, news: News, may_turn: bool) -> list[Two]:
        """Phrases move only forward, since a thing is described where it is first named."""
        ways = [self._followed(host, new, news)]
        if may_turn:
            ways.append(self._followed(new, host, self._news(host, [new])))
        forward = [(first, rest) for first, rest in ways if lateness([first]) <= lateness([rest])]
        return forward or [(host, self._rest(new, news, set()))]

    def _followed(self, host: Draft, donor: Draft, news: News) -> Two:
        """The host with those grafts that the donor can then do without, and the donor's rest."""
        barred: set[Origin] = set()
        while True:
            grown = self._grown(host, donor, news, _LEAST_TO_MOVE, barred)
            taken = set(grown.origins) & set(donor.origins)
            rest = self._rest(donor, _left(news, donor, grown), taken)
            if not (twice := taken.intersection(rest.origins)):
                return grown, rest
            barred |= twice

    def _grown(
        self, host: Draft, donor: Draft, news: News, least: float, barred: Collection[Origin] = ()
    ) -> Draft:
        def value(step: Step, graft: Graft) -> float:
            is_barred = any(donor.origins[t - 1] in barred for t in graft.tokens)
            has_room = step.draft.size + len(graft.tokens) - len(graft.place) <= _LONGEST
            gain = sum(news[t] - NEW for t in graft.tokens if t in news)
            return gain if has_room and not is_barred else 0.0

        if self._options["splice"]:
            least = max(least, self._least)
            for step in self._joiner.grown(self.pairs.start(host, donor), donor, least, value):
                host = step.draft
        return host

    def _rest(self, new: Draft, news: News, taken: set[Origin]) -> Draft:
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

    def _news(self, new: Draft, hosts: Sequence[Draft]) -> News:
        """The chance that none of the hosts says it, for each content word."""
        views = [self.pairs.news(host, new) for host in hosts]
        found = {token: min(view.get(token, 0) for view in views) for token in views[0]}
        return found | dict.fromkeys(self._kept(new), 1.0)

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
            each: len(stems & frozenset().union(*(self._stems[k] for k in each.sources)))
            for each in self.drafts
        }
        return sorted(filter(shared.get, shared), key=lambda each: -shared[each])[:_COMPARED]

    def _replace(self, old: Draft, new: Draft) -> None:
        self.drafts[self.drafts.index(old)] = new


def _left(news: News, donor: Draft, host: Draft) -> News:
    taken = set(host.origins)
    return {t: chance * (donor.origins[t - 1] not in taken) for t, chance in news.items()}


def _is_said(news: News, donor: Draft, host: Draft) -> bool:
    """Two long tellings of one thing always differ in a few words, which are no new facts."""
    left = {t: chance for t, chance in _left(news, donor, host).items() if chance > NEW}
    lacks_a_name = any(left.get(token, 0) >= _SURELY_NEW for token in donor.specifics)
    leeway = float(np.interp(host.size, [_SHORT, _LONG], [0, _LEEWAY]))
    return bool(news) and not lacks_a_name and sum(left.values()) <= leeway


def _needed(draft: Draft, news: News, taken: set[Origin]) -> Iterator[Clause]:
    """What is new stays. So do a noun's own words, or `a police officer` would seem another one."""
    yield from ((token,) for token, sureness in news.items() if sureness >= _SURELY_NEW)
    for token, head in draft.reading.arcs(*_PARTS_OF_A_NOUN):
        if draft.origins[token - 1] not in taken:
            yield needs(head, token)


def _has_subject(draft: Draft) -> bool:
    r = draft.reading
    return any(r.children(root, "nsubj", "nsubjpass", "expl") for root in r.parse.children[0])
