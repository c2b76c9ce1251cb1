"""A text's sentences as problems to solve: as many as its time allows."""

from collections.abc import Iterable, Iterator

from ownwords.constraints.abbreviations import definition_clauses
from ownwords.decode.deadline import Deadline
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.document import Clock
from ownwords.pipeline.problem import Problem
from ownwords.pipeline.rewards import Rewards
from ownwords.pipeline.scoring import Scoring
from ownwords.score.analyser import Analysis
from ownwords.score.model import Assessment
from ownwords.score.relevance import Query
from ownwords.tasks.compress.meaning import Meaning
from ownwords.tasks.compress.reading import Text
from ownwords.workers import stop_if_abandoned

_DECODING_SHARE = 0.2  # of a time limit, held back to decode what has been scored


# The analyser's analysis, for which the guards are written; the one to score; and its scores.
_Scored = tuple[Analysis, Analysis, Assessment]


def score(texts: Batch[Text]) -> Batch[Text]:
    return texts.then(_ground).then(_run_scorer).then(_constrain)


def _ground(text: Text) -> Text:
    if text.wants_graph:
        text.analyses = analyses = list(text.clock.in_time(text.analyses))
        text.meaning = Meaning(analyses, text.given_graph, is_amr=text.options["amr"] is not None)
        text.meaning.keep(text.options["keep_frame"], text.phrases)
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
    definitions = definition_clauses(text.sentences)
    for k, (own, analysis, assessed) in enumerate(scored):
        clauses = phrases.clauses[k] + definitions[k] * options["guards"]
        graph = text.meaning.sentences[k] if text.meaning else None
        problem = scoring.problem(
            analysis, clauses, guarded=own.parse, graph=graph, assessed=assessed
        )
        problem.required = k in phrases.required
        problem.analysis = analysis if options["explain"] else None
        yield rewards.add(problem, analysis, k if len(text.sentences) > 1 else None)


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
