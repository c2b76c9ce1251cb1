"""With a query: the chance that each passage holds the answer, and where in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ownwords.arrays import Doubles, Flags, Floats
from ownwords.constraints.pronouns import LINK, THING, references
from ownwords.score.analyser import Analyser, Analysis
from ownwords.score.answers.model import Finding
from ownwords.tasks.summarize.passages import Passage
from ownwords.text.terms import content_terms, terms
from ownwords.text.tokens import tokenize

# Log odds for having all of the question's words, against the share that an answer usually has.
_SHARED, _SHARED_IN_A_ROW, _USUAL_SHARE = 2.0, 12.0, 0.4
_REST = 0.15  # of a sentence's worth is in all its words, since the answer may have been misjudged
_PART = 0.1  # of an answer's worth, which its words have even if they are not all kept
_CUES = 0.3  # and the share that goes with the question's words, which show what it answers
# What the decoder gains by the whole answer, and by all of the question's words.
_ANSWER_PULL, _CUE_PULL = 60.0, 10.0
_UNANSWERED = 0.15  # the best relevance; 96% of the dev questions reach it
_ASKED_FOR = 0.1


@dataclass(frozen=True)
class Aim:
    """What a cut of one passage should keep."""

    passage: Passage
    chance: float  # that the answer is here, and not in another passage
    spans: Doubles  # [first token, last token]: if so, that it is just those
    cues: Doubles  # [token]: its share of the question's words that the passage has
    pull: Floats  # on the decoder's bigrams

    def worth(self, tokens: Sequence[int]) -> float:
        """About the chance that these tokens say the answer."""
        kept = self.passage.sentence.is_mark.copy()
        kept[list(tokens)] = True
        losses = np.cumsum(~kept)
        whole = self.spans[(losses[:, None] == losses) & kept[:, None]].sum()
        inside = coverage(self.spans)
        said = (1 - _PART) * whole + _PART * inside[kept].sum() / (inside.sum() or 1)
        said = (1 - _REST) * said + _REST * kept.mean()
        return float(self.chance * said * (1 - _CUES * self.cues[~kept].sum()))


def coverage(spans: Doubles) -> Doubles:
    """[token]: the chance that it is part of the answer."""
    starts, ends = spans.sum(axis=1), spans.sum(axis=0)
    return np.asarray(starts.cumsum() - ends.cumsum() + ends)


def shared_stems(query: str, passages: Sequence[Passage]) -> tuple[Flags, Doubles]:
    """[passage, stem of the query]: whether it has it; and the stems' rarities, which sum to 1."""
    language = passages[0].sentence.language
    asked = sorted(content_terms(terms(tokenize(query, language=language)), language))
    has = np.array([[stem in each.stems for stem in asked] for each in passages], np.bool_)
    rarity = np.log((len(passages) + 1) / (has.sum(axis=0) + 0.5))
    return has, rarity / (rarity.sum() or 1)


class Focus:
    shortcoming: str | None = None
    relevance: Doubles | None = None  # [passage]: that it answers, whatever the others do
    least = 0.0  # of that, for a passage to be wanted

    def __init__(self, query: str, analyser: Analyser, odds: Doubles) -> None:
        self.odds = odds
        chances = np.exp(odds - odds.max())
        self.chances: Doubles = chances / chances.sum()
        asked = analyser.analyse(analyser.tokenize(query))
        self.stems = content_terms(terms(asked.sentence), analyser.language)
        found = references(asked.sentence, asked.parse)
        # Of what it names. Any question is about some thing, however it is parsed.
        self.kinds = {THING, *(kind for _, kind in (*found.nouns, *found.outward))}

    def aim(self, passage: Passage, analysis: Analysis | None) -> Aim:
        raise NotImplementedError

    def explains(self, aim: Aim, pronoun: int, kind: str) -> bool:
        """Does the question name what a pronoun stands for? Not if that is what it asks."""
        is_named = kind in self.kinds and bool(aim.spans[pronoun, pronoun] < _ASKED_FOR)
        return is_named or kind == LINK

    def is_wanted(self, passage: Passage) -> bool:
        return self.relevance is None or bool(self.relevance[passage.number] >= self.least)

    def relevance_of(self, passages: Sequence[Passage]) -> float | None:
        """The chance that any of them answers."""
        if self.relevance is None:
            return None
        return round(float(1 - np.prod(1 - self.relevance[[p.number for p in passages]])), 3)

    @property
    def is_answered(self) -> bool | None:
        if self.relevance is None:
            return None
        return bool(self.relevance.max() >= (self.least or _UNANSWERED))


class TrainedFocus(Focus):
    def __init__(
        self,
        query: str,
        analyser: Analyser,
        passages: Sequence[Passage],
        findings: Sequence[Finding],
        least: float,
    ) -> None:
        has, rarity = shared_stems(query, passages)
        shared = has @ rarity
        odds = np.array([finding.odds for finding in findings]) + _SHARED * (shared - _USUAL_SHARE)
        # The model learned from prose. It finds the table, and the question's words find the row.
        for _, table in groupby((p for p in passages if p.block.kind == "row"), lambda p: p.header):
            rows = [row.number for row in table]
            within = odds[rows] / 2 + _SHARED_IN_A_ROW * shared[rows]
            odds[rows] = odds[rows].max() + within - within.max()
        super().__init__(query, analyser, odds)
        self._findings, self.least = findings, least
        self.relevance = 1 / (1 + np.exp(-self.odds))

    def aim(self, passage: Passage, analysis: Analysis | None) -> Aim:
        tokens = passage.sentence.spans[1:-1]
        start = tokens[0][0] if passage.is_prose else 0
        spans = self._findings[passage.number].spans([(a - start, b - start) for a, b in tokens])
        spans = np.pad(np.eye(len(tokens)) / len(tokens) if spans is None else spans, 1)
        cues = np.array([term in self.stems for term in passage.terms], np.float64)
        cues /= cues.sum() or 1
        # A step spoils every answer but those that end before its cut, or start after it.
        before, after = spans.sum(axis=0).cumsum(), spans.sum(axis=1)[::-1].cumsum()[::-1]
        spoiled = np.triu(1 - before[:, None] - after, 2)
        pull = _CUE_PULL * cues - _ANSWER_PULL * spoiled
        chance = float(self.chances[passage.number])
        return Aim(passage, chance, spans, cues, pull.astype(np.float32))
