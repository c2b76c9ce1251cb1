"""A compression model, opened from its folder."""

from pathlib import Path

from ownwords.decode.catalogue import DECODERS, DEFAULT, Decoder, find_decoder
from ownwords.errors import BadInputError, ModelError
from ownwords.score.analyser import Analyser
from ownwords.score.encoder import Encoder
from ownwords.score.linear.compression import LinearScorer
from ownwords.score.manifest import SHIPPED, read_manifest, reading
from ownwords.score.neural.compression import NeuralScorer

DEFAULT_MODEL = SHIPPED / "compress"


class CompressionModel:
    """A scorer, with its own copy of the analyser whose outputs it was trained on."""

    def __init__(self, folder: Path | None = None, encoder: Path | None = None) -> None:
        self.folder = folder or DEFAULT_MODEL
        self.manifest = read_manifest(self.folder, "compress")
        self.analyser = Analyser(self.folder / "analyser", Encoder(encoder))
        with reading(self.folder):
            kind = self.manifest["scorer"]
            if kind not in ("neural", "linear"):
                raise ModelError(
                    f"The model {self.folder} has a {kind} scorer, which this ownwords lacks."
                )
            scorer = NeuralScorer if kind == "neural" else LinearScorer
            self.scorer = scorer(self.folder, self.manifest)
            self._own = DECODERS[self.manifest.get("decoder", DEFAULT)]

    def decoder(self, name: str | None, psi: float | None = None, reorder: bool = False) -> Decoder:
        """A decoder whose parts this model scores. By default, the one that it was trained for."""
        usable = [
            decoder
            for decoder in DECODERS.values()
            if self.scorer.can_score(decoder) and (decoder.reorders or not reorder)
        ]
        if name is None:
            alike = [decoder for decoder in usable if decoder.parts == self._own.parts]
            name = (alike[0] if alike and self._own not in usable else self._own).name
        decoder = find_decoder(name, psi)
        if DECODERS[decoder.name] in usable:
            return decoder
        fault = "cannot reorder"
        if not self.scorer.can_score(decoder):
            lacking = " and ".join(part for part in decoder.parts if part not in self.scorer.parts)
            fault = f"needs {lacking} scores, which only a model trained for it has"
        raise BadInputError(
            f"The decoder {decoder.name} {fault}. With this model{' and reorder' * reorder}, "
            f"choose from: {', '.join(decoder.name for decoder in usable)}."
        )
