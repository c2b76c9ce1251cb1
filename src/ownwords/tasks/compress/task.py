"""One item, from text to result."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from ownwords.constraints.units import WORDS
from ownwords.decode.catalogue import Decoder
from ownwords.decode.deadline import Deadline, timed_out
from ownwords.errors import BadInputError, TooLargeError
from ownwords.formats.conllu import parse_sentence
from ownwords.score.analyser import Analysis
from ownwords.score.grounding import given_graph
from ownwords.score.linear.compression import LinearScorer
from ownwords.score.model import CompressionModel
from ownwords.steps import Steps
from ownwords.tasks.analysing import in_time, may_pause
from ownwords.tasks.compress import variety
from ownwords.tasks.compress.limits import limits_of
from ownwords.tasks.compress.meaning import Meaning
from ownwords.tasks.compress.options import Options
from ownwords.tasks.compress.outcomes import infeasible, result_of, unchanged
from ownwords.tasks.compress.piece import Piece
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.compress.scoring import Phrases, Scored, model_scores, score_pieces
from ownwords.tasks.compress.solving import Choice, Solver
from ownwords.text.parse import Parse
from ownwords.text.sentences import MOST_TOKENS, split_sentences
from ownwords.text.tokens import Sentence, tokenize

MOST_CHARACTERS = 2_000_000
MOST_WORDS_WITH_VARIETY = 1_000  # a ladder's size is the square of the text's
MOST_WORDS_WITH_GRAPH = 20_000  # every sentence's analysis is held at once
_DECODING_SHARE = 0.2  # of a time limit, held back to decode what has been scored


def decoder_for(model: CompressionModel, options: Options) -> Decoder:
    """Raises for options that cannot go together, or with this model."""
    if options.explain and not isinstance(model.scorer, LinearScorer):
        raise BadInputError(
            "explain lists features, which only a linear model has. Train one with "
            "ownwords train compress --scorer linear."
        )
    if options.reorder and options.ellipsis:
        raise BadInputError(
            "An ellipsis marks a cut in the input's order, so it cannot go with reorder."
        )
    return model.decoder(options.decoder, options.psi, options.reorder)


def compress(model: CompressionModel, text: str, options: Options) -> Steps[Compression]:
    _check_size(text, options)
    decoder, limits = decoder_for(model, options), limits_of(text, options)
    graph = given_graph(text, options.frames, options.amr)
    wants_graph = graph is not None or bool(options.keep_frame) or "graph" in decoder.parts
    if wants_graph:
        _check_words(text, MOST_WORDS_WITH_GRAPH, "frames or AMR")
    if not text.strip():
        blank = text if all(limit.unit.measure(text) <= limit.high for limit in limits) else ""
        return Compression(blank, (), tree=() if options.tree else None)
    fits = bool(limits) and all(limit.holds(text) for limit in limits)
    if fits and not (options.drop or options.tree or options.wants_variety or wants_graph):
        return Compression(text, ((0, len(text)),))

    deadline = Deadline.after(options.time_limit)
    sentences, given = _sentences(text, options, deadline)
    phrases = Phrases(sentences, options)
    may_stay_whole = (fits or not limits) and not phrases.dropped
    needs_scores = not (fits and may_stay_whole) or options.wants_variety
    pauses = needs_scores and may_pause(sentences, options.time_limit)
    owns: Iterable[Analysis] = map(model.analyser.analyse, sentences)
    if pauses:
        owns = yield from model.analyser.in_steps(sentences)
    analyses: Iterable[tuple[Analysis, Analysis]] = (
        (own, own.with_parse(given) if given else own) for own in owns
    )
    meaning = None
    if wants_graph:
        analyses = list(in_time(analyses, deadline, options.time_limit))
        meaning = Meaning([own for own, _ in analyses], graph, is_amr=options.amr is not None)
        meaning.keep(options.keep_frame, phrases)

    def whole() -> Compression:
        made = unchanged(model, sentences, given, options)
        return meaning.added_to(made, None) if meaning else made

    if not needs_scores:
        return whole()

    scored: Iterable[Scored] = model_scores(model, decoder, analyses, options)
    if pauses:
        scored = list(scored)
        yield
    graphs = meaning.sentences if meaning else ()
    spent_in = limits[0].unit if limits else None
    pieces = score_pieces(model, decoder, scored, phrases, options, spent_in, fits, graphs)
    solver = Solver(_scored_in_time(pieces, deadline, options), decoder, deadline)
    all_scored = len(solver.pieces) == len(sentences)
    choice = solver.best(limits) if len(solver.pieces) > max(phrases.required, default=0) else None

    def result(found: Choice) -> Compression:
        made = result_of(model, solver, found, options)
        made = meaning.added_to(made, found.parts) if meaning else made
        return (
            made
            if all_scored and not phrases.had_a_choice
            else replace(made, optimal=False, gap=None)
        )

    if choice and not (fits and may_stay_whole):
        best = result(choice)
    elif may_stay_whole and (fits or all_scored):
        best = whole()
    else:
        raise (
            infeasible(solver, limits, phrases, text, options)
            if all_scored and not deadline.passed
            else timed_out(options.time_limit)
        )

    alternatives = ladder = None
    if options.alternatives:
        others = map(result, variety.alternatives(solver, limits, choice) if choice else ())
        distinct = (replace(other, optimal=False) for other in others if other.text != best.text)
        alternatives = (best, *islice(distinct, options.alternatives - 1))
    if options.ladder:
        longest = min(
            [len(text.split()) - may_stay_whole, *(x.high for x in limits if x.unit is WORDS)]
        )
        ladder = tuple(map(result, variety.ladder(solver, limits, longest)))
        ladder += (whole(),) if may_stay_whole else ()
    return replace(best, alternatives=alternatives, ladder=ladder)


def _sentences(
    text: str, options: Options, deadline: Deadline
) -> tuple[list[Sentence], Parse | None]:
    """With the parse of the only sentence, if the user brought one."""
    if options.conllu is not None or options.amr is not None:  # each is of one sentence
        parsed = (
            None
            if options.conllu is None
            else parse_sentence(options.conllu, text, options.pretokenized)
        )
        sentence = parsed.sentence if parsed else tokenize(text, pretokenized=options.pretokenized)
        if len(sentence) > MOST_TOKENS:
            raise TooLargeError(
                f"The sentence has {len(sentence)} tokens, and the limit is {MOST_TOKENS}."
            )
        return [sentence], parsed.parse if parsed else None
    sentences = split_sentences(text, pretokenized=options.pretokenized)
    return list(in_time(sentences, deadline, options.time_limit)), None


def _scored_in_time(pieces: Iterator[Piece], deadline: Deadline, options: Options) -> list[Piece]:
    scoring_ends = Deadline(deadline.at - _DECODING_SHARE * (options.time_limit or 0))
    scored: list[Piece] = []
    for piece in pieces:
        if not scored and deadline.passed:
            break
        scored.append(piece)
        if scoring_ends.passed:
            break
    return scored


def _check_size(text: str, options: Options) -> None:
    if len(text) > MOST_CHARACTERS:
        raise TooLargeError(
            f"The text has {len(text):,} characters, and the limit for one item is "
            f"{MOST_CHARACTERS:,}. Split it, for example into paragraphs."
        )
    if options.wants_variety:
        _check_words(text, MOST_WORDS_WITH_VARIETY, "a ladder or alternatives")


def _check_words(text: str, limit: int, purpose: str) -> None:
    if (words := len(text.split())) > limit:
        raise TooLargeError(
            f"The text has {words:,} words, and the limit for {purpose} is {limit:,}. "
            "Split it, for example into paragraphs."
        )
