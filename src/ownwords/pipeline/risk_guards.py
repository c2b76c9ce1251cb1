"""What the model's own sense of harm adds to the guards, and takes from them.

It forbids the cuts that are nearly certain to spoil an output. And fallback rules give way to it
where it is sure: they read the parse and forbid many good outputs, but where the model has nothing
good to offer, they keep a tight budget from giving nonsense.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from ownwords.arrays import Flags, Floats, Ints
from ownwords.decode.compiled import IMPOSSIBLE, light_kernel
from ownwords.decode.paths.bigrams import best_prefixes, trace_path
from ownwords.decode.paths.lattice import Lattice, build_lattice, packed
from ownwords.decode.problem import Clause, Constraints
from ownwords.score.confidence import STEP, Risk

_LONGEST = 90  # tokens; no verdict was on a longer sentence, whose every long cut looks ruinous
_FEWEST_WORDS = 4  # in fewer, a broken rule is a broken sentence
# By the harm itself, so that fitting the curve of confidence changes no output.
_MOST_WHEN_SURE = round(0.5 / STEP)


def guarded_by_risk(
    rules: Constraints, fallbacks: Sequence[Clause], bigram: Floats, cost: Ints, risk: Risk
) -> Constraints:
    if len(bigram) > _LONGEST:
        return rules.with_clauses(fallbacks)
    rules = replace(rules, allowed=rules.allowed & ~_vetoed(risk, rules.clauses))
    return rules.with_clauses(unwaived(fallbacks, rules, bigram, cost, risk))


def _vetoed(risk: Risk, clauses: Sequence[Clause]) -> Flags:
    """The ruinous cuts, but for those that lose only what the user has asked to drop."""
    if not (dropped := [-clause[0] for clause in clauses if len(clause) == 1 and clause[0] < 0]):
        return risk.ruinous
    is_free = np.ones(len(risk.ruinous), np.int64)
    is_free[dropped] = 0
    upto = np.cumsum(is_free)
    vetoed: Flags = risk.ruinous & (upto - is_free > upto[:, None])
    return vetoed


def unwaived(
    fallbacks: Sequence[Clause], rules: Constraints, bigram: Floats, cost: Ints, risk: Risk
) -> list[Clause]:
    """The clauses that no sure output breaks, of the best at each length under `rules` alone."""
    if not fallbacks:
        return []
    lattice = build_lattice(rules.allowed, rules.clauses)
    prefix = best_prefixes(lattice, bigram, cost, int(cost.max(axis=0).sum()))
    holds = np.ones(len(fallbacks), np.bool_)
    _check_sure_outputs(lattice, bigram, cost, prefix, risk.steps, packed(fallbacks), holds)
    return list(compress(fallbacks, holds.tolist()))


@light_kernel
def _check_sure_outputs(
    lattice: Lattice,
    bigram: Floats,
    cost: Ints,
    prefix: Floats,
    steps: Ints,
    literals: Ints,
    holds: Flags,
) -> None:
    for total in range(_FEWEST_WORDS, prefix.shape[1]):
        if prefix[-1, total] == IMPOSSIBLE:
            continue
        is_kept, harm, last = np.zeros(len(bigram), np.bool_), 0, 0
        for token in trace_path(lattice, bigram, cost, prefix, total):
            is_kept[token], harm, last = True, harm + steps[last, token], token
        if harm + steps[last, -1] > _MOST_WHEN_SURE:
            continue
        clause, is_met = 0, False
        for literal in literals:
            if literal:
                is_met |= is_kept[abs(literal)] == (literal > 0)
            else:
                holds[clause] &= is_met
                clause, is_met = clause + 1, False
