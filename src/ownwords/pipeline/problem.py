"""What a decoder is given: a sentence, or a group to fuse, scored and constrained."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.constraints.units import SENTENCES, Unit
from ownwords.decode.paths.lattice import Lattice, build_lattice
from ownwords.decode.paths.metering import within_budget
from ownwords.decode.problem import Budget, Constraints, Scores, Structure
from ownwords.score.analyser import Analysis
from ownwords.score.confidence import Risk
from ownwords.score.grounding import Grounded
from ownwords.text.render import Renderer


@dataclass
class Problem:
    renderer: Renderer
    scores: Scores  # the decoder's objective
    arc: Floats  # for drawing a tree over a path, where the objective has none
    rules: Constraints
    required: bool = False  # it holds a phrase to keep
    worth: float = 0.0  # added to its score when it competes with other sentences
    analysis: Analysis | None = None  # held only where the output is to be explained
    graph: Grounded | None = None
    risk: Risk | None = None
    markup: Callable[[Unit], Ints] | None = None  # what it adds to the prices
    _prices: dict[Unit, Ints] = field(default_factory=dict)
    # The best output with each number of words, once a ladder has needed them. No copy has them.
    rungs: dict[int, Structure | None] = field(default_factory=dict, init=False)

    @cached_property
    def lattice(self) -> Lattice:
        lattice = build_lattice(self.rules.allowed, self.rules.clauses)
        return reduce(within_budget, self.rules.budgets, lattice)

    def prices(self, unit: Unit) -> Ints:
        if unit not in self._prices:
            prices = unit.prices(self.renderer)
            if self.markup and unit is not SENTENCES:
                prices = (prices + self.markup(unit)).clip(0)
            self._prices[unit] = prices
        return self._prices[unit]

    def rules_within(self, *budgets: Budget) -> Constraints:
        return replace(self.rules, budgets=[*budgets, *self.rules.budgets])

    def confidence(self, tokens: list[int]) -> float | None:
        return self.risk.confidence(tokens) if self.risk else None

    def doubts(self, tokens: list[int]) -> list[tuple[int, int]]:
        """The spans of the text that an output's doubtful cuts leave out."""
        spans = self.renderer.sentence.spans
        cuts = self.risk.doubtful_cuts(tokens) if self.risk else []
        return [(spans[cut[0]][0], spans[cut[-1]][1]) for cut in cuts]

    def rewarded(self, bonus: Floats) -> Scores:
        """The scores, with `bonus` added to each bigram."""
        bigram = bonus if self.scores.bigram is None else self.scores.bigram + bonus
        return replace(self.scores, bigram=np.ascontiguousarray(bigram, np.float32))

    def without(self, tokens: list[int]) -> "Problem":
        """With this choice of words ruled out, however it is punctuated."""
        sentence, kept = self.renderer.sentence, set(tokens)
        words = [t for t in range(1, len(sentence) + 1) if not sentence.is_mark[t]] or tokens
        differs = tuple(-token if token in kept else token for token in words)
        return replace(self, rules=self.rules.with_clauses([differs]))
