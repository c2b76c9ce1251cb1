"""The search of compression, for a problem whose paths run in any order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from ownwords.constraints.units import Unit
from ownwords.decode.fusion.search import ranked_outputs, solve_by_beam
from ownwords.decode.problem import Budget, Scores
from ownwords.decode.trees.arborescence import with_best_tree
from ownwords.pipeline.limits import Limit
from ownwords.pipeline.search import Output, OutputSearch

_MOST_RANKED = 3000


class FusionSearch(OutputSearch):
    def shortest(self, unit: Unit) -> Output | None:
        """The valid output that costs least, as far as the beam can find."""
        problem = self.problems[0]
        prices = problem.prices(unit)
        cheapest = solve_by_beam(Scores(-prices.astype(np.float32)), problem.rules, self.deadline)
        if cheapest is None:
            return None
        least = round(-cheapest.score)
        rules = replace(problem.rules, budgets=[Budget(prices, least, least)])
        found = solve_by_beam(problem.scores, rules, self.deadline) or with_best_tree(
            problem.scores, cheapest.tokens
        )
        return self._output({0: found}, optimal=False) if found else None

    def runners_up(self, limits: Sequence[Limit], best: Output) -> Iterator[Output]:
        """Other wordings, best first, from the beam: coreferents spell a text in many ways."""
        problem = self.problems[0]
        budgets = [Budget(problem.prices(x.unit), x.low, x.high) for x in limits]
        sentence = problem.renderer.sentence

        def wording(tokens: list[int]) -> tuple[str, ...]:
            return tuple(sentence.lower[t] for t in tokens if not sentence.is_mark[t])

        seen = {wording(best.parts[0].tokens)}
        for found in islice(
            ranked_outputs(problem.scores, replace(problem.rules, budgets=budgets)), _MOST_RANKED
        ):
            if self.deadline.passed:
                return
            if wording(found.tokens) not in seen:
                output = self._output({0: found}, optimal=False)
                if all(limit.holds(output.text) for limit in limits):
                    seen.add(wording(found.tokens))
                    yield output
