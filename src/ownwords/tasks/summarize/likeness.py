"""A focus for when the reranker cannot be had: from the default encoder, and shared words."""

from collections.abc import Sequence

import numpy as np

from ownwords.arrays import Floats
from ownwords.score.analyser import Analyser, Analysis
from ownwords.score.pretrained import MINILM
from ownwords.score.relevance import Query
from ownwords.tasks.summarize.focus import Aim, Focus, shared_stems
from ownwords.tasks.summarize.passages import Passage

# Log odds for each sign of an answer. Fitted to the training split of benchmarks/questions.jsonl.
_COSINE, _COSINE_BEFORE, _STEMS, _BEFORE, _AROUND = 9.0, 2.0, 4.0, 3.0, 1.5
_KIND = 9.0  # times the chance, for a name or number of the kind asked for
_TOPIC = 0.7  # of what the query shares with all the passages, which tells none from another
_NAME = 1.0  # answers are often names and numbers


class LikenessFocus(Focus):
    def __init__(
        self, text: str, analyser: Analyser, passages: Sequence[Passage], vectors: Floats, why: str
    ) -> None:
        self.shortcoming = f"The query was matched by likeness, with {MINILM.name}. {why}"
        self._query = Query(text, analyser)
        has, rarity = shared_stems(text, passages)
        before, after, above = np.zeros((3, *has.shape), np.bool_)
        follows = np.array([p.place > 0 for p in passages[1:]], np.bool_)[:, None]
        before[1:], after[:-1] = has[:-1] & follows, has[1:] & follows
        for passage in passages:
            for parent in (passage.heading, passage.header):
                above[passage.number] |= has[parent] if parent is not None else False
        before = (before | above) & ~has
        wanted, topic = analyser.encoder.for_sentences.vector(text), vectors.mean(axis=0)
        cosines = vectors @ (wanted - _TOPIC * (wanted @ topic) / (topic @ topic) * topic)
        stems = _STEMS * has + _BEFORE * before + _AROUND * (after & ~has & ~before)
        odds = _COSINE * cosines + stems @ rarity
        odds[1:] += _COSINE_BEFORE * cosines[:-1] * follows[:, 0]
        super().__init__(text, analyser, odds)

    def aim(self, passage: Passage, analysis: Analysis | None) -> Aim:
        content = np.array([(term in passage.stems) + 0.3 * bool(term) for term in passage.terms])
        chance = float(self.chances[passage.number])
        bonus = np.zeros(len(content), np.float32)
        if analysis:
            bonus = self._query.relevance(analysis)[0]
            bonus += _NAME * np.array([name[:2] in ("B-", "I-") for name in analysis.parse.names])
            chance *= _KIND if self._query.has_answer_type(analysis) else 1
        share = content * (1 + bonus)
        return Aim(
            passage, chance, np.diag(share / (share.sum() or 1)), np.zeros(len(share)), bonus
        )
