"""One sentence of an item, scored and constrained."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.constraints.guards import guard_clauses
from ownwords.constraints.order import reorderable
from ownwords.constraints.punctuation import allowed_bigrams, punctuation_clauses
from ownwords.constraints.units import Unit
from ownwords.decode.lattice import Lattice, build_lattice
from ownwords.decode.problem import Clause, Constraints, Scores
from ownwords.score.analyser import Analysis
from ownwords.score.grounding import Grounded
from ownwords.tasks.compress.options import Options
from ownwords.text.render import Renderer


@dataclass
class Piece:
    renderer: Renderer
    scores: Scores  # the decoder's objective
    arc: Floats  # for drawing a tree over a path, where the objective has none
    rules: Constraints
    required: bool = False  # it holds a phrase to keep
    worth: float = 0.0  # added to its score when it competes with other sentences
    analysis: Analysis | None = None  # held only where the output is to be explained
    grounded: Grounded | None = None
    _prices: dict[Unit, Ints] = field(default_factory=dict)

    @cached_property
    def lattice(self) -> Lattice:
        return build_lattice(self.rules.allowed, self.rules.clauses)

    def prices(self, unit: Unit) -> Ints:
        if unit not in self._prices:
            self._prices[unit] = unit.prices(self.renderer)
        return self._prices[unit]

    def rewarded(self, bonus: Floats) -> Scores:
        """The scores, with `bonus` added to each bigram."""
        bigram = bonus if self.scores.bigram is None else self.scores.bigram + bonus
        return replace(self.scores, bigram=np.ascontiguousarray(bigram, np.float32))

    def without(self, tokens: list[int]) -> "Piece":
        """With this choice of words ruled out, however it is punctuated."""
        sentence, kept = self.renderer.sentence, set(tokens)
        words = [t for t in range(1, len(sentence) + 1) if not sentence.is_mark[t]] or tokens
        differs = tuple(-token if token in kept else token for token in words)
        return replace(self, rules=self.rules.with_clauses([differs]))


def sentence_rules(
    analysis: Analysis, renderer: Renderer, options: Options, phrases: list[Clause]
) -> Constraints:
    sentence, parse = analysis.sentence, analysis.parse
    guards = guard_clauses(
        sentence, parse, guards=options.guards, keep_attribution=options.keep_attribution
    )
    clauses = [*punctuation_clauses(sentence, parse), *guards, *phrases]
    rules = Constraints(allowed_bigrams(renderer), clauses)
    return reorderable(rules, sentence, parse, options.guards) if options.reorder else rules
