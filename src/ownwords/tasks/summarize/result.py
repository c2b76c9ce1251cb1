"""What `summarize` returns."""

from dataclasses import dataclass, field
from typing import Any

from ownwords.pipeline.records import record_of


@dataclass(frozen=True)
class Summary:
    text: str
    spans: tuple[tuple[int, int, int], ...]
    """(document, start, end): where each span of `text` came from, in code points."""
    score: float | None = None
    """What the summary covers, less what its cuts cost. Unchanged text has none."""
    optimal: bool = True
    """True only for unchanged text: the search for a summary proves nothing."""
    id: Any = None
    confidence: float | None = field(default=None, compare=False)
    """The chance that the least sure sentence is publishable, if the model can estimate it."""
    doubts: tuple[tuple[int, int, int], ...] | None = None
    """The spans of the documents whose loss is doubtful, if there are any."""

    def to_record(self) -> dict[str, Any]:
        """The JSON record, without the fields that do not apply."""
        return record_of(self)
