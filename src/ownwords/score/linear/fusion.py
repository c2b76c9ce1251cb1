"""The linear fusion scorer, with the features of Thadani 2015, 7.3."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ownwords.decode.catalogue import Decoder
from ownwords.decode.problem import Scores, Structure
from ownwords.score.group import Group
from ownwords.score.linear.columns import Columns, describe
from ownwords.score.linear.features import Column, Features, Template
from ownwords.score.linear.language_model import LanguageModel
from ownwords.score.linear.parts import PartFeatures, contributions, score_parts, with_token_bias
from ownwords.score.linear.store import load_linear
from ownwords.score.linear.templates import Input, arc_templates, bigram_templates, token_templates
from ownwords.score.manifest import Manifest
from ownwords.score.stops import with_free_stops
from ownwords.text.tokens import Kind

_LEVELS = (2, 3, 4)


class LinearFusionScorer:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._weights, self._language_model = load_linear(folder)
        self.parts = frozenset(manifest["parts"])
        self.limits_repeats = bool(manifest["support"])
        self._bias = float(manifest["bonuses"]["free"])
        self.bonuses = 0.0, manifest["bonuses"]["spending"] - self._bias

    def score(self, group: Group, decoder: Decoder) -> Scores:
        scores = score_parts(
            self._features(group, decoder), self._weights, group.size, reorder=True
        )
        return with_free_stops(with_token_bias(scores, self._bias), group)

    def explain(self, group: Group, decoder: Decoder, found: Structure) -> dict[str, float]:
        scored = [k for k, t in enumerate(found.tokens) if group.sentence.kinds[t] != Kind.STOP]
        tokens, heads = [found.tokens[k] for k in scored], found.heads
        heads = heads and [heads[k] for k in scored]
        return contributions(
            self._features(group, decoder), self._weights, tokens, heads, group.size
        )

    def _features(self, group: Group, decoder: Decoder) -> PartFeatures:
        return group_features(group, self._language_model, decoder.parts, self.limits_repeats)


def group_features(
    group: Group, language_model: LanguageModel, parts: Iterable[str], support: bool
) -> PartFeatures:
    source = _input(group)
    supporting = list(_support_templates(group, source.columns)) if support else []
    shortness = len(group.blocks) / (group.size - 2)
    tokens = list(token_templates(source, lexical=False, widest=2))
    features = {"token": Features("token", tokens, group.size, shortness)}
    for part in parts:
        if part == "bigram":
            chances = 10 ** language_model.log_probabilities(group.sentence.words[1:-1], 2)
            templates = [*bigram_templates(source), *supporting]
        else:
            chances, templates = None, [*arc_templates(source), *supporting]
        features[part] = Features(part, templates, group.size, shortness, chances)
    return features


def _input(group: Group) -> Input:
    """A pair is `in the input` if any sentence has those two words so, wherever they are from."""
    described = [describe(each.sentence, each.parse) for each in group.analyses]
    columns = {
        name: Column(
            name,
            [
                own.labels[0],
                *(x for each in described for x in each[name].labels[1:-1]),
                own.labels[-1],
            ],
        )
        for name, own in described[0].items()
    }
    word = np.unique(group.sentence.lower, return_inverse=True)[1]
    adjacent, governs = np.zeros((2, group.size, group.size), np.bool_)
    for block in group.blocks:
        tokens = [token for token in block if group.sentence.kinds[token] != Kind.STOP]
        adjacent[word[[0, *tokens]], word[[*tokens, 0]]] = True
    governs[word[group.parse.heads[1:-1]], word[1:-1]] = True
    together = group.owner[:, None] == group.owner
    together[0] = True
    return Input(columns, adjacent[np.ix_(word, word)], governs[np.ix_(word, word)], together)


def _support_templates(group: Group, columns: Columns) -> Iterator[Template]:
    support, heads = group.support.clip(0, _LEVELS[-1]), group.parse.heads
    coarse, tags = columns["coarse tag"].labels, columns["tag"].labels
    below = np.zeros((group.size, group.size), np.float32)
    for token in range(1, group.size - 1):
        below[group.parse.ancestors(token), token] = 1
    below /= below.sum(axis=1, keepdims=True).clip(1)

    def by_level(name: str, tokens: Iterable[int]) -> Column:
        return Column(name, [f"{support[t]} {coarse[t]}" * bool(support[t]) for t in tokens])

    amounts = group.support.astype(np.float32)
    each = [
        Column("support, by coarse tag", coarse, amounts),
        by_level("support and coarse tag", range(group.size)),
        Column("governor's support, by coarse tag", [coarse[h] for h in heads], amounts[heads]),
        by_level("governor's support and coarse tag", heads),
        *(
            Column(
                f"subtree's share with support {level}, by coarse tag",
                coarse,
                below @ (support == level),
            )
            for level in _LEVELS
        ),
    ]
    yield from (Template(slots) for column in each for slots in [(column, None), (None, column)])
    both = Column("support and tag", [f"{s} {tag}" for s, tag in zip(support, tags, strict=True)])
    yield Template((both, both))
