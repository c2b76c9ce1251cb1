"""An alignment model, opened from its folder, and the parts that each decoder needs."""

from pathlib import Path

from ownwords.errors import BadInputError
from ownwords.score.encoder import Encoder
from ownwords.score.linear.alignment import LinearAligner
from ownwords.score.manifest import reading
from ownwords.score.model import Model
from ownwords.score.neural.alignment import NeuralAligner

ALIGNMENT_PARTS = {"links": ("link",), "ilp-phr": ("phrase",), "ilp-phr-edg": ("phrase", "edge")}
DEFAULT_PHRASE = 3  # tokens


class AlignmentModel(Model):
    def __init__(self, folder: Path | None = None, encoder: Encoder | Path | None = None) -> None:
        super().__init__("align", folder, encoder)
        with reading(self.folder):
            scorer = LinearAligner if self.is_linear else NeuralAligner
            self.scorer = scorer(self.folder, self.manifest)
            self.max_phrase = int(self.manifest.get("max_phrase", DEFAULT_PHRASE))
            self._own = find_aligner(self.manifest.get("decoder", "links"))

    def parts(self, decoder: str | None, possible: bool) -> tuple[str, ...]:
        """Of a decoder that this model can serve. By default, the one that it was trained for."""
        name = find_aligner(decoder or self._own)
        usable = [n for n, parts in ALIGNMENT_PARTS.items() if self.scorer.parts.issuperset(parts)]
        if name not in usable:
            raise BadInputError(
                f"This model does not score the parts of {name}. Choose from: {', '.join(usable)}."
            )
        if possible and not self.scorer.scores_possible:
            raise BadInputError("This model knows only sure links. Train one with --possible.")
        return ALIGNMENT_PARTS[name]


def find_aligner(name: str) -> str:
    if name.lower() not in ALIGNMENT_PARTS:
        choices = ", ".join(ALIGNMENT_PARTS)
        raise BadInputError(f"There is no alignment decoder {name!r}. Choose from: {choices}.")
    return name.lower()
