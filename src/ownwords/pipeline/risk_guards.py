"""What the model's own sense of harm adds to the guards, and takes from them.

It forbids the cuts that are nearly certain to spoil an output. And fallback rules give way to it
where it is sure: they read the parse and forbid many good outputs, but where the model has nothing
good to offer, they keep a tight budget from giving nonsense.
"""

from collections.abc import Sequence
from dataclasses import replace

from ownwords.arrays import Floats, Ints
from ownwords.decode.paths.bigrams import best_prefixes, trace_path
from ownwords.decode.paths.lattice import build_lattice
from ownwords.decode.problem import Clause, Constraints
from ownwords.score.confidence import Risk

_LONGEST = 90  # tokens; no verdict was on a longer sentence, whose every long cut looks ruinous
_FEWEST_WORDS = 4  # in fewer, a broken rule is a broken sentence


def guarded_by_risk(
    rules: Constraints, fallbacks: Sequence[Clause], bigram: Floats, cost: Ints, risk: Risk
) -> Constraints:
    if len(bigram) > _LONGEST:
        return rules.with_clauses(fallbacks)
    rules = replace(rules, allowed=rules.allowed & ~risk.ruinous)
    return rules.with_clauses(unwaived(fallbacks, rules, bigram, cost, risk))


def unwaived(
    fallbacks: Sequence[Clause], rules: Constraints, bigram: Floats, cost: Ints, risk: Risk
) -> list[Clause]:
    """The clauses that no sure output breaks, of the best at each length under `rules` alone."""
    lattice = build_lattice(rules.allowed, rules.clauses)
    prefix = best_prefixes(lattice, bigram, cost, int(cost.max(axis=0).sum()))
    totals = (prefix[-1] > -float("inf")).nonzero()[0].tolist()
    best = (trace_path(lattice, bigram, cost, prefix, x) for x in totals if x >= _FEWEST_WORDS)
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
