"""The options of `align`, checked once wherever they come from."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from ownwords.tasks import checks

LONGEST_PHRASE = 6


class AlignmentKeywords(TypedDict, total=False):
    """The fields of `AlignmentOptions`, for type checkers. None leaves an option as it is."""

    pretokenized: bool
    possible: bool
    decoder: str | None
    max_phrase: int | None
    time_limit: float | None


@dataclass(frozen=True)
class AlignmentOptions:
    pretokenized: bool = False
    possible: bool = False
    decoder: str | None = None
    max_phrase: int | None = None
    time_limit: float | None = None

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> "AlignmentOptions":
        checks.known(keywords, AlignmentKeywords)
        return cls().overridden_by(keywords)

    def overridden_by(self, row: Mapping[str, Any]) -> "AlignmentOptions":
        # In a corpus's rows, `possible` is a list of links and not this option.
        row = {**row, "possible": None} if isinstance(row.get("possible"), list) else row
        return replace(self, **checks.changes(row, _CHECKS))


_CHECKS: checks.Checks = {
    "pretokenized": checks.flag,
    "possible": checks.flag,
    "decoder": checks.text,
    "max_phrase": checks.count_up_to(LONGEST_PHRASE),
    "time_limit": checks.seconds,
}
