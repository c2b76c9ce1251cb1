"""Threads behind a bounded queue. One that is held up by a long job gets a stand-in."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

from ownwords.web.limits import BusyError

Outcome = TypeVar("Outcome")
_GLANCE = 0.15  # seconds between looks at a job; it is slow if two find it running
_STAND_INS = 3  # for each worker


class Pool:
    """Threads start as they are needed. More than `jobs` at once would slow quick jobs down."""

    def __init__(self, jobs: int, queue: int) -> None:
        self._jobs, self._queue = jobs, queue
        self._tasks: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._lock = threading.Lock()
        self._threads = 0
        self._unfinished: set[Future[Any]] = set()
        self._slow: set[Future[Any]] = set()

    @property
    def unfinished(self) -> int:
        """Jobs that wait or run, with any that still run after their caller has given up."""
        return len(self._unfinished)

    async def run(self, job: Callable[[], Outcome]) -> Outcome:
        """Cancelling this drops a job that has not started."""
        future = self._submit(job)
        outcome = asyncio.wrap_future(future)
        loop = asyncio.get_running_loop()
        timer: asyncio.TimerHandle

        def watch(was_running: bool) -> None:
            nonlocal timer
            if was_running:
                self._stand_in_for(future)
            else:
                timer = loop.call_later(_GLANCE, watch, future.running())

        timer = loop.call_later(_GLANCE, watch, False)
        try:
            return await outcome
        finally:
            timer.cancel()
            if outcome.cancelled():  # it may run on, and is no longer watched
                self._stand_in_for(future)

    def _submit(self, job: Callable[[], Outcome]) -> Future[Outcome]:
        future: Future[Outcome] = Future()
        future.add_done_callback(self._forget)
        with self._lock:
            if len(self._unfinished) >= self._workers + self._queue:
                raise BusyError(
                    f"The server is busy with {len(self._unfinished)} requests. Try again shortly."
                )
            self._unfinished.add(future)
            self._tasks.put((job, future))
            self._hire()
        return future

    @property
    def _workers(self) -> int:
        return self._jobs + min(len(self._slow), _STAND_INS * self._jobs)

    def _stand_in_for(self, future: Future[Any]) -> None:
        with self._lock:
            if future.running():
                self._slow.add(future)
                self._hire()

    def _forget(self, future: Future[Any]) -> None:
        with self._lock:
            self._unfinished.discard(future)
            self._slow.discard(future)

    def _hire(self) -> None:
        if self._threads < min(self._workers, len(self._unfinished)):
            threading.Thread(target=self._work, daemon=True).start()
            self._threads += 1

    def _work(self) -> None:
        while True:
            _settle(*self._tasks.get())
            with self._lock:
                if self._threads > self._workers:
                    self._threads -= 1
                    return


def _settle(job: Callable[[], Outcome], future: Future[Outcome]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except BaseException as error:  # a panic in a Rust library is not an Exception
            future.set_exception(error if isinstance(error, Exception) else RuntimeError(error))
