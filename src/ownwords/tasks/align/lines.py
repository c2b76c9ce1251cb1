"""The lines of a list, a table or a poem move and change one by one, though they have no stops."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from ownwords.text.tokens import Kind, Sentence, from_spans

_STARTS_ITEM = re.compile(
    r"(?:[-*+•|]|#{1,6}|\d{1,3}(?:\.\d+)+|\(?(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]{2,4})[.)])[ \t]"
)
_LONGEST_LINE = 30  # tokens


def with_lines_apart(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """The same tokens. A short line that the splitter cut in two is made whole again."""
    held = None
    for sentence in sentences:
        if held and "\n" in sentence.text[held.spans[-1][1] : sentence.spans[0][0]]:
            yield held
        elif held:
            sentence = _of(sentence, held.spans[1:-1] + sentence.spans[1:-1])
        *lines, last = _lines(sentence)
        yield from lines
        held = last if lines and Kind.STOP not in last.kinds and len(last) < _LONGEST_LINE else None
        if not held:
            yield last
    if held:
        yield held


def _lines(sentence: Sentence) -> list[Sentence]:
    """A sentence with a stop may only be wrapped, so it is parted only at a bullet or number."""
    has_stop = Kind.STOP in sentence.kinds
    starts = [
        token
        for token in range(2, len(sentence) + 1)
        if "\n" in sentence.gap_before(token)
        and (not has_stop or _STARTS_ITEM.match(sentence.text, sentence.spans[token][0]))
    ]
    if not starts:
        return [sentence]
    bounds = pairwise([1, *starts, len(sentence) + 1])
    return [_of(sentence, sentence.spans[first:end]) for first, end in bounds]


def _of(sentence: Sentence, spans: list[tuple[int, int]]) -> Sentence:
    return from_spans(sentence.text, spans, sentence.pretokenized, language=sentence.language)
