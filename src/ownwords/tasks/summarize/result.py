"""What `summarize` returns."""

from dataclasses import dataclass, field
from typing import Any

from ownwords.pipeline.records import Usage, record_of


@dataclass(frozen=True)
class Part:
    """What one document gave to a summary."""

    document: int
    text: str
    relevance: float | None = None
    """With a query, the chance that the sentences which this part is cut from answer it."""

    def to_record(self) -> dict[str, Any]:
        return record_of(self)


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
    parts: tuple[Part, ...] | None = field(default=None, compare=False)
    """One for each document that gave anything, in order."""
    messages: list[dict[str, Any]] | None = field(default=None, compare=False)
    """If messages were given: those that stay, each with what is left of its content."""
    answered: bool | None = field(default=None, compare=False)
    """With a query: false if nothing in the documents seems to answer it."""
    warning: str | None = field(default=None, compare=False)
    """That nothing answers the query, or that it was matched without the reranker."""
    usage: Usage | None = field(default=None, compare=False)
    """With a budget, the size of the input and of the output."""

    def to_record(self) -> dict[str, Any]:
        """The JSON record, without the fields that do not apply."""
        return record_of(self)
