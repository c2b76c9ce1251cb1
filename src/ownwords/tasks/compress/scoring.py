"""An item's sentences as pieces: the model's scores, the length bonus, the query and the rules."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ownwords.arrays import Floats
from ownwords.constraints.baseline import baseline_clauses
from ownwords.constraints.phrases import drop_clauses, keep_clauses, occurrences
from ownwords.constraints.units import WORDS, Unit
from ownwords.decode.catalogue import BASELINE, Decoder, within_parse
from ownwords.decode.problem import Budget, Clause, Scores
from ownwords.decode.search import open_search
from ownwords.score.analyser import Analysis
from ownwords.score.grounding import Grounded
from ownwords.score.model import CompressionModel
from ownwords.score.relevance import Query
from ownwords.tasks.compress.options import Options
from ownwords.tasks.compress.piece import Piece, sentence_rules
from ownwords.text.render import Renderer
from ownwords.text.repairs import capitalised_as_first
from ownwords.text.tokens import Sentence

Scored = tuple[Analysis, Analysis, Scores]
# What keeping any of a sentence is worth, which favours several cut sentences over one whole.
_PRESENCE = 3.0
_RELEVANCE = 25.0  # for a sentence that covers the whole query
# Sentences that tie are chosen evenly through the text, not all from its start.
_TIE_BREAK, _GOLDEN_RATIO = 0.01, 1.618034
_KEEP_ALL = 8.0  # a word, in text that fits and only has a phrase to lose


class Phrases:
    """Where the phrases to keep and to drop stand."""

    def __init__(self, sentences: Sequence[Sentence], options: Options) -> None:
        self.clauses: list[list[Clause]] = [[] for _ in sentences]
        self.required: set[int] = set()
        self.kept: list[str] = []
        self.dropped: list[str] = []
        self.had_a_choice = (
            False  # a phrase to keep is in several sentences, and the first holds it
        )
        for phrase in options.keep:
            found = [
                (k, places) for k, s in enumerate(sentences) if (places := occurrences(s, phrase))
            ]
            if found:
                self.clauses[found[0][0]] += keep_clauses(found[0][1])
                self.required.add(found[0][0])
                self.kept.append(phrase)
                self.had_a_choice |= len(found) > 1
        for phrase in options.drop:
            everywhere = [occurrences(sentence, phrase) for sentence in sentences]
            for clauses, places in zip(self.clauses, everywhere, strict=True):
                clauses += drop_clauses(places)
            self.dropped += [phrase] if any(everywhere) else []


def model_scores(
    model: CompressionModel,
    decoder: Decoder,
    analyses: Iterable[tuple[Analysis, Analysis]],
    options: Options,
) -> Iterator[Scored]:
    """Each sentence has the analyser's analysis, for which the guards are written, and the one to
    score, which differs where the user brought a parse."""
    for own, analysis in analyses:
        decoder.check_length(len(analysis.sentence))
        yield own, analysis, model.scorer.score(analysis, options.style, decoder, options.reorder)


def score_pieces(
    model: CompressionModel,
    decoder: Decoder,
    scored: Iterable[Scored],
    phrases: Phrases,
    options: Options,
    spent_in: Unit | None,
    fits: bool,
    graphs: Sequence[Grounded] = (),
) -> Iterator[Piece]:
    """`spent_in` is the unit of the budget that the output should fill, if there is one."""
    query = Query(options.query, model.analyser) if options.query else None
    neutral, spending = model.scorer.bonuses(options.style, decoder)
    for index, (own, analysis, scores) in enumerate(scored):
        sentence = analysis.sentence
        movable = capitalised_as_first(sentence, own.parse) if options.reorder else ()
        renderer = Renderer(sentence, options.verbatim, options.ellipsis, frozenset(movable))
        arc = analysis.attachment.T if scores.arc is None else scores.arc
        scores = decoder.objective(scores)
        grounded = graphs[index] if "graph" in decoder.parts else None
        if grounded:
            scores = replace(scores, graph=grounded.dag(model.scorer.graph_gains(grounded)))
        rules = sentence_rules(own, renderer, options, phrases.clauses[index])
        if decoder.subtree:
            scores, rules = within_parse(scores, rules, analysis.parse.heads)
        if decoder.name == BASELINE:
            rules = rules.with_clauses(list(baseline_clauses(sentence, analysis.parse)))
        explained = analysis if options.explain else None
        piece = Piece(
            renderer,
            scores,
            arc,
            rules,
            index in phrases.required,
            analysis=explained,
            grounded=grounded,
        )
        if len(phrases.clauses) > 1:
            # Raw scores of different sentences have no common zero, so each counts from its best.
            piece.worth = _PRESENCE - _best_score(piece, neutral * piece.prices(WORDS))
            piece.worth += _TIE_BREAK * (index * _GOLDEN_RATIO % 1)
        if spent_in is None:
            bonus = neutral * piece.prices(WORDS)
        else:
            rate = max(_KEEP_ALL, spending) if fits and phrases.dropped else spending
            bonus = rate / spent_in.per_word * piece.prices(spent_in)
        if query:
            by_token, coverage = query.relevance(analysis)
            bonus = bonus + by_token
            piece.worth += _RELEVANCE * coverage
        piece.scores = piece.rewarded(bonus)
        yield piece


def _best_score(piece: Piece, bonus: Floats) -> float:
    free = Budget.free(len(piece.renderer.sentence))
    best = float(open_search(piece.rewarded(bonus), piece.lattice, free).bounds[0])
    return best if np.isfinite(best) else 0.0
