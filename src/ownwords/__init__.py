"""Shorten, merge and align text, using only its own words."""

import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from ownwords.tasks.align.options import AlignmentKeywords
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.compress.options import FusionKeywords, Keywords, SummaryKeywords
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.subtitles.options import SubtitleKeywords
from ownwords.tasks.subtitles.result import FittedCue, Subtitles
from ownwords.tasks.summarize.result import Summary

if TYPE_CHECKING:
    from ownwords.engine import Engine

__version__ = "0.1.0"
__all__ = [
    "Alignment",
    "BadInputError",
    "Compression",
    "FittedCue",
    "Fusion",
    "InfeasibleError",
    "ModelError",
    "OwnwordsError",
    "Subtitles",
    "Summary",
    "TimeLimitError",
    "TooLargeError",
    "align",
    "align_many",
    "compress",
    "compress_many",
    "fuse",
    "fuse_many",
    "load",
    "subtitles",
    "summarize",
    "summarize_many",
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
    return _shared("compress", model, encoder).compress(text, **options)


def compress_many(
    items: Iterable[str | Mapping[str, Any]],
    *,
    model: _Folder = None,
    encoder: _Folder = None,
    jobs: int | None = None,
    **options: Unpack[Keywords],
) -> Iterator[Compression | OwnwordsError]:
    """Compress lazily, in order, on every core. An item that fails yields its error."""
    return _shared("compress", model, encoder).compress_many(items, jobs=jobs, **options)


def fuse(
    sentences: Sequence[str],
    *,
    model: _Folder = None,
    encoder: _Folder = None,
    **options: Unpack[FusionKeywords],
) -> Fusion:
    """Say in one sentence what `sentences` share. A failure raises an `OwnwordsError`."""
    return _shared("fuse", model, encoder).fuse(sentences, **options)


def fuse_many(
    items: Iterable[Sequence[str] | Mapping[str, Any]],
    *,
    model: _Folder = None,
    encoder: _Folder = None,
    jobs: int | None = None,
    **options: Unpack[FusionKeywords],
) -> Iterator[Fusion | OwnwordsError]:
    """Fuse lazily, in order, on every core. An item that fails yields its error."""
    return _shared("fuse", model, encoder).fuse_many(items, jobs=jobs, **options)


def align(
    source: str,
    target: str,
    *,
    model: _Folder = None,
    encoder: _Folder = None,
    **options: Unpack[AlignmentKeywords],
) -> Alignment:
    """Link the words that say the same. A failure raises an `OwnwordsError`."""
    return _shared("align", model, encoder).align(source, target, **options)


def align_many(
    items: Iterable[Sequence[str] | Mapping[str, Any]],
    *,
    model: _Folder = None,
    encoder: _Folder = None,
    jobs: int | None = None,
    **options: Unpack[AlignmentKeywords],
) -> Iterator[Alignment | OwnwordsError]:
    """Align lazily, in order, on every core. An item that fails yields its error."""
    return _shared("align", model, encoder).align_many(items, jobs=jobs, **options)


def summarize(
    documents: str | Sequence[str] | None = None,
    *,
    sentences: Sequence[str] | None = None,
    model: _Folder = None,
    encoder: _Folder = None,
    jobs: int | None = None,
    **options: Unpack[SummaryKeywords],
) -> Summary:
    """Fit `documents`, or the `sentences` of one ready-split document, to one budget."""
    engine = _shared("compress", model, encoder)
    return engine.summarize(documents, sentences=sentences, jobs=jobs, **options)


def summarize_many(
    items: Iterable[Sequence[str] | Mapping[str, Any]],
    *,
    model: _Folder = None,
    encoder: _Folder = None,
    jobs: int | None = None,
    **options: Unpack[SummaryKeywords],
) -> Iterator[Summary | OwnwordsError]:
    """Summarize lazily, in order, on every core. An item that fails yields its error."""
    return _shared("compress", model, encoder).summarize_many(items, jobs=jobs, **options)


def subtitles(
    text: str,
    *,
    model: _Folder = None,
    encoder: _Folder = None,
    jobs: int | None = None,
    **options: Unpack[SubtitleKeywords],
) -> Subtitles:
    """Fit the cues of an SRT, WebVTT or ASS file, given as its text, to a reading speed."""
    return _shared("compress", model, encoder).subtitles(text, jobs=jobs, **options)


@lru_cache(maxsize=4)
def _load_once(model: str | None, encoder: str | None, task: str | None) -> "Engine":
    from ownwords.engine import Engine

    return Engine(model, encoder, task)


def _shared(task: str, model: _Folder, encoder: _Folder) -> "Engine":
    folders = (os.fspath(folder) if folder else None for folder in (model, encoder))
    with _loading:
        return _load_once(*folders, task if model else None)
