"""A result as its JSON record."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Usage:
    unit: str
    before: int
    after: int


def record_of(result: object) -> dict[str, Any]:
    """The fields of a result, `id` first, without those that are None."""
    record = {}
    for name, value in {"id": None, **vars(result)}.items():
        if value is None:
            continue
        if name == "explanation":
            value = [{"feature": feature, "weight": weight} for feature, weight in value]
        elif isinstance(value, Usage):
            value = asdict(value)
        elif name != "id" and isinstance(value, tuple):
            value = [_plain(entry) for entry in value]
        record[name] = value
    return record


def _plain(entry: Any) -> Any:
    if isinstance(entry, tuple):
        return list(entry)
    return entry.to_record() if hasattr(entry, "to_record") else entry
