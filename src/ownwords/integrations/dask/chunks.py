"""A stream of rows, cut into chunks that are worth a trip to a worker."""

import queue
import threading
from collections.abc import Iterable
from typing import Generic, TypeVar

from ownwords.tasks.verbs import Row

Tag = TypeVar("Tag")
MOST_ROWS = 256
_MOST_CHARACTERS = 200_000
_SECONDS_A_CHUNK = 0.5  # long beside Dask's cost for a task, and short enough to share out evenly


class Chunks(Generic[Tag]):
    """A thread reads ahead, so that a source that waits (a pipe) does not hold back results."""

    def __init__(self, tagged: Iterable[tuple[Tag, Row | None]]) -> None:
        self.ended = False
        self.failure: Exception | None = None  # what ended the source, if it did not run out
        self._size = 2
        self._read: queue.Queue[tuple[Tag, Row | None] | None] = queue.Queue(MOST_ROWS)
        threading.Thread(target=self._read_all, args=[tagged], daemon=True).start()

    def take(self, wait: float) -> list[tuple[Tag, Row | None]]:
        """The next chunk, which is cut short if the source is silent for `wait` seconds."""
        chunk: list[tuple[Tag, Row | None]] = []
        characters = 0
        while not self.ended and len(chunk) < self._size and characters < _MOST_CHARACTERS:
            try:
                entry = self._read.get(timeout=wait)
            except queue.Empty:
                break
            if entry is None:
                self.ended = True
            else:
                chunk.append(entry)
                characters += _characters(entry[1] or {})
        return chunk

    def note_pace(self, rows: int, seconds: float) -> None:
        """An item takes from milliseconds to minutes, by its length and its decoder."""
        fitting = int(_SECONDS_A_CHUNK * rows / max(seconds, 1e-6))
        self._size = max(1, min(fitting, 2 * self._size, MOST_ROWS))

    def _read_all(self, tagged: Iterable[tuple[Tag, Row | None]]) -> None:
        try:
            for entry in tagged:
                self._read.put(entry)
        except Exception as error:
            self.failure = error
        self._read.put(None)


def _characters(row: Row) -> int:
    groups = (value if isinstance(value, list) else [value] for value in row.values())
    return sum(len(text) for group in groups for text in group if isinstance(text, str))
