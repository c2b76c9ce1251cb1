"""The decoders by name, and the parts that each one needs scored."""

from collections.abc import Callable
from dataclasses import dataclass

from ownwords.decode.deadline import Deadline
from ownwords.decode.problem import Constraints, Scores, Structure
from ownwords.decode.search import best_structure
from ownwords.errors import BadInputError

DEFAULT = "dp-2gr-dep"


@dataclass(frozen=True)
class Decoder:
    parts: tuple[str, ...]
    solve: Callable[[Scores, Constraints, Deadline], Structure | None]

    def objective(self, scores: Scores) -> Scores:
        """The parts of `scores` that this decoder covers."""
        return Scores(**{part: getattr(scores, part) for part in self.parts})


DECODERS = {
    "dp-2gr": Decoder(("bigram",), best_structure),
    "dp-dep": Decoder(("arc",), best_structure),
    "dp-2gr-dep": Decoder(("bigram", "arc"), best_structure),
}


def find_decoder(name: str | None) -> Decoder:
    name = name or DEFAULT
    if name.lower() not in DECODERS:
        raise BadInputError(f"There is no decoder {name!r}. Choose from: {', '.join(DECODERS)}.")
    return DECODERS[name.lower()]
