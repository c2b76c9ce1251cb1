"""The best output of an item's pieces within every limit, checked on the final text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ownwords.arrays import Doubles
from ownwords.constraints.units import Unit
from ownwords.decode.catalogue import Decoder
from ownwords.decode.deadline import Deadline
from ownwords.decode.knapsack import share_budget
from ownwords.decode.path import cost_range
from ownwords.decode.problem import Budget, Structure
from ownwords.decode.search import Search, best_structure, open_search
from ownwords.decode.trigram_path import TrigramSearch
from ownwords.tasks.compress.piece import Piece
from ownwords.text.render import join_sentences

_REFINEMENTS = 12
_TIGHTENINGS = 12
_SEARCHES_KEPT = 300  # past this many sentences, tables are rebuilt rather than held


@dataclass(frozen=True)
class Limit:
    unit: Unit
    high: int
    low: int = 0

    def holds(self, text: str) -> bool:
        return self.low <= self.unit.measure(text) <= self.high


@dataclass(frozen=True)
class Choice:
    parts: dict[int, Structure]  # by piece, in order; the other pieces are dropped
    text: str
    score: float
    optimal: bool
    gap: float | None = None


@dataclass(frozen=True)
class Solver:
    pieces: Sequence[Piece]
    decoder: Decoder
    deadline: Deadline

    def best(self, limits: Sequence[Limit]) -> Choice | None:
        """The first limit should be the tightest."""
        asked, tightened = list(limits), False
        for _ in range(_TIGHTENINGS):
            choice = self._within(asked)
            if choice is None:
                break
            if all(limit.holds(choice.text) for limit in limits):
                proved = not tightened and self._prices_are_exact(limits)
                return choice if proved else replace(choice, optimal=False, gap=None)
            # Prices were estimates, or the budget was shared out in another unit: ask for less.
            tighter = self._tightened(asked, limits, choice.text)
            if tighter is None:
                break
            asked, tightened = tighter, True
        # Never call an item infeasible while its shortest output fits.
        shortest = (self.shortest(limit.unit) for limit in limits)
        return next((c for c in shortest if c and all(x.holds(c.text) for x in limits)), None)

    def shortest(self, unit: Unit) -> Choice | None:
        """The valid output that costs least."""
        ranges = [cost_range(piece.lattice, piece.prices(unit)) for piece in self.pieces]
        needed = [k for k, piece in enumerate(self.pieces) if piece.required]
        needed = needed or [min(range(len(ranges)), key=lambda k: ranges[k][0])]
        parts = {}
        for k in needed:
            least, most = ranges[k]
            found = self._costing(k, unit, least) if most >= 0 else None
            if found is None:
                return None
            parts[k] = found
        return self._choice(parts, optimal=False)

    def _within(self, limits: Sequence[Limit]) -> Choice | None:
        if len(self.pieces) > 1 and limits:
            return self._shared(limits[0])
        parts = {}
        for k, piece in enumerate(self.pieces):
            budgets = [Budget(piece.prices(x.unit), x.low, x.high) for x in limits]
            found = self.decoder.solve(
                piece.scores, replace(piece.rules, budgets=budgets), self.deadline
            )
            if found:
                parts[k] = found
            elif piece.required:
                return None
        return self._choice(parts, optimal=True) if parts else None

    def _shared(self, limit: Limit) -> Choice | None:
        """A knapsack over each sentence's bounds, which are made exact as they get chosen."""
        unit, join = limit.unit, limit.unit.join
        searches: dict[int, Search | TrigramSearch] = {}
        ladders: list[Doubles] = []
        for k, piece in enumerate(self.pieces):
            search = self._search(k, unit, limit.high)
            if len(self.pieces) <= _SEARCHES_KEPT:
                searches[k] = search
            # A sentence pays for the gap after it, and costs at least 1: cell 0 is for dropping it.
            ladder = np.concatenate(
                [np.full(join, -np.inf), search.bounds + np.float64(piece.worth)]
            )
            ladder[0] = -np.inf if piece.required else 0
            ladders.append(ladder)
        solved: dict[tuple[int, int], Structure | None] = {}
        best = None
        for _ in range(_REFINEMENTS if searches else 2):
            costs, proved = share_budget(ladders, max(limit.low, 1) + join, limit.high + join)
            if costs is None:
                break
            chosen = [(k, cost) for k, cost in enumerate(costs) if cost]
            fresh = [key for key in chosen if key not in solved]
            for k, cost in fresh:
                solved[k, cost] = found = self._costing(k, unit, cost - join, searches.get(k))
                ladders[k][cost] = found.score + self.pieces[k].worth if found else -np.inf
            parts = {k: found for k, cost in chosen if (found := solved[k, cost])}
            # The bounds are of outputs in order, and know nothing of graphs.
            proved &= not (self.pieces[0].rules.reorder or self.pieces[0].scores.graph)
            proved &= not fresh and all(s is None or s.optimal for s in solved.values())
            choice = self._choice(parts, proved) if len(parts) == len(chosen) else None
            if choice and (best is None or not fresh or choice.score > best.score):
                best = choice
            if not fresh or (best and self.deadline.passed):
                break
        return best

    def _costing(
        self, k: int, unit: Unit, cost: int, search: Search | TrigramSearch | None = None
    ) -> Structure | None:
        """The decoder's output for one piece at exactly `cost`."""
        piece = self.pieces[k]
        if self.decoder.solve is best_structure:
            return (search or self._search(k, unit, cost)).best(cost, cost)
        rules = replace(piece.rules, budgets=[Budget(piece.prices(unit), cost, cost)])
        return self.decoder.solve(piece.scores, rules, self.deadline)

    def _search(self, k: int, unit: Unit, high: int) -> Search | TrigramSearch:
        piece = self.pieces[k]
        return open_search(
            piece.scores, piece.lattice, Budget(piece.prices(unit), 0, high), self.deadline
        )

    def _choice(self, parts: dict[int, Structure], optimal: bool) -> Choice:
        renderers = [piece.renderer for piece in self.pieces]
        text = join_sentences(renderers, {k: found.tokens for k, found in parts.items()})
        score = sum(found.score + self.pieces[k].worth for k, found in parts.items())
        gap = parts[0].gap if len(self.pieces) == 1 else None
        return Choice(parts, text, score, optimal and all(s.optimal for s in parts.values()), gap)

    def _prices_are_exact(self, limits: Sequence[Limit]) -> bool:
        """Between sentences a gap can be free, and a mark for a lost sentence has no price."""
        renderers = [piece.renderer for piece in self.pieces]
        plain_joins = not any(r.ellipsis or r.touches_previous for r in renderers[1:])
        return all(x.unit.exact and plain_joins for x in limits)

    def _tightened(
        self, asked: list[Limit], limits: Sequence[Limit], text: str
    ) -> list[Limit] | None:
        sizes = [limit.unit.measure(text) for limit in limits]
        if len(self.pieces) == 1:
            highs = [
                a.high - max(size - x.high, 0)
                for a, x, size in zip(asked, limits, sizes, strict=True)
            ]
        else:
            share = min(
                limit.high / max(size, 1) for limit, size in zip(limits, sizes, strict=True)
            )
            highs = [min(int(min(asked[0].high, sizes[0]) * share), asked[0].high - 1)]
            highs += [limit.high for limit in asked[1:]]
        tighter = [replace(limit, high=high) for limit, high in zip(asked, highs, strict=True)]
        return (
            tighter if tighter != asked and all(x.high >= max(x.low, 1) for x in tighter) else None
        )
