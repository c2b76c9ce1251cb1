"""The verbs as functions of a partition. Each runs on one thread, since Dask shares out cores."""

import sys
from collections.abc import Callable, Iterable
from typing import Any, Unpack

from ownwords.engines import Folder, engine_for
from ownwords.errors import OwnwordsError
from ownwords.pipeline.declaration import lists_options
from ownwords.tasks.align.options import AlignOptions
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.fuse.options import FuseOptions


@lists_options
def compress_partition(
    partition: Iterable[Any],
    *,
    as_text: bool = False,
    model: Folder = None,
    encoder: Folder = None,
    **options: Unpack[CompressOptions],
) -> Any:
    """Compress texts or rows: `bag.map_partitions(compress_partition, words=12)`.

    Returns a result or an error for each item, or with `as_text` a string or None. They are in a
    list, or for a pandas Series or DataFrame in a Series with the same index.
    """
    many = engine_for("compress", model, encoder).compress_many
    return _mapped(lambda items: many(items, jobs=1, **options), partition, as_text, "compressed")


@lists_options
def fuse_partition(
    partition: Iterable[Any],
    *,
    as_text: bool = False,
    model: Folder = None,
    encoder: Folder = None,
    **options: Unpack[FuseOptions],
) -> Any:
    """As `compress_partition`. An item is a list of sentences, or a row with `sentences`."""
    many = engine_for("fuse", model, encoder).fuse_many
    return _mapped(lambda items: many(items, jobs=1, **options), partition, as_text, "fused")


@lists_options
def align_partition(
    partition: Iterable[Any],
    *,
    as_text: bool = False,
    model: Folder = None,
    encoder: Folder = None,
    **options: Unpack[AlignOptions],
) -> Any:
    """As `compress_partition`. An item is a pair of texts, or a row with `source` and `target`."""
    many = engine_for("align", model, encoder).align_many
    return _mapped(lambda items: many(items, jobs=1, **options), partition, as_text, "links")


def _mapped(
    many: Callable[[Iterable[Any]], Iterable[Any]], partition: Any, as_text: bool, name: str
) -> Any:
    outcomes = [_text(outcome) if as_text else outcome for outcome in many(partition)]
    pandas = sys.modules.get("pandas")  # whoever made a Series has imported it
    if pandas and isinstance(partition, pandas.Series | pandas.DataFrame):
        dtype = "string" if as_text else object
        return pandas.Series(outcomes, index=partition.index, name=name, dtype=dtype)
    return outcomes


def _text(outcome: Any) -> str | None:
    if isinstance(outcome, OwnwordsError):
        return None
    return outcome.pharaoh if isinstance(outcome, Alignment) else str(outcome.text)
