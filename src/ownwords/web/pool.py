"""Threads behind a bounded queue. One that is held up by a long job gets a stand-in."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from ownwords.web.limits import BusyError
from ownwords.workers import abandoned_by

Outcome = TypeVar("Outcome")
_SLOW = 0.3  # seconds
_STAND_INS = 3  # for each worker


class Pool:
    """Only `jobs` quick jobs run at once, since more would slow each other down."""

    def __init__(self, jobs: int, queue: int) -> None:
        self._jobs, self._queue = jobs, queue
        self._threads = ThreadPoolExecutor((1 + _STAND_INS) * jobs, "ownwords")
        self._turns = asyncio.Semaphore(jobs)
        self._waiting = 0
        self._started: set[Future[Any]] = set()
        self._in_turn = 0  # those that have started and are not yet slow

    @property
    def unfinished(self) -> int:
        """Jobs that wait or run, with any that still run after their caller has given up."""
        return self._waiting + len(self._started)

    async def run(self, job: Callable[[], Outcome]) -> Outcome:
        """Cancelling this drops a job that has not started, and abandons one that has."""
        slow = max(len(self._started) - self._in_turn, 0)
        if self.unfinished >= self._jobs + min(slow, _STAND_INS * self._jobs) + self._queue:
            raise BusyError(
                f"The server is busy with {self.unfinished} requests. Try again shortly."
            )
        self._waiting += 1
        try:
            await self._turns.acquire()
        finally:
            self._waiting -= 1
        leaving = threading.Event()
        future = self._threads.submit(_run, job, leaving)
        self._started.add(future)
        future.add_done_callback(self._started.discard)
        outcome = asyncio.wrap_future(future)
        try:
            await self._hold_turn(outcome)
            return await outcome
        except asyncio.CancelledError:
            outcome.cancel()
            leaving.set()
            raise

    async def _hold_turn(self, outcome: asyncio.Future[Any]) -> None:
        self._in_turn += 1
        try:
            await asyncio.wait([outcome], timeout=_SLOW)
        finally:
            self._in_turn -= 1
            self._turns.release()


def _run(job: Callable[[], Outcome], leaving: threading.Event) -> Outcome:
    try:
        with abandoned_by(leaving):
            return job()
    except Exception:
        raise
    except BaseException as error:  # a panic in a Rust library, which would stop the event loop
        raise RuntimeError(error) from error
