"""Shorten, merge and align text, using only its own words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from ownwords.engines import Folder, engine_for
from ownwords.errors import (
    BadInputError,
    InfeasibleError,
    ModelError,
    OwnwordsError,
    TimeLimitError,
    TooLargeError,
)
from ownwords.formats.word import files
from ownwords.pipeline.declaration import lists_options
from ownwords.tasks.align.options import AlignOptions
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.subtitles.options import SubtitleOptions
from ownwords.tasks.subtitles.result import FittedCue, Subtitles
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.summarize.result import Summary
from ownwords.version import __version__ as __version__

if TYPE_CHECKING:
    from ownwords.engine import Engine
    from ownwords.text.document import Document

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
    "compress_docx",
    "compress_many",
    "fuse",
    "fuse_many",
    "load",
    "read_docx",
    "subtitles",
    "summarize",
    "summarize_many",
]


def load(model: Folder = None, encoder: Folder = None) -> "Engine":
    """Open a model folder (default: the shipped one) and an encoder folder (default: the hub's)."""
    from ownwords.engine import Engine  # here, so that `import ownwords` and --help stay quick

    return Engine(model, encoder)


@lists_options
def compress(
    text: "str | Document",
    *,
    model: Folder = None,
    encoder: Folder = None,
    **options: Unpack[CompressOptions],
) -> Compression:
    """Shorten `text` by deleting words. A failure raises an `OwnwordsError`."""
    return engine_for("compress", model, encoder).compress(text, **options)


@lists_options
def compress_many(
    items: Iterable[str | Mapping[str, Any]],
    *,
    model: Folder = None,
    encoder: Folder = None,
    jobs: int | None = None,
    **options: Unpack[CompressOptions],
) -> Iterator[Compression | OwnwordsError]:
    """Compress lazily, in order, on every core. An item that fails yields its error."""
    return engine_for("compress", model, encoder).compress_many(items, jobs=jobs, **options)


@lists_options
def compress_docx(
    source: files.Source,
    output: files.Target,
    *,
    track: bool = True,
    model: Folder = None,
    encoder: Folder = None,
    **options: Unpack[CompressOptions],
) -> Compression:
    """Write a Word file again with its cuts as tracked changes, or without `track` as made."""
    engine = engine_for("compress", model, encoder)
    return engine.compress_docx(source, output, track=track, **options)


def read_docx(source: files.Source) -> "Document":
    """A Word file's body, which `compress`, `summarize` and `align` take in place of a text."""
    from ownwords.formats.word.blocks import read_word

    with files.opened(source) as (stream, name):
        return read_word(stream, name)


@lists_options
def fuse(
    sentences: Sequence[str],
    *,
    model: Folder = None,
    encoder: Folder = None,
    **options: Unpack[FuseOptions],
) -> Fusion:
    """Say in one sentence what `sentences` share. A failure raises an `OwnwordsError`."""
    return engine_for("fuse", model, encoder).fuse(sentences, **options)


@lists_options
def fuse_many(
    items: Iterable[Sequence[str] | Mapping[str, Any]],
    *,
    model: Folder = None,
    encoder: Folder = None,
    jobs: int | None = None,
    **options: Unpack[FuseOptions],
) -> Iterator[Fusion | OwnwordsError]:
    """Fuse lazily, in order, on every core. An item that fails yields its error."""
    return engine_for("fuse", model, encoder).fuse_many(items, jobs=jobs, **options)


@lists_options
def align(
    source: "str | Document",
    target: "str | Document",
    *,
    model: Folder = None,
    encoder: Folder = None,
    **options: Unpack[AlignOptions],
) -> Alignment:
    """Link the words that say the same. A failure raises an `OwnwordsError`."""
    return engine_for("align", model, encoder).align(source, target, **options)


@lists_options
def align_many(
    items: Iterable[Sequence[str] | Mapping[str, Any]],
    *,
    model: Folder = None,
    encoder: Folder = None,
    jobs: int | None = None,
    **options: Unpack[AlignOptions],
) -> Iterator[Alignment | OwnwordsError]:
    """Align lazily, in order, on every core. An item that fails yields its error."""
    return engine_for("align", model, encoder).align_many(items, jobs=jobs, **options)


@lists_options
def summarize(
    documents: "str | Document | Sequence[str | Document] | None" = None,
    *,
    sentences: Sequence[str] | None = None,
    messages: Sequence[Mapping[str, Any]] | None = None,
    model: Folder = None,
    encoder: Folder = None,
    jobs: int | None = None,
    **options: Unpack[SummarizeOptions],
) -> Summary:
    """Fit `documents`, a ready-split document's `sentences` or `messages` to one budget."""
    engine = engine_for("summarize", model, encoder)
    return engine.summarize(documents, sentences=sentences, messages=messages, jobs=jobs, **options)


@lists_options
def summarize_many(
    items: Iterable[Sequence[str] | Mapping[str, Any]],
    *,
    model: Folder = None,
    encoder: Folder = None,
    jobs: int | None = None,
    **options: Unpack[SummarizeOptions],
) -> Iterator[Summary | OwnwordsError]:
    """Summarize lazily, in order, on every core. An item that fails yields its error."""
    return engine_for("summarize", model, encoder).summarize_many(items, jobs=jobs, **options)


@lists_options
def subtitles(
    text: str,
    *,
    model: Folder = None,
    encoder: Folder = None,
    jobs: int | None = None,
    **options: Unpack[SubtitleOptions],
) -> Subtitles:
    """Fit the cues of an SRT, WebVTT or ASS file, given as its text, to a reading speed."""
    return engine_for("compress", model, encoder).subtitles(text, jobs=jobs, **options)
