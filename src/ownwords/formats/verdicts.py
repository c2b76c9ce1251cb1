"""Rows for learning to edit: a text with its versions, with judged outputs, or alone."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ownwords.errors import BadInputError
from ownwords.formats.pairs import required_rows, style_of, text_of, texts_of

FAULTS = ("false", "broken", "weak")  # the worst first: an output has the worst label that applies
LABELS = ("good", *FAULTS)


@dataclass(frozen=True)
class Verdict:
    text: str
    label: str


@dataclass(frozen=True)
class Edited:
    text: str
    versions: tuple[str, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    style: str = "edit"


def read_edited(path: Path, style: str = "edit", may_be_bare: bool = False) -> list[Edited]:
    """A row's own `style` overrides `style`. With `may_be_bare`, a row needs no labels."""
    return [_edited(place, row, style, may_be_bare) for place, row in required_rows(path)]


def _edited(place: str, row: dict[str, Any], style: str, may_be_bare: bool) -> Edited:
    verdicts = _verdicts(place, row.get("outputs") or [])
    # An empty list says that nothing can go.
    has_none = row.get("references") == [] or (
        "references" not in row and (verdicts or may_be_bare)
    )
    versions = () if has_none else tuple(texts_of(place, row, "references"))
    return Edited(text_of(place, row), versions, verdicts, style_of(place, row, style))


def _verdicts(place: str, outputs: Any) -> tuple[Verdict, ...]:
    if not (isinstance(outputs, list) and all(isinstance(each, dict) for each in outputs)):
        raise BadInputError(f'{place}: "outputs" must be a list, each with "text" and "label".')
    verdicts = tuple(
        Verdict(text_of(place, each), str(each.get("label")).strip().lower()) for each in outputs
    )
    for verdict in verdicts:
        if verdict.label not in LABELS:
            raise BadInputError(
                f'{place}: "label" must be one of {", ".join(LABELS)}, not {verdict.label!r:.60}.'
            )
    return verdicts
