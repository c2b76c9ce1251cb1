"""An item's sentences, and the stage that takes them through the encoder and the analyser."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from ownwords.arrays import Floats
from ownwords.decode.deadline import Deadline, timed_out
from ownwords.pipeline.batch import Batch, Item
from ownwords.score.analyser import Analyser, Analysis
from ownwords.text.tokens import Sentence

_MOST_TOKENS_HELD = 200


@dataclass(frozen=True)
class Clock:
    time_limit: float | None
    deadline: Deadline

    @classmethod
    def start(cls, time_limit: float | None) -> "Clock":
        return cls(time_limit, Deadline.after(time_limit))

    def in_time(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if self.deadline.passed:
                raise timed_out(self.time_limit)
            yield item


@dataclass(kw_only=True)
class Document:
    """Each verb adds what its own stages need."""

    analyser: Analyser
    sentences: list[Sentence]
    clock: Clock
    analyses: Iterable[Analysis] = ()

    @property
    def is_streamed(self) -> bool:
        """The arrays of a long text would fill the memory, and a timed one may never need them."""
        is_timed = self.clock.time_limit is not None
        return is_timed or sum(map(len, self.sentences)) > _MOST_TOKENS_HELD

    def each(self, stage: Callable[..., Item], *arguments: Iterable[Any]) -> Iterable[Item]:
        """`map` over the sentences: now, or if they are streamed, as they are needed."""
        return map(stage, *arguments) if self.is_streamed else list(map(stage, *arguments))


Read = TypeVar("Read", bound=Document)


def analyse(documents: Batch[Read]) -> Batch[Read]:
    return documents.then(_encode).then(_parse)


def _encode(document: Read) -> tuple[Read, Iterable[Floats]]:
    return document, document.each(document.analyser.encoder.encode, document.sentences)


def _parse(encoded: tuple[Read, Iterable[Floats]]) -> Read:
    document, layers = encoded
    document.analyses = document.each(document.analyser.analyse, document.sentences, layers)
    return document
