"""What a pronoun points at, where a simple rule can tell: the nearest noun that agrees with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, cast

from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

REACH = 3  # sentences back
STATEMENT = "statement"  # the kind of a pronoun that stands for a whole sentence
THING = "thing"
LINK = "link"  # and of a word that follows from one: however
COUNTED = "counted"  # and of a subject that makes no sense at the start of a text: the rest


@dataclass(frozen=True)
class References:
    """A sentence's nouns and pronouns: (token, kind), in order but for the subject, which leads."""

    nouns: list[tuple[int, str]]
    inward: list[tuple[int, int]]  # a pronoun, and its noun in this sentence
    outward: list[tuple[int, str]]  # pronouns with none
    root: int


class Pronouns(Protocol):
    """A language's `pronouns`."""

    def may_point_back(self, sentence: Sentence) -> bool: ...

    def references(self, sentence: Sentence, parse: Parse) -> References: ...


def may_point_back(sentence: Sentence) -> bool:
    return cast(Pronouns, sentence.language.part("pronouns")).may_point_back(sentence)


def references(sentence: Sentence, parse: Parse) -> References:
    return cast(Pronouns, sentence.language.part("pronouns")).references(sentence, parse)


def antecedent(kind: str, earlier: Sequence[References]) -> tuple[int, int] | None:
    """Which of the sentences before, counting back from 0, and its token."""
    is_of_a_noun = kind not in (STATEMENT, LINK, COUNTED)
    for back, before in enumerate(earlier if is_of_a_noun else ()):
        if nouns := [token for token, its_kind in before.nouns if its_kind == kind]:
            return back, nouns[0]
        if pronouns := [token for token, its_kind in before.outward if its_kind == kind]:
            return back, pronouns[0]  # which leads on to its own noun
    if not earlier:
        return None
    nearest = earlier[0]
    counted = [token for token, its_kind in nearest.nouns if its_kind == "plural"]
    if kind == COUNTED and counted:
        return 0, counted[0]
    return 0, nearest.nouns[0][0] if nearest.nouns and is_of_a_noun else nearest.root
