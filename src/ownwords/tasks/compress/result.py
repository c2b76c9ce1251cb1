"""What `compress` returns."""

from dataclasses import dataclass, field
from typing import Any

from ownwords.pipeline.records import Usage, record_of
from ownwords.text.graph import Frame


@dataclass(frozen=True)
class Compression:
    text: str
    spans: tuple[tuple[int, int], ...]
    """Where each span of `text` came from, in code points."""
    score: float | None = None
    """The sum of the calibrated part scores that the decoder covers. Unchanged text has none."""
    optimal: bool = True
    """True only when no valid output is better under the model."""
    gap: float | None = None
    """How much better the best output could be, where that is known."""
    tree: tuple[tuple[int, int, int], ...] | None = None
    """(start, end, head) for each token; `head` indexes this list, and is -1 for a root."""
    id: Any = None
    alternatives: tuple["Compression", ...] | None = None
    """The best distinct texts, starting with this one."""
    ladder: tuple["Compression", ...] | None = None
    """The best text with each feasible number of words, shortest first."""
    explanation: tuple[tuple[str, float], ...] | None = None
    """The features that weighed most, each with what it added to `score`."""
    frames: tuple[Frame, ...] | None = None
    """The input's frames that the output still has, with offsets into the input."""
    amr: str | None = None
    """The same for an AMR, in PENMAN notation."""
    confidence: float | None = field(default=None, compare=False)
    """The chance that the least sure sentence is publishable, if the model can estimate it."""
    doubts: tuple[tuple[int, int], ...] | None = None
    """The spans of the input whose loss is doubtful, if there are any."""
    usage: Usage | None = field(default=None, compare=False)
    """With a budget, the size of the input and of the output."""

    def to_record(self) -> dict[str, Any]:
        """The JSON record, without the fields that do not apply."""
        return record_of(self)
