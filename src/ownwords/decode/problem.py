"""What every decoder takes and returns.

Tokens are 1 to n. Index 0 is the path's START and the tree's ROOT, and n + 1 is END.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ownwords.arrays import Flags, Floats, Ints

# At least one literal holds: +t says that token t stays, and -t that it goes.
# So (t,) keeps t, and (-a, b) says that if a stays, b stays.
Clause = tuple[int, ...]


@dataclass(frozen=True)
class Scores:
    """Part scores, each (n + 2) square. -inf forbids a part."""

    bigram: Floats | None = None  # [i, j]: token j straight after token i
    arc: Floats | None = None  # [h, d]: token d as a dependent of h

    def of(self, tokens: Sequence[int], heads: Sequence[int] | None) -> float:
        total = 0.0
        if self.bigram is not None:
            total += along(self.bigram, tokens)
        if self.arc is not None and heads is not None:
            total += float(self.arc[heads, tokens].sum(dtype=np.float64))
        return total


@dataclass(frozen=True)
class Budget:
    """The costs of the output's bigrams, none negative, must total from `low` to `high`."""

    cost: Ints
    low: int
    high: int

    @classmethod
    def exactly(cls, length: int, of: int) -> "Budget":
        """Keep `length` of `of` tokens."""
        cost = np.ones((of + 2, of + 2), dtype=np.int64)
        cost[:, -1] = 0
        return cls(cost, length, length)

    def admits(self, tokens: Sequence[int]) -> bool:
        return self.low <= along(self.cost, tokens) <= self.high


@dataclass(frozen=True)
class Constraints:
    allowed: Flags  # [i, j]: may token j come straight after token i?
    clauses: Sequence[Clause] = field(default_factory=list)
    budgets: Sequence[Budget] = ()

    @classmethod
    def none(cls, tokens: int, *budgets: Budget) -> "Constraints":
        return cls(np.ones((tokens + 2, tokens + 2), dtype=np.bool_), budgets=budgets)

    def admits(self, tokens: Sequence[int]) -> bool:
        kept = set(tokens)
        return (
            along(self.allowed, tokens) == len(tokens) + 1
            and all(any((abs(t) in kept) == (t > 0) for t in clause) for clause in self.clauses)
            and all(budget.admits(tokens) for budget in self.budgets)
        )


@dataclass(frozen=True)
class Structure:
    """An output of at least one token. `heads[k]` governs `tokens[k]`; a path alone has none."""

    tokens: list[int]
    heads: list[int] | None
    score: float
    optimal: bool
    gap: float | None = None  # how much better the best could be, where that is known


def along(values: Floats | Ints | Flags, tokens: Sequence[int]) -> float:
    """The sum of `values` over the bigrams of an output, from START to END."""
    return float(values[[0, *tokens], [*tokens, len(values) - 1]].sum(dtype=np.float64))
