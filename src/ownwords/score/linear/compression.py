"""The linear compression scorer."""

from pathlib import Path

from ownwords.arrays import Floats
from ownwords.decode.catalogue import BASELINE, Decoder
from ownwords.decode.problem import Scores, Structure
from ownwords.score.analyser import Analysis
from ownwords.score.grounding import Grounded
from ownwords.score.linear.baseline import baseline_scores
from ownwords.score.linear.graph_features import GraphFeatures
from ownwords.score.linear.parts import (
    PartFeatures,
    contributions,
    score_parts,
    sentence_features,
    with_token_bias,
)
from ownwords.score.linear.store import load_linear
from ownwords.score.manifest import Manifest


class LinearScorer:
    """It has one style: that of the rows that it learned from."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._weights, self._language_model = load_linear(folder)
        self.parts = frozenset(manifest["parts"])
        self._taxonomy = dict(manifest.get("taxonomy", {}))
        self._significance = float(manifest["significance_weight"])
        self._bonuses = {
            name: (float(bonus["free"]), float(bonus["spending"]))
            for name, bonus in manifest["bonuses"].items()
        }

    def can_score(self, decoder: Decoder) -> bool:
        return decoder.name == BASELINE or self.parts.issuperset(decoder.parts)

    def bonuses(self, style: str, decoder: Decoder) -> tuple[float, float]:
        """What a word earns with no budget, and under one."""
        free, spending = self._calibration(decoder)
        return 0.0, spending - free

    def score(self, analysis: Analysis, style: str, decoder: Decoder, reorder: bool) -> Scores:
        return with_token_bias(self._raw(analysis, decoder, reorder), self._calibration(decoder)[0])

    def graph_gains(self, grounded: Grounded) -> Floats:
        return GraphFeatures(grounded, self._taxonomy).gains(self._weights)

    def explain_graph(
        self, grounded: Grounded, concepts: list[int], edges: list[int]
    ) -> dict[str, float]:
        parts = grounded.parts(concepts, edges)
        return GraphFeatures(grounded, self._taxonomy).contributions(parts, self._weights)

    def _calibration(self, decoder: Decoder) -> tuple[float, float]:
        return self._bonuses[BASELINE if decoder.name == BASELINE else "learned"]

    def _raw(self, analysis: Analysis, decoder: Decoder, reorder: bool) -> Scores:
        if decoder.name == BASELINE:
            return baseline_scores(
                analysis.sentence, analysis.parse, self._language_model, self._significance
            )
        size = len(analysis.sentence) + 2
        return score_parts(self._features(analysis, decoder), self._weights, size, reorder)

    def explain(self, analysis: Analysis, decoder: Decoder, found: Structure) -> dict[str, float]:
        """What each feature adds to an output's score."""
        if decoder.name == BASELINE:
            scores = self._raw(analysis, decoder, reorder=False)
            return {
                "token: significance": Scores(token=scores.token).of(found.tokens, None),
                "trigram: log probability": Scores(trigram=scores.trigram).of(found.tokens, None),
            }
        features, size = self._features(analysis, decoder), len(analysis.sentence) + 2
        return contributions(features, self._weights, found.tokens, found.heads, size)

    def _features(self, analysis: Analysis, decoder: Decoder) -> PartFeatures:
        sentence, parse = analysis.sentence, analysis.parse
        return sentence_features(sentence, parse, self._language_model, decoder.parts)
