"""The kinds of value that an option can have: each with its check, and its limits as a schema."""

import math
import os
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from ownwords.errors import BadInputError

_HUGE = 10**9  # more is as good as this, and would overflow the decoders' arrays
_MOST_PHRASES = 1000


@dataclass(frozen=True)
class Kind:
    type: Any  # as a command line or a config gives it
    check: Callable[[str, Any], Any]  # from the option's name and value to the value to use
    schema: Mapping[str, Any]
    unset: Any = None


def plain(value: Any) -> Any:
    """A NumPy or pandas value as Python's own, and their marks for "missing" as None."""
    value = value.tolist() if hasattr(value, "tolist") else value
    is_nan = isinstance(value, float) and math.isnan(value)
    return None if is_nan or type(value).__name__ in ("NAType", "NaTType") else value


def refuse(name: str, wanted: str, value: object) -> BadInputError:
    return BadInputError(f"{name} must be {wanted}, not {shown(value):.60}.")


def shown(value: object) -> str:
    try:
        return repr(value)
    except RecursionError:
        return f"a deeply nested {type(value).__name__}"


def strings(name: str, value: object) -> Sequence[str]:
    if not (isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)):
        raise refuse(f'"{name}"', "a list of strings", value)
    return value


def count(most: int | None = None) -> Kind:
    def check(name: str, value: Any) -> int:
        whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
        if not (_is_number(value) and whole and value >= 1):
            raise refuse(name, "a whole number, 1 or more", value)
        if most and value > most:
            raise refuse(name, f"at most {most}", value)
        return min(int(value), _HUGE)

    return Kind(int, check, {"type": "integer", "minimum": 1} | ({"maximum": most} if most else {}))


def number(wanted: str, *, may_be_zero: bool = False, most: float | None = None) -> Kind:
    def check(name: str, value: Any) -> float:
        is_enough = _is_number(value) and (value >= 0 if may_be_zero else value > 0)
        if not is_enough or (most and value > most):
            raise refuse(name, wanted, value)
        return float(min(value, _HUGE))

    schema = {"type": "number", "minimum" if may_be_zero else "exclusiveMinimum": 0}
    return Kind(float, check, schema | ({"maximum": most} if most else {}))


def query(longest: int) -> Kind:
    def check(name: str, value: object) -> str | None:
        if len(text := _text(name, value)) > longest:
            raise refuse(name, f"at most {longest} characters", value)
        return text.strip() or None

    return Kind(str, check, {"type": "string", "maxLength": longest})


def one_of(*choices: str) -> Kind:
    def check(name: str, value: object) -> str:
        if not (isinstance(value, str) and value.lower() in choices):
            raise refuse(name, f"{', '.join(choices[:-1])} or {choices[-1]}", value)
        return value.lower()

    return Kind(str, check, {"type": "string", "enum": choices})


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise refuse(name, "true or false", value)
    return value


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise refuse(name, "a text", value)
    return value


def _phrases(name: str, value: object) -> tuple[str, ...]:
    phrases = [value] if isinstance(value, str) else value
    if not (
        isinstance(phrases, list | tuple | set | frozenset)
        and len(phrases) <= _MOST_PHRASES
        and all(isinstance(phrase, str) for phrase in phrases)
    ):
        raise refuse(name, f"a phrase, or a list of at most {_MOST_PHRASES}", value)
    return tuple(phrase for phrase in phrases if phrase.strip())


def _patterns(name: str, value: object) -> tuple[str | re.Pattern[str], ...]:
    patterns = [value] if isinstance(value, str | re.Pattern) else value
    if not isinstance(patterns, list | tuple) or len(patterns) > _MOST_PHRASES:
        raise refuse(name, f"a pattern, or a list of at most {_MOST_PHRASES}", value)
    for pattern in patterns:
        try:
            re.compile(pattern).search("")
        except (re.error, TypeError, OverflowError, RecursionError) as error:
            raise BadInputError(
                f"{name}: {shown(pattern):.200} is not a regular expression: {error}."
            ) from error
    return tuple(patterns)


def _spans(name: str, value: object) -> tuple[tuple[int, ...], ...]:
    if not isinstance(value, list | tuple):
        raise refuse(name, "a list of [start, end]", value)
    for span in map(plain, value):
        is_list = isinstance(span, list | tuple) and len(span) in (2, 3)
        is_whole = is_list and all(_is_number(x) and isinstance(x, Integral) for x in span)
        if not (is_whole and min(span) >= 0 and span[-2] <= span[-1]):
            raise refuse(f"Each of {name}", "[start, end], as whole numbers from 0", span)
    return tuple(tuple(map(int, span)) for span in value)


def _name_or_path(name: str, value: object) -> str | None:
    if not isinstance(value, str | os.PathLike):
        raise refuse(name, "a name or a path", value)
    return os.fspath(value) or None


FLAG = Kind(bool, _flag, {"type": "boolean"}, unset=False)
TEXT = Kind(str, _text, {"type": "string"})
COUNT = count()
SECONDS = number("a number of seconds above 0")
SHARE = number("from 0 to 1", may_be_zero=True, most=1)
PHRASES = Kind(list[str], _phrases, {"type": ["string", "array"], "items": {"type": "string"}}, ())
PATTERNS = Kind(list[str], _patterns, PHRASES.schema, ())
_SPAN = {"type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": 2, "maxItems": 3}
SPANS = Kind(list, _spans, {"type": "array", "items": _SPAN})
NAME_OR_PATH = Kind(str, _name_or_path, TEXT.schema)
