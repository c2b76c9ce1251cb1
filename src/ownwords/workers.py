"""A lazy, ordered map over threads. The encoder and the decoders release the GIL."""

import math
import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Generic, TypeVar

from ownwords.errors import BadInputError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
_AHEAD = 64  # items in flight for each worker
_BATCH = 16
_abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # a container may see many more than it is allowed
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores or 1, math.ceil(quota / period))
    return cores or 1


def in_order(
    function: Callable[[Item], Outcome], items: Iterable[Item], jobs: int | None = None
) -> Iterator[Outcome]:
    """Map with bounded memory. One job is the caller's own thread."""
    if jobs == 1:
        return map(function, items)
    return in_batches(lambda batch: map(function, batch), items, jobs, size=1)


def in_batches(
    function: Callable[[list[Item]], Iterable[Outcome]],
    items: Iterable[Item],
    jobs: int | None = None,
    *,
    size: int = _BATCH,
    live: bool = False,
) -> Iterator[Outcome]:
    """As `in_order`, but `function` takes up to `size` of the items that wait, and waits for none.

    The caller only waits, so Ctrl-C reaches it at once. With `live`, it does not even read `items`,
    so that a source that waits (a terminal, a pipe) does not hold back the results that are ready.
    """
    if jobs is not None and jobs < 1:
        raise BadInputError(f"jobs must be 1 or more, not {jobs}.")
    return _Scheduler(function, jobs or all_cores(), size).map(items, live)


@contextmanager
def abandoned_by(leaving: threading.Event) -> Iterator[None]:
    """The work of this thread is abandoned once `leaving` is set."""
    earlier = _abandoned.set(leaving)
    try:
        yield
    finally:
        _abandoned.reset(earlier)


def is_abandoned() -> bool:
    return (abandoned := _abandoned.get()) is not None and abandoned.is_set()


def stop_if_abandoned() -> None:
    """Long work calls this between its steps, and so ends once nobody waits for it."""
    if is_abandoned():
        raise CancelledError


class Feed(Generic[Item]):
    """A source that a thread of its own reads ahead, by at most `limit` items."""

    def __init__(self, items: Iterable[Item], limit: int) -> None:
        self.failure: Exception | None = None  # what ended the source, if it did not run out
        self._read: queue.Queue[Item | None] = queue.Queue(limit)
        threading.Thread(target=self._read_all, args=[items], daemon=True).start()

    def take(self, seconds: float | None = None) -> Item | None:
        """None at the end. Raises `queue.Empty` if the source is silent for so long."""
        return self._read.get(timeout=seconds)

    def __iter__(self) -> Iterator[Item]:
        yield from iter(self.take, None)
        if self.failure:
            raise self.failure

    def _read_all(self, items: Iterable[Item]) -> None:
        try:
            for item in items:
                self._read.put(item)
        except Exception as error:
            self.failure = error
        self._read.put(None)


class _Scheduler(Generic[Item, Outcome]):
    def __init__(
        self, function: Callable[[list[Item]], Iterable[Outcome]], jobs: int, size: int
    ) -> None:
        self._function, self._jobs, self._size, self._idle = function, jobs, size, jobs
        self._waiting: deque[tuple[Item, Future[Outcome]]] = deque()
        self._lock, self._abandoned = threading.Lock(), threading.Event()
        self._pool = ThreadPoolExecutor(jobs, "ownwords", _abandoned.set, (self._abandoned,))

    def map(self, items: Iterable[Item], live: bool) -> Iterator[Outcome]:
        futures, limit = map(self._submit, items), _AHEAD * self._jobs
        try:
            for future in Feed(futures, limit) if live else _read_ahead(futures, limit):
                yield _result(future)
        finally:
            self._abandoned.set()
            self._pool.shutdown(wait=False, cancel_futures=True)

    def _submit(self, item: Item) -> Future[Outcome]:
        future: Future[Outcome] = Future()
        with self._lock:
            self._waiting.append((item, future))
            if self._idle:
                self._idle -= 1
                self._pool.submit(self._work)
        return future

    def _work(self) -> None:
        while not self._abandoned.is_set() and (taken := self._take()):
            try:
                for outcome in self._function([item for item, _ in taken]):
                    taken.popleft()[1].set_result(outcome)
            except BaseException as error:  # a panic in a Rust library is not an Exception
                for _, future in taken:
                    future.set_exception(error)

    def _take(self) -> deque[tuple[Item, Future[Outcome]]]:
        """Fewer as they run out, so that the threads end together. With none, it is idle."""
        with self._lock:
            count = min(self._size, math.ceil(len(self._waiting) / (2 * self._jobs - 1)))
            self._idle += count == 0
            return deque(self._waiting.popleft() for _ in range(count))


def _result(future: Future[Outcome]) -> Outcome:
    """On Windows, Ctrl-C does not end a wait that has no timeout."""
    while not future.done():
        wait([future], timeout=0.5)
    return future.result()


def _read_ahead(futures: Iterator[Future[Outcome]], limit: int) -> Iterator[Future[Outcome]]:
    waiting: deque[Future[Outcome]] = deque()
    try:
        for future in futures:
            waiting.append(future)
            while waiting and (len(waiting) >= limit or waiting[0].done()):
                yield waiting.popleft()
    except Exception:  # the source failed: what it gave before still comes out
        yield from waiting
        raise
    yield from waiting
