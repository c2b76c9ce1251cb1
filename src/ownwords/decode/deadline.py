"""A time limit that long jobs look at between their steps."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ownwords.errors import TimeLimitError
from ownwords.workers import stop_if_abandoned


class _Stopwatch:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stops, self._stopped_at, self._lost = 0, 0.0, 0.0

    def now(self) -> float:
        with self._lock:
            return (self._stopped_at if self._stops else time.monotonic()) - self._lost

    @contextmanager
    def stopped(self) -> Iterator[None]:
        with self._lock:
            self._stopped_at = self._stopped_at if self._stops else time.monotonic()
            self._stops += 1
        try:
            yield
        finally:
            with self._lock:
                self._stops -= 1
                self._lost += 0 if self._stops else time.monotonic() - self._stopped_at


# The time that a first run takes to compile counts against no limit, in any thread.
_STOPWATCH = _Stopwatch()
now, clock_stopped = _STOPWATCH.now, _STOPWATCH.stopped


@dataclass(frozen=True)
class Deadline:
    at: float = math.inf

    @classmethod
    def after(cls, seconds: float | None) -> "Deadline":
        return cls() if seconds is None else cls(now() + seconds)

    @property
    def passed(self) -> bool:
        """Wherever work can stop for its time, it stops too if nobody waits for it."""
        stop_if_abandoned()
        return now() >= self.at

    @property
    def remaining(self) -> float:
        return max(self.at - now(), 0.0)


NEVER = Deadline()


def timed_out(time_limit: float | None) -> TimeLimitError:
    return TimeLimitError(f"No output was found within {time_limit} seconds.")
