"""Reaching a Dask scheduler, in a limited time and without Dask's own chatter."""

import logging
import math
import os
import queue
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

import distributed
from distributed.versions import VersionMismatchWarning

from ownwords.errors import BadInputError, ClusterError
from ownwords.integrations.dask.cluster import Cluster
from ownwords.integrations.dask.job import Job


@contextmanager
def connect(address: str, job: Job) -> Iterator[Cluster]:
    """A cluster whose workers are ready for `job`."""
    if not address.strip():
        raise BadInputError("--scheduler needs an address, such as tcp://10.0.0.5:8786.")
    patience = _patience()
    with _dask_silenced():
        client = _client(address, patience)
        try:
            cluster = Cluster(client, address, job, patience)
            cluster.prepare()
            yield cluster
        finally:
            with suppress(OSError, CancelledError):
                client.close(timeout=2)


def _client(address: str, patience: float) -> Any:
    """In a thread, since Dask waits for ever on a port that accepts a call and says nothing."""
    answers: queue.Queue[Any] = queue.Queue()

    def call() -> None:
        try:
            answers.put(distributed.Client(address, timeout=patience, set_as_default=False))  # type: ignore[no-untyped-call]
        except Exception as error:  # a bad address or another program's answer can raise anything
            answers.put(error)

    threading.Thread(target=call, daemon=True).start()
    try:
        answer = answers.get(timeout=patience + 1)
    except queue.Empty:
        answer = TimeoutError()
    if not isinstance(answer, Exception):
        return answer
    while cause := answer.__cause__:
        answer = cause
    reason = getattr(answer, "strerror", None) or str(answer) or "no answer"
    raise ClusterError(
        f"Cannot reach a Dask scheduler at {address} ({reason}). "
        "Give the address that dask scheduler prints, such as tcp://10.0.0.5:8786."
    ) from answer


def _patience() -> float:
    value = os.environ.get("OWNWORDS_CLUSTER_WAIT") or "10"
    with suppress(ValueError):
        if 0 < float(value) < math.inf:
            return min(float(value), 1e6)
    raise BadInputError(f"OWNWORDS_CLUSTER_WAIT must be seconds above 0, not {value!r}.")


@contextmanager
def _dask_silenced() -> Iterator[None]:
    """Dask logs, with tracebacks, failures that it recovers from or that we put into words."""
    names = ["distributed", "distributed.client", "tornado", "tornado.application", "asyncio"]
    loggers = [] if os.environ.get("OWNWORDS_DEBUG") else map(logging.getLogger, names)
    levels = {logger: logger.level for logger in loggers}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", VersionMismatchWarning)
            warnings.filterwarnings("ignore", "Sending large graph")
            yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
