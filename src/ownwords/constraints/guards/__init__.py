"""Guards on meaning: the clauses that a language's rules give for a parsed sentence."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Protocol, cast

from ownwords.constraints.guards.reading import Reading
from ownwords.constraints.guards.rules import Rules, is_satisfied
from ownwords.decode.problem import Clause
from ownwords.text.language import DEFAULT_LANGUAGE, Language
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

# Rival heads cross one another, and over a longer sentence they would overflow the lattice.
_LONGEST_WITH_DOUBTS = 120


class Guards(Protocol):
    """A language's `guards`."""

    GUARDS: Rules
    ATTRIBUTION: Rules  # applied only on request


def clauses_by_rule(
    sentence: Sentence, parse: Parse, *, guards: bool = True, keep_attribution: bool = False
) -> dict[str, list[Clause]]:
    """The whole sentence always satisfies them, so a large enough budget is never infeasible."""
    known = _guards(sentence.language)
    rules = Rules(known.GUARDS * guards + known.ATTRIBUTION * keep_attribution)
    if len(sentence) > _LONGEST_WITH_DOUBTS:
        parse = replace(parse, rival_heads={})
    # Unpaired quotes are always cut, and START and END are not tokens.
    unusable = {t * sign for t in (0, len(sentence) + 1, *sentence.unpaired) for sign in (1, -1)}
    reading = Reading(sentence, parse, keep_attribution)
    found = {
        name: [clause for clause in clauses if unusable.isdisjoint(clause) and max(clause) > 0]
        for name, clauses in rules.clauses(reading).items()
    }
    if not (found and (formula := reading.way_in)):
        return found
    return {name: [c for c in own if not _leans_on(c, formula)] for name, own in found.items()}


def _leans_on(clause: Clause, formula: range) -> bool:
    """Does it make words after the formula need one of the formula's?"""
    needing = [-literal for literal in clause if literal < 0]
    return min(needing, default=0) >= formula.stop and any(t in formula for t in clause)


def guard_clauses(
    sentence: Sentence, parse: Parse, *, guards: bool = True, keep_attribution: bool = False
) -> list[Clause]:
    found = clauses_by_rule(sentence, parse, guards=guards, keep_attribution=keep_attribution)
    return _distinct(found.values())


def firm_and_fallback_clauses(
    sentence: Sentence, parse: Parse, *, guards: bool = True, keep_attribution: bool = False
) -> tuple[list[Clause], list[Clause]]:
    found = clauses_by_rule(sentence, parse, guards=guards, keep_attribution=keep_attribution)
    fallbacks = [found.pop(name, []) for name in _guards(sentence.language).GUARDS.fallbacks()]
    return _distinct(found.values()), _distinct(fallbacks)


def _distinct(groups: Iterable[list[Clause]]) -> list[Clause]:
    return list(dict.fromkeys(clause for clauses in groups for clause in clauses))


def broken_rules(clauses: dict[str, list[Clause]], kept: Collection[int]) -> list[str]:
    """The names of the rules that forbid an output, given as the tokens that it keeps."""
    return [name for name, own in clauses.items() if not all(is_satisfied(c, kept) for c in own)]


def rule_sources(language: Language) -> list[tuple[str, str]]:
    """Each rule's name and module, which show whether a caller has changed the rules."""
    known = _guards(language)
    patterns = (getattr(rule, "pattern", rule) for rule in known.GUARDS + known.ATTRIBUTION)
    return [(getattr(p, "__name__", ""), getattr(p, "__module__", "")) for p in patterns]


def _guards(language: Language) -> Guards:
    return cast(Guards, language.part("guards"))


def __getattr__(name: str) -> Rules:
    """`RULES`, the default language's guards, which cannot be imported before this module is."""
    if name != "RULES":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _guards(DEFAULT_LANGUAGE).GUARDS
