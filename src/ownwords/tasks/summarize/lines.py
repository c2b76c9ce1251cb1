"""Passages as the relevance model reads them: each under the titles that say what it is about."""

from collections.abc import Sequence

from ownwords.score.answers.windows import Line
from ownwords.tasks.summarize.layout import has_ended
from ownwords.tasks.summarize.passages import Passage

_LONGEST_TITLE = 20  # words


def lines_of(passages: Sequence[Passage]) -> list[Line]:
    lines, title, document = [], None, -1
    for passage in passages:
        if passage.place == 0:
            title, document = None, document + 1
        above = dict.fromkeys([title, passage.heading, passage.header])
        lines.append(Line(passage.text, document, tuple(k for k in above if k is not None)))
        if is_title(passage):
            title = passage.number
    return lines


def is_title(passage: Passage) -> bool:
    """A retriever's passage starts with its title, whether or not that is marked as a heading."""
    stands_alone = passage.is_prose and passage.text == passage.block.text.strip()
    is_label = passage.size <= _LONGEST_TITLE and not has_ended(passage.text)
    return passage.place == 0 and (passage.block.kind == "heading" or (stands_alone and is_label))
