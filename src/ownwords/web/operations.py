"""What each POST route does to a row."""

from collections.abc import Callable
from dataclasses import dataclass, replace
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
from ownwords.web import playground
from ownwords.web.choices import Choices
from ownwords.web.costs import seconds_for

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
_RAMBLE = ", and ".join([_COUNCIL.rstrip(".")] * 7)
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
    ("compress", {"text": _COUNCIL, "words": 12, "min_confidence": 0.5}),
    ("compress", {"text": " ".join(_REPORTS), "chars": 70, "keep": "ferry", "query": "repairs"}),
    ("compress", {"text": "\n\n".join(_REPORTS), "words": 12, "protect_spans": [[2, 7]]}),
    ("compress", {"text": "\n\n".join(_REPORTS), "min_confidence": 0.9, "protect_spans": [[2, 7]]}),
    ("compress", {"text": _RAMBLE, "rate": 0.4}),
    ("compress", {"text": _RAMBLE, "words": 30, "chars": 130, "style": "news"}),
    ("compress", {"text": _COUNCIL, "words": 1}),
    ("summarize", {"documents": _REPORTS, "words": 12, "query": "repairs"}),
    ("fuse", {"sentences": _SUITS, "tree": True}),
    ("fuse", {"sentences": [*_REPORTS, _COUNCIL], "words": 12, "guards": False}),
    ("fuse", {"sentences": [*_SUITS, *_REPORTS], "union": True, "words": 30}),
    ("subtitles", {"text": _CUE, "cps": 10, "retime": True}),
]


@dataclass(frozen=True)
class Route:
    name: str
    operation: Operation
    example: Record | None = None  # its answer to its row in EXAMPLES; the page's own have none
    cost: Callable[[Row], float] = lambda row: 0  # in seconds


def warm_routes(
    models: Models, tokenizer: str | None = None, offers_shipped: bool = True
) -> list[Route]:
    """Each has run once, so that no request waits for a model to open or a kernel to compile."""
    stop_interpreting()
    choices = Choices(models, tokenizer, offers_shipped)
    routes = {verb.name: _route(verb, choices) for verb in (COMPRESS, FUSE, ALIGN, SUMMARIZE)}
    routes["align/changes"] = replace(
        routes["align"], name="align/changes", operation=_with_changes(models)
    )
    routes |= {route.name: route for route in _for_subtitles(choices)}
    for name, row in _REHEARSALS:
        _rehearse(routes[name], row)
    return [
        *(replace(routes[x], example=_rehearse(routes[x], row)) for x, row in EXAMPLES.items()),
        Route("playground/settings", lambda _: playground.settings(choices)),
        Route("playground/file", lambda row: playground.file_text(row, models.language)),
        Route("playground/words", lambda row: playground.words(row, models.language)),
    ]


def with_id(row: Row, record: Record) -> Record:
    return record if row.get("id") is None else {"id": row["id"], **record}


def _route(verb: Verb[Any], choices: Choices) -> Route:
    return Route(
        verb.name,
        lambda row: choices.runner(verb, row).one(row).to_record(),
        cost=lambda row: seconds_for(choices.runner(verb, row), row),
    )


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


def _for_subtitles(choices: Choices) -> list[Route]:
    def fitted(row: Row) -> Subtitles:
        runner = choices.runner(SUBTITLES, row)
        return runner.one({**row, "language": runner.shared.models.language})

    cost = _route(SUBTITLES, choices).cost
    return [
        Route("subtitles", lambda row: fitted(row).to_record(), cost=cost),
        Route("subtitles/review", lambda row: review(fitted(for_review(row)), row), cost=cost),
    ]


def _rehearse(route: Route, row: Row) -> Record:
    try:
        return with_id(row, route.operation(row))
    except ModelError:
        raise
    except OwnwordsError as error:  # a user's own model need not suit our examples
        return with_id(row, error.to_record())
