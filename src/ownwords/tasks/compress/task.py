"""`compress`, from text to result."""

from dataclasses import replace
from itertools import islice

from ownwords.constraints.units import WORDS
from ownwords.decode.deadline import timed_out
from ownwords.pipeline import variety
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.document import analyse
from ownwords.pipeline.infeasibility import infeasible
from ownwords.pipeline.limits import check_tokenizer, usage_of
from ownwords.pipeline.request import Request
from ownwords.pipeline.search import Output, OutputSearch
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.compress.reading import Text, decoder_for, read
from ownwords.tasks.compress.rendering import render, unchanged
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.compress.scoring import score, worth_of_blocks
from ownwords.tasks.compress.search import DocumentSearch


def check(request: Request[CompressOptions]) -> None:
    check_tokenizer(request.options)
    decoder_for(request.models.model.in_style(request.options["style"]), request.options)


def compress(requests: Batch[Request[CompressOptions]]) -> Batch[Compression]:
    return score(analyse(requests.then(read))).then(_measured)


def _measured(text: Text) -> Compression:
    result = _solve(text)
    return replace(result, usage=usage_of(text.text, result.text, text.options))


def _solve(text: Text) -> Compression:
    if not text.needs_scores:
        return unchanged(text)
    search = _search(text)
    output = search.best(text.limits) if text.has_what_must_stay else None
    if text.stays_whole:
        best = unchanged(text)
    elif output:
        best = render(text, output)
    elif text.may_stay_whole and text.is_all_scored:  # finding no cut does not prove there is none
        best = replace(unchanged(text), optimal=False)
    elif text.is_all_scored and not search.deadline.passed:
        protects = bool(text.layout and text.layout.document.protected)
        raise infeasible(search, text.limits, text.phrases, text.text, text.options, protects)
    else:
        raise timed_out(text.clock.time_limit)
    if count := text.options["alternatives"]:
        best = replace(best, alternatives=_alternatives(text, search, output, best, count))
    return replace(best, ladder=_ladder(text, search)) if text.options["ladder"] else best


def _search(text: Text) -> OutputSearch:
    problems, deadline = text.problems, text.clock.deadline
    if text.layout is None:
        return OutputSearch(problems, text.decoder, deadline)
    worth = worth_of_blocks(text)
    return DocumentSearch(problems, text.decoder, deadline, text.layout, worth, text.definitions)


def _alternatives(
    text: Text, search: OutputSearch, output: Output | None, best: Compression, count: int
) -> tuple[Compression, ...]:
    outputs = variety.alternatives(search, text.limits, output) if output else ()
    others = (replace(render(text, x), optimal=False) for x in outputs if x.text != best.text)
    return best, *islice(others, count - 1)


def _ladder(text: Text, search: OutputSearch) -> tuple[Compression, ...]:
    budgets = [limit.high for limit in text.limits if limit.unit is WORDS]
    longest = min([len(text.text.split()) - text.may_stay_whole, *budgets])
    cuts = tuple(render(text, output) for output in variety.ladder(search, text.limits, longest))
    return (*cuts, unchanged(text)) if text.may_stay_whole else cuts
