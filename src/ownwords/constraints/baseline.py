"""The constraints that the decoder `lm-3gr` adds."""

from collections.abc import Iterator
from typing import Protocol, cast

from ownwords.decode.problem import Clause
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence


class Baseline(Protocol):
    """A language's `baseline`."""

    def baseline_clauses(self, sentence: Sentence, parse: Parse) -> Iterator[Clause]: ...


def baseline_clauses(sentence: Sentence, parse: Parse) -> list[Clause]:
    own = cast(Baseline, sentence.language.part("baseline"))
    return list(own.baseline_clauses(sentence, parse))
