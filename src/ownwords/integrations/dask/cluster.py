"""A job on a Dask cluster: rows in, outcomes out in order, with a bounded number in flight."""

import math
import pickle
import time
import uuid
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from typing import Any

import distributed
from distributed.client import ClosedClientError
from distributed.comm.core import CommClosedError

from ownwords import __version__
from ownwords.errors import ClusterError, ModelError, OwnwordsError
from ownwords.integrations.dask.chunks import Chunks, Tag
from ownwords.integrations.dask.job import Job, Outcomes, Reply
from ownwords.pipeline.declaration import Row
from ownwords.tasks.verbs import RowResult

CHUNKS_A_THREAD = 4
_POLL = 0.02  # seconds


class Cluster:
    """Dask runs a lost chunk again, and each is read once, so no row is lost or doubled."""

    def __init__(self, client: Any, address: str, job: Job, patience: float) -> None:
        self._client, self._address, self._job, self._patience = client, address, job, patience
        self._threads: dict[str, int] = {}  # by worker
        self._counted = -math.inf
        self._seen_workers = time.monotonic()

    def prepare(self) -> None:
        """Have each worker load the model and check the options, before any row is sent."""
        while not self._threads:
            self._count_workers()
            time.sleep(_POLL)
        trials = {worker: self._submit([], worker) for worker in self._threads}
        self._patience *= 3  # work that has begun is worth waiting for a worker to restart
        for worker, trial in trials.items():
            while not self._collect(trial, f"The worker {worker}"):
                self._count_workers()

    def map(
        self, tagged: Iterable[tuple[Tag, Row | None]]
    ) -> Iterator[tuple[Tag, RowResult | OwnwordsError | None]]:
        """Each tag with its row's outcome. Tags stay here, and None in is None out."""
        chunks = Chunks(tagged)
        flying: deque[tuple[list[Tag], Any]] = deque()
        while flying or not chunks.ended:
            self._count_workers()
            room = CHUNKS_A_THREAD * max(sum(self._threads.values()), 1)
            while len(flying) < room and (chunk := chunks.take(_POLL)):
                flying.append(([tag for tag, _ in chunk], self._submit([row for _, row in chunk])))
            if flying and (reply := self._collect(flying[0][1], "A worker")):
                outcomes, seconds = reply
                chunks.note_pace(len(outcomes), seconds)
                yield from zip(flying.popleft()[0], outcomes, strict=True)
        if chunks.feed.failure:
            raise chunks.feed.failure

    def _submit(self, rows: list[Row | None], worker: str | None = None) -> Any:
        request = self._job.request(rows)
        key = f"ownwords-{self._job.verb}-{uuid.uuid4().hex}"
        where = {"workers": [worker], "allow_other_workers": True} if worker else {}
        try:
            # Without a FIFO window, the chunk that the output waits for goes first.
            return self._client.submit(pickle.loads, request, key=key, fifo_timeout=0, **where)
        except (ClosedClientError, CommClosedError) as error:
            raise self._lost() from error

    def _collect(self, future: Any, who: str) -> tuple[Outcomes, float] | None:
        """None, after a short wait, if the reply is not here yet."""
        if not future.done():
            time.sleep(_POLL)
            return None
        try:
            reply: Reply = pickle.loads(future.result(timeout=self._patience))
        except TimeoutError:  # its worker died after finishing it, so it is being done again
            return None
        except (CancelledError, ClosedClientError, CommClosedError) as error:
            raise self._lost() from error
        except distributed.KilledWorker as error:
            raise ClusterError(
                "The same items were running each time that a worker died. "
                "See the workers' logs, and check their --memory-limit."
            ) from error
        except ImportError as error:
            raise ClusterError(
                f"{who} cannot run ownwords: {error}. Install ownwords {__version__} on every "
                "worker."
            ) from error
        if isinstance(reply, ModelError):
            raise ModelError(f"{who} cannot start the job. {reply}")
        if isinstance(reply, OwnwordsError):
            raise reply
        return reply

    def _count_workers(self) -> None:
        """Once a second. Dask itself would wait for ever on a cluster that has none."""
        if time.monotonic() - self._counted < 1:
            return
        had_workers = bool(self._threads)
        if self._client.status != "running":
            raise self._lost()
        try:
            self._threads = self._client.nthreads(callback_timeout=self._patience)
        except (OSError, AttributeError, RuntimeError, CancelledError) as error:
            raise self._lost() from error  # a client that is closing fails in all these ways
        self._counted = time.monotonic()
        if self._threads or had_workers:
            self._seen_workers = self._counted
        elif self._counted - self._seen_workers > self._patience:
            raise ClusterError(
                f"The cluster at {self._address} has had no workers for {self._patience:g} s. "
                f"Start some with: dask worker {self._address}. "
                "To wait longer, set OWNWORDS_CLUSTER_WAIT."
            )

    def _lost(self) -> ClusterError:
        return ClusterError(f"Lost the Dask scheduler at {self._address}. See its log.")
