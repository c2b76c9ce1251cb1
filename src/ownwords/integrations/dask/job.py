"""What travels to a worker, and what the worker does with it."""

import marshal
import pickle
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ownwords import __version__
from ownwords.engines import engine_for, located
from ownwords.errors import ModelError, OwnwordsError
from ownwords.pipeline.declaration import Row
from ownwords.tasks.verbs import VERBS, RowResult
from ownwords.workers import in_batches

Outcomes = list[RowResult | OwnwordsError | None]
Reply = tuple[Outcomes, float] | OwnwordsError  # with the seconds that they took


@dataclass(frozen=True)
class Job:
    verb: str
    keywords: Row
    model: Path | None = None
    encoder: Path | None = None

    def request(self, rows: list[Row | None]) -> bytes:
        """Bytes that, given to `pickle.loads`, do `rows` and return a pickled `Reply`.

        A scheduler unpickles every task. Sent like this, a task needs ownwords on the workers only.
        """
        # Workers start in other folders than the command does.
        keywords = dict(self.keywords)
        if keywords.get("tokenizer"):
            keywords["tokenizer"] = located(keywords["tokenizer"])
        model, encoder = located(self.model), located(self.encoder)
        packed = marshal.dumps(rows)  # JSON can be nested more deeply than pickle will go
        return pickle.dumps(_Call((__version__, self.verb, keywords, model, encoder, packed)))


@dataclass(frozen=True)
class _Call:
    arguments: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return _reply, self.arguments


def _reply(version: str, *work: Any) -> bytes:
    try:
        if version != __version__:
            raise ModelError(f"It has ownwords {__version__}. Install {version} on every worker.")
        return pickle.dumps(_timed_outcomes(*work))
    except OwnwordsError as error:
        return pickle.dumps(error)


def _timed_outcomes(
    verb: str, keywords: Row, model: str | None, encoder: str | None, rows: bytes
) -> Reply:
    engine = engine_for(VERBS[verb].task, model, encoder)
    runner = VERBS[verb].over(lambda: engine, keywords)
    started = time.perf_counter()
    outcomes = in_batches(runner.around_gaps, marshal.loads(rows), jobs=1)
    return list(map(_no_id, outcomes)), time.perf_counter() - started


def _no_id(outcome: RowResult | OwnwordsError | None) -> RowResult | OwnwordsError | None:
    """The client has the row, and an `id` can be any JSON."""
    return replace(outcome, id=None) if isinstance(outcome, RowResult) else outcome
