"""Items that go through each stage together, which keeps a stage's weights and code in the
processor's caches. No result depends on the company."""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, TypeVar

from ownwords.errors import OwnwordsError
from ownwords.workers import stop_if_abandoned

Item = TypeVar("Item")
Next = TypeVar("Next")


class Batch(Generic[Item]):
    """An item that fails keeps its place as its error, and skips the later stages."""

    def __init__(self, items: Iterable[Item | Exception]) -> None:
        self._items = items

    def then(self, stage: Callable[[Item], Next]) -> "Batch[Next]":
        """The earlier stage is finished now. The last stays lazy, so results come one by one."""
        return Batch(_attempt(stage, item) for item in list(self._items))

    def __iter__(self) -> Iterator[Item | OwnwordsError]:
        for item in self._items:
            if isinstance(item, Exception) and not isinstance(item, OwnwordsError):
                raise item  # a bug, which the items before it have outrun
            yield item


def _attempt(stage: Callable[[Item], Next], item: Item | Exception) -> Next | Exception:
    stop_if_abandoned()
    try:
        return item if isinstance(item, Exception) else stage(item)
    except Exception as error:
        return error
