"""The thesis's fusion: the best path and tree through all the sentences at once."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from ownwords.constraints.units import WORDS
from ownwords.decode.catalogue import Decoder
from ownwords.decode.deadline import timed_out
from ownwords.decode.trees.eisner import best_tree
from ownwords.pipeline import variety
from ownwords.pipeline.infeasibility import infeasible
from ownwords.pipeline.limits import Limit
from ownwords.pipeline.phrases import Phrases
from ownwords.pipeline.search import Output
from ownwords.score.fusion_model import FusionModel
from ownwords.score.linear.fusion import LinearFusionScorer
from ownwords.score.linear.parts import weightiest
from ownwords.score.relevance import Query
from ownwords.tasks.fuse.inputs import LONGEST_IN_LADDER, UNRELATED, Inputs, Reports, choose_inputs
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.fuse.problem import fusion_problem
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.fuse.search import FusionSearch


def spliced(reports: Reports, decoder: Decoder, limits: Sequence[Limit]) -> Fusion:
    model, options, clock = (
        reports.request.models.fusion_model,
        reports.request.options,
        reports.clock,
    )
    query = Query(options["query"], model.analyser) if options["query"] else None
    inputs = choose_inputs(reports, query)
    spent_in = limits[0].unit if limits else None
    problem = fusion_problem(model, decoder, inputs.group, options, query, spent_in)
    search = FusionSearch([problem], decoder, clock.deadline)
    output = search.best(limits)
    if output is None and clock.deadline.passed:
        raise timed_out(clock.time_limit)
    if output is None:
        phrases = Phrases([each.sentence for each in inputs.group.analyses], options)
        raise infeasible(search, limits, phrases, None, options)

    render = partial(_render, model, search, inputs, options)
    best = replace(render(output), warning=None if inputs.group.related.any() else UNRELATED)
    if options["alternatives"]:
        others = islice(search.runners_up(limits, output), options["alternatives"] - 1)
        best = replace(best, alternatives=(best, *map(render, others)))
    if options["ladder"]:
        longest = min((x.high for x in limits if x.unit is WORDS), default=LONGEST_IN_LADDER)
        outputs = variety.ladder(search, limits, min(longest, inputs.group.size))
        best = replace(best, ladder=tuple(map(render, outputs)))
    return best


def _render(
    model: FusionModel, search: FusionSearch, inputs: Inputs, options: FuseOptions, output: Output
) -> Fusion:
    problem, found, group = search.problems[0], output.parts[0], inputs.group
    starts = [group.sentence.spans[block[0]][0] for block in group.blocks]

    def located(span: tuple[int, int]) -> tuple[int, int, int]:
        k = bisect_right(starts, span[0]) - 1
        return inputs.numbers[k], span[0] - group.shifts[k], span[1] - group.shifts[k]

    tree = explanation = None
    if options["tree"]:
        heads, places = found.heads or best_tree(problem.arc, found.tokens)[1], [0, *found.tokens]
        tree = tuple(
            (*located(group.sentence.spans[token]), places.index(head) - 1)
            for token, head in zip(found.tokens, heads, strict=True)
        )
    if options["explain"] and isinstance(model.scorer, LinearFusionScorer):
        explanation = weightiest(model.scorer.explain(group, search.decoder, found))
    return Fusion(
        output.text,
        tuple(map(located, problem.renderer.spans(found.tokens))),
        round(output.score, 4),
        output.optimal and inputs.is_whole,
        round(output.gap, 4) if output.gap is not None and inputs.is_whole else None,
        tree,
        explanation=explanation,
    )
