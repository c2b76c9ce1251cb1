"""What `fuse` returns."""

from dataclasses import dataclass, field
from typing import Any

from ownwords.pipeline.records import record_of


@dataclass(frozen=True)
class Fusion:
    text: str
    spans: tuple[tuple[int, int, int], ...]
    """(sentence, start, end): where each span of `text` came from, in code points."""
    score: float | None = None
    """The sum of the calibrated part scores that the decoder covers. Unchanged text has none."""
    optimal: bool = True
    """True only when no valid output is better under the model."""
    gap: float | None = None
    """How much better the best output could be, where that is known."""
    tree: tuple[tuple[int, int, int, int], ...] | None = None
    """(sentence, start, end, head) for each token; `head` indexes this list, -1 for a root."""
    id: Any = None
    alternatives: tuple["Fusion", ...] | None = None
    """The best distinct texts, starting with this one."""
    ladder: tuple["Fusion", ...] | None = None
    """The best text with each feasible number of words, shortest first."""
    explanation: tuple[tuple[str, float], ...] | None = None
    """The features that weighed most, each with what it added to `score`."""
    warning: str | None = None
    """That the sentences are unrelated or disagree, or that a union was cut."""
    confidence: float | None = field(default=None, compare=False)
    """The chance that the least sure sentence is publishable, if the model can estimate it."""
    unused: tuple[int, ...] | None = field(default=None, compare=False)
    """The inputs that gave no word, from 0."""

    def to_record(self) -> dict[str, Any]:
        """The JSON record, without the fields that do not apply."""
        return record_of(self)
