"""A request's body as a row, and a record or an error as a response."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import Request, Response

from ownwords.errors import BadInputError, InfeasibleError, OwnwordsError, TooLargeError
from ownwords.web.operations import Record, with_id

STATUSES = {"infeasible": 422, "bad_input": 422, "too_large": 413, "busy": 503, "timeout": 504}
SAFETY = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
}


async def read_body(request: Request, limit: int) -> bytearray:
    """Counts as it reads, since a chunked body declares no length."""
    body = bytearray()
    if int(request.headers.get("content-length", 0)) <= limit:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                break
        else:
            return body
    raise TooLargeError(
        f"The body is over this server's limit of {limit:,} bytes. "
        "Split it, or start the server with a larger --max-body."
    )


def parse_body(body: bytes | bytearray) -> dict[str, Any]:
    try:
        # As in JSON Lines, NaN is "none".
        row = json.loads(body.decode("utf-8-sig"), parse_constant=lambda _: None)
        if not isinstance(row, dict):
            raise BadInputError('The body must be one JSON object, such as {"text": "..."}.')
        if row.get("id") is not None:
            _encode([[row["id"]]])  # it must be possible to send it back
    except UnicodeDecodeError as error:
        raise BadInputError(f"The body is not UTF-8, at byte {error.start}.") from error
    except json.JSONDecodeError as error:
        raise BadInputError(
            f"The body is not JSON: {error.msg} at line {error.lineno}, column {error.colno}."
        ) from error
    except BadInputError:
        raise
    except (ValueError, RecursionError) as error:
        raise BadInputError("The body's JSON is nested too deeply or has a huge number.") from error
    return row


def respond(record: Record, status: int = 200, headers: Mapping[str, str] = {}) -> Response:
    return Response(_encode(record), status, {**SAFETY, **headers}, "application/json")


def refuse(error: OwnwordsError, row: Mapping[str, Any]) -> Response:
    headers = {"Retry-After": "1"} if error.code == "busy" else {}
    if isinstance(error, InfeasibleError) and error.minimum:
        headers["Smallest-Budget"] = str(error.minimum)
    return respond(with_id(row, error.to_record()), STATUSES.get(error.code, 500), headers)


def _encode(value: object) -> bytes:
    text = json.dumps(value, ensure_ascii=False, allow_nan=False)
    return text.encode(errors="backslashreplace")  # which is JSON's escape for a lone surrogate
