"""Checks of an option's value. Each takes its name and value, and returns the value to use."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from ownwords.errors import BadInputError

Checks = dict[str, Callable[[str, Any], Any]]


def known(keywords: Mapping[str, Any], verb: type) -> None:
    if unknown := sorted(set(keywords) - set(verb.__annotations__)):
        options = ", ".join(verb.__annotations__)
        raise BadInputError(f"There is no option {unknown[0]}. The options are: {options}.")


def changes(row: Mapping[str, Any], checks: Checks) -> dict[str, Any]:
    """The options that a row sets. Null is ignored, and so are other keys."""
    return {k: checks[k](k, value) for k, value in row.items() if k in checks and value is not None}


def refuse(name: str, wanted: str, value: object) -> BadInputError:
    return BadInputError(f"{name} must be {wanted}, not {value!r:.60}.")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def count(name: str, value: Any) -> int:
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if not (_is_number(value) and whole and value >= 1):
        raise refuse(name, "a whole number, 1 or more", value)
    return min(int(value), 10**9)


def rate(name: str, value: Any) -> float:
    if not (_is_number(value) and 0 < value <= 1):
        raise refuse(name, "above 0 and at most 1", value)
    return float(value)


def share(name: str, value: Any) -> float:
    if not (_is_number(value) and 0 <= value <= 1):
        raise refuse(name, "from 0 to 1", value)
    return float(value)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise refuse(name, "true or false", value)
    return value


def strings(name: str, value: object) -> Sequence[str]:
    if not (isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)):
        raise refuse(f'"{name}"', "a list of strings", value)
    return value


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise refuse(name, "a text", value)
    return value


def seconds(name: str, value: Any) -> float:
    if not (_is_number(value) and value > 0):
        raise refuse(name, "a number of seconds above 0", value)
    return float(min(value, 1e9))


def count_up_to(most: int) -> Callable[[str, Any], int]:
    def check(name: str, value: Any) -> int:
        if count(name, value) > most:
            raise refuse(name, f"at most {most}", value)
        return count(name, value)

    return check
