"""What each word of a draft is worth to the default fusion, at a given length."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Floats
from ownwords.pipeline.limits import Limit
from ownwords.score.consensus import Consensus
from ownwords.score.relevance import Query
from ownwords.tasks.fuse.drafts import Draft
from ownwords.text.terms import terms

LONGEST = 50  # words, past which a sentence takes no more grafts


class Weights(NamedTuple):
    expected_word: float  # for one that an editor's fusion surely has
    expected_pair: float  # the same for two neighbours
    shared_word: float  # for one that every other sentence has too
    any_word: float
    name: float  # more for a name or a number: `Acme` says more than `the firm`
    donor: float  # for each further sentence that gives words
    caution: float  # against harm


# Chosen on the pyramids' train and dev rows, each year's with a head that had not seen it.
_TIGHT = Weights(1.0, 2.0, 0.4, any_word=0.05, name=0.0, donor=0.0, caution=1.0)
_SPARE = Weights(0.5, 0.1, 0.0, any_word=0.7, name=1.3, donor=2.5, caution=8.0)
_QUERY_WORTH = 1.5


@dataclass(frozen=True)
class Worth:
    consensus: Consensus
    sizes: Sequence[int]  # of the sentences, in words
    shares: Mapping[str, float]  # for each stem, of the other sentences that have it
    query: Query | None

    @classmethod
    def of(cls, inputs: Sequence[Draft], consensus: Consensus, query: Query | None) -> "Worth":
        counts = Counter(stem for each in inputs for stem in set(terms(each.sentence)))
        shares = {stem: (count - 1) / max(len(inputs) - 1, 1) for stem, count in counts.items()}
        return cls(consensus, [each.size for each in inputs], shares, query)

    def length(self, limits: Sequence[Limit]) -> int:
        """About how many words the output may have."""
        lengths = [round(limit.high / limit.unit.per_word) for limit in limits]
        return max(min(lengths, default=LONGEST + 2 * max(self.sizes)), 1)

    def spare(self, length: int) -> float:
        """From 0, where no sentence fits with room left, to 1, where any fact is welcome."""
        full = max(min(self.sizes) * 1.5, min(self.sizes) + 6)
        return float(np.interp(length, [min(self.sizes), full], [0, 1]))

    def weights(self, length: int) -> Weights:
        spare = self.spare(length)
        return Weights(*(a + spare * (b - a) for a, b in zip(_TIGHT, _SPARE, strict=True)))

    def of_words(self, draft: Draft, length: int) -> Doubles:
        weights, sentence = self.weights(length), draft.sentence
        words = weights.expected_word * self._expected(draft, length)[0]
        words += weights.any_word
        words += [weights.shared_word * self.shares.get(stem, 0) for stem in terms(sentence)]
        words[list(draft.specifics)] += weights.name
        if self.query:
            words += _QUERY_WORTH * self.query.relevance(draft.analysis)[0]
        return np.pad((words * ~sentence.is_mark)[1:-1], 1)

    def of_steps(self, draft: Draft, length: int) -> Floats:
        weights, is_word = self.weights(length), np.pad(~draft.sentence.is_mark[1:-1], 1)
        pairs = self._expected(draft, length)[1] * is_word * is_word[:, None]
        steps = self.of_words(draft, length) + weights.expected_pair * pairs
        firsts = {min(edit.origins).sentence: edit for edit in reversed(draft.edits)}
        for edit in firsts.values():
            steps[draft.steps_into(edit)] += weights.donor
        return np.asarray(steps, np.float32)

    def _expected(self, draft: Draft, length: int) -> tuple[Doubles, Doubles]:
        """With budget to spare, of a fusion that is short: what the sentences share."""
        length = min(self.sizes) if self.spare(length) == 1 else min(length, max(self.sizes))
        return self.consensus.worth(draft.sentence.lower, length)
