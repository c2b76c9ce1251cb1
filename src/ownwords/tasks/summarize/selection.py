"""Candidates as a coverage problem, and its solution checked on the finished text."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ownwords.constraints.phrases import occurrences
from ownwords.constraints.pronouns import COUNTED, REACH, References, antecedent
from ownwords.decode.selection.coverage import Choice, Coverage
from ownwords.pipeline.limits import Limit
from ownwords.tasks.summarize.cuts import Candidate, Cut
from ownwords.tasks.summarize.focus import Focus
from ownwords.tasks.summarize.layout import Layout, has_ended
from ownwords.tasks.summarize.lines import is_title
from ownwords.tasks.summarize.passages import Passage
from ownwords.tasks.summarize.salience import Salience

_ANSWER = 20_000.0  # against the average content word: what answers comes first
# Of an answer's worth, for the square and the fourth power of the doubt of a cut. Slight doubt is
# mostly of a cut that misses the point, and grave doubt of one that is broken or false.
_SPOILED, _RUINED = 0.12, 0.8
_SHAME = 0.3  # doubt also takes this share of what the cut answers
_TITLE = 0.05  # of its section's worth, for a heading that has the question's words
_FUSED, _HEADING = 1.0, 0.5
_ANY_EARLIER = -1  # in place of a token: whatever comes before that passage
_MOST_OPENERS = 20
_RETRIES = 8
_STARTS_WHEN_ASKED = 40  # of the search: few sentences matter then
_STUB = 5  # words; so few of a long sentence seldom say anything


@dataclass(frozen=True)
class Selection:
    cuts: dict[int, Cut]  # by group
    score: float


class Selector:
    """What a cut depends on is a concept of no weight: a noun, a table's header, a kept phrase."""

    def __init__(
        self,
        groups: Sequence[Sequence[Candidate]],
        salience: Salience,
        focus: Focus | None,
        layout: Layout,
        limits: Sequence[Limit],
        keep: Sequence[str],
    ) -> None:
        self._salience, self._layout, self._limits = salience, layout, limits
        self._focus = focus
        self._candidates = {each.passage.number: each for group in groups for each in group}
        self._headings = {
            c.passage.heading
            for c in self._candidates.values()
            if c.passage.block.kind != "heading"
        }
        self._headers = {c.passage.header for c in self._candidates.values() if c.cuts}
        self._numbers: dict[Hashable, int] = {}
        self._required = [self._number(("keep", phrase, None)) for phrase in keep]
        protected = (x for c in self._candidates.values() for x in c.passage.ties.required)
        self._required += map(self._number, dict.fromkeys(protected))
        self._places = {
            number: [
                (phrase, at) for phrase in keep for at in occurrences(c.passage.sentence, phrase)
            ]
            for number, c in self._candidates.items()
        }
        self._pointers = {
            n: dict(self._pointing(c)) | c.passage.ties.defined_at
            for n, c in self._candidates.items()
        }
        self._pointed_at = {at for each in self._pointers.values() for at in each.values()}
        self._openers = sorted(at for at in self._pointed_at if at[1] == _ANY_EARLIER)
        self._choices: list[tuple[Cut, Choice]] = []
        for number, group in enumerate(groups):
            for candidate in group:
                self.add(number, candidate.cuts)

    def add(self, group: int, cuts: Sequence[Cut]) -> None:
        self._choices += [(cut, self._choice(group, cut)) for cut in cuts]

    def best(self) -> Selection | None:
        limits = self._limits
        fixed = "".join(f"{text}\n\n" for text in self._layout.fixed.values())
        high = [max(x.high + x.unit.join - x.unit.measure(fixed), 1) for x in limits]
        for _ in range(_RETRIES):
            found = self._solved(high, cheapest=False)
            if found is None:
                break
            text = self._layout.write(list(found.cuts.values()))[0]
            if all(limit.holds(text) for limit in limits):
                return found
            for k, limit in enumerate(limits):  # costs were estimates
                excess = limit.unit.measure(text) - limit.high
                spent = sum(self._layout.cost(cut, limit.unit) for cut in found.cuts.values())
                high[k] = max(spent - excess, 1) if excess > 0 or limit.low else high[k]
        found = self.cheapest()
        text = self._layout.write(list(found.cuts.values()))[0] if found else ""
        return found if all(limit.holds(text) for limit in limits) else None

    def cheapest(self) -> Selection | None:
        return self._solved([1] + [10**9] * (len(self._limits) - 1), cheapest=True)

    def _solved(self, high: list[int], cheapest: bool) -> Selection | None:
        if not self._choices:
            return None
        self._choices.sort(key=lambda pair: pair[1].group)
        weight = np.array([self._salience.weight.get(concept, 0.0) for concept in self._numbers])
        problem = Coverage([choice for _, choice in self._choices], weight, self._required, high)
        low = high[0] if self._limits[0].low else 0
        if cheapest:
            found = problem.cheapest()
        else:
            found = problem.best(low, _STARTS_WHEN_ASKED) if self._focus else problem.best(low)
        chosen = [self._choices[k] for k in found or ()]
        covered = list({concept for _, choice in chosen for concept in choice.covers})
        score = sum(choice.worth for _, choice in chosen) + weight[covered].sum()
        return Selection({c.group: cut for cut, c in chosen}, float(score)) if chosen else None

    def _choice(self, group: int, cut: Cut) -> Choice:
        passage, kept = cut.passage, {(p.number, token) for p, token in cut.tokens}
        sources = sorted({number for number, _ in kept})
        terms = [p.terms[token] for p, token in cut.tokens]
        covers: list[Hashable] = [("token", *at) for at in sorted(kept & self._pointed_at)]
        covers += [
            ("keep", phrase, None)
            for number in sources
            for phrase, at in self._places[number]
            if all((number, token) in kept for token in at)
        ]
        needs: list[Hashable] = [
            ("token", *at) if at[0] <= passage.number or at in kept else "nothing"  # a fusion moves
            for number in sources
            for token, at in self._pointers[number].items()
            if (number, token) in kept
        ]
        kind = passage.block.kind
        if kind == "heading":
            # It is never the substance, and alone it would stand over another section's words.
            has_body = passage.number in self._headings
            needs += [("section", passage.number, None)] * (
                has_body and not (covers or passage.ties.gives)
            )
            worth = _HEADING if has_body else -self._salience.weights.sentence
            worth += _ANSWER * (self._answered(cut) + self._as_title(passage)) * has_body
        else:
            if self._focus and is_title(passage) and len(passage.document.blocks) > 1:
                needs += [("body", passage.source, None)] * (not (covers or passage.ties.gives))
            elif self._focus:
                covers.append(("body", passage.source, None))
            is_wanted = not self._focus or self._focus.is_wanted(passage)
            covers += self._salience.covered(terms) * is_wanted
            covers.append(("section", passage.heading, None))
            if kind == "row":
                covers.append(("row", passage.header, None))
                needs.append(("header", passage.header, None))
            elif kind == "header":
                covers.append(("header", passage.number, None))
                needs += [("row", passage.number, None)] * (passage.number in self._headers)
            worth = self._worth(cut, terms, sources, is_wanted)
        covers += passage.ties.gives
        covers += [
            ("token", *at) for at in self._openers[-_MOST_OPENERS:] if at[0] > passage.number
        ]
        needs += passage.ties.needs
        cost = [self._layout.cost(cut, limit.unit) for limit in self._limits]
        numbered = ([*map(self._number, dict.fromkeys(each))] for each in (covers, needs))
        return Choice(group, cost, worth, *numbered)

    def _worth(self, cut: Cut, terms: list[str], sources: list[int], is_wanted: bool) -> float:
        candidates = self._candidates
        tags = [parse.tags[t] for p, t in cut.tokens if (parse := candidates[p.number].parse)]
        is_finite = not cut.passage.sentence.language.tags.FINITE.isdisjoint(tags)
        is_statement = cut.passage.block.kind not in ("prose", "turn") or (
            is_finite and has_ended(cut.text) and "?" not in cut.text
        )
        size = len(cut.text.split())
        is_statement &= not (size <= _STUB and 3 * size <= cut.passage.size)
        price = self._salience.price(terms, cut.damage, is_statement)
        doubt = 0 if cut.confidence is None else 1 - cut.confidence
        price += self._salience.weights.doubt * doubt**2
        if self._focus:
            answered = self._answered(cut) * is_wanted
            price += _ANSWER * (_SPOILED * doubt**2 + _RUINED * doubt**4)
            price -= _ANSWER * answered * (1 - _SHAME * doubt)
        return _FUSED * (len(sources) > 1) - price

    def _answered(self, cut: Cut) -> float:
        aim = self._candidates[cut.passage.number].aim
        return aim.worth([token for _, token in cut.tokens]) if aim else 0.0

    def _as_title(self, heading: Passage) -> float:
        """It tells a reader that the sentences under it are about what was asked."""
        if not self._focus or self._focus.stems.isdisjoint(heading.stems):
            return 0.0
        under = (c.aim for c in self._candidates.values() if c.passage.heading == heading.number)
        return _TITLE * sum(aim.chance for aim in under if aim)

    def _pointing(self, candidate: Candidate) -> Iterator[tuple[int, tuple[int, int]]]:
        """Each pronoun, with the passage and token that it points at."""
        if not candidate.references:
            return
        passage = candidate.passage
        earlier: list[References] = []
        yield from ((token, (passage.number, noun)) for token, noun in candidate.references.inward)
        outward = candidate.references.outward
        if self._focus and candidate.aim:
            outward = [each for each in outward if not self._focus.explains(candidate.aim, *each)]
        for back in range(min(REACH, passage.place)):
            before = self._candidates.get(passage.number - 1 - back)
            if not before and not earlier:  # it was not read, so nothing can supply it
                yield from ((t, (-1, 0)) for t, _ in outward)
            if not (before and before.references):
                break
            earlier.append(before.references)
        for token, kind in outward:
            if kind == COUNTED and passage.number and not earlier and not self._focus:
                yield token, (passage.number, _ANY_EARLIER)
            if found := antecedent(kind, earlier):
                yield token, (passage.number - 1 - found[0], found[1])

    def _number(self, concept: Hashable) -> int:
        return self._numbers.setdefault(concept, len(self._numbers))
