"""A verb as every skin calls it: on one row, or on many."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import groupby
from typing import TYPE_CHECKING, Any, Generic, cast

from ownwords.errors import BadInputError, OwnwordsError
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.declaration import Row, checked, overridden
from ownwords.pipeline.request import Request, Result
from ownwords.pipeline.values import COUNT, plain, shown

if TYPE_CHECKING:
    from ownwords.score.model_set import Models

_MOST_CHARACTERS_BATCHED = 1200


@dataclass(frozen=True)
class Verb(Generic[Result]):
    """`tasks/NAME/task.py` has a function NAME, from a batch of requests to one of results, and
    perhaps a `check` of the options. It is imported late, so that the command starts quickly."""

    name: str
    inputs: tuple[str, ...]  # a row's keys
    options: type
    result: type[Result]
    task: str  # what a user's model must have been trained for

    def over(
        self, open_models: Callable[[], "Models"], keywords: Row, jobs: int | None = 1
    ) -> "Runner[Result]":
        """Checks the options that all rows share. `jobs` threads may share the work of one row."""
        jobs = None if jobs is None else COUNT.check("jobs", jobs)
        shared: Request[Any] = Request(open_models, {}, checked(self.options, keywords), jobs)
        module = import_module(f"ownwords.tasks.{self.name}.task")
        if hasattr(module, "check"):
            module.check(shared)
        return Runner(self, getattr(module, self.name), shared)

    def row_of(self, item: Any) -> Row | BadInputError:
        """A caller's item, which is a row or else only its input, in Python's own values."""
        if isinstance(item, Mapping):
            return plain_row(item)
        item = plain(item)
        if self.inputs != ("source", "target"):
            return {self.inputs[0]: item}
        if isinstance(item, list | tuple) and len(item) == 2:
            return dict(zip(self.inputs, item, strict=True))
        return BadInputError(f"An item must be a source and a target, not {shown(item):.60}.")


@dataclass(frozen=True)
class Runner(Generic[Result]):
    verb: Verb[Result]
    stages: Callable[[Batch[Request[Any]]], Batch[Result]]
    shared: Request[Any]

    def one(self, row: Row) -> Result:
        """A failure is raised."""
        return self._request(row).answered_by(self.stages)

    def many(self, rows: Iterable[Row | OwnwordsError]) -> Iterator[Result | OwnwordsError]:
        """Each row's result with its `id`, or its error. Light rows go through as one batch."""
        for is_light, group in groupby(rows, self._is_light):
            for batch in [list(group)] if is_light else ([row] for row in group):
                outcomes = self.stages(Batch[Row](batch).then(self._request))
                for row, outcome in zip(batch, outcomes, strict=True):
                    yield _labelled(row, outcome)

    def around_gaps(self, rows: list[Row | None]) -> Iterator[Result | OwnwordsError | None]:
        """As `many`, where None holds the place of a line with nothing to do."""
        outcomes = self.many(row for row in rows if row is not None)
        return (None if row is None else next(outcomes) for row in rows)

    def _request(self, row: Row) -> Request[Any]:
        options = overridden(self.verb.options, self.shared.options, row)
        return Request(self.shared.open_models, row, options, self.shared.jobs)

    def _is_light(self, row: Row | OwnwordsError) -> bool:
        """A row in a batch holds its arrays, and its clock would run while it waits."""
        if isinstance(row, OwnwordsError):
            return True
        is_timed = self.shared.options.get("time_limit") or row.get("time_limit") is not None
        size = characters(row.get(key) for key in self.verb.inputs)
        return not is_timed and size <= _MOST_CHARACTERS_BATCHED


def plain_row(row: Row) -> Row:
    return {key: plain(value) for key, value in row.items()}


def characters(values: Iterable[object]) -> int:
    return sum(len(text) for value in values for text in texts_in(value))


def texts_in(value: object) -> Iterator[str]:
    """It may be a text, or a list of texts or of messages. The verb refuses anything else."""
    listed = value if isinstance(value, list | tuple) else [value]
    contents = (each.get("content") if isinstance(each, dict) else each for each in listed)
    return (text for text in contents if isinstance(text, str))


def _labelled(row: Row | OwnwordsError, outcome: Result | OwnwordsError) -> Result | OwnwordsError:
    if isinstance(outcome, OwnwordsError):
        return outcome.with_traceback(None)  # which would hold the item's arrays
    label = cast(Row, row).get("id")
    return outcome if label is None else cast(Result, replace(cast(Any, outcome), id=label))
