"""Rows for evaluating summaries: documents or ready-split sentences, and references."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ownwords.formats.pairs import required_rows, texts_of


@dataclass(frozen=True)
class SummaryRow:
    texts: list[str]
    key: str  # "documents" or "sentences"
    references: list[str]
    id: Any = None

    @property
    def text(self) -> str:
        return " ".join(self.texts)


def read_summaries(path: Path) -> list[SummaryRow]:
    rows = []
    for place, row in required_rows(path):
        key = "sentences" if "sentences" in row and not row.get("documents") else "documents"
        texts, references = (texts_of(place, row, name) for name in (key, "references"))
        rows.append(SummaryRow(texts, key, references, row.get("id")))
    return rows
