"""The JSON Schema of each field of a row or a record."""

from typing import Any, get_args

from ownwords.tasks.align.options import LONGEST_PHRASE
from ownwords.tasks.compress.options import LONGEST_QUERY, MOST_ALTERNATIVES, Style

Schema = dict[str, Any]


def _of(kind: str | list[str], description: str, **more: Any) -> Schema:
    return {"type": kind, "description": description, **more}


def _count(description: str, **more: Any) -> Schema:
    return _of("integer", description, minimum=1, **more)


def _flag(description: str, default: bool = False) -> Schema:
    return _of("boolean", description, default=default)


def _list(kind: str, description: str) -> Schema:
    return _of("array", description, items={"type": kind})


def _phrases(description: str) -> Schema:
    return _of(["string", "array"], description, items={"type": "string"})


def _tuples(description: str) -> Schema:
    return _of("array", description, items={"type": "array", "items": {"type": "integer"}})


ROW: dict[str, Schema] = {
    "id": {"description": "Anything. It is returned with the record, or with the error."},
    "text": _of("string", "The text to shorten."),
    "sentences": _list("string", "The sentences to fuse, or those of one ready-split document."),
    "documents": _phrases("The documents, as plain text or Markdown."),
    "source": _of("string", "The first text."),
    "target": _of("string", "The second text."),
    "words": _count("At most this many words."),
    "rate": _of("number", "At most this share of the words.", exclusiveMinimum=0, maximum=1),
    "chars": _count("At most this many characters."),
    "tokens": _count("At most this many tokens of the server's --tokenizer."),
    "exact": _flag("Exactly the word budget."),
    "style": _of("string", "Trim as an editor would, or cut to the core.", enum=get_args(Style)),
    "keep": _phrases("Phrases that must stay whole."),
    "drop": _phrases("Phrases that must go."),
    "query": _of("string", "Prefer what answers this.", maxLength=LONGEST_QUERY),
    "guards": _flag("Guard the meaning.", True),
    "keep_attribution": _flag("Keep who said it with what was said."),
    "pretokenized": _flag("Tokens are split on spaces."),
    "verbatim": _flag("Repair no capital and no a/an."),
    "ellipsis": _flag("Mark each cut with an ellipsis."),
    "tree": _flag("Add the dependency tree."),
    "ladder": _flag("Add the best text at every length."),
    "alternatives": _count("Add this many best texts.", maximum=MOST_ALTERNATIVES),
    "explain": _flag("Add a linear model's weightiest features."),
    "decoder": _of("string", "A decoder's name. Default: the model's own."),
    "reorder": _flag("Let an ILP leave the input's word order."),
    "psi": _of("number", "The path's share of the token scores, in a dual decoder."),
    "splice": _flag("Allow words from more than one sentence.", True),
    "conllu": _of("string", "The sentence's tokens and parse, in CoNLL-U."),
    "frames": _list("object", "The text's semantic frames."),
    "amr": _of("string", "The sentence's AMR, in PENMAN notation."),
    "keep_frame": _phrases("Events to keep, with those who take part."),
    "possible": _flag("Add the looser links."),
    "max_phrase": _count("Tokens in an ILP's phrase.", maximum=LONGEST_PHRASE),
    "time_limit": _of(
        "number", "Seconds of work, after which the best output so far is sent.", exclusiveMinimum=0
    ),
}

_CHANGES = (
    "The text's stretches in order, each with start, end, kind (same, reworded, moved, moved and "
    "reworded, dropped or added) and a number that ties a change to its other side."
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
    "gap": _of("number", "How much better the best could be, where that is known."),
    "tree": _tuples("A span and a head for each token. A head indexes this list; -1 is a root."),
    "alternatives": _list("object", "Records of the best distinct texts, best first."),
    "ladder": _list("object", "Records of the best text at each length, shortest first."),
    "explanation": _list("object", "Features with their weights."),
    "frames": _list("object", "The frames that are left."),
    "amr": _of("string", "What is left of the AMR."),
    "warning": _of("string", "Why the sentences were not fused, if they were not."),
    "links": _tuples("[i, j]: source token i says what target token j says. From 0."),
    "phrases": _tuples("[i, i_end, j, j_end], ends exclusive."),
    "edges": _tuples("The linked tokens whose heads are linked too."),
    "source_tokens": _tuples("[start, end] of each token, in code points."),
    "target_tokens": _tuples("[start, end] of each token, in code points."),
    "source_changes": _list("object", _CHANGES),
    "target_changes": _list("object", "The same for the target."),
}
