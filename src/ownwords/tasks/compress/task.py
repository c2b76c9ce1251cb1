"""One item, from text to result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ownwords.constraints.units import CHARACTERS, WORDS, model_tokens
from ownwords.decode.catalogue import find_decoder
from ownwords.decode.deadline import Deadline
from ownwords.decode.eisner import best_tree
from ownwords.errors import InfeasibleError, TimeLimitError, TooLargeError
from ownwords.score.model import CompressionModel
from ownwords.tasks.compress import variety
from ownwords.tasks.compress.options import Options
from ownwords.tasks.compress.piece import Piece
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.compress.scoring import Phrases, score_pieces
from ownwords.tasks.compress.solving import Choice, Limit, Solver
from ownwords.text.sentences import split_sentences
from ownwords.text.tokens import Sentence

MOST_CHARACTERS = 2_000_000
MOST_WORDS_WITH_VARIETY = 1_000  # a ladder's size is the square of the text's
_DECODING_SHARE = 0.2  # of a time limit, held back to decode what has been scored


def compress(model: CompressionModel, text: str, options: Options) -> Compression:
    _check_size(text, options)
    limits = _limits(text, options)
    if not text.strip():
        blank = text if all(limit.unit.measure(text) <= limit.high for limit in limits) else ""
        return Compression(blank, (), tree=() if options.tree else None)
    fits = bool(limits) and all(limit.holds(text) for limit in limits)
    if fits and not (options.drop or options.tree or options.wants_variety):
        return Compression(text, ((0, len(text)),))

    deadline = Deadline.after(options.time_limit)
    sentences = []
    for sentence in split_sentences(text, pretokenized=options.pretokenized):
        if deadline.passed:
            raise _timed_out(options)
        sentences.append(sentence)
    phrases = Phrases(sentences, options)
    may_stay_whole = (fits or not limits) and not phrases.dropped
    if fits and may_stay_whole and not options.wants_variety:
        return _unchanged(model, sentences, options)

    pieces = score_pieces(
        model, sentences, phrases, options, limits[0].unit if limits else None, fits
    )
    solver = Solver(
        _scored_in_time(pieces, deadline, options), find_decoder(options.decoder), deadline
    )
    all_scored = len(solver.pieces) == len(sentences)
    choice = solver.best(limits) if len(solver.pieces) > max(phrases.required, default=0) else None

    def result(found: Choice) -> Compression:
        made = _result(solver, found, options)
        return (
            made
            if all_scored and not phrases.had_a_choice
            else replace(made, optimal=False, gap=None)
        )

    if choice and not (fits and may_stay_whole):
        best = result(choice)
    elif may_stay_whole and (fits or all_scored):
        best = _unchanged(model, sentences, options)
    else:
        raise (
            _infeasible(solver, limits, phrases, text, options)
            if all_scored
            else _timed_out(options)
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
        ladder += (_unchanged(model, sentences, options),) if may_stay_whole else ()
    return replace(best, alternatives=alternatives, ladder=ladder)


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


def _timed_out(options: Options) -> TimeLimitError:
    return TimeLimitError(f"No output was found within {options.time_limit} seconds.")


def _check_size(text: str, options: Options) -> None:
    if len(text) > MOST_CHARACTERS:
        raise TooLargeError(
            f"The text has {len(text):,} characters, and the limit for one item is "
            f"{MOST_CHARACTERS:,}. Split it, for example into paragraphs."
        )
    if options.wants_variety and (words := len(text.split())) > MOST_WORDS_WITH_VARIETY:
        raise TooLargeError(
            f"The text has {words:,} words, and the limit for a ladder or alternatives is "
            f"{MOST_WORDS_WITH_VARIETY:,}. Split it, for example into paragraphs."
        )


def _limits(text: str, options: Options) -> list[Limit]:
    """The budgets, an exact one first and then the tightest."""
    words_in = len(text.split())
    limits = []
    if (words := options.word_budget(words_in)) is not None:
        if options.exact and words > words_in > 0:
            raise InfeasibleError(
                f"The text has {words_in} words, so it cannot give exactly {words}."
            )
        limits.append(Limit(WORDS, words, words if options.exact else 0))
    if options.chars is not None:
        limits.append(Limit(CHARACTERS, options.chars))
    if options.tokens is not None:
        limits.append(Limit(model_tokens(options.tokenizer_for_tokens()), options.tokens))
    if len(limits) > 1:
        limits.sort(key=lambda limit: (not limit.low, limit.high / (limit.unit.measure(text) or 1)))
    return limits


def _unchanged(
    model: CompressionModel, sentences: Sequence[Sentence], options: Options
) -> Compression:
    text = sentences[0].text
    if not options.tree:
        return Compression(text, ((0, len(text)),))
    parsed = (
        (s, list(range(1, len(s) + 1)), model.analyser.analyse(s).parse.heads[1:-1])
        for s in sentences
    )
    return Compression(text, ((0, len(text)),), tree=_forest(parsed))


def _result(solver: Solver, choice: Choice, options: Options) -> Compression:
    kept = [(solver.pieces[k], found) for k, found in choice.parts.items()]
    spans = tuple(span for piece, found in kept for span in piece.renderer.spans(found.tokens))
    tree = None
    if options.tree:
        tree = _forest(
            (
                piece.renderer.sentence,
                found.tokens,
                found.heads or best_tree(piece.arc, found.tokens)[1],
            )
            for piece, found in kept
            if piece.arc is not None
        )
    gap = None if choice.gap is None else round(choice.gap, 4)
    return Compression(choice.text, spans, round(choice.score, 4), choice.optimal, gap, tree)


def _forest(
    trees: Iterator[tuple[Sentence, list[int], list[int]]],
) -> tuple[tuple[int, int, int], ...]:
    rows: list[tuple[int, int, int]] = []
    for sentence, tokens, heads in trees:
        position = {0: -1, **{token: len(rows) + k for k, token in enumerate(tokens)}}
        rows += [(*sentence.spans[t], position[h]) for t, h in zip(tokens, heads, strict=True)]
    return tuple(rows)


def _infeasible(
    solver: Solver, limits: Sequence[Limit], phrases: Phrases, text: str, options: Options
) -> InfeasibleError:
    demands = [f'keeping "{phrase}"' for phrase in phrases.kept]
    demands += [f'dropping "{phrase}"' for phrase in phrases.dropped]
    subject = " and ".join(demands) or (
        "keeping the meaning" if options.guards else "a whole output"
    )
    subject = subject[0].upper() + subject[1:]
    needs = []
    for limit in limits:
        shortest = solver.shortest(limit.unit)
        texts = ([shortest.text] if shortest else []) + ([] if phrases.dropped else [text])
        if texts:
            needs.append((min(map(limit.unit.measure, texts)), limit))
    if not needs:
        remedy = " while the meaning is guarded" if options.guards else ""
        return InfeasibleError(f"{subject} leaves no valid output at any budget{remedy}.")
    for least, limit in needs:
        if least > limit.high:
            return InfeasibleError(
                f"{subject} needs at least {least} {limit.unit.name}; the budget is {limit.high}.",
                least,
            )
    asked = " and ".join(
        f"{'exactly' if x.low else 'at most'} {x.high} {x.unit.name}" for x in limits
    )
    least, limit = needs[0]
    return InfeasibleError(
        f"No valid output was found with {asked}. The shortest has {least} {limit.unit.name}.",
        least,
    )
