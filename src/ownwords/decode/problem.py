"""What every decoder takes and returns.

Tokens are 1 to n. Index 0 is the path's START and the tree's ROOT, and n + 1 is END.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ownwords.arrays import Flags, Floats, Ints

# At least one literal holds: +t says that token t stays, and -t that it goes.
# So (t,) keeps t, and (-a, b) says that if a stays, b stays.
Clause = tuple[int, ...]
# How many tokens index each kind of part.
ARITY = {"token": 1, "bigram": 2, "arc": 2, "trigram": 3, "sibling": 3, "leftward": 2}


@dataclass(frozen=True)
class Dag:
    """The graphs that an output can have, with their scores. Concept c is node n + 2 + c."""

    concept: Floats
    source: Ints  # [edge]; node 0 is ROOT
    target: Ints
    gain: Floats
    grounds: Sequence[Sequence[Sequence[int]]] = ()  # [concept]: it needs a token of each of these
    choices: Ints | None = None  # [edge]: of the edges of one number and source, at most one stays
    ties: Sequence[int] = ()  # edges that stay whenever their source does
    required: Sequence[int] = ()  # concepts that stay
    rooted: bool = False  # ROOT has at most one edge, from which all of the graph is reached
    spanning: bool = False  # every kept token and concept has an incoming edge
    most_incoming: int | None = None  # a node, not counting ROOT's edges
    most_outgoing: int | None = None

    def of(self, concepts: list[int], edges: list[int]) -> float:
        return float(self.concept[concepts].sum() + self.gain[edges].sum())


@dataclass(frozen=True)
class Scores:
    """Part scores, n + 2 long on each axis. -inf forbids a part."""

    bigram: Floats | None = None  # [i, j]: token j straight after token i
    arc: Floats | None = None  # [h, d]: token d as a dependent of h
    token: Floats | None = None  # [t]: token t stays
    trigram: Floats | None = None  # [i, j, k]: token j between i and k
    sibling: Floats | None = None  # [h, s, d]: h takes d next after s, going outwards; first: s = h
    leftward: Floats | None = None  # [h, d]: added to the arc if d comes before h in the output
    graph: Dag | None = None

    def by_part(self) -> dict[str, Floats]:
        return {part: values for part in ARITY if (values := getattr(self, part)) is not None}

    def of(self, tokens: Sequence[int], heads: Sequence[int] | None) -> float:
        """Without the graph."""
        return sum(
            float(values[members(part, tokens, heads, len(values) - 1)].sum(dtype=np.float64))
            for part, values in self.by_part().items()
        )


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

    @classmethod
    def free(cls, of: int) -> "Budget":
        """Any number of `of` tokens."""
        return cls(np.zeros((of + 2, of + 2), dtype=np.int64), 0, 0)

    def admits(self, tokens: Sequence[int]) -> bool:
        return self.low <= along(self.cost, tokens) <= self.high


@dataclass(frozen=True)
class Constraints:
    allowed: Flags  # [i, j]: may token j come straight after token i?
    clauses: Sequence[Clause] = field(default_factory=list)
    budgets: Sequence[Budget] = ()
    reorder: bool = False  # may the path leave the input's order?
    precedences: Sequence[tuple[int, int]] = ()  # if so: where a and b both stay, a comes first
    quotas: Sequence[tuple[Sequence[int], int]] = ()  # of these tokens, at most so many stay
    blocks: Sequence[range] = ()  # no constraint, but a hint: the sentences that were merged

    @classmethod
    def none(cls, tokens: int, *budgets: Budget) -> "Constraints":
        return cls(np.ones((tokens + 2, tokens + 2), dtype=np.bool_), budgets=budgets)

    def with_clauses(self, clauses: Sequence[Clause]) -> "Constraints":
        return replace(self, clauses=[*self.clauses, *clauses])

    @property
    def steps(self) -> Flags:
        """The bigrams that a path can have: allowed, in order unless reordered, and not empty."""
        size = len(self.allowed)
        closed = np.eye(size, dtype=np.bool_) if self.reorder else np.tri(size, dtype=np.bool_)
        closed[:, 0] = closed[-1] = closed[0, -1] = True
        return self.allowed & ~closed

    def admits(self, tokens: Sequence[int]) -> bool:
        place = {token: k for k, token in enumerate(tokens)}
        return (
            len(place) == len(tokens)
            and along(self.steps, tokens) == len(tokens) + 1
            and all(any((abs(t) in place) == (t > 0) for t in clause) for clause in self.clauses)
            and all(budget.admits(tokens) for budget in self.budgets)
            and all(sum(t in place for t in group) <= most for group, most in self.quotas)
            and all(place[a] < place[b] for a, b in self.precedences if a in place and b in place)
        )


@dataclass(frozen=True)
class Structure:
    """An output of at least one token. `heads[k]` governs `tokens[k]`; a path alone has none."""

    tokens: list[int]
    heads: list[int] | None
    score: float
    optimal: bool
    gap: float | None = None  # how much better the best could be, where that is known
    converged_after: int | None = None  # iterations, for a decoder whose multipliers converged
    graph: tuple[list[int], list[int]] | None = (
        None  # its concepts and edges, where they are scored
    )


def along(values: Floats | Ints | Flags, tokens: Sequence[int]) -> float:
    """The sum of `values` over the bigrams of an output, from START to END."""
    return float(values[[0, *tokens], [*tokens, len(values) - 1]].sum(dtype=np.float64))


def members(
    part: str, tokens: Sequence[int], heads: Sequence[int] | None, end: int
) -> tuple[list[int], ...]:
    """An output's parts of one kind, as an index into that kind's scores."""
    if part in ("token", "bigram", "trigram"):
        path = list(tokens) if part == "token" else [0, *tokens, end]
        count = len(path) - ARITY[part] + 1
        return tuple(path[first : first + count] for first in range(ARITY[part]))
    if heads is None:
        return ([],) * ARITY[part]
    if part == "arc":
        return list(heads), list(tokens)
    if part == "leftward":
        left = [k for k, head in enumerate(heads) if head in tokens[k:]]
        return [heads[k] for k in left], [tokens[k] for k in left]
    inner: dict[int, int] = {}
    latest: dict[tuple[int, bool], int] = {}
    for head, token in sorted(zip(heads, tokens, strict=True), key=lambda e: abs(e[0] - e[1])):
        inner[token] = latest.get((head, token > head), head)
        latest[head, token > head] = token
    return list(heads), [inner[token] for token in tokens], list(tokens)
