"""What marking the changes needs to know of a text, beside its links."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

MEANINGS = ("denial", "modal", "number", "name")


class Fact(NamedTuple):
    """What a word says that no synonym can replace. Two spellings of it have one value."""

    meaning: str
    value: str
    against: str | None = None  # it counts only in the place of this word: unable, for able


class Facts(Protocol):
    def facts(self, sentence: Sentence, parse: Parse, token: int) -> list[Fact]: ...


class Notes(NamedTuple):
    twin: Sequence[int]  # by token: the other text's token that a diff ties it to, or FREE
    sentence_of: Sequence[int]  # by token
    facts: Mapping[int, Sequence[Fact]]  # by token, in the sentences that changed
