"""The features of all the parts of one input, and the arrays of scores that weights give them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.problem import ARITY, Scores, members
from ownwords.score.linear.columns import describe
from ownwords.score.linear.features import Features
from ownwords.score.linear.language_model import LanguageModel
from ownwords.score.linear.templates import TEMPLATES, Input
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

_EXPLAINED = 15

PartFeatures = Mapping[str, Features]


def sentence_features(
    sentence: Sentence, parse: Parse, language_model: LanguageModel, parts: Iterable[str]
) -> PartFeatures:
    size = len(sentence) + 2
    source = Input(
        describe(sentence, parse),
        adjacent=np.eye(size, k=1, dtype=np.bool_),
        governs=np.arange(size)[:, None] == parse.heads,
    )
    features = {}
    for part in ("token", *filter(TEMPLATES.__contains__, parts)):
        chances = None
        if part in ("bigram", "trigram"):
            chances = 10 ** language_model.log_probabilities(sentence.words[1:-1], ARITY[part])
        templates = list(TEMPLATES[part](source))
        features[part] = Features(part, templates, size, 1 / len(sentence), chances)
    return features


def score_parts(
    features: PartFeatures, weights: Floats, size: int, reorder: bool = False
) -> Scores:
    arrays = {}
    for part, each in features.items():
        possible = _possible(part, size, reorder)
        arrays[part] = np.zeros((size,) * possible.shape[1], np.float32)
        arrays[part][tuple(possible.T)] = each.scores(possible, weights)
    return Scores(**arrays, graph=None)


def with_token_bias(scores: Scores, bias: float) -> Scores:
    """Training counts marks as tokens, so they get the calibrated bias as words do."""
    assert scores.token is not None
    return replace(scores, token=scores.token + np.float32(bias))


def parts_of(part: str, tokens: Sequence[int], heads: Sequence[int] | None, size: int) -> Ints:
    return np.ascontiguousarray(np.array(members(part, tokens, heads, size - 1), np.int64).T)


def contributions(
    features: PartFeatures,
    weights: Floats,
    tokens: Sequence[int],
    heads: Sequence[int] | None,
    size: int,
) -> dict[str, float]:
    return {
        name: gain
        for part, each in features.items()
        for name, gain in each.contributions(parts_of(part, tokens, heads, size), weights).items()
    }


def weightiest(gains: Mapping[str, float]) -> tuple[tuple[str, float], ...]:
    ranked = sorted(gains.items(), key=lambda entry: -abs(entry[1]))
    return tuple((name, round(gain, 4)) for name, gain in ranked[:_EXPLAINED])


@lru_cache(maxsize=128)
def _possible(part: str, size: int, reorder: bool) -> Ints:
    """Rows of the members of every part that some output has."""
    i, j, k = np.ogrid[:size, :size, :size]
    if part == "token":
        possible = (i[:, 0, 0] > 0) & (i[:, 0, 0] < size - 1)
    elif part == "sibling":
        possible = (i != k) & (k > 0) & ((j == i) | ((j - i) * (k - j) > 0))
    elif part == "trigram":
        possible = (i != j) & (j != k) if reorder else (i < j) & (j < k)
    else:
        possible = ((i != j) if reorder or part == "arc" else (i < j))[:, :, 0]
    return np.ascontiguousarray(np.argwhere(possible))
