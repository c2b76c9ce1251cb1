"""Models, opened from their folders. Each has the analyser whose outputs it was trained on."""

from pathlib import Path

from ownwords.decode.catalogue import (
    DECODERS,
    DEFAULT,
    Decoder,
    find_decoder,
)
from ownwords.errors import BadInputError, ModelError
from ownwords.score.analyser import Analyser
from ownwords.score.encoder import Encoder
from ownwords.score.linear.compression import LinearScorer
from ownwords.score.manifest import SHIPPED, language_of, read_manifest, reading
from ownwords.score.neural.compression import NeuralScorer

DEFAULT_MODEL = SHIPPED / "compress"


def analyser_of(folder: Path) -> Path:
    """The shipped models share one analyser. Any other has its own copy."""
    return (DEFAULT_MODEL if folder.resolve().parent == SHIPPED.resolve() else folder) / "analyser"


class Model:
    def __init__(self, task: str, folder: Path | None, encoder: Encoder | Path | None) -> None:
        self.folder = folder or SHIPPED / task
        self.manifest = read_manifest(self.folder, task)
        encoder = encoder if isinstance(encoder, Encoder) else Encoder(encoder)
        self.analyser = Analyser(analyser_of(self.folder), encoder)
        self.language = language_of(self.folder, self.manifest)
        if self.language != self.analyser.language:
            raise ModelError(f"The model {self.folder} has an analyser for another language.")
        kind = self.manifest.get("scorer")
        if kind not in ("neural", "linear"):
            raise ModelError(
                f"The model {self.folder} has a {kind} scorer, which this ownwords lacks."
            )
        self.is_linear = kind == "linear"


class CompressionModel(Model):
    def __init__(self, folder: Path | None = None, encoder: Encoder | Path | None = None) -> None:
        super().__init__("compress", folder, encoder)
        with reading(self.folder):
            scorer = LinearScorer if self.is_linear else NeuralScorer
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
        lacking = (
            [] if self.scorer.can_score(decoder) else sorted(set(decoder.parts) - self.scorer.parts)
        )
        raise mismatch(decoder, lacking, usable, " and reorder" * reorder)


def mismatch(
    decoder: Decoder, lacking: list[str], usable: list[Decoder], mode: str = ""
) -> BadInputError:
    needs = f"needs {' and '.join(lacking)} scores, which only a model trained for it has"
    return BadInputError(
        f"The decoder {decoder.name} {needs if lacking else 'cannot reorder'}. With this "
        f"model{mode}, choose from: {', '.join(other.name for other in usable)}."
    )
