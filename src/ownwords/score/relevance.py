"""How far each word of a sentence bears on a query."""

from typing import Protocol

import numpy as np

from ownwords.arrays import Floats
from ownwords.score.analyser import Analyser, Analysis

_UNRELATED, _SAME = 0.35, 0.8  # cosines of the encoder's word embeddings
_MATCH, _NEIGHBOUR, _ANSWER = 10.0, 1.0, 12.0


class Questions(Protocol):
    """A language's `questions`."""

    ANSWER_TYPES: dict[str, tuple[str, ...]]  # from a query's phrase to the types of name it wants
    ASKS_WHY: frozenset[str]
    GIVES_REASON: frozenset[str]

    def is_content(self, word: str, tag: str) -> bool: ...


class Query:
    def __init__(self, text: str, analyser: Analyser) -> None:
        self._questions: Questions = analyser.language.part("questions")
        analysis = analyser.analyse(analyser.tokenize(text))
        words = analysis.sentence.lower
        content = self._content_words(analysis) or list(range(1, len(words) - 1))
        self._stems = [words[token][:5] for token in content]
        self._vectors = _unit_vectors(analysis)[content]
        asked = " ".join(words) + " "
        cues = self._questions.ANSWER_TYPES
        self._types = {t for cue, types in cues.items() if f" {cue} " in asked for t in types}
        self._asks_why = not self._questions.ASKS_WHY.isdisjoint(words)

    def has_answer_type(self, analysis: Analysis) -> bool:
        """Does the sentence have a name or number of the kind asked for, beyond the query's own?"""
        named = zip(analysis.parse.names, analysis.sentence.lower, strict=True)
        return any(name[2:] in self._types and word[:5] not in self._stems for name, word in named)

    def relevance(self, analysis: Analysis) -> tuple[Floats, float]:
        """A bonus for each token, and the share of the query that the sentence covers."""
        words, parse = analysis.sentence.lower, analysis.parse
        likeness = (_unit_vectors(analysis) @ self._vectors.T - _UNRELATED) / (_SAME - _UNRELATED)
        likeness = np.maximum(
            likeness.clip(0, 1), [[w[:5] == s for s in self._stems] for w in words]
        )
        is_content = np.zeros(len(words), np.bool_)
        is_content[self._content_words(analysis)] = True
        likeness[~is_content] = 0
        match, coverage = likeness.max(axis=1), float(likeness.max(axis=0).mean())

        # An answer tends to hang from the words of its question, and to be of the kind asked for.
        near = np.array([match[parse.ancestors(t)[1:3]].max(initial=0) for t in range(len(words))])
        answers = np.array([name[2:] in self._types for name in parse.names])
        if self._asks_why:
            reasons = {
                t if parse.labels[t] == "prep" else parse.heads[t]
                for t, w in enumerate(words)
                if w in self._questions.GIVES_REASON
            }
            answers |= [not reasons.isdisjoint(parse.ancestors(t)) for t in range(len(words))]
        bonus = _MATCH / len(self._stems) * match + (
            _NEIGHBOUR * near + _ANSWER * coverage * answers
        ) * (1 - match)
        return (bonus * is_content).astype(np.float32), coverage

    def _content_words(self, analysis: Analysis) -> list[int]:
        tagged = enumerate(zip(analysis.sentence.lower, analysis.parse.tags, strict=True))
        return [token for token, (word, tag) in tagged if self._questions.is_content(word, tag)]


def _unit_vectors(analysis: Analysis) -> Floats:
    vectors: Floats = analysis.layers[0] / np.linalg.norm(analysis.layers[0], axis=1, keepdims=True)
    return vectors
