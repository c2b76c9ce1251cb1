"""A lazy, ordered map over threads. The encoder and the decoders release the GIL."""

import os
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from ownwords.errors import BadInputError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
_AHEAD = 16  # items in flight for each worker


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    function: Callable[[Item], Outcome],
    items: Iterable[Item],
    jobs: int | None = None,
    *,
    live: bool = False,
) -> Iterator[Outcome]:
    """Map with bounded memory. With `live`, a thread of its own reads `items`, so that a source
    that waits (a terminal, a pipe) does not hold back the results that are ready."""
    if jobs is not None and jobs < 1:
        raise BadInputError(f"jobs must be 1 or more, not {jobs}.")
    jobs = jobs or all_cores()
    return map(function, items) if jobs == 1 else _on_threads(function, items, jobs, live)


def _on_threads(
    function: Callable[[Item], Outcome], items: Iterable[Item], jobs: int, live: bool
) -> Iterator[Outcome]:
    pool = ThreadPoolExecutor(jobs)
    futures = (pool.submit(function, item) for item in items)
    try:
        for future in (_read_in_thread if live else _read_ahead)(futures, _AHEAD * jobs):
            yield future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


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
