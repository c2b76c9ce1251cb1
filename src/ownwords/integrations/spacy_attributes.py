"""`doc._.compressed` and `span._.compressed`, and how they are kept in a Doc.

A Doc holds only JSON text, so that it can be serialized and sent between processes.
"""

import json
from collections.abc import Callable
from typing import Any, cast

from spacy.tokens import Doc, Span

from ownwords.errors import InfeasibleError, OwnwordsError
from ownwords.tasks.compress.result import Compression

Compressor = Callable[[str], Compression | OwnwordsError]
# Keys have the shape of spaCy's own, whose offsets it moves when it cuts and joins Docs.
_PREFIX = ("._.", "ownwords")
_SETTINGS = (*_PREFIX, None, None)
# By their settings. A Doc only chooses among these, so reading one opens no file that it names.
_compressors: dict[str, Compressor] = {}


class Compressed(str):
    """The shortened text, with its record's fields. A failure is empty, and has an `error`."""

    def __new__(cls, record: dict[str, Any]) -> "Compressed":
        return super().__new__(cls, record.get("text", ""))

    def __init__(self, record: dict[str, Any]) -> None:
        self._record = record
        self.text: str = record.get("text", "")
        self.spans: tuple[tuple[int, int], ...] = _each(tuple, record.get("spans")) or ()
        self.score: float | None = record.get("score")
        self.optimal: bool = record.get("optimal", False)
        self.gap: float | None = record.get("gap")
        self.confidence: float | None = record.get("confidence")
        self.doubts: tuple[tuple[int, int], ...] | None = _each(tuple, record.get("doubts"))
        self.tree: tuple[tuple[int, int, int], ...] | None = _each(tuple, record.get("tree"))
        self.ladder: tuple[Compressed, ...] | None = _each(Compressed, record.get("ladder"))
        self.alternatives: tuple[Compressed, ...] | None = _each(
            Compressed, record.get("alternatives")
        )
        self.error = _error(**record["error"]) if "error" in record else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Compressed, (self._record,)

    def to_record(self) -> dict[str, Any]:
        """The record that the command would write."""
        return self.error.to_record() if self.error else dict(self._record)


def register_attributes() -> None:
    """Adding the component does this. Call it to read saved Docs without the component."""
    Doc.set_extension("compressed", getter=compressed, force=True)
    Span.set_extension("compressed", getter=compressed, force=True)


def register_compressor(settings: str, compressor: Compressor) -> None:
    _compressors[settings] = compressor


def assign_settings(doc: Doc, settings: str) -> None:
    """Forgets what an earlier component found."""
    data = _user_data(doc)
    for key in [key for key in data if isinstance(key, tuple) and key[:2] == _PREFIX]:
        del data[key]
    data[_SETTINGS] = settings


def compressed(span: Doc | Span, compressor: Compressor | None = None) -> Compressed | None:
    """Computed once. None if it was not, and the Doc's component is not in this process."""
    text, data = span.text, _user_data(span.doc)
    start = span.start_char if isinstance(span, Span) else 0
    key = (*_PREFIX, start, start + len(text))
    if key not in data:
        compressor = compressor or _compressors.get(data.get(_SETTINGS, ""))
        if not compressor:
            return None
        outcome = compressor(text)
        record: dict[str, Any] = outcome.to_record()
        if isinstance(outcome, InfeasibleError):
            record["error"]["minimum"] = outcome.minimum
        data[key] = json.dumps(record)
    return Compressed(json.loads(data[key]))


def _user_data(doc: Doc) -> dict[Any, str]:
    return cast(dict[Any, str], doc.user_data)


def _each(make: Callable[[Any], Any], entries: list[Any] | None) -> tuple[Any, ...] | None:
    return None if entries is None else tuple(map(make, entries))


def _error(code: str, message: str, minimum: int | None = None) -> OwnwordsError:
    if code == InfeasibleError.code:
        return InfeasibleError(message, minimum)
    kinds = (kind for kind in OwnwordsError.__subclasses__() if kind.code == code)
    return next(kinds, OwnwordsError)(message)
