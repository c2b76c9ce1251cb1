"""Worker processes for a long batch, since threads take turns at the interpreter's lock.

Threads begin the work, and hand their rows to a process once one is ready. So a short batch waits
for none, and whatever a process cannot do, or dies doing, is done here with the same result.
Unlike `multiprocessing`, this never runs the caller's script again.
"""

import marshal
import os
import pickle
import queue
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from ownwords.constraints.guards import rule_sources
from ownwords.decode.deadline import now
from ownwords.pipeline.declaration import Row
from ownwords.score.model_set import Models
from ownwords.tasks.running import Verb
from ownwords.version import __version__
from ownwords.workers import Feed, all_cores, stop_if_abandoned

Work = Callable[[list[Any]], Iterator[Any]]  # as `Runner.around_gaps`
_SECONDS_BEFORE_STARTING = 1.5  # of threads side by side: about what it takes to start one
_MOST_FOR_A_BATCH = 0.5  # of those seconds, since a few long items may be all that there is
_MOST_UNASKED = 7  # each holds the models again
_MOST_FAILURES = 3


def identity(models: Models) -> object:
    """What must be alike in two processes for their results to be."""
    return __version__, models.own_manifest, rule_sources(models.language)


def messages(stream: IO[bytes]) -> Iterator[Any]:
    with stream, suppress(EOFError):
        while True:
            yield pickle.load(stream)


def send(stream: IO[bytes], message: object) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


class _Process:
    def __init__(self, models: Models) -> None:
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-m", "ownwords.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )
        assert self._popen.stdin and self._popen.stdout
        self._requests, self._replies = self._popen.stdin, Feed(messages(self._popen.stdout), 0)
        self._identity: object = None
        self.is_free = True
        send(self._requests, models.origin)

    @property
    def status(self) -> int | None:
        return self._popen.poll()

    def is_ready(self, wanted: object) -> bool:
        if self._identity is None:
            with suppress(queue.Empty):
                self._identity = self._replies.take(0)
        return self.is_free and self._identity == wanted

    def outcomes(self, request: bytes, count: int) -> Iterator[Any]:
        """Fewer than `count` if it dies."""
        try:
            with suppress(OSError, ValueError):  # its pipe is broken, or closed
                send(self._requests, request)
                while count and (done := self._reply()):
                    count -= len(done)
                    self.is_free = count == 0
                    yield from done
        finally:
            if count:
                self.end()

    def end(self) -> None:
        self._popen.kill()
        self._popen.wait()
        with suppress(OSError):
            self._requests.close()

    def _reply(self) -> Any:
        while True:
            stop_if_abandoned()
            with suppress(queue.Empty):
                return self._replies.take(0.2)


class Processes:
    """Those of one set of models. They outlive a batch, until they have been idle for a while."""

    def __init__(self, models: Models) -> None:
        self._models, self._owner = weakref.proxy(models), os.getpid()
        self._lock = threading.Lock()
        self._started: list[_Process] = []
        self._threads_at_work, self._crowded_seconds, self._failures = 0, 0.0, 0
        weakref.finalize(self, _end_all, self._started, self._owner)

    def sharing(self, verb: Verb[Any], options: Row, here: Work, jobs: int | None) -> Work:
        """`here`, for `jobs` threads to call, of which all but one may use a process."""
        most = jobs - 1 if jobs else min(all_cores() - 1, _MOST_UNASKED)
        if not most or os.getpid() != self._owner or getattr(sys, "frozen", False):
            return here

        def work(rows: list[Any]) -> Iterator[Any]:
            request, done = _packed(verb.name, options, rows), 0
            if request and (process := self._take()):
                for outcome in process.outcomes(request, len(rows)):
                    done += 1
                    yield outcome
            if done < len(rows):
                yield from self._timed(here, rows[done:], most if request else 0)

        return work

    def _take(self) -> _Process | None:
        if not self._started:
            return None
        wanted = identity(self._models)
        with self._lock:
            for gone in [process for process in self._started if process.status is not None]:
                self._started.remove(gone)
                self._failures += gone.status != 0 and gone.is_free
                self._crowded_seconds = 0
                gone.end()
            for process in self._started:
                if process.is_ready(wanted):
                    process.is_free = False
                    return process
        return None

    def _timed(self, here: Work, rows: list[Any], most: int) -> Iterator[Any]:
        with self._lock:
            self._threads_at_work += 1
        started = now()
        try:
            yield from here(rows)
        finally:
            with self._lock:
                self._threads_at_work -= 1
                if self._threads_at_work and len(self._started) < most:
                    self._crowded_seconds += min(now() - started, _MOST_FOR_A_BATCH)
                    self._start_if_worthwhile()

    def _start_if_worthwhile(self) -> None:
        if self._crowded_seconds >= _SECONDS_BEFORE_STARTING and self._failures < _MOST_FAILURES:
            try:
                self._started.append(_Process(self._models))
            except OSError:
                self._failures += 1


def _packed(verb: str, options: Row, rows: list[Any]) -> bytes | None:
    """None unless it is all plain data: a caller's own objects mean nothing elsewhere."""
    with suppress(ValueError, OSError, RecursionError):
        request = str(Path.cwd()), verb, dict(options), rows
        packed = marshal.dumps(request)
        return packed if marshal.loads(packed) == request else None
    return None


def _end_all(processes: list[_Process], owner: int) -> None:
    if os.getpid() == owner:
        for process in processes:
            process.end()
