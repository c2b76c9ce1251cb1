"""The verbs as functions of a partition. Each runs on one thread, since Dask shares out cores."""

import sys
from collections.abc import Callable, Iterable
from typing import Any, Unpack

from ownwords.errors import OwnwordsError
from ownwords.integrations.engines import Folder, engine_for
from ownwords.tasks.align.options import AlignmentKeywords
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.compress.options import FusionKeywords, Keywords


def compress_partition(
    partition: Iterable[Any],
    *,
    as_text: bool = False,
    model: Folder = None,
    encoder: Folder = None,
    **options: Unpack[Keywords],
) -> Any:
    """Compress texts or rows: `bag.map_partitions(compress_partition, words=12)`.

    Returns a result or an error for each item, or with `as_text` a string or None. They are in a
    list, or for a pandas Series or DataFrame in a Series with the same index.
    """
    many = engine_for("compress", model, encoder).compress_many
    return _mapped(lambda items: many(items, jobs=1, **options), partition, as_text, "compressed")


def fuse_partition(
    partition: Iterable[Any],
    *,
    as_text: bool = False,
    model: Folder = None,
    encoder: Folder = None,
    **options: Unpack[FusionKeywords],
) -> Any:
    """As `compress_partition`. An item is a list of sentences, or a row with `sentences`."""
    many = engine_for("fuse", model, encoder).fuse_many
    return _mapped(lambda items: many(items, jobs=1, **options), partition, as_text, "fused")


def align_partition(
    partition: Iterable[Any],
    *,
    as_text: bool = False,
    model: Folder = None,
    encoder: Folder = None,
    **options: Unpack[AlignmentKeywords],
) -> Any:
    """As `compress_partition`. An item is a pair of texts, or a row with `source` and `target`."""
    many = engine_for("align", model, encoder).align_many
    return _mapped(lambda items: many(items, jobs=1, **options), partition, as_text, "links")


def _mapped(
    many: Callable[[Iterable[Any]], Iterable[Any]], partition: Any, as_text: bool, name: str
) -> Any:
    pandas = sys.modules.get("pandas")  # whoever made a Series has imported it
    if pandas and isinstance(partition, pandas.Series | pandas.DataFrame):
        outcomes = _mapped(many, _items(partition, pandas), as_text, name)
        dtype = "string" if as_text else object
        return pandas.Series(outcomes, index=partition.index, name=name, dtype=dtype)
    return [_text(outcome) if as_text else outcome for outcome in many(partition)]


def _items(table: Any, pandas: Any) -> list[Any]:
    def plain(cell: Any) -> Any:
        cell = cell.tolist() if hasattr(cell, "tolist") else cell  # Parquet's lists are arrays
        return None if pandas.isna(cell) is True else cell

    if isinstance(table, pandas.Series):
        return [plain(cell) for cell in table]
    return [{key: plain(cell) for key, cell in row.items()} for row in table.to_dict("records")]


def _text(outcome: Any) -> str | None:
    if isinstance(outcome, OwnwordsError):
        return None
    return outcome.pharaoh if isinstance(outcome, Alignment) else str(outcome.text)
