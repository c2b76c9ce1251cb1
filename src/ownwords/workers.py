"""A lazy, ordered map over threads. The encoder and the decoders release the GIL."""

import math
import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, TypeVar

from ownwords.errors import BadInputError
from ownwords.steps import Steps, at_once

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
_AHEAD = 64  # items in flight for each worker
_TOGETHER = 16


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    function: Callable[[Item], Outcome], items: Iterable[Item], jobs: int | None = None
) -> Iterator[Outcome]:
    """Map with bounded memory."""
    if jobs == 1:
        return map(function, items)
    return _on_threads(lambda item: at_once(function(item)), items, _count(jobs), 1, False)


def in_step(
    function: Callable[[Item], Steps[Outcome]],
    items: Iterable[Item],
    jobs: int | None = None,
    *,
    live: bool = False,
) -> Iterator[Outcome]:
    """As `in_order`, but a thread takes several of the items that wait, and runs them by turns.

    With `live`, a thread of its own reads `items`, so that a source that waits (a terminal, a
    pipe) does not hold back the results that are ready.
    """
    return _on_threads(function, items, _count(jobs), _TOGETHER, live)


def _count(jobs: int | None) -> int:
    if jobs is not None and jobs < 1:
        raise BadInputError(f"jobs must be 1 or more, not {jobs}.")
    return jobs or all_cores()


def _on_threads(
    function: Callable[[Item], Steps[Outcome]],
    items: Iterable[Item],
    jobs: int,
    together: int,
    live: bool,
) -> Iterator[Outcome]:
    crew = _Crew(function, jobs, together)
    futures = (_read_in_thread if live else _read_ahead)(map(crew.submit, items), _AHEAD * jobs)
    try:
        yield from map(crew.result, futures)
    finally:
        crew.stop()


class _Crew(Generic[Item, Outcome]):
    """Threads that share a queue. A crew of one is the caller, whom Ctrl+C stops at once."""

    def __init__(self, function: Callable[[Item], Steps[Outcome]], jobs: int, together: int):
        self._function, self._jobs, self._together = function, jobs, together
        self._waiting: deque[tuple[Item, Future[Outcome]]] = deque()
        self._pool, self._lock = ThreadPoolExecutor(jobs), threading.Lock()
        self._idle, self._stopped = jobs, False

    def submit(self, item: Item) -> Future[Outcome]:
        future: Future[Outcome] = Future()
        with self._lock:
            self._waiting.append((item, future))
            if self._jobs > 1 and self._idle:
                self._idle -= 1
                self._pool.submit(self._work)
        return future

    def result(self, future: Future[Outcome]) -> Outcome:
        while self._jobs == 1 and not future.done():
            self._by_turns(self._take())
        return future.result()

    def stop(self) -> None:
        self._stopped = True
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _work(self) -> None:
        while not self._stopped and (running := self._take()):
            self._by_turns(running)

    def _take(self) -> deque[Steps[None]]:
        """Fewer as they run out, so that the threads end together. With none, it is idle."""
        with self._lock:
            count = min(self._together, math.ceil(len(self._waiting) / (2 * self._jobs)))
            self._idle += count == 0
            return deque(self._settle(*self._waiting.popleft()) for _ in range(count))

    def _by_turns(self, running: deque[Steps[None]]) -> None:
        while running and not self._stopped:
            turn = running.popleft()
            with suppress(StopIteration):
                next(turn)
                running.append(turn)

    def _settle(self, item: Item, future: Future[Outcome]) -> Steps[None]:
        try:
            future.set_result((yield from self._function(item)))
        except (GeneratorExit, KeyboardInterrupt):
            raise
        except BaseException as error:  # a panic in a Rust library is not an Exception
            future.set_exception(error)


def _read_ahead(futures: Iterator[Future[Outcome]], limit: int) -> Iterator[Future[Outcome]]:
    waiting: list[Future[Outcome]] = []
    try:
        for future in futures:
            waiting.append(future)
            while waiting and (len(waiting) >= limit or waiting[0].done()):
                yield waiting.pop(0)
    except Exception:  # the source failed: what it gave before still comes out
        yield from waiting
        raise
    yield from waiting


def _read_in_thread(futures: Iterator[Future[Outcome]], limit: int) -> Iterator[Future[Outcome]]:
    waiting: queue.Queue[Future[Outcome] | None] = queue.Queue(limit)

    def read() -> None:
        try:
            for future in futures:
                waiting.put(future)
        except Exception as error:
            failure: Future[Outcome] = Future()
            failure.set_exception(error)
            waiting.put(failure)
        waiting.put(None)

    threading.Thread(target=read, daemon=True).start()
    yield from iter(waiting.get, None)
