"""Shorten text to an exact budget, using only its own words."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Unpack

from ownwords.errors import (
    BadInputError,
    InfeasibleError,
    ModelError,
    OwnwordsError,
    TimeLimitError,
    TooLargeError,
)
from ownwords.tasks.compress.options import Keywords
from ownwords.tasks.compress.result import Compression

if TYPE_CHECKING:
    from ownwords.engine import Engine

__version__ = "0.1.0"
__all__ = [
    "BadInputError",
    "Compression",
    "InfeasibleError",
    "ModelError",
    "OwnwordsError",
    "TimeLimitError",
    "TooLargeError",
    "compress",
    "compress_many",
    "load",
]

_Folder = str | os.PathLike[str] | None
_loading = threading.Lock()


def load(model: _Folder = None, encoder: _Folder = None) -> "Engine":
    """Open a model folder (default: the shipped one) and an encoder folder (default: the hub's)."""
    from ownwords.engine import Engine  # here, so that `import ownwords` and --help stay quick

    return Engine(model, encoder)


def compress(
    text: str, *, model: _Folder = None, encoder: _Folder = None, **options: Unpack[Keywords]
) -> Compression:
    """Shorten `text` by deleting words. A failure raises an `OwnwordsError`."""
    return _shared(model, encoder).compress(text, **options)


def compress_many(
    items: Iterable[str | Mapping[str, Any]],
    *,
    model: _Folder = None,
    encoder: _Folder = None,
    jobs: int | None = None,
    **options: Unpack[Keywords],
) -> Iterator[Compression | OwnwordsError]:
    """Compress lazily, in order, on every core. An item that fails yields its error."""
    return _shared(model, encoder).compress_many(items, jobs=jobs, **options)


_load_once = lru_cache(maxsize=2)(load)


def _shared(model: _Folder, encoder: _Folder) -> "Engine":
    with _loading:
        return _load_once(*(os.fspath(folder) if folder else None for folder in (model, encoder)))
