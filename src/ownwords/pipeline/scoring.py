"""The stage that gives a sentence its scores and its rules, for every verb that cuts one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ownwords.arrays import Floats
from ownwords.constraints.baseline import baseline_clauses
from ownwords.constraints.guards import firm_and_fallback_clauses
from ownwords.constraints.order import reorderable
from ownwords.constraints.punctuation import allowed_bigrams, punctuation_clauses
from ownwords.decode.catalogue import BASELINE, Decoder, within_parse
from ownwords.decode.problem import Clause, Constraints
from ownwords.errors import BadInputError
from ownwords.pipeline.options import GuardOptions, Style
from ownwords.pipeline.problem import Problem
from ownwords.pipeline.risk_guards import guarded_by_risk
from ownwords.score.analyser import Analysis
from ownwords.score.confidence import Risk
from ownwords.score.grounding import Grounded
from ownwords.score.model import Assessment, CompressionModel
from ownwords.text.parse import Parse
from ownwords.text.render import Renderer
from ownwords.text.repairs import capitalised_as_first


@dataclass(frozen=True)
class Scoring:
    """What holds for all the sentences of an item."""

    model: CompressionModel
    decoder: Decoder
    options: GuardOptions
    style: Style = "edit"
    ellipsis: bool = False
    reorder: bool = False

    def assess(self, analysis: Analysis) -> Assessment:
        return self.model.assess(analysis, self.style, self.decoder, self.reorder)

    def problem(
        self,
        analysis: Analysis,
        clauses: Sequence[Clause] = (),
        *,
        guarded: Parse | None = None,
        graph: Grounded | None = None,
        assessed: Assessment | None = None,
    ) -> Problem:
        """`clauses` are the verb's own. `guarded` is the parse for the guards to read, where that
        is not the one to score. `assessed` is `self.assess`, if a batch has that already."""
        scorer, decoder, sentence = self.model.scorer, self.decoder, analysis.sentence
        scores, risk = assessed or self.assess(analysis)
        bigram = scores.bigram
        arc = analysis.attachment.T if scores.arc is None else scores.arc
        scores = decoder.objective(scores)
        graph = graph if "graph" in decoder.parts else None
        if graph:
            scores = replace(scores, graph=graph.dag(scorer.graph_gains(graph)))

        parse = guarded or analysis.parse
        movable = frozenset(capitalised_as_first(sentence, parse) if self.reorder else ())
        renderer = Renderer(sentence, self.options["verbatim"], self.ellipsis, movable)
        if risk and bigram is not None:
            rules = self._rules_with_risk(renderer, parse, clauses, bigram, risk)
        else:
            rules = sentence_rules(renderer, parse, self.options, clauses)
        if self.reorder:
            rules = reorderable(rules, sentence, parse, self.options["guards"])
        if decoder.subtree:
            scores, rules = within_parse(scores, rules, analysis.parse.heads)
        if decoder.name == BASELINE:
            rules = rules.with_clauses(baseline_clauses(sentence, analysis.parse))
        risk = None if self.reorder else risk  # no verdict has been on a step back
        return Problem(renderer, scores, arc, rules, graph=graph, risk=risk)

    def _rules_with_risk(
        self, renderer: Renderer, parse: Parse, own: Sequence[Clause], bigram: Floats, risk: Risk
    ) -> Constraints:
        options = self.options
        rules, fallbacks = _firm_rules(renderer, parse, options, own)
        if options["guards"]:
            rules = guarded_by_risk(rules, fallbacks, bigram, renderer.word_costs, risk)
        if not options["min_confidence"]:
            return rules
        budget = risk.budget(options["min_confidence"])
        return replace(
            rules, allowed=rules.allowed & (budget.cost <= budget.high), budgets=[budget]
        )


def check_confidence(options: GuardOptions, has_confidence: bool, subject: str) -> None:
    if options["min_confidence"] is not None and not has_confidence:
        raise BadInputError(f"min_confidence cannot be used, since {subject} gives no confidence.")


def sentence_rules(
    renderer: Renderer, parse: Parse, options: GuardOptions, clauses: Sequence[Clause] = ()
) -> Constraints:
    rules, fallbacks = _firm_rules(renderer, parse, options, clauses)
    return rules.with_clauses(fallbacks)


def _firm_rules(
    renderer: Renderer, parse: Parse, options: GuardOptions, own: Sequence[Clause]
) -> tuple[Constraints, list[Clause]]:
    """And the clauses of the guards that may give way."""
    sentence = renderer.sentence
    firm, fallbacks = firm_and_fallback_clauses(
        sentence, parse, guards=options["guards"], keep_attribution=options["keep_attribution"]
    )
    clauses = [*punctuation_clauses(sentence, parse), *firm, *own]
    return Constraints(allowed_bigrams(renderer), clauses), fallbacks
