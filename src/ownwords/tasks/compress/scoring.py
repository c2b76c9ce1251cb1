"""A text's sentences as problems to solve: as many as its time allows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from ownwords.constraints.abbreviations import clauses_by_sentence
from ownwords.constraints.units import WORDS
from ownwords.decode.deadline import Deadline
from ownwords.decode.problem import Constraints
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.document import Clock
from ownwords.pipeline.problem import Problem
from ownwords.pipeline.rewards import RELEVANCE, Rewards
from ownwords.pipeline.scoring import Scoring
from ownwords.score.analyser import Analysis
from ownwords.score.grounding import Grounded
from ownwords.score.model import Assessment
from ownwords.score.relevance import Query
from ownwords.tasks.compress.layout import Layout
from ownwords.tasks.compress.meaning import Meaning
from ownwords.tasks.compress.reading import Text
from ownwords.text.graph import spelling
from ownwords.text.language import Language
from ownwords.text.terms import content_terms, terms
from ownwords.text.tokens import tokenize
from ownwords.workers import stop_if_abandoned

_DECODING_SHARE = 0.2  # of a time limit, held back to decode what has been scored
# A light trim should leave code and tables alone, and a hard one should not leave only them.
_BLOCK, _LEAST_A_WORD, _MOST_A_WORD = 2.0, 0.15, 1.5
_EARLIER = 0.01  # of rows that tie, the first stay


# The analyser's analysis, for which the guards are written; the one to score; and its scores.
_Scored = tuple[Analysis, Analysis, Assessment]


def score(texts: Batch[Text]) -> Batch[Text]:
    return texts.then(_ground).then(_run_scorer).then(_constrain)


def _ground(text: Text) -> Text:
    if text.wants_graph:
        text.analyses = analyses = list(text.clock.in_time(text.analyses))
        names, parser = text.options["keep_frame"], text.frame_parser
        sought = {spelling(name) for name in names}
        sentences = [
            Grounded(x.sentence, x.parse, parser.graph(x, sought) if parser else text.given_graph)
            for x in text.clock.in_time(analyses)
        ]
        text.meaning = Meaning(sentences, is_amr=text.options["amr"] is not None)
        text.meaning.keep(names, text.phrases, are_predicates=not (parser or text.given_graph))
    return text


def _run_scorer(text: Text) -> tuple[Text, Scoring, Iterable[_Scored]]:
    options = text.options
    scoring = Scoring(
        text.model, text.decoder, options, options["style"], options["ellipsis"], options["reorder"]
    )

    def scored(own: Analysis) -> _Scored:
        text.decoder.check_length(len(own.sentence))
        analysis = own.with_parse(text.given_parse) if text.given_parse else own
        return own, analysis, scoring.assess(analysis)

    return text, scoring, text.each(scored, text.analyses)


def _constrain(scored: tuple[Text, Scoring, Iterable[_Scored]]) -> Text:
    text = scored[0]
    if text.needs_scores:
        text.problems = _while_time_lasts(_problems(*scored), text.clock)
    return text


def _problems(text: Text, scoring: Scoring, scored: Iterable[_Scored]) -> Iterator[Problem]:
    options, phrases = text.options, text.phrases
    rewards = Rewards(
        scoring,
        spent_in=text.limits[0].unit if text.limits else None,
        keeps_all=text.fits and bool(phrases.dropped),
        query=Query(options["query"], text.analyser) if options["query"] else None,
    )
    definitions = clauses_by_sentence(text.definitions)
    competes = len(text.layout.leaves if text.layout else text.sentences) > 1
    for k, (own, analysis, assessed) in enumerate(scored):
        clauses = phrases.clauses[k] + definitions.get(k, [])
        graph = text.meaning.sentences[k] if text.meaning else None
        problem = scoring.problem(
            analysis, clauses, guarded=own.parse, graph=graph, assessed=assessed
        )
        if options["whole_sentences"]:
            neighbours = np.eye(len(own.sentence) + 2, k=1, dtype=np.bool_)
            problem.rules = Constraints(neighbours, phrases.clauses[k])
        problem.required = k in phrases.required
        problem.analysis = analysis if options["explain"] else None
        problem = _in_layout(problem, text.layout, k) if text.layout else problem
        yield rewards.add(problem, analysis, k if competes else None)


def _in_layout(problem: Problem, layout: Layout, k: int) -> Problem:
    marked = layout.marked[k]
    has_markup = marked.block.marks or marked.block.escapes
    return replace(
        problem,
        rules=marked.constrained(problem.rules),
        required=problem.required or bool(marked.kept),
        markup=partial(marked.surcharge, cited=layout.cited) if has_markup else None,
    )


def worth_of_blocks(text: Text) -> dict[int, float]:
    """Of each leaf that is a whole block, beside sentences that are worth 4, and 0.2 a word."""
    assert text.layout
    layout, language = text.layout, text.model.language
    share = min((x.high / (x.unit.measure(text.text) or 1) for x in text.limits), default=1.0)
    a_word = _LEAST_A_WORD + (_MOST_A_WORD - _LEAST_A_WORD) * min(share, 1) ** 4
    asked = _stems(text.options["query"] or "", language)
    unit, worth = text.limits[0].unit if text.limits else WORDS, {}
    for leaf, (k, sentence) in enumerate(layout.leaves):
        if sentence is None:
            block = layout.document.blocks[k]
            size = layout.cost(leaf, unit) / unit.per_word
            worth[leaf] = a_word * size + _BLOCK * (block.kind not in ("heading", "other"))
            if not block.text:  # it is all struck out, or a comment
                worth[leaf] = -_BLOCK
            worth[leaf] -= _EARLIER * leaf / len(layout.leaves)
            if asked:
                worth[leaf] += RELEVANCE * len(asked & _stems(block.text, language)) / len(asked)
    return worth


def _stems(text: str, language: Language) -> frozenset[str]:
    return (
        content_terms(terms(tokenize(text, language=language)), language) if text else frozenset()
    )


def _while_time_lasts(problems: Iterator[Problem], clock: Clock) -> list[Problem]:
    scoring_ends = Deadline(clock.deadline.at - _DECODING_SHARE * (clock.time_limit or 0))
    scored: list[Problem] = []
    for problem in problems:
        stop_if_abandoned()
        if not scored and clock.deadline.passed:
            break
        scored.append(problem)
        if scoring_ends.passed:
            break
    return scored
