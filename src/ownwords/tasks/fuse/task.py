"""`fuse`, from a group of sentences to result."""

from bisect import bisect_right
from dataclasses import replace
from functools import partial
from itertools import islice

from ownwords.constraints.units import WORDS
from ownwords.decode.catalogue import Decoder
from ownwords.decode.deadline import timed_out
from ownwords.decode.trees.eisner import best_tree
from ownwords.errors import BadInputError
from ownwords.pipeline import variety
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.declaration import passed_on
from ownwords.pipeline.document import analyse
from ownwords.pipeline.infeasibility import infeasible
from ownwords.pipeline.limits import check_tokenizer, limits_of
from ownwords.pipeline.phrases import Phrases
from ownwords.pipeline.request import Request
from ownwords.pipeline.scoring import check_confidence
from ownwords.pipeline.search import Output
from ownwords.score.fusion_model import FusionModel
from ownwords.score.linear.fusion import LinearFusionScorer
from ownwords.score.linear.parts import weightiest
from ownwords.score.relevance import Query
from ownwords.tasks.compress.options import CompressOptions
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.compress.task import compress
from ownwords.tasks.fuse.inputs import Inputs, Reports, choose_inputs, read
from ownwords.tasks.fuse.markup import in_plain_words
from ownwords.tasks.fuse.options import FuseOptions
from ownwords.tasks.fuse.problem import fusion_problem
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.fuse.search import FusionSearch

UNRELATED = "The sentences have nothing in common, so this is a compression of one of them."
_LONGEST_IN_LADDER = 40  # words, where there is no word budget


def check(request: Request[FuseOptions]) -> None:
    check_tokenizer(request.options)
    _decoder_for(request.models.fusion_model, request.options)


def fuse(requests: Batch[Request[FuseOptions]]) -> Batch[Fusion]:
    return in_plain_words(requests, lambda plain: analyse(plain.then(read)).then(_solve))


def _solve(reports: Reports) -> Fusion:
    request, clock = reports.request, reports.clock
    model, options = request.models.fusion_model, request.options
    decoder = _decoder_for(model, options)
    if len(reports.texts) < 2:
        return _compressed(request, reports.texts)
    query = Query(options["query"], model.analyser) if options["query"] else None
    inputs = choose_inputs(reports, query)
    limits = limits_of(" ".join(request["sentences"]), options)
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
        longest = min((x.high for x in limits if x.unit is WORDS), default=_LONGEST_IN_LADDER)
        outputs = variety.ladder(search, limits, min(longest, inputs.group.size))
        best = replace(best, ladder=tuple(map(render, outputs)))
    return best


def _decoder_for(model: FusionModel, options: FuseOptions) -> Decoder:
    if options["explain"] and not isinstance(model.scorer, LinearFusionScorer):
        raise BadInputError(
            "explain lists features, which only a linear model has. Train one with "
            "ownwords train fuse --scorer linear."
        )
    check_confidence(options, False, "the fusion model")
    return model.decoder(options["decoder"])


def _compressed(request: Request[FuseOptions], texts: dict[str, int]) -> Fusion:
    """The fusion of one text, or of none."""
    if not texts:
        return Fusion("", (), optimal=True, tree=() if request.options["tree"] else None)
    [(text, number)] = texts.items()
    options = passed_on(CompressOptions, request.options, decoder=None, explain=False)
    is_repeated = sum(bool(sentence.strip()) for sentence in request["sentences"]) > 1
    if is_repeated and not limits_of(text, options):  # they share all of it
        options["chars"], options["chars_unit"] = len(text), "code-points"
    alone = Request(request.open_models, {"text": text}, options)
    return _from_compression(alone.answered_by(compress), number)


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


def _from_compression(result: Compression, number: int) -> Fusion:
    def each(results: tuple[Compression, ...] | None) -> tuple[Fusion, ...] | None:
        return None if results is None else tuple(_from_compression(r, number) for r in results)

    return Fusion(
        result.text,
        tuple((number, *span) for span in result.spans),
        result.score,
        result.optimal,
        result.gap,
        None if result.tree is None else tuple((number, *token) for token in result.tree),
        alternatives=each(result.alternatives),
        ladder=each(result.ladder),
        confidence=result.confidence,
    )
