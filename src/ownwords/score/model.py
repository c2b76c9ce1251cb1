"""Models, opened from their folders. Each has the analyser whose outputs it was trained on."""

import os
from functools import cached_property
from pathlib import Path

from ownwords.decode.catalogue import (
    DECODERS,
    DEFAULT,
    Decoder,
    find_decoder,
)
from ownwords.decode.problem import Scores
from ownwords.errors import BadInputError, ModelError
from ownwords.score.analyser import Analyser, Analysis
from ownwords.score.confidence import Risk
from ownwords.score.encoder import Encoder
from ownwords.score.linear.compression import LinearScorer
from ownwords.score.manifest import SHIPPED, language_of, read_manifest, reading
from ownwords.score.neural.compression import NeuralScorer
from ownwords.score.neural.editing import EditScorer
from ownwords.text.tokens import Sentence

DEFAULT_MODEL, ACCURATE_MODEL, NEWS_MODEL = (SHIPPED / n for n in ("compress", "accurate", "news"))
Assessment = tuple[Scores, Risk | None]
_SCORERS = ("editing", "neural", "linear")


def model_folder(name: str | os.PathLike[str]) -> Path:
    """A folder, or else the name of the larger shipped model."""
    folder = Path(name)
    return ACCURATE_MODEL if folder == Path("accurate") and not folder.is_dir() else folder


def analyser_of(folder: Path) -> Path:
    """A model has its own copy, but the shipped ones share two."""
    if folder.resolve().parent == SHIPPED.resolve():
        folder = DEFAULT_MODEL if folder.name in ("compress", "accurate") else NEWS_MODEL
    return folder / "analyser"


def news_model_of(folder: Path) -> Path:
    """The model that serves an editing model's other styles: its own, or the shipped one."""
    return folder / "news" if (folder / "news").is_dir() else NEWS_MODEL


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
        if kind not in _SCORERS:
            raise ModelError(
                f"The model {self.folder} has a {kind} scorer, which this ownwords lacks."
            )
        self.is_linear = kind == "linear"


class CompressionModel(Model):
    def __init__(self, folder: Path | None = None, encoder: Encoder | Path | None = None) -> None:
        super().__init__("compress", folder, encoder)
        self.scorer: EditScorer | NeuralScorer | LinearScorer
        with reading(self.folder):
            if self.manifest["scorer"] == "editing":
                self.scorer = EditScorer(self.folder, self.manifest, self.analyser.encoder.folder)
            else:
                scorer = LinearScorer if self.is_linear else NeuralScorer
                self.scorer = scorer(self.folder, self.manifest)
            self._own = DECODERS[self.manifest.get("decoder", DEFAULT)]

    @property
    def has_confidence(self) -> bool:
        return isinstance(self.scorer, EditScorer) and self.scorer.curve is not None

    def in_style(self, style: str) -> "CompressionModel":
        """The head that edits has that one style, and leaves the others to the news model."""
        return self._for_news if isinstance(self.scorer, EditScorer) and style != "edit" else self

    @cached_property
    def _for_news(self) -> "CompressionModel":
        return CompressionModel(news_model_of(self.folder), self.analyser.encoder)

    def assess(self, analysis: Analysis, style: str, decoder: Decoder, reorder: bool) -> Assessment:
        if isinstance(self.scorer, EditScorer):
            return self.scorer.assess(analysis, decoder, reorder)
        return self.scorer.score(analysis, style, decoder, reorder), None

    def risk(self, sentence: Sentence) -> Risk | None:
        return self.assess(self.analyser.analyse(sentence), "edit", self._own, False)[1]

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
