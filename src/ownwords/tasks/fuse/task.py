"""One group of sentences, from text to result."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from ownwords.constraints.units import WORDS
from ownwords.decode.catalogue import Decoder
from ownwords.decode.deadline import Deadline, timed_out
from ownwords.decode.eisner import best_tree
from ownwords.errors import BadInputError
from ownwords.score.fusion_model import FusionModel
from ownwords.score.linear.fusion import LinearFusionScorer
from ownwords.score.linear.parts import weightiest
from ownwords.score.model import CompressionModel
from ownwords.score.relevance import Query
from ownwords.steps import Steps
from ownwords.tasks.compress import variety
from ownwords.tasks.compress.limits import limits_of
from ownwords.tasks.compress.options import FusionKeywords, Options
from ownwords.tasks.compress.outcomes import infeasible
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.compress.scoring import Phrases
from ownwords.tasks.compress.solving import Choice
from ownwords.tasks.compress.task import compress
from ownwords.tasks.fuse.inputs import Inputs, choose_inputs, distinct_texts
from ownwords.tasks.fuse.problem import fusion_piece
from ownwords.tasks.fuse.result import Fusion
from ownwords.tasks.fuse.solving import FusionSolver

UNRELATED = "The sentences have nothing in common, so this is a compression of one of them."
_LONGEST_RUNG = 40  # words, in a ladder with no word budget


def decoder_for(model: FusionModel, options: Options) -> Decoder:
    """Raises for options that cannot go together, or with this model."""
    if options.explain and not isinstance(model.scorer, LinearFusionScorer):
        raise BadInputError(
            "explain lists features, which only a linear model has. Train one with "
            "ownwords train fuse --scorer linear."
        )
    return model.decoder(options.decoder)


def fuse(
    model: FusionModel,
    compressor: Callable[[], CompressionModel],
    sentences: Sequence[str],
    options: Options,
) -> Steps[Fusion]:
    options = options.only(FusionKeywords)
    decoder, texts = decoder_for(model, options), distinct_texts(sentences)
    if not texts:
        return Fusion("", (), tree=() if options.tree else None)
    if len(texts) == 1:
        [(text, number)] = texts.items()
        alone = replace(options, decoder=None, explain=False)
        is_repeated = sum(bool(sentence.strip()) for sentence in sentences) > 1
        if is_repeated and not limits_of(text, options):  # they share all of it
            alone = replace(alone, chars=len(text))
        return _from_compression((yield from compress(compressor(), text, alone)), number)

    deadline = Deadline.after(options.time_limit)
    query = Query(options.query, model.analyser) if options.query else None
    inputs = yield from choose_inputs(model.analyser, texts, options, query, deadline)
    all_text = " ".join(sentences)
    limits = limits_of(all_text, options)
    piece = fusion_piece(
        model, decoder, inputs.group, options, query, limits[0].unit if limits else None
    )
    solver = FusionSolver([piece], decoder, deadline)
    choice = solver.best(limits)
    if choice is None:
        if deadline.passed:
            raise timed_out(options.time_limit)
        phrases = Phrases([each.sentence for each in inputs.group.analyses], options)
        raise infeasible(solver, limits, phrases, None, options)

    def result(found: Choice) -> Fusion:
        return _result(model, solver, inputs, found, options)

    best = replace(result(choice), warning=None if inputs.group.related.any() else UNRELATED)
    alternatives = ladder = None
    if options.alternatives:
        others = islice(solver.runners_up(limits, choice), options.alternatives - 1)
        alternatives = (best, *map(result, others))
    if options.ladder:
        longest = min((x.high for x in limits if x.unit is WORDS), default=_LONGEST_RUNG)
        ladder = tuple(map(result, variety.ladder(solver, limits, min(longest, inputs.group.size))))
    return replace(best, alternatives=alternatives, ladder=ladder)


def _result(
    model: FusionModel, solver: FusionSolver, inputs: Inputs, choice: Choice, options: Options
) -> Fusion:
    piece, found, group = solver.pieces[0], choice.parts[0], inputs.group
    starts = [group.sentence.spans[block[0]][0] for block in group.blocks]

    def located(span: tuple[int, int]) -> tuple[int, int, int]:
        k = bisect_right(starts, span[0]) - 1
        return inputs.numbers[k], span[0] - group.shifts[k], span[1] - group.shifts[k]

    tree = explanation = None
    if options.tree:
        heads, places = found.heads or best_tree(piece.arc, found.tokens)[1], [0, *found.tokens]
        tree = tuple(
            (*located(group.sentence.spans[token]), places.index(head) - 1)
            for token, head in zip(found.tokens, heads, strict=True)
        )
    if options.explain and isinstance(model.scorer, LinearFusionScorer):
        explanation = weightiest(model.scorer.explain(group, solver.decoder, found))
    return Fusion(
        choice.text,
        tuple(map(located, piece.renderer.spans(found.tokens))),
        round(choice.score, 4),
        choice.optimal and inputs.is_whole,
        round(choice.gap, 4) if choice.gap is not None and inputs.is_whole else None,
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
    )
