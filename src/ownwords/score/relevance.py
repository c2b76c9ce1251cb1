"""How far each word of a sentence bears on a query."""

import numpy as np

from ownwords.arrays import Floats
from ownwords.score.analyser import Analyser, Analysis
from ownwords.text.tokens import tokenize

_CONTENT = ("NN", "VB", "JJ", "CD", "RB", "FW")
_EMPTY = frozenset("be is are was were do does did has have had many much".split())  # noqa: SIM905
_QUANTITIES = ("CARDINAL", "MONEY", "PERCENT", "QUANTITY")
_ANSWER_TYPES = {
    **dict.fromkeys(
        ["when", "what time", "what year", "what day", "how long", "how old"], ("DATE", "TIME")
    ),
    **dict.fromkeys(["how many", "how much", "how far", "how big", "cost", "price"], _QUANTITIES),
    **dict.fromkeys(["what proportion", "what share", "what percentage"], _QUANTITIES),
    **dict.fromkeys(["where", "which city", "which town", "which country"], ("GPE", "LOC", "FAC")),
    **dict.fromkeys(["who", "whom", "whose"], ("PERSON", "ORG", "NORP")),
}
_REASONS = ("because", "since", "due", "after", "thanks")
_UNRELATED, _SAME = 0.35, 0.8  # cosines of the encoder's word embeddings
_MATCH, _NEIGHBOUR, _ANSWER = 10.0, 1.0, 12.0


class Query:
    def __init__(self, text: str, analyser: Analyser) -> None:
        analysis = analyser.analyse(tokenize(text, language=analyser.language))
        words = analysis.sentence.lower
        content = _content_words(analysis) or list(range(1, len(words) - 1))
        self._stems = [words[token][:5] for token in content]
        self._vectors = _unit_vectors(analysis)[content]
        asked = " ".join(words) + " "
        self._types = {
            t for cue, types in _ANSWER_TYPES.items() if f" {cue} " in asked for t in types
        }
        self._asks_why = "why" in words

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
        is_content[_content_words(analysis)] = True
        likeness[~is_content] = 0
        match, coverage = likeness.max(axis=1), float(likeness.max(axis=0).mean())

        # An answer tends to hang from the words of its question, and to be of the kind asked for.
        near = np.array([match[parse.ancestors(t)[1:3]].max(initial=0) for t in range(len(words))])
        answers = np.array([name[2:] in self._types for name in parse.names])
        if self._asks_why:
            reasons = {
                t if parse.labels[t] == "prep" else parse.heads[t]
                for t, w in enumerate(words)
                if w in _REASONS
            }
            answers |= [not reasons.isdisjoint(parse.ancestors(t)) for t in range(len(words))]
        bonus = _MATCH / len(self._stems) * match + (
            _NEIGHBOUR * near + _ANSWER * coverage * answers
        ) * (1 - match)
        return (bonus * is_content).astype(np.float32), coverage


def _content_words(analysis: Analysis) -> list[int]:
    tagged = enumerate(zip(analysis.parse.tags, analysis.sentence.lower, strict=True))
    return [
        token for token, (tag, word) in tagged if tag.startswith(_CONTENT) and word not in _EMPTY
    ]


def _unit_vectors(analysis: Analysis) -> Floats:
    vectors: Floats = analysis.layers[0] / np.linalg.norm(analysis.layers[0], axis=1, keepdims=True)
    return vectors
