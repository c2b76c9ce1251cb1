"""A document's prose as plain words, for a verb that writes no markup."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from ownwords.text.document import UNSPOKEN, Block, Document
from ownwords.text.spans import Span, merged, overlapping, trimmed


class Prose:
    """Its text is made by deletion alone, so escapes stay as typed. Blocks become paragraphs.

    A speaker's label stays, since without it a claim would read as a fact.
    """

    def __init__(self, document: Document) -> None:
        blocks = [block for block in document.blocks if block.is_prose]
        texts: list[str] = []
        self._sources: list[Span | None] = []
        for block in blocks or [x for x in document.blocks if x.kind == "heading"]:
            texts += ["\n\n"] * bool(texts)
            self._sources += [None] * bool(self._sources)
            for start, end in _shown(block):
                is_break = start == end
                texts.append(" " if is_break else document.text[start:end])
                self._sources.append(None if is_break else (start, end))
        self.text = "".join(texts)
        self._starts = [0, *accumulate(map(len, texts))]
        self._source = document.text

    def located(self, span: Span) -> list[Span]:
        """Where a stretch of `text` came from."""
        found = []
        for k in range(bisect_right(self._starts, span[0]) - 1, len(self._sources)):
            if self._starts[k] >= span[1]:
                break
            if source := self._sources[k]:
                shift = source[0] - self._starts[k]
                own = max(source[0], span[0] + shift), min(source[1], span[1] + shift)
                found.append(trimmed(self._source, own))
        return [(start, end) for start, end in found if start < end]


def _shown(block: Block) -> Iterator[Span]:
    """What is left without its markup. An empty span stands for markup that breaks a line."""
    breaks = [x[:2] for x in block.escapes if x.reading.isspace() and block.source[x.start] != "&"]
    unread = [x[:2] for x in block.escapes if x.reading in ("", UNSPOKEN)]
    tags = [span for mark in block.marks if mark.is_decoration for span in mark[:2]]
    position, end = block.body
    if block.kind == "turn":
        yield block.opener
    for start, stop in [*merged([*breaks, *unread, *tags]), (end, end)]:
        if position < start:
            yield position, start
        if overlapping(breaks, (start, stop)):
            yield stop, stop
        position = stop
