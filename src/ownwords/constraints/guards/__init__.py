"""Guards on meaning. A rule reads a parsed sentence and yields clauses; list a new one here."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ownwords.constraints.guards import grammar, truth, wholes
from ownwords.constraints.guards.reading import Reading
from ownwords.decode.problem import Clause
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

RULES: list[Callable[[Reading], Iterator[Clause]]] = [
    # The rule                  What it never lets through
    truth.negation,  #          The court did not find him guilty  ->  The court find him guilty
    truth.hedges,  #            He allegedly stole it              ->  He stole it
    truth.non_assertion,  #     She denied that he took it         ->  He took it
    truth.conditions,  #        If it breaks, the town will flood  ->  The town will flood
    wholes.numbers,  #          It is worth $3 billion             ->  It is worth $3
    wholes.names,  #            She lives in New York              ->  She lives in York
    wholes.set_phrases,  #      It grew 5% year over year          ->  It grew 5% year
    grammar.heads,  #           The sister of the mayor left       ->  The mayor left
    grammar.arguments,  #       He put the box on the table        ->  He put on
    grammar.coordination,  #    It is a bug or a feature           ->  It is a bug
]  # fmt: skip

# Rival heads cross one another, and over a longer sentence they would overflow the lattice.
_LONGEST_WITH_DOUBTS = 120


def guard_clauses(
    sentence: Sentence, parse: Parse, *, guards: bool = True, keep_attribution: bool = False
) -> list[Clause]:
    """The whole sentence always satisfies them, so a large enough budget is never infeasible."""
    rules = [*(RULES if guards else []), *([truth.attribution] if keep_attribution else [])]
    if not rules:
        return []
    if len(sentence) > _LONGEST_WITH_DOUBTS:
        parse = replace(parse, rival_heads={})
    reading = Reading(sentence, parse, keep_attribution)
    clauses = dict.fromkeys(clause for rule in rules for clause in rule(reading))
    # Unpaired quotes are always cut, and START and END are not tokens.
    unusable = {0, reading.end, *sentence.unpaired}
    return [
        clause for clause in clauses if unusable.isdisjoint(map(abs, clause)) and max(clause) > 0
    ]
