"""Documents with their budget, as passages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import TYPE_CHECKING

import numpy as np

from ownwords.constraints.phrases import occurrences
from ownwords.constraints.units import WORDS
from ownwords.decode.deadline import Deadline
from ownwords.errors import TimeLimitError, TooLargeError
from ownwords.pipeline.batch import Item
from ownwords.pipeline.limits import Limit, limits_of
from ownwords.pipeline.protection import protected_spans
from ownwords.pipeline.request import Request
from ownwords.pipeline.values import strings
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.summarize.passages import Passage, read_documents, read_passages
from ownwords.tasks.summarize.result import Summary
from ownwords.text.document import Document

if TYPE_CHECKING:
    from ownwords.tasks.summarize.chat import Chat

MOST_CHARACTERS, MOST_PASSAGES = 3_000_000, 100_000
_OWN_SHARE, _OWN_LENGTHS = 0.2, (25, 200)  # the words of a summary that has no budget
_CUTTING_SHARE = 0.7  # of a time limit


class CuttingTime:
    def __init__(self, seconds: float | None) -> None:
        self.deadline = Deadline.after(seconds and _CUTTING_SHARE * seconds)
        self.error = TimeLimitError(f"No summary was found within {seconds} seconds.")

    def all_of(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if self.deadline.passed:
                raise self.error
            yield item

    def some_of(self, items: Iterable[Item]) -> Iterator[Item]:
        return takewhile(lambda _: not self.deadline.passed, items)


@dataclass(frozen=True)
class Collection:
    request: Request[SummarizeOptions]
    ready_split: bool  # the texts are the sentences of one document
    unchanged: Summary
    limits: list[Limit]
    time: CuttingTime
    passages: list[Passage]
    may_stay_whole: bool  # it has no phrase to drop
    chat: "Chat | None" = None

    @property
    def fits(self) -> bool:
        text = self.unchanged.text
        return not text or (self.may_stay_whole and all(x.holds(text) for x in self.limits))


def read(request: Request[SummarizeOptions]) -> Collection:
    options = request.options
    ready_split = request.row.get("documents") is None and "sentences" in request.row
    name = "sentences" if ready_split else "documents"
    given = request[name]
    given = [given] if isinstance(given, str | Document) and not ready_split else given
    is_list = isinstance(given, list | tuple)
    texts = strings(
        name, [x.text if isinstance(x, Document) else x for x in given] if is_list else given
    )
    if (size := sum(map(len, texts))) > MOST_CHARACTERS:
        raise TooLargeError(
            f"The {name} have {size:,} characters, and the limit is {MOST_CHARACTERS:,}. "
            "Summarize them in parts, and then the summaries."
        )
    spans = tuple((k, 0, len(text)) for k, text in enumerate(texts) if text.strip())
    whole = (" " if ready_split else "\n\n").join(texts[k] for k, *_ in spans)
    own_length = int(np.clip(_OWN_SHARE * len(whole.split()), *_OWN_LENGTHS))
    limits = (limits_of(whole, options) if whole else []) or [Limit(WORDS, own_length)]
    time = CuttingTime(options["time_limit"])
    language = request.models.model.language
    protected, pretokenized = protected_spans(texts, options), options["pretokenized"]
    documents = read_documents(given, protected, ready_split, pretokenized, language)
    every = time.all_of(
        read_passages(
            documents, len(texts) == 1, ready_split, pretokenized, options["guards"], language
        )
    )
    passages = list(islice(every, MOST_PASSAGES + 1))
    if len(passages) > MOST_PASSAGES:
        raise TooLargeError(
            f"The documents have over {MOST_PASSAGES:,} sentences, which is the limit."
        )
    must_lose = any(occurrences(p.sentence, phrase) for phrase in options["drop"] for p in passages)
    unchanged = Summary(whole, spans, optimal=True)
    return Collection(request, ready_split, unchanged, limits, time, passages, not must_lose)
