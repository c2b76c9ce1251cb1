"""What a server allows, and what it says when it is full."""

from dataclasses import dataclass

from ownwords.errors import OwnwordsError


@dataclass(frozen=True)
class Limits:
    max_body: int = 1_000_000  # bytes
    time_limit: float = 30.0  # seconds, from a request's arrival
    queue: int = 64  # requests that may wait for a worker


class BusyError(OwnwordsError):
    """The queue is full, or the server is stopping."""

    code = "busy"
