"""`summarize`, from documents to summary."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from ownwords.arrays import Floats
from ownwords.constraints.phrases import occurrences
from ownwords.constraints.units import WORDS
from ownwords.errors import BadInputError, InfeasibleError, ModelError
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.limits import Limit, check_tokenizer, usage_of
from ownwords.pipeline.request import Request
from ownwords.pipeline.scoring import check_confidence
from ownwords.score.model import CompressionModel
from ownwords.score.pretrained import UnavailableError
from ownwords.tasks.summarize.chat import read_chat
from ownwords.tasks.summarize.cuts import Candidate, Cutter
from ownwords.tasks.summarize.exchanges import tie_exchanges, turns
from ownwords.tasks.summarize.focus import Focus, TrainedFocus
from ownwords.tasks.summarize.layout import Layout
from ownwords.tasks.summarize.likeness import LikenessFocus
from ownwords.tasks.summarize.lines import lines_of
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.summarize.passages import Passage
from ownwords.tasks.summarize.reading import Collection, read
from ownwords.tasks.summarize.rendering import Rendering
from ownwords.tasks.summarize.repeats import fusions, group_repeats
from ownwords.tasks.summarize.result import Summary
from ownwords.tasks.summarize.retellings import join_retellings, put_leads_first
from ownwords.tasks.summarize.salience import Salience, Weights
from ownwords.tasks.summarize.selection import Selection, Selector
from ownwords.tasks.summarize.shortlist import shortlist
from ownwords.workers import in_order

Vector = Callable[[Passage], Floats]
_MOST_FUSIONS = 30
_MOST_ENCODED = 1000  # passages; among more, counts alone show what is central
_WEIGHTS = Weights()


def check(request: Request[SummarizeOptions]) -> None:
    check_tokenizer(request.options)
    if request.options["min_confidence"] is not None:
        check_confidence(request.options, _model(request).has_confidence, "this model or style")


def _model(request: Request[SummarizeOptions]) -> CompressionModel:
    return request.models.model.in_style(request.options["style"])


def summarize(
    requests: Batch[Request[SummarizeOptions]], weights: Weights = _WEIGHTS
) -> Batch[Summary]:
    return requests.then(_read).then(lambda collection: _solve(collection, weights))


def _read(request: Request[SummarizeOptions]) -> Collection:
    check(request)  # a row may have options of its own
    row, options = request.row, request.options
    is_chat = row.get("messages") is not None and row.get("documents") is None
    collection = read_chat(request) if is_chat else read(request)
    chat, passages = collection.chat, collection.passages
    for speeches in [*turns(passages), *([chat.speeches(passages)] if chat else [])]:
        tie_exchanges(speeches)
    if options["min_relevance"] is None:
        return collection
    if not _query(collection):
        raise BadInputError("min_relevance needs a query to be relevant to: add --query TEXT.")
    if usage_of("", "", options):  # there is a budget
        return collection
    ample = 2 * len(collection.unchanged.text.split()) + 1
    return replace(collection, limits=[Limit(WORDS, ample)])


def _query(collection: Collection) -> str | None:
    chat = collection.chat
    return collection.request.options["query"] or (chat.question if chat else None)


def _solve(collection: Collection, weights: Weights) -> Summary:
    request, passages, chat = collection.request, collection.passages, collection.chat
    options, encoder = request.options, request.models.model.analyser.encoder
    vector = cache(lambda passage: encoder.for_sentences.vector(passage.text))
    fits = collection.fits and not (options["min_relevance"] and passages)
    has_no_repeats = collection.ready_split or len(collection.unchanged.spans) <= 1 or bool(chat)
    stays = fits and has_no_repeats
    focus = None if stays and not options["query"] else _focus(collection, vector)
    layout = Layout(collection.ready_split, options, len(passages), chat.fixed if chat else {})
    certain = 1.0 if _model(request).has_confidence else None
    rendering = Rendering(collection, layout, focus, certain)
    if stays:
        return rendering.unchanged()
    is_demanding = options["exact"] or any(
        passage.ties.required or any(occurrences(passage.sentence, x) for x in options["keep"])
        for passage in passages
    )
    if not passages or (focus and not is_demanding and not any(map(focus.is_wanted, passages))):
        return rendering.of(None)

    is_encoded = not focus and len(passages) <= _MOST_ENCODED
    salience = Salience(passages, _vectors(collection, vector) if is_encoded else None, weights)
    for is_thorough in (False, True) if focus and not options["exact"] else (True,):
        listed, candidates = _cut(collection, salience, focus, is_thorough)
        groups = group_repeats(sorted(candidates, key=lambda each: each.passage.number), vector)
        if fits and len(groups) == len(passages):
            return rendering.unchanged()
        if not (focus or chat or collection.ready_split):
            groups = groups if fits else join_retellings(groups, vector)
            put_leads_first([] if is_demanding else groups, _words(collection))
        salience.stress(stem for each in candidates for stem in each.predicates if not focus)
        keep = [x for x in options["keep"] if any(occurrences(p.sentence, x) for p in listed)]
        selector = Selector(groups, salience, focus, layout, collection.limits, keep)
        if chosen := selector.best():
            return rendering.of(_with_fusions(collection, selector, groups, chosen))
    if fits:
        return rendering.unchanged()
    if len(candidates) < len(listed):
        raise collection.time.error
    is_protected = any(passage.document.protected for passage in listed)
    if layout.fixed and not (keep or is_protected or options["exact"]):
        return rendering.of(None)
    shortest = selector.cheapest()
    valid = [layout.write(list(shortest.cuts.values()))[0]] if shortest else []
    valid += [collection.unchanged.text] * collection.may_stay_whole
    raise _infeasible(valid, collection.limits, keep)


def _focus(collection: Collection, vector: Vector) -> Focus | None:
    """A chat's last question is its query, if anything before it answers that."""
    request, passages, query = collection.request, collection.passages, _query(collection)
    if not (query and passages):
        return None
    analyser, model = _model(request).analyser, request.models.relevance_model
    least = request.options["min_relevance"]
    if isinstance(model, UnavailableError):
        if least:
            raise ModelError(f"min_relevance needs the reranker. {model}")
        return LikenessFocus(query, analyser, passages, _vectors(collection, vector), str(model))
    findings = model.find(
        query, lines_of(passages), _words(collection), lambda *work: _each(collection, *work)
    )
    focus = TrainedFocus(query, analyser, passages, findings, least or 0)
    return focus if request.options["query"] or least or focus.is_answered else None


