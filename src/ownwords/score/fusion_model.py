"""A fusion model, opened from its folder."""

from functools import cached_property
from pathlib import Path

from ownwords.decode.catalogue import (
    DEFAULT_FUSION,
    FUSION_DECODERS,
    Decoder,
    find_decoder,
)
from ownwords.score.encoder import Encoder
from ownwords.score.join_model import JoinModel
from ownwords.score.linear.fusion import LinearFusionScorer
from ownwords.score.manifest import SHIPPED, reading
from ownwords.score.model import Model, mismatch
from ownwords.score.neural.fusion import NeuralFusionScorer


class FusionModel(Model):
    def __init__(self, folder: Path | None = None, encoder: Encoder | Path | None = None) -> None:
        super().__init__("fuse", folder, encoder)
        with reading(self.folder):
            scorer = LinearFusionScorer if self.is_linear else NeuralFusionScorer
            self.scorer = scorer(self.folder, self.manifest)
            self._own = FUSION_DECODERS[self.manifest.get("decoder", DEFAULT_FUSION)]

    @property
    def is_shipped(self) -> bool:
        return self.folder.resolve() == (SHIPPED / "fuse").resolve()

    @cached_property
    def joins(self) -> JoinModel:
        return JoinModel(self.analyser.encoder)

    def decoder(self, name: str | None) -> Decoder:
        decoder = find_decoder(name or self._own.name, among=FUSION_DECODERS)
        if lacking := sorted(set(decoder.parts) - self.scorer.parts):
            usable = [d for d in FUSION_DECODERS.values() if self.scorer.parts.issuperset(d.parts)]
            raise mismatch(decoder, lacking, usable)
        return decoder
