"""What `align` returns."""

from dataclasses import InitVar, dataclass
from typing import Any

from ownwords.pipeline.records import record_of
from ownwords.tasks.align.notes import Notes


@dataclass(frozen=True)
class Alignment:
    links: tuple[tuple[int, int], ...]
    """(i, j): source token i says what target token j says. Tokens are counted from 0."""
    phrases: tuple[tuple[int, int, int, int], ...]
    """(i, i_end, j, j_end), ends exclusive. Together they hold exactly the links."""
    edges: tuple[tuple[int, int], ...]
    """The linked tokens whose arcs are aligned too."""
    source_tokens: tuple[tuple[int, int], ...]
    """(start, end) in the text, in code points."""
    target_tokens: tuple[tuple[int, int], ...]
    score: float | None = None
    """What the parts that the decoder covers gain over aligning nothing."""
    optimal: bool = True
    """True only when no alignment that keeps the anchors is better under the model."""
    gap: float | None = None
    """How much better the best alignment could be, where that is known."""
    id: Any = None
    _notes: InitVar[tuple[Notes, Notes] | None] = None  # no part of the record

    def __post_init__(self, _notes: tuple[Notes, Notes] | None) -> None:
        vars(self)["_notes"] = _notes

    @property
    def notes(self) -> tuple[Notes, Notes] | None:
        """For marking the changes. Its form may change."""
        notes: tuple[Notes, Notes] | None = vars(self)["_notes"]
        return notes

    @property
    def pharaoh(self) -> str:
        """The links as fast_align writes them: `0-0 1-2`."""
        return " ".join(f"{i}-{j}" for i, j in self.links)

    def to_record(self) -> dict[str, Any]:
        """The JSON record, without the fields that do not apply."""
        return {name: value for name, value in record_of(self).items() if name != "_notes"}
