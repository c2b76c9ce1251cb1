"""Each verb as a function from a row to its result, in steps. Making one checks the options that
all rows share, and imports the verb's code, so that a short command starts quickly."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from ownwords.constraints.units import model_tokens
from ownwords.errors import BadInputError, OwnwordsError
from ownwords.score.models import Models
from ownwords.steps import Steps, at_once
from ownwords.tasks.align.options import AlignmentOptions
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.compress.options import FusionKeywords, Keywords, Options, SummaryKeywords
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.summarize.result import Summary

Row = Mapping[str, Any]
Result = Compression | Fusion | Alignment | Summary
Made = TypeVar("Made", bound=Result)
Verb = Callable[[Row], Steps[Made]]


def compressing(models: Models, keywords: Row) -> Verb[Compression]:
    from ownwords.tasks.compress.task import compress, decoder_for

    options, model = _options(keywords, Keywords), models.model
    decoder_for(model, options)

    def run(row: Row) -> Steps[Compression]:
        if not isinstance(text := _field(row, "text"), str):
            kind = "null" if text is None else type(text).__name__
            raise BadInputError(f'"text" must be a string, not {kind}.')
        return compress(model, text, options.overridden_by(row))

    return run


def fusing(models: Models, keywords: Row) -> Verb[Fusion]:
    from ownwords.tasks.fuse.task import decoder_for, fuse

    options, model = _options(keywords, FusionKeywords), models.fusion_model
    decoder_for(model, options)
    return lambda row: fuse(
        model, lambda: models.model, _field(row, "sentences"), options.overridden_by(row)
    )


def aligning(models: Models, keywords: Row) -> Verb[Alignment]:
    from ownwords.tasks.align.task import align

    options, model = AlignmentOptions.of(keywords), models.alignment_model
    model.parts(options.decoder, options.possible)
    return lambda row: align(
        model, _field(row, "source"), _field(row, "target"), options.overridden_by(row)
    )


def summarizing(models: Models, keywords: Row, jobs: int | None = 1) -> Verb[Summary]:
    """`jobs` threads share the sentences of one row."""
    from ownwords.tasks.summarize.task import summarize

    options = _options(keywords, SummaryKeywords)

    def run(row: Row) -> Steps[Summary]:
        ready_split = row.get("documents") is None and "sentences" in row
        texts = _field(row, "sentences" if ready_split else "documents")
        own = options.overridden_by(row).only(SummaryKeywords)
        texts = [texts] if isinstance(texts, str) and not ready_split else texts
        return at_once(summarize(models, texts, own, ready_split=ready_split, jobs=jobs))

    return run


VERBS: dict[str, Callable[[Models, Row], Verb[Result]]] = {
    "compress": compressing,
    "fuse": fusing,
    "align": aligning,
    "summarize": summarizing,
}


def row_of(item: Any, key: str) -> Row | BadInputError:
    """An item that is not a row yet is the value of `key`, or a `pair` to align."""
    if isinstance(item, Mapping) or key != "pair":
        return item if isinstance(item, Mapping) else {key: item}
    if isinstance(item, list | tuple) and len(item) == 2:
        return {"source": item[0], "target": item[1]}
    return BadInputError(f"An item must be a source and a target, not {item!r:.60}.")


def attempt(run: Verb[Made], row: Row) -> Steps[Made | OwnwordsError]:
    """One row of a batch: its result with its `id`, or its error."""
    try:
        result = yield from run(row)
    except OwnwordsError as error:
        return error.with_traceback(None)
    return result if row.get("id") is None else replace(result, id=row["id"])


def _options(keywords: Row, verb: type) -> Options:
    options = Options.of(keywords, verb)
    if options.tokens or options.tokenizer:
        model_tokens(options.tokenizer_for_tokens())
    return options


def _field(row: Row, key: str) -> Any:
    if key not in row:
        keys = ", ".join(map(str, row)) or "none"
        raise BadInputError(f'The row has no "{key}". Its keys are: {keys:.200}.')
    return row[key]
