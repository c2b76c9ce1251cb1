"""Named rules, each with an example of what it never lets through."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal, get_args

from ownwords.constraints.guards.reading import Reading
from ownwords.decode.problem import Clause
from ownwords.errors import BadInputError
from ownwords.text.tokens import Sentence

RuleKind = Literal["truth", "grammar"]
Pattern = Callable[[Any], Iterable[Clause]]  # of its own language's Reading


@dataclass(frozen=True)
class Example:
    """A sentence with a forbidden cut in square brackets: `She did [not] sign it.`"""

    marked: str

    @property
    def text(self) -> str:
        return re.sub(r"[][]", "", self.marked)

    def kept(self, sentence: Sentence) -> list[int]:
        """The tokens of `text` that are outside the brackets."""
        pieces = re.split(r"[][]", self.marked)
        is_cut = [k % 2 for k, piece in enumerate(pieces) for _ in piece]
        return [t for t in range(1, len(sentence) + 1) if not is_cut[sentence.spans[t][0]]]


@dataclass(frozen=True)
class Rule:
    name: str
    kind: RuleKind  # what an output loses by breaking it
    example: Example
    pattern: Pattern
    is_fallback: bool = False  # it gives way where the model is sure of a cut

    def __call__(self, reading: Reading) -> Iterable[Clause]:
        return self.pattern(reading)


class Rules(list[Rule]):
    """Rules that apply together."""

    def register(
        self, kind: RuleKind, example: str, *, fallback: bool = False
    ) -> Callable[[Pattern], Rule]:
        """A decorator that adds a rule under its function's name, in place of any of that name."""
        if kind not in get_args(RuleKind):
            raise BadInputError(f'A rule\'s kind is "truth" or "grammar", not {kind!r}.')
        if not re.fullmatch(r"[^][]*(?:\[[^][]+\][^][]*)+", example):
            raise BadInputError(
                f"The example {example!r} shows no cut. Put the words whose loss the rule "
                'forbids in square brackets: "She did [not] sign it."'
            )

        def add(pattern: Pattern) -> Rule:
            rule = Rule(pattern.__name__, kind, Example(example), pattern, fallback)
            self[:] = [*(other for other in self if _name(other) != rule.name), rule]
            return rule

        return add

    def unregister(self, name: str) -> None:
        names = [_name(rule) for rule in self]
        if name not in names:
            raise BadInputError(f'There is no rule "{name}". The rules are: {", ".join(names)}.')
        del self[names.index(name)]

    def fallbacks(self) -> list[str]:
        return [rule.name for rule in self if isinstance(rule, Rule) and rule.is_fallback]

    def clauses(self, reading: Reading) -> dict[str, list[Clause]]:
        """By the rule's name. A rule that finds nothing is left out."""
        found: dict[str, list[Clause]] = {}
        for rule in self:
            if clauses := list(getattr(rule, "pattern", rule)(reading)):
                found.setdefault(_name(rule), []).extend(clauses)
        return found

    def all_clauses(self, reading: Reading) -> list[Clause]:
        return [clause for rule in self for clause in rule(reading)]


def is_satisfied(clause: Clause, kept: Collection[int]) -> bool:
    return any((abs(literal) in kept) == (literal > 0) for literal in clause)


def _name(rule: Rule | Pattern) -> str:
    """A bare function may have been appended to the list."""
    return rule.name if isinstance(rule, Rule) else getattr(rule, "__name__", repr(rule))
