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

    def rows(
        self, total: int, usable: int, inexact: int, too_long: int, means: str = "deletion"
    ) -> None:
        line = (
            f"{usable} of {total} rows are usable. In {inexact}, {means} cannot reach a "
            "reference, and the nearest output stands in."
        )
        if usable < total:
            unrelated = total - usable - too_long
            line += f" Skipped: {too_long} too long, {unrelated} sharing no word with a reference."
        self.say(line)
