"""JSON Lines, a row at a time."""

import json
from typing import Any

from ownwords.errors import BadInputError


def parse_row(line: str) -> dict[str, Any]:
    try:
        row = json.loads(line, parse_constant=lambda _: None)  # NaN is how pandas writes "none"
    except json.JSONDecodeError as error:
        raise BadInputError(
            f"This line is not JSON: {error.msg} at column {error.colno}. "
            "JSON Lines has one whole object a line."
        ) from error
    except (ValueError, RecursionError) as error:
        raise BadInputError(
            "This line's JSON is nested too deeply or has a huge number."
        ) from error
    if not isinstance(row, dict):
        raise BadInputError('Each line must be one JSON object, such as {"text": "..."}.')
    return row


def dump_row(row: dict[str, Any]) -> str:
    line = json.dumps(row, ensure_ascii=False)
    # Some readers end a line at these too.
    for separator in ("\u2028", "\u2029", "\x85"):
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line
