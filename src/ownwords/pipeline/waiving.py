"""Fallback rules give way to a model that is sure of its cut.

Those rules read the parse, and forbid many good outputs. But where the model has nothing good to
offer, they are what keeps a tight budget from giving nonsense.
"""

from collections.abc import Sequence

from ownwords.arrays import Floats, Ints
from ownwords.decode.paths.bigrams import best_prefixes, trace_path
from ownwords.decode.paths.lattice import build_lattice
from ownwords.decode.problem import Clause, Constraints
from ownwords.score.confidence import Risk

_LONGEST = 120  # tokens; tracing every length of a longer sentence is slow


def unwaived(
    fallbacks: Sequence[Clause], rules: Constraints, bigram: Floats, cost: Ints, risk: Risk
) -> list[Clause]:
    """The clauses that no sure output breaks, of the best at each cost under `rules` alone."""
    if not fallbacks or len(bigram) > _LONGEST:
        return list(fallbacks)
    lattice = build_lattice(rules.allowed, rules.clauses)
    prefix = best_prefixes(lattice, bigram, cost, len(bigram))
    totals = (prefix[-1] > -float("inf")).nonzero()[0].tolist()
    best = (trace_path(lattice, bigram, cost, prefix, total) for total in totals)
    sure = [tokens.tolist() for tokens in best if risk.is_sure(tokens)]
    # For each literal, a bit for each output in which it holds.
    every = (1 << len(sure)) - 1
    holds = [0] * (2 * len(bigram))
    for number, tokens in enumerate(sure):
        for token in tokens:
            holds[token] |= 1 << number
    for token in range(1, len(bigram)):
        holds[-token] = every ^ holds[token]

    def always_holds(clause: Clause) -> bool:
        outputs = 0
        for literal in clause:
            outputs |= holds[literal]
        return outputs == every

    return list(filter(always_holds, fallbacks))
