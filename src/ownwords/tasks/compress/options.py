"""The options of `compress`, checked once wherever they come from."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, Literal, TypedDict

from ownwords.errors import BadInputError

Style = Literal["edit", "headline"]


class Keywords(TypedDict, total=False):
    """The fields of `Options`, for type checkers. None leaves an option as it is."""

    words: int | None
    rate: float | None
    exact: bool
    style: Style
    guards: bool
    pretokenized: bool
    verbatim: bool
    tree: bool
    decoder: str | None


@dataclass(frozen=True)
class Options:
    words: int | None = None
    rate: float | None = None
    exact: bool = False
    style: Style = "edit"
    guards: bool = True
    pretokenized: bool = False
    verbatim: bool = False
    tree: bool = False
    decoder: str | None = None

    @classmethod
    def of(cls, keywords: Mapping[str, Any]) -> "Options":
        if unknown := sorted(set(keywords) - set(_CHECKS)):
            raise BadInputError(
                f"There is no option {unknown[0]}. The options are: {', '.join(_CHECKS)}."
            )
        return cls().overridden_by(keywords)

    def overridden_by(self, row: Mapping[str, Any]) -> "Options":
        """Keys that are not options are ignored, and so is null."""
        changes = {
            name: _CHECKS[name](name, value)
            for name, value in row.items()
            if name in _CHECKS and value is not None
        }
        return replace(self, **changes) if changes else self

    def word_budget(self, words_in: int) -> int | None:
        budgets = [] if self.words is None else [self.words]
        if self.rate is not None:
            # As a fraction, because 0.29 * 100 is 28.999... in floating point.
            budgets.append(max(math.floor(Fraction(str(self.rate)) * words_in), 1))
        if self.exact and not budgets:
            raise BadInputError("exact needs a word budget: give words or rate too.")
        return min(budgets, default=None)


def _refuse(name: str, wanted: str, value: object) -> BadInputError:
    return BadInputError(f"{name} must be {wanted}, not {value!r:.60}.")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _count(name: str, value: Any) -> int:
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not (_is_number(value) and whole and value >= 1):
        raise _refuse(name, "a whole number, 1 or more", value)
    return int(value)


def _rate(name: str, value: Any) -> float:
    if not (_is_number(value) and 0 < value <= 1):
        raise _refuse(name, "above 0 and at most 1", value)
    return float(value)


def _flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise _refuse(name, "true or false", value)
    return value


def _style(name: str, value: object) -> str:
    if not (isinstance(value, str) and value.lower() in ("edit", "headline")):
        raise _refuse(name, "edit or headline", value)
    return value.lower()


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise _refuse(name, "a text", value)
    return value


_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    **{field.name: _flag for field in fields(Options)},
    **{"words": _count, "rate": _rate, "style": _style, "decoder": _text},
}
