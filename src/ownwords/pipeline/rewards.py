"""What is added to the model's scores: for length, for a query, and for keeping a sentence."""

from dataclasses import dataclass, replace

import numpy as np

from ownwords.constraints.units import WORDS, Unit
from ownwords.decode.problem import Budget
from ownwords.decode.trees.search import open_search
from ownwords.pipeline.problem import Problem
from ownwords.pipeline.scoring import Scoring
from ownwords.score.analyser import Analysis
from ownwords.score.confidence import STEP
from ownwords.score.relevance import Query

# What keeping any of a sentence is worth, which favours several cut sentences over one whole.
_PRESENCE = 3.0
# Where sentences share a budget, one bad cut spoils them all. So harm counts for much more than an
# editor's taste, and a sentence goes whole sooner than it takes an unsure cut.
_TASTE, _CAUTION, _CAREFUL_PRESENCE, _CAREFUL_SPENDING = 0.07, 7.5, 4.0, 0.2
_INSISTENCE = 2.5  # a query's words must outweigh harm too, where that is scored
RELEVANCE = 25.0  # for a sentence that covers the whole query
# Sentences that tie are chosen evenly through the text, not all from its start.
_TIE_BREAK, _GOLDEN_RATIO = 0.01, 1.618034
_KEEP_ALL = 8.0  # a word, in text that fits and only has a phrase to lose


@dataclass(frozen=True)
class Rewards:
    scoring: Scoring
    spent_in: Unit | None = None  # the unit of the budget that the output should fill
    keeps_all: bool = False
    query: Query | None = None

    def add(self, problem: Problem, analysis: Analysis, place: int | None = None) -> Problem:
        """`place` is the sentence's number, where it competes with others."""
        scoring = self.scoring
        neutral, spending = scoring.model.scorer.bonuses(scoring.style, scoring.decoder)
        presence = _PRESENCE
        if (
            place is not None
            and self.spent_in
            and problem.risk
            and problem.scores.bigram is not None
        ):
            careful = _TASTE * problem.scores.bigram - _CAUTION * STEP * problem.risk.steps
            problem.scores = replace(problem.scores, bigram=careful.astype(np.float32))
            presence, spending = _CAREFUL_PRESENCE, _CAREFUL_SPENDING
        if place is not None:
            # Raw scores of different sentences have no common zero, so each counts from its best.
            problem.worth = presence - _best_score(problem, neutral)
            problem.worth += _TIE_BREAK * (place * _GOLDEN_RATIO % 1)
        if self.spent_in is None:
            bonus = neutral * problem.prices(WORDS)
        else:
            rate = max(_KEEP_ALL, spending) if self.keeps_all else spending
            bonus = rate / self.spent_in.per_word * problem.prices(self.spent_in)
        if self.query:
            by_token, coverage = self.query.relevance(analysis)
            bonus = bonus + by_token * (_INSISTENCE if problem.risk else 1)
            problem.worth += RELEVANCE * coverage
        problem.scores = problem.rewarded(bonus)
        return problem


def _best_score(problem: Problem, word_bonus: float) -> float:
    scores = problem.rewarded(word_bonus * problem.prices(WORDS))
    free = Budget.free(len(problem.renderer.sentence))
    best = float(open_search(scores, problem.lattice, free).bounds[0])
    return best if np.isfinite(best) else 0.0
