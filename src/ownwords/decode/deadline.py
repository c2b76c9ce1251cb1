"""A time limit that long jobs look at between their steps."""

import math
import time
from dataclasses import dataclass

from ownwords.errors import TimeLimitError


@dataclass(frozen=True)
class Deadline:
    at: float = math.inf

    @classmethod
    def after(cls, seconds: float | None) -> "Deadline":
        return cls() if seconds is None else cls(time.monotonic() + seconds)

    @property
    def passed(self) -> bool:
        return time.monotonic() >= self.at

    @property
    def remaining(self) -> float:
        return max(self.at - time.monotonic(), 0.0)


NEVER = Deadline()


def timed_out(time_limit: float | None) -> TimeLimitError:
    return TimeLimitError(f"No output was found within {time_limit} seconds.")
