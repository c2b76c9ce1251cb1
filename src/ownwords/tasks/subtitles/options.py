"""The options of `subtitles`, checked once wherever they come from."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any, Literal, TypedDict, get_args

from ownwords.tasks import checks
from ownwords.tasks.compress.options import Options

Format = Literal["srt", "vtt", "ass"]
MOST_LINES = 10


class SubtitleKeywords(TypedDict, total=False):
    """Fields of `SubtitleOptions`, for type checkers. None leaves an option as it is."""

    cps: float | None
    lines: int | None
    line_chars: int | None
    keep: str | Sequence[str] | None
    guards: bool
    keep_attribution: bool
    verbatim: bool
    check: bool
    format: Format | None


@dataclass(frozen=True)
class SubtitleOptions:
    cps: float = 17
    lines: int = 2
    line_chars: int = 42
    keep: tuple[str, ...] = ()
    guards: bool = True
    keep_attribution: bool = False
    verbatim: bool = False
    check: bool = False
    format: Format | None = None

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> "SubtitleOptions":
        checks.known(keywords, SubtitleKeywords)
        return cls(**checks.changes(keywords, _CHECKS))

    def characters_in(self, milliseconds: int) -> int:
        # As a fraction, because 12.5 * 4.56 is 56.999... in floating point.
        return max(math.floor(Fraction(str(self.cps)) * milliseconds / 1000), 0)


def _speed(name: str, value: Any) -> float:
    if isinstance(value, bool) or not (isinstance(value, Real) and float(value) > 0):
        raise checks.refuse(name, "a number above 0", value)
    return min(float(value), 1e9)


def _format(name: str, value: object) -> str:
    if not (isinstance(value, str) and value.lower() in get_args(Format)):
        raise checks.refuse(name, "srt, vtt or ass", value)
    return value.lower()


_CHECKS: checks.Checks = {
    "cps": _speed,
    "lines": checks.count_up_to(MOST_LINES),
    "line_chars": checks.count,
    "keep": lambda name, phrases: Options.of({name: phrases}).keep,
    **dict.fromkeys(["guards", "keep_attribution", "verbatim", "check"], checks.flag),
    "format": _format,
}
