"""A language is a folder beside `english/`, found by its name."""

from functools import cache
from importlib import import_module
from typing import Any

DEFAULT_LANGUAGE = "english"


@cache
def language_part(language: str, part: str) -> Any:
    """A module of a language's folder. Whoever asks has a protocol that says what is in it."""
    return import_module(f"ownwords.{language}.{part}")
