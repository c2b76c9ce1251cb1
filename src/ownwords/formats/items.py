"""What a reader yields: an item that knows where it came from, and how its result is written."""

import re
from dataclasses import dataclass, field
from typing import Any

from ownwords.errors import BadInputError, OwnwordsError

_UNDECODED = re.compile("[\udc80-\udcff]")
ENCODING_REMEDY = "Name the file's encoding with --encoding, such as cp1252 or utf-16."


@dataclass(frozen=True)
class Item:
    place: str
    format: str
    row: dict[str, Any] = field(default_factory=dict)
    error: OwnwordsError | None = None
    copied: str | None = None  # not an item but a line that comes out as this: a header, a blank
    cells: str = ""  # a table row as it was written, up to its new last cell
    delimiter: str = ""
    line_end: str = "\n"  # a table keeps its own


def undecoded(text: str) -> BadInputError | None:
    """The error for text that held bytes of another encoding."""
    if _UNDECODED.search(text):
        return BadInputError(
            f"These bytes are not text in the expected encoding. {ENCODING_REMEDY}"
        )
    return None
