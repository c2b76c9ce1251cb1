"""Rows for training and evaluating fusion: sentences, and the references that fuse them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ownwords.errors import BadInputError
from ownwords.formats.pairs import required_rows, texts_of


@dataclass(frozen=True)
class FusionRow:
    sentences: list[str]
    references: list[str]
    contributors: list[str] | None = None  # the part of each sentence that the references cover
    id: Any = None

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


def read_fusions(path: Path) -> list[FusionRow]:
    rows = []
    for place, row in required_rows(path):
        sentences, references = (texts_of(place, row, key) for key in ("sentences", "references"))
        contributors = texts_of(place, row, "contributors") if row.get("contributors") else None
        if contributors and len(contributors) != len(sentences):
            raise BadInputError(f'{place}: "contributors" must have one text for each sentence.')
        rows.append(FusionRow(sentences, references, contributors, row.get("id")))
    return rows
