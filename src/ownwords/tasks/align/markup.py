"""Markup as tokens of its own, so that the words inside it are linked like any others."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from ownwords.formats.markup import read_document
from ownwords.text.language import Language
from ownwords.text.sentences import split_sentences
from ownwords.text.spans import Span, merged, trimmed
from ownwords.text.tokens import Sentence, from_spans

_TAG = re.compile(r"</?[A-Za-z][\w:-]*(?:\s[^<>]*)?/?>")


def marked_sentences(text: str, longest: int, language: Language) -> Iterator[Sentence]:
    markup = _markup(text, language)
    sentences = split_sentences(_blanked(text, markup), longest=longest, language=language)
    if not markup:
        yield from sentences
        return
    first = 0
    for sentence in sentences:
        end = sentence.spans[-1][1]
        stop = bisect_left(markup, (end,))
        while stop < len(markup) and markup[stop][0] == end:  # it closes the sentence
            end, stop = markup[stop][1], stop + 1
        own = merged([*sentence.spans[1:-1], *markup[first:stop]])
        yield from _in_parts(text, own, longest, language)
        first = stop
    yield from _in_parts(text, markup[first:], longest, language)


def _markup(text: str, language: Language) -> list[Span]:
    """What opens or closes emphasis and links, and every tag."""
    blocks = read_document(text, language).blocks if re.search(r"[*_\[]", text) else ()
    marks = (span for block in blocks for mark in block.marks for span in mark[:2])
    return merged(
        trimmed(text, span) for span in [*marks, *(x.span() for x in _TAG.finditer(text))]
    )


def _blanked(text: str, spans: list[Span]) -> str:
    pieces, position = [], 0
    for start, end in spans:
        pieces += [text[position:start], " " * (end - start)]
        position = end
    return "".join(pieces) + text[position:]


def _in_parts(text: str, spans: list[Span], longest: int, language: Language) -> Iterator[Sentence]:
    for first in range(0, len(spans), longest):
        yield from_spans(text, spans[first : first + longest], False, language=language)
