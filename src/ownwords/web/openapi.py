"""The OpenAPI description of a server, with its own limits and its own answers as examples."""

from collections.abc import Iterable, Sequence
from dataclasses import MISSING, dataclass, fields
from typing import Any

from ownwords import __version__
from ownwords.tasks.running import Verb
from ownwords.tasks.subtitles.review import Review
from ownwords.tasks.verbs import ALIGN, COMPRESS, FUSE, SUBTITLES, SUMMARIZE
from ownwords.web.choices import SHIPPED, WORDPIECE
from ownwords.web.fields import RECORD, ROW, Schema, option_schemas
from ownwords.web.limits import Limits
from ownwords.web.messages import STATUSES
from ownwords.web.operations import EXAMPLES, Route


@dataclass(frozen=True)
class _Shape:
    summary: str
    verb: Verb[Any]
    added: tuple[str, ...] = ()  # to the result's fields
    one_input_will_do: bool = False
    optional: tuple[str, ...] = ()  # a row's keys beside its inputs and options
    record: type | None = None  # in place of the verb's result


SHAPES = {
    "compress": _Shape("Shorten a text by deleting words.", COMPRESS),
    "fuse": _Shape("Say in one sentence what several share.", FUSE),
    "align": _Shape("Link the words that say the same.", ALIGN),
    "align/changes": _Shape(
        "Align, and mark what was reworded, moved, dropped and added.",
        ALIGN,
        added=("source_changes", "target_changes"),
    ),
    "summarize": _Shape(
        "Fit documents, or the sentences of one, to a budget.", SUMMARIZE, one_input_will_do=True
    ),
    "subtitles": _Shape(
        "Fit a subtitle file to a reading speed.", SUBTITLES, optional=("name", "edits")
    ),
    "subtitles/review": _Shape(
        "List the changes that fitting would make, least sure first.",
        SUBTITLES,
        optional=("name",),
        record=Review,
    ),
}
_ERROR: Schema = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "id": RECORD["id"],
        "error": {
            "type": "object",
            "required": ["code", "message"],
            "properties": {
                "code": {"type": "string", "examples": list(STATUSES)},
                "message": {"type": "string"},
            },
        },
    },
    "examples": [{"id": "a2", "error": {"code": "bad_input", "message": "What to put right."}}],
}
_MODEL: Schema = {
    "type": "string",
    "description": f"{' or '.join(SHIPPED)}, if the server offers it. Otherwise its own answers.",
}
_TOKENIZER: Schema = {
    "type": "string",
    "description": f"{WORDPIECE}, to count as BERT does on a server that has no tokenizer.",
}
_HEALTH: Schema = {
    "type": "object",
    "properties": {
        "status": {"type": "string", "description": "Always ok."},
        "version": {"type": "string", "description": "Of ownwords."},
        "requests": {"type": "integer", "description": "How many are waiting or running."},
    },
}


def describe(routes: Sequence[Route], limits: Limits) -> Schema:
    public = [route for route in routes if route.example is not None]
    healthy = _body(_HEALTH, {"status": "ok", "version": __version__, "requests": 0})
    health = {
        "operationId": "health",
        "summary": "Whether the server is up. It never waits in the queue.",
        "responses": {"200": {"description": "It is.", **healthy}},
    }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "ownwords",
            "version": __version__,
            "description": "Shorten, merge and align text, using only its own words. A request is "
            "one JSON row, and its answer one record. Other keys are ignored, and none can "
            "name a file on the server.",
        },
        "paths": {
            **{f"/{route.name}": {"post": _operation(route, limits)} for route in public},
            "/health": {"get": health},
        },
        "components": {"schemas": {"Error": _ERROR}},
    }


def _operation(route: Route, limits: Limits) -> Schema:
    shape = SHAPES[route.name]
    row = _object(ROW, [*shape.verb.inputs, "id", *shape.optional])
    row["properties"] |= option_schemas(shape.verb.options)
    if shape.verb.task == "compress":
        row["properties"]["model"] = _MODEL
    if "tokens" in row["properties"]:
        row["properties"]["tokenizer"] = _TOKENIZER
    if shape.one_input_will_do:
        row["anyOf"] = [{"required": [name]} for name in shape.verb.inputs]
    else:
        row["required"] = shape.verb.inputs
    results = fields(shape.record or shape.verb.result)
    record = _object(RECORD, [*(field.name for field in results), *shape.added])
    record["required"] = [*(x.name for x in results if x.default is MISSING), *shape.added]
    failures = {
        "413": f"too_large: the body is over {limits.max_body:,} bytes, the item is past a "
        "limit, or its work could not be done in time.",
        "422": "bad_input: a broken row or option. infeasible: no valid output fits the budget, "
        "and the header Smallest-Budget has the least that works.",
        "503": f"busy: {limits.queue} requests are waiting, or a model is being opened. "
        "Retry-After says when to try again.",
        "504": f"timeout: not done in {limits.time_limit:g} seconds, or in time_limit.",
    }
    error = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}}
    return {
        "operationId": route.name.replace("/", "_"),
        "summary": shape.summary,
        "requestBody": {"required": True, **_body(row, EXAMPLES[route.name])},
        "responses": {
            "200": {"description": "The record.", **_body(record, route.example)},
            **{status: {"description": why, **error} for status, why in failures.items()},
        },
    }


def _object(known: dict[str, Schema], names: Iterable[str]) -> Schema:
    return {"type": "object", "properties": {name: known[name] for name in names}}


def _body(schema: Schema, example: Any) -> Schema:
    return {"content": {"application/json": {"schema": schema, "example": example}}}
