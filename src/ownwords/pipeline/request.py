"""One item, as a verb is given it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ownwords.errors import BadInputError, OwnwordsError
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.declaration import Options, Row

if TYPE_CHECKING:
    from ownwords.score.model_set import Models

Result = TypeVar("Result")


@dataclass(frozen=True)
class Request(Generic[Options]):
    open_models: Callable[[], "Models"]  # not yet opened, since some work needs none
    row: Row
    options: Options  # checked, and with the row's own
    jobs: int | None = 1  # threads that may share this one item

    @property
    def models(self) -> "Models":
        return self.open_models()

    def __getitem__(self, key: str) -> Any:
        if key not in self.row:
            keys = ", ".join(map(str, self.row)) or "none"
            raise BadInputError(f'The row has no "{key}". Its keys are: {keys:.200}.')
        return self.row[key]

    def answered_by(self, verb: Callable[[Batch["Request[Options]"]], Batch[Result]]) -> Result:
        """Alone, so that a failure is raised."""
        [outcome] = verb(Batch([self]))
        if isinstance(outcome, OwnwordsError):
            raise outcome
        return outcome
