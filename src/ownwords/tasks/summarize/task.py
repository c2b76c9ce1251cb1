"""`summarize`, from documents to summary."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from ownwords.arrays import Floats
from ownwords.constraints.phrases import occurrences
from ownwords.constraints.units import WORDS
from ownwords.errors import InfeasibleError
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.limits import Limit, check_tokenizer
from ownwords.pipeline.request import Request
from ownwords.pipeline.scoring import check_confidence
from ownwords.score.confidence import least_confidence
from ownwords.score.model import CompressionModel
from ownwords.tasks.summarize.cuts import Candidate, Cutter
from ownwords.tasks.summarize.focus import Focus
from ownwords.tasks.summarize.layout import Layout
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.summarize.passages import Passage
from ownwords.tasks.summarize.reading import Collection, read
from ownwords.tasks.summarize.repeats import fusions, group_repeats
from ownwords.tasks.summarize.result import Summary
from ownwords.tasks.summarize.salience import Salience, Weights
from ownwords.tasks.summarize.selection import Selection, Selector
from ownwords.tasks.summarize.shortlist import shortlist
from ownwords.workers import in_order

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
    return requests.then(read).then(lambda collection: _solve(collection, weights))


def _solve(collection: Collection, weights: Weights) -> Summary:
    request, passages, limits = collection.request, collection.passages, collection.limits
    check(request)  # a row may have options of its own
    options, certain = request.options, 1.0 if _model(request).has_confidence else None
    unchanged = replace(collection.unchanged, confidence=certain)
    if collection.fits and (collection.ready_split or len(unchanged.spans) <= 1):
        return unchanged
    if not passages:
        return Summary("", (), optimal=False, confidence=certain)

    encoder = request.models.model.analyser.encoder.for_sentences
    vector = cache(lambda passage: encoder.vector(passage.text))
    salience, focus = _weigh(collection, vector, weights)
    listed, candidates = _cut(collection, salience, focus)
    groups = group_repeats(sorted(candidates, key=lambda each: each.passage.number), vector)
    if collection.fits and len(groups) == len(passages):
        return unchanged

    salience.stress(stem for each in candidates for stem in each.predicates)
    keep = [x for x in options["keep"] if any(occurrences(p.sentence, x) for p in listed)]
    layout = Layout(collection.ready_split, options, len(passages))
    selector = Selector(groups, salience, layout, limits, keep)
    if chosen := selector.best():
        chosen = _with_fusions(collection, selector, groups, chosen)
        return _render(layout, chosen, certain)
    if collection.fits:
        return unchanged
    if len(candidates) < len(listed):
        raise collection.time.error
    shortest = selector.cheapest()
    valid = [layout.write(list(shortest.cuts.values()))[0]] if shortest else []
    raise _infeasible(valid + [unchanged.text] * collection.may_stay_whole, limits, keep)


def _render(layout: Layout, chosen: Selection, certain: float | None) -> Summary:
    cuts = list(chosen.cuts.values())
    doubts = sorted(
        (cut.passage.source, *span)
        for cut in cuts
        for doubt in cut.doubts
        for span in cut.passage.block.located(doubt)
    )
    return Summary(
        *layout.write(cuts),
        round(chosen.score, 4),
        optimal=False,
        confidence=least_confidence([certain, *(cut.confidence for cut in cuts)]),
        doubts=tuple(doubts) or None,
    )


def _weigh(
    collection: Collection, vector: Callable[[Passage], Floats], weights: Weights
) -> tuple[Salience, Focus | None]:
    request, passages = collection.request, collection.passages
    query, vectors, focus = request.options["query"], None, None
    if query or len(passages) <= _MOST_ENCODED:
        vectors = np.array(list(collection.time.all_of(in_order(vector, passages, request.jobs))))
        focus = Focus(query, _model(request).analyser, passages, vectors) if query else None
    return Salience(passages, vectors, weights), focus


def _cut(
    collection: Collection, salience: Salience, focus: Focus | None
) -> tuple[list[Passage], list[Candidate]]:
    """The shortlist, and as much of it as there was time to cut."""
    request, limits = collection.request, collection.limits
    words = min(int(limit.high / limit.unit.per_word) for limit in limits)
    listed = shortlist(collection.passages, salience, focus, request.options["keep"], words)
    most_words = min(x.high if x.unit is WORDS else 2 * words + 2 for x in limits)
    cutter = Cutter(_model(request), request.options, salience, focus, most_words)
    candidates = list(collection.time.some_of(in_order(cutter.candidate, listed, request.jobs)))
    if not candidates:
        raise collection.time.error
    return listed, candidates


def _with_fusions(
    collection: Collection, selector: Selector, groups: list[list[Candidate]], chosen: Selection
) -> Selection:
    """Choose again, now that a chosen sentence can be joined with its repeats."""
    if collection.request.options["min_confidence"]:  # that of a join is not known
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
