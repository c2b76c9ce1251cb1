"""The solver of compression, for a piece whose paths run in any order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from ownwords.constraints.units import Unit
from ownwords.decode.arborescence import with_best_tree
from ownwords.decode.fusion import ranked_outputs, solve_by_beam
from ownwords.decode.problem import Budget, Scores
from ownwords.tasks.compress.solving import Choice, Limit, Solver

_MOST_RANKED = 3000


class FusionSolver(Solver):
    def shortest(self, unit: Unit) -> Choice | None:
        """The valid output that costs least, as far as the beam can find."""
        piece = self.pieces[0]
        prices = piece.prices(unit)
        cheapest = solve_by_beam(Scores(-prices.astype(np.float32)), piece.rules, self.deadline)
        if cheapest is None:
            return None
        least = round(-cheapest.score)
        rules = replace(piece.rules, budgets=[Budget(prices, least, least)])
        found = solve_by_beam(piece.scores, rules, self.deadline) or with_best_tree(
            piece.scores, cheapest.tokens
        )
        return self._choice({0: found}, optimal=False) if found else None

    def runners_up(self, limits: Sequence[Limit], best: Choice) -> Iterator[Choice]:
        """Other wordings, best first, from the beam: twins spell one text in too many ways."""
        piece = self.pieces[0]
        budgets = [Budget(piece.prices(x.unit), x.low, x.high) for x in limits]
        sentence = piece.renderer.sentence

        def wording(tokens: list[int]) -> tuple[str, ...]:
            return tuple(sentence.lower[t] for t in tokens if not sentence.is_mark[t])

        seen = {wording(best.parts[0].tokens)}
        for found in islice(
            ranked_outputs(piece.scores, replace(piece.rules, budgets=budgets)), _MOST_RANKED
        ):
            if self.deadline.passed:
                return
            if wording(found.tokens) not in seen:
                choice = self._choice({0: found}, optimal=False)
                if all(limit.holds(choice.text) for limit in limits):
                    seen.add(wording(found.tokens))
                    yield choice
