"""Input files as a stream of items, each of which knows where it came from."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from ownwords.errors import BadInputError, OwnwordsError
from ownwords.formats.jsonl import parse_row

_EXTENSIONS = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
_UNDECODED = re.compile("[\0\udc80-\udcff]")


@dataclass(frozen=True)
class Item:
    place: str
    format: str
    row: dict[str, Any] = field(default_factory=dict)
    error: OwnwordsError | None = None
    blank: bool = False  # an empty line between rows, which comes out as one


def format_of(path: Path | None) -> str:
    return _EXTENSIONS.get(path.suffix.lower(), "text") if path else "text"


def open_text(path: Path | None) -> TextIO:
    """A file or standard input. Bytes that do not decode are kept, to fail their own line only."""
    # Not sys.stdin, whose lock would stop Python from ending while a thread waits on it.
    source = path or sys.stdin.fileno()
    return open(source, encoding="utf-8-sig", errors="surrogateescape", closefd=bool(path))


def read_items(path: Path | None, format: str) -> Iterator[Item]:
    with open_text(path) as stream:
        for number, line in enumerate(stream, 1):
            yield line_item(f"{path or 'stdin'}:{number}", format, line.removesuffix("\n"))


def line_item(place: str, format: str, line: str) -> Item:
    try:
        if _UNDECODED.search(line):
            raise BadInputError("This line is not UTF-8 text.")
        if format == "text":
            return Item(place, format, {"text": line})
        return (
            Item(place, format, parse_row(line))
            if line.strip()
            else Item(place, format, blank=True)
        )
    except BadInputError as error:
        return Item(place, format, error=error)
