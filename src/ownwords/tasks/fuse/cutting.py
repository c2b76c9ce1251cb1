"""A draft as a problem of compression, with the guards and the harm of each cut."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ownwords.arrays import Floats
from ownwords.constraints.guards.reading import needs
from ownwords.decode.problem import Clause, Scores
from ownwords.pipeline.options import GuardOptions
from ownwords.pipeline.problem import Problem
from ownwords.pipeline.risk_guards import without_ruin
from ownwords.pipeline.scoring import firm_rules
from ownwords.score.confidence import STEP
from ownwords.score.model import CompressionModel
from ownwords.tasks.fuse.drafts import Draft
from ownwords.text.render import Renderer

_RUIN = 3.0  # more harm, for a cut that `compress` would forbid
SUBJECTS = ("nsubj", "nsubjpass", "expl")
_LEAST_WHEN_LOOSE = 0.15  # the confidence for which the fallback guards give way


@dataclass(frozen=True)
class Cutter:
    editor: CompressionModel
    options: GuardOptions

    def problem(self, draft: Draft, clauses: Sequence[Clause] = ()) -> Problem:
        return self.problems(draft, clauses)[0]

    def problems(self, draft: Draft, clauses: Sequence[Clause] = ()) -> tuple[Problem, Problem]:
        """Under every guard, and with the fallbacks given way where that is not hopeless.

        The harm of a graft lies on each step into it, so confidence counts both kinds.
        """
        analysis, options = draft.analysis, self.options
        scores, risk = self.editor.assess(analysis, "edit", self.editor.decoder(None), False)
        assert risk
        steps = risk.steps.copy()
        for edit in draft.edits:
            steps[draft.steps_into(edit)] += edit.harm
        risk = replace(risk, steps=steps)
        renderer = Renderer(draft.sentence, options["verbatim"])
        rules, fallbacks = firm_rules(renderer, analysis.parse, options, clauses)
        least = options["min_confidence"] or 0
        strict = replace(
            rules.with_clauses(fallbacks), budgets=[risk.budget(least)] if least else []
        )
        loose = without_ruin(rules, risk) if options["guards"] else rules
        loose = loose.with_clauses([needs(verb, t) for t, verb in draft.reading.arcs(*SUBJECTS)])
        loose = replace(loose, budgets=[risk.budget(max(least, _LEAST_WHEN_LOOSE))])
        problem = Problem(renderer, scores, analysis.attachment.T, strict, risk=risk)
        return problem, replace(problem, rules=loose)


def scored(problem: Problem, worth: Floats, caution: float) -> Problem:
    """With what each step is worth, less `caution` times its harm."""
    assert problem.risk
    bigram = worth - caution * (STEP * problem.risk.steps + _RUIN * problem.risk.ruinous)
    return replace(problem, scores=Scores(np.ascontiguousarray(bigram, np.float32)))
