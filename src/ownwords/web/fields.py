"""The JSON Schema of each field of a row or a record."""

from typing import Any

from ownwords.pipeline.declaration import declared
from ownwords.pipeline.values import FLAG, PHRASES

Schema = dict[str, Any]


def option_schemas(options: type) -> dict[str, Schema]:
    return {
        name: {
            **option.kind.schema,
            "description": option.description,
            **({"default": option.shown_default} if option.kind is FLAG else {}),
        }
        for name, option in declared(options).items()
        if not option.is_not_for_rows
    }


def _of(kind: str, description: str, **more: Any) -> Schema:
    return {"type": kind, "description": description, **more}


def _list(kind: str, description: str) -> Schema:
    return _of("array", description, items={"type": kind})


def _tuples(description: str) -> Schema:
    return _of("array", description, items={"type": "array", "items": {"type": "integer"}})


ROW: dict[str, Schema] = {
    "id": {"description": "Anything. It is returned with the record, or with the error."},
    "text": _of("string", "The text to shorten."),
    "sentences": _list("string", "The sentences to fuse, or those of one ready-split document."),
    "documents": {**PHRASES.schema, "description": "The documents, as plain text or Markdown."},
    "messages": _list("object", "A chat to summarize: objects with role and content."),
    "source": _of("string", "The first text."),
    "target": _of("string", "The second text."),
    "name": _of("string", "The file's name, for error messages."),
    "edits": _list("object", "Each has a new cue's number, and its own text, start or end."),
}

_CHANGES = (
    "The text's stretches in order, each with start, end, kind (same, reworded, moved, moved and "
    "reworded, dropped or added) and a number that ties a change to its other side. A change may "
    "also have meaning, a list of denial, modal, number and name; or case, if only that differs."
)
RECORD: dict[str, Schema] = {
    "id": {"description": "The row's, if it had one."},
    "text": _of("string", "The output."),
    "spans": _tuples(
        "Where each stretch of the output came from: [start, end] in code points. In fuse and "
        "summarize, the number of the sentence or document comes first."
    ),
    "score": _of("number", "The model's score. Unchanged text has none."),
    "optimal": _of("boolean", "True only when the result is proved the best under the model."),
    "confidence": _of("number", "The chance that the least sure sentence is publishable."),
    "doubts": _tuples("The spans of the input whose loss is doubtful, written as `spans` are."),
    "usage": _of("object", "With a budget: its unit, and the sizes before and after."),
    "parts": _list("object", "What each document gave: document, text, and perhaps relevance."),
    "messages": _list("object", "The messages that stay, with what is left of their content."),
    "answered": _of("boolean", "With a query: false if nothing seems to answer it."),
    "gap": _of("number", "How much better the best could be, where that is known."),
    "tree": _tuples("A span and a head for each token. A head indexes this list; -1 is a root."),
    "alternatives": _list("object", "Records of the best distinct texts, best first."),
    "ladder": _list("object", "Records of the best text at each length, shortest first."),
    "explanation": _list("object", "Features with their weights."),
    "frames": _list("object", "The frames that are left."),
    "amr": _of("string", "What is left of the AMR."),
    "warning": _of("string", "What is amiss with a fusion, or why a query was not well served."),
    "unused": _list("integer", "The sentences that gave no word, from 0."),
    "links": _tuples("[i, j]: source token i says what target token j says. From 0."),
    "phrases": _tuples("[i, i_end, j, j_end], ends exclusive."),
    "edges": _tuples("The linked tokens whose heads are linked too."),
    "source_tokens": _tuples("[start, end] of each token, in code points."),
    "target_tokens": _tuples("[start, end] of each token, in code points."),
    "source_changes": _list("object", _CHANGES),
    "target_changes": _list("object", "The same for the target."),
    "cues": _list("object", "A record for each cue of the new file."),
    "format": _of("string", "Of the new file: srt, vtt, ass or sbv."),
    "total": _of("integer", "The cues in the new file."),
    "over": _of("integer", "How many of them still break a limit."),
    "limits": _of("object", "cps or wpm, lines and line_chars."),
    "changes": _list(
        "object",
        "The records of the cues to review, each with its neighbours (before, after) and the edit "
        "that undoes it (rejected).",
    ),
}
