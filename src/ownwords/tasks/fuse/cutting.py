"""A draft as a problem of compression, with the guards and the harm of each cut."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ownwords.arrays import Floats
from ownwords.decode.problem import Clause, Scores
from ownwords.pipeline.options import GuardOptions
from ownwords.pipeline.problem import Problem
from ownwords.pipeline.scoring import sentence_rules
from ownwords.score.confidence import STEP
from ownwords.score.model import CompressionModel
from ownwords.tasks.fuse.drafts import Draft
from ownwords.text.render import Renderer

_RUIN = 3.0  # more harm, for a cut that `compress` would forbid


@dataclass(frozen=True)
class Cutter:
    editor: CompressionModel
    options: GuardOptions

    def problem(self, draft: Draft, clauses: Sequence[Clause] = ()) -> Problem:
        """The harm of a graft lies on each step into it, so confidence counts both kinds.

        No guard gives way: the editor vouches only for its own best cuts, and these are others.
        """
        analysis, options = draft.analysis, self.options
        scores, risk = self.editor.assess(analysis, "edit", self.editor.decoder(None), False)
        assert risk
        steps = risk.steps.copy()
        for edit in draft.edits:
            steps[draft.steps_into(edit)] += edit.harm
        risk = replace(risk, steps=steps)
        renderer = Renderer(draft.sentence, options["verbatim"])
        rules = sentence_rules(renderer, analysis.parse, options, clauses)
        if least := options["min_confidence"]:
            rules = replace(rules, budgets=[risk.budget(least)])
        return Problem(renderer, scores, analysis.attachment.T, rules, risk=risk)


def scored(problem: Problem, worth: Floats, caution: float) -> Problem:
    """With what each step is worth, less `caution` times its harm."""
    assert problem.risk
    bigram = worth - caution * (STEP * problem.risk.steps + _RUIN * problem.risk.ruinous)
    return replace(problem, scores=Scores(np.ascontiguousarray(bigram, np.float32)))
