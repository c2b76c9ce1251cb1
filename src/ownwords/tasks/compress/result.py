"""What `compress` returns."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Compression:
    text: str
    spans: tuple[tuple[int, int], ...]
    """Where each stretch of `text` came from, in code points."""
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

    def to_record(self) -> dict[str, Any]:
        """The JSON record, without the fields that do not apply."""
        record = {
            "id": self.id,
            "text": self.text,
            "spans": [list(span) for span in self.spans],
            "score": self.score,
            "optimal": self.optimal,
            "gap": self.gap,
            "tree": None if self.tree is None else [list(token) for token in self.tree],
        }
        for name, results in (("alternatives", self.alternatives), ("ladder", self.ladder)):
            record[name] = None if results is None else [result.to_record() for result in results]
        if self.explanation is not None:
            record["explanation"] = [{"feature": f, "weight": w} for f, w in self.explanation]
        return {name: value for name, value in record.items() if value is not None}
