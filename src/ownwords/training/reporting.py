"""How a learner tells of its progress."""

from collections.abc import Iterable
from typing import TypeVar

Step = TypeVar("Step")


class Reporter:
    """Says nothing; the command line has one that draws on the terminal."""

    def track(self, steps: Iterable[Step], title: str, total: int | None) -> Iterable[Step]:
        return steps

    def say(self, line: str) -> None:
        pass