def _each(
    collection: Collection, work: Callable[[Any], Any], items: Sequence[Any]
) -> Iterable[Any]:
    return collection.time.all_of(in_order(work, items, collection.request.jobs))


def _vectors(collection: Collection, vector: Vector) -> Floats:
    return np.array(list(_each(collection, vector, collection.passages)))


def _words(collection: Collection) -> int:
    return min(int(limit.high / limit.unit.per_word) for limit in collection.limits)


def _cut(
    collection: Collection, salience: Salience, focus: Focus | None, is_thorough: bool
) -> tuple[list[Passage], list[Candidate]]:
    """The shortlist, and as much of it as there was time to cut."""
    request, limits, words = collection.request, collection.limits, _words(collection)
    listed = shortlist(collection.passages, salience, focus, request.options, words, is_thorough)
    most_words = min(x.high if x.unit is WORDS else 2 * words + 2 for x in limits)
    cutter = Cutter(_model(request), request.options, salience, focus, most_words)
    made = in_order(lambda pair: cutter.candidate(*pair), listed.items(), request.jobs)
    candidates = list(collection.time.some_of(made))
    if not candidates:
        raise collection.time.error
    return list(listed), candidates


def _with_fusions(
    collection: Collection, selector: Selector, groups: list[list[Candidate]], chosen: Selection
) -> Selection:
    """Choose again, now that a chosen sentence can be joined with its repeats."""
    options = collection.request.options
    # An answer or a message should have one source.
    if options["whole_sentences"] or options["query"] or collection.chat:
        return chosen
    repeated = [k for k in chosen.cuts if len(groups[k]) > 1][:_MOST_FUSIONS]
    any_fused = False
    for k in collection.time.some_of(repeated):
        cuts = list(fusions(collection.request, groups[k], chosen.cuts[k]))
        selector.add(k, cuts)
        any_fused |= bool(cuts)
    return (selector.best() if any_fused else None) or chosen


def _infeasible(valid: list[str], limits: Sequence[Limit], keep: list[str]) -> InfeasibleError:
    subject = "A summary" + (" that keeps " + " and ".join(f'"{x}"' for x in keep) if keep else "")
    if not valid:
        return InfeasibleError(f"{subject} cannot lose the phrases to drop, at any budget.")
    needs = [(min(map(limit.unit.measure, valid)), limit) for limit in limits]
    least, limit = max(needs, key=lambda need: need[0] > need[1].high)
    if least <= limit.high:
        return InfeasibleError(
            f"No summary was found that meets the budget exactly. The shortest has {least} "
            f"{limit.unit.name}.",
            least,
        )
    return InfeasibleError(
        f"{subject} needs at least {least} {limit.unit.name}; the budget is {limit.high}.", least
    )
