"""In a chat or a dialogue, a question stays with its answer."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ownwords.tasks.summarize.passages import Passage, need, require

_CURT, _SUBSTANTIAL = 3, 5  # words


class Speech(NamedTuple):
    speaker: str
    passages: Sequence[Passage]
    is_final_reply: bool = False  # it stays whole, so what it replies to should stay too


def turns(passages: Sequence[Passage]) -> Iterator[list[Speech]]:
    """The speeches of each dialogue among the documents."""
    for _, document in groupby(passages, lambda each: each.source):
        spoken = (each for each in document if each.block.kind == "turn")
        yield [Speech(who, list(own)) for who, own in groupby(spoken, lambda x: x.block.marker)]


def tie_exchanges(speeches: Sequence[Speech]) -> None:
    for asking, replying in pairwise(speeches):
        questions = [each for each in asking.passages if _is_question(each)]
        answers = [each for each in replying.passages if not _is_question(each)]
        if not questions or asking.speaker == replying.speaker:
            continue
        asked: Hashable = "asked", questions[0].number
        if replying.is_final_reply:
            require(questions[-1:], ("replied to", asked))
        elif answers:
            need(answers, questions, asked)
            for k, givers in enumerate(_substance(answers)):
                need(questions, givers, ("answered", asked, k))


def _is_question(passage: Passage) -> bool:
    return passage.is_prose and "?" in passage.text[-3:]


def _substance(answers: list[Passage]) -> list[list[Passage]]:
    """One of each list must stay: a curt `No.` if it opens on that, and more than `Sure!`."""
    first = answers[0]
    curt = [first] * (first.size <= _CURT and not first.text.endswith("!"))
    fuller = [each for each in answers if each.size >= _SUBSTANTIAL]
    return list(filter(None, [curt, fuller])) or [answers]
