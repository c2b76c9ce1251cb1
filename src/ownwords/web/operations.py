"""What each POST route does to a row."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ownwords.decode.compiled import stop_interpreting
from ownwords.errors import ModelError, OwnwordsError
from ownwords.pipeline.declaration import Row
from ownwords.score.model_set import Models
from ownwords.tasks.align.changes import changes
from ownwords.tasks.running import Verb
from ownwords.tasks.subtitles.result import Subtitles
from ownwords.tasks.subtitles.review import for_review, review
from ownwords.tasks.verbs import ALIGN, COMPRESS, FUSE, SUBTITLES, SUMMARIZE

Record = dict[str, Any]
Operation = Callable[[Row], Record]

_COUNCIL = (
    "The city council, after a long and angry debate, did not approve the new bridge on Monday."
)
_SUITS = ["Acme sued Borden in April.", "The firm sued Borden for patent theft."]
_PAIR = {"source": "On Monday the doctor left.", "target": "The physician left on Monday."}
_REPORTS = [
    "A storm damaged the old pier on Sunday night. The ferry will use the fish dock until May.",
    "The storm damaged the pier at North Quay. Repairs will cost about two million pounds.",
]
_CUE = "1\n00:00:01,000 --> 00:00:03,200\nThe old captain told us yesterday evening.\n"
EXAMPLES: dict[str, Row] = {
    "compress": {"id": "a1", "text": _COUNCIL, "words": 7},
    "fuse": {"sentences": _SUITS, "words": 8},
    "align": _PAIR,
    "align/changes": _PAIR,
    "summarize": {"documents": _REPORTS, "words": 20},
    "subtitles": {"text": _CUE, "cps": 17},
    "subtitles/review": {"text": _CUE, "cps": 17},
}
# Options that reach kernels which the examples do not.
_REHEARSALS: list[tuple[str, Row]] = [
    ("compress", {"text": _COUNCIL, "ladder": True, "tree": True}),
    ("compress", {"text": " ".join(_REPORTS), "chars": 70, "keep": "ferry", "query": "repairs"}),
    ("compress", {"text": ", and ".join([_COUNCIL.rstrip(".")] * 7), "rate": 0.4}),
    ("fuse", {"sentences": _SUITS, "tree": True}),
]


@dataclass(frozen=True)
class Route:
    name: str
    operation: Operation
    example: Record  # what it answered to its row in EXAMPLES


def warm_routes(models: Models, tokenizer: str | None = None) -> list[Route]:
    """Each has run once, so that no request waits for a model to open or a kernel to compile."""
    stop_interpreting()
    operations = {
        verb.name: _operation(verb, models, {"tokenizer": tokenizer})
        for verb in (COMPRESS, FUSE, SUMMARIZE)
    }
    operations["align"] = _operation(ALIGN, models, {})
    operations["align/changes"] = _with_changes(models)
    operations |= _for_subtitles(models)
    for name, row in _REHEARSALS:
        _rehearse(operations[name], row)
    return [
        Route(name, operations[name], _rehearse(operations[name], row))
        for name, row in EXAMPLES.items()
    ]


def with_id(row: Row, record: Record) -> Record:
    return record if row.get("id") is None else {"id": row["id"], **record}


def _operation(verb: Verb[Any], models: Models, keywords: Row) -> Operation:
    runner = verb.over(lambda: models, keywords)
    return lambda row: runner.one(row).to_record()


def _with_changes(models: Models) -> Operation:
    runner = ALIGN.over(lambda: models, {})

    def operation(row: Row) -> Record:
        alignment = runner.one(row)
        source, target = changes(row["source"], row["target"], alignment)
        return {
            **alignment.to_record(),
            "source_changes": [span.to_record() for span in source],
            "target_changes": [span.to_record() for span in target],
        }

    return operation


def _for_subtitles(models: Models) -> dict[str, Operation]:
    runner = SUBTITLES.over(lambda: models, {})

    def fitted(row: Row) -> Subtitles:
        return runner.one({**row, "language": models.language})

    return {
        "subtitles": lambda row: fitted(row).to_record(),
        "subtitles/review": lambda row: review(fitted(for_review(row)), row),
    }


def _rehearse(operation: Operation, row: Row) -> Record:
    try:
        return with_id(row, operation(row))
    except ModelError:
        raise
    except OwnwordsError as error:  # a user's own model need not suit our examples
        return with_id(row, error.to_record())
