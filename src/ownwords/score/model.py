"""A compression model, opened from its folder."""

from pathlib import Path

from ownwords.score.analyser import Analyser
from ownwords.score.encoder import Encoder
from ownwords.score.manifest import SHIPPED, read_manifest
from ownwords.score.neural.compression import NeuralScorer

DEFAULT_MODEL = SHIPPED / "compress"


class CompressionModel:
    """A scorer, with its own copy of the analyser whose outputs it was trained on."""

    def __init__(self, folder: Path | None = None, encoder: Path | None = None) -> None:
        self.folder = folder or DEFAULT_MODEL
        self.manifest = read_manifest(self.folder, "compress")
        self.analyser = Analyser(self.folder / "analyser", Encoder(encoder))
        self.scorer = NeuralScorer(self.folder, self.manifest)
