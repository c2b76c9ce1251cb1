"""What a process that `processes.py` starts does: requests in, outcomes out."""

import marshal
import os
import queue
import sys
import time
from contextlib import suppress
from typing import IO

from ownwords.decode.compiled import stop_interpreting
from ownwords.processes import identity, messages, send
from ownwords.score.model_set import Models
from ownwords.tasks.verbs import VERBS
from ownwords.workers import Feed

_IDLE_SECONDS = 60
_SECONDS_A_REPLY = 0.25  # slow items come back one by one, and quick ones together


def _serve(requests: Feed[bytes], replies: IO[bytes], models: Models) -> None:
    send(replies, identity(models))
    while request := requests.take(_IDLE_SECONDS):
        folder, verb, options, rows = marshal.loads(request)
        os.chdir(folder)
        done, since = [], time.monotonic()
        for outcome in VERBS[verb].over(lambda: models, options).around_gaps(rows):
            done.append(outcome)
            if time.monotonic() - since > _SECONDS_A_REPLY:
                send(replies, done)
                done, since = [], time.monotonic()
        if done:
            send(replies, done)


def _main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not land among the replies
    stop_interpreting()
    requests = messages(sys.stdin.buffer)
    models = Models(*next(requests))
    with suppress(queue.Empty):
        _serve(Feed(requests, 1), replies, models)


if __name__ == "__main__":
    status = 1
    with suppress(BaseException):  # the caller does the rows again, and meets any error itself
        _main()
        status = 0
    os._exit(status)  # an orderly exit would wait for the thread that reads
