"""A stream of rows, cut into chunks that are worth a trip to a worker."""

import queue
from collections.abc import Iterable
from typing import Generic, TypeVar

from ownwords.pipeline.declaration import Row
from ownwords.tasks.running import characters
from ownwords.workers import Feed

Tag = TypeVar("Tag")
MOST_ROWS = 256
_MOST_CHARACTERS = 200_000
_SECONDS_A_CHUNK = 0.5  # long beside Dask's cost for a task, and short enough to share out evenly


class Chunks(Generic[Tag]):
    """A thread reads ahead, so that a source that waits (a pipe) does not hold back results."""

    def __init__(self, tagged: Iterable[tuple[Tag, Row | None]]) -> None:
        self.ended = False
        self._size = 2
        self.feed = Feed(tagged, MOST_ROWS)

    def take(self, wait: float) -> list[tuple[Tag, Row | None]]:
        """The next chunk, which is cut short if the source is silent for `wait` seconds."""
        chunk: list[tuple[Tag, Row | None]] = []
        size = 0
        while not self.ended and len(chunk) < self._size and size < _MOST_CHARACTERS:
            try:
                entry = self.feed.take(wait)
            except queue.Empty:
                break
            if entry is None:
                self.ended = True
            else:
                chunk.append(entry)
                size += characters((entry[1] or {}).values())
        return chunk

    def note_pace(self, rows: int, seconds: float) -> None:
        """An item takes from milliseconds to minutes, by its length and its decoder."""
        fitting = int(_SECONDS_A_CHUNK * rows / max(seconds, 1e-6))
        self._size = max(1, min(fitting, 2 * self._size, MOST_ROWS))
