"""A text as blocks and protected spans, all as offsets into it. Verbs cut only its prose."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from ownwords.text.language import Language
from ownwords.text.spans import NOWHERE, Span, merged, overlapping, trimmed, within

if TYPE_CHECKING:
    from ownwords.text.tokens import Sentence

Kind = Literal[
    "prose", "item", "turn", "heading", "header", "row", "code", "other", "note", "comment"
]
UNMARKED = 7  # the level of a heading that is only a short line
UNSPOKEN = "\u2060"  # how a picture is read: as a token that says nothing


class Mark(NamedTuple):
    """Markup round some words, which is written if any of them is: emphasis, a link, a tag."""

    opener: Span
    closer: Span
    is_decoration: bool = True  # the words mean the same without it

    @property
    def content(self) -> Span:
        return self.opener[1], self.closer[0]


class Escape(NamedTuple):
    """Typed one way and read another. Inside a word it is written as typed; elsewhere it goes."""

    start: int
    end: int
    reading: str


@dataclass(eq=False)
class Element:
    """Markup round whole blocks. It takes in the space between itself and them."""

    opener: Span
    closer: Span = NOWHERE
    parent: "Element | None" = None
    is_decoration: bool = False
    is_required: bool = False  # it may not be left out: a value of a record, a cell of a table


@dataclass(eq=False)
class Block:
    kind: Kind
    source: str = field(repr=False)
    body: Span
    opener: Span = NOWHERE  # a bullet, a heading's hashes, a speaker's label
    closer: Span = NOWHERE
    parent: Element | None = None
    marks: Sequence[Mark] = ()
    escapes: Sequence[Escape] = ()
    whole: Sequence[Span] = ()  # each is one token
    level: int = 0  # of a heading
    cited_at: Sequence[int] = ()  # a note is written if any of these places is
    joins: int = 0  # the gap before it will also do after any of so many earlier blocks
    governs: int = 0  # so many later blocks need some of it
    introduces: int = 0  # so many later blocks need its last sentence, which needs one of them

    @property
    def is_prose(self) -> bool:
        return self.kind in ("prose", "item", "turn")

    @property
    def is_read(self) -> bool:
        return self.kind not in ("note", "comment")

    @property
    def marker(self) -> str:
        return self.source[slice(*self.opener)].strip()

    @property
    def extent(self) -> Span:
        start = self.body[0] if self.opener == NOWHERE else self.opener[0]
        return start, max(self.body[1], self.closer[1])

    @cached_property
    def text(self) -> str:
        """What is read: the body without its markup."""
        return "".join(reading for _, _, reading in self._stretches)

    def sentences(
        self, language: Language, pretokenized: bool = False, longest: int | None = None
    ) -> Iterator["Sentence"]:
        """Their offsets are into `text`."""
        from ownwords.text.sentences import MOST_TOKENS, split_sentences  # it loads NumPy

        return split_sentences(
            self.text,
            pretokenized=pretokenized,
            longest=longest or MOST_TOKENS,
            language=language,
            whole=merged(map(self.text_span, self.whole)) if self.whole else (),
        )

    def source_span(self, span: Span) -> Span:
        """Where a stretch of `text` starts and ends in the source."""
        start = self._source_of(span[0])[0]
        return start, self._source_of(span[1] - 1)[1] if span[1] > span[0] else start

    def located(self, span: Span) -> Iterator[Span]:
        """The same, without the markup inside it."""
        start, end = self.source_span(span)
        for k in range(bisect_right(self._starts, span[0]) - 1, bisect_left(self._starts, span[1])):
            yield max(start, self._stretches[k].start), min(end, self._stretches[k].end)

    def text_span(self, span: Span) -> Span:
        """What is read of a stretch of the source."""
        return self._text_offset(span[0]), self._text_offset(span[1])

    def marks_near(self, span: Span) -> Sequence[Mark]:
        """Those that hold any of a stretch of the source, and few others."""
        if not (own := overlapping(self.marked, span)):
            return []
        around = self.marked[own[0]][0], self.marked[own[-1]][1]
        return within(self.marks, around, lambda mark: mark.opener[0])

    @cached_property
    def marked(self) -> list[Span]:
        """The outermost marks, each with what it holds."""
        return merged((mark.opener[0], mark.closer[1]) for mark in self.marks)

    def part(self, kind: Kind, body: Span, opener: Span = NOWHERE) -> "Block":
        """A stretch of it that parts no markup."""
        return Block(
            kind,
            self.source,
            body,
            opener,
            marks=within(self.marks, body, lambda mark: mark.opener[0]),
            escapes=within(self.escapes, body, lambda escape: escape.start),
            whole=within(self.whole, body, lambda span: span[0]),
        )

    @cached_property
    def _stretches(self) -> list[Escape]:
        hidden = (Escape(*span, "") for mark in self.marks for span in mark[:2])
        stretches, position = [], self.body[0]
        for edit in sorted([*hidden, *self.escapes], key=lambda edit: (edit.start, -edit.end)):
            if edit.end > max(position, edit.start):
                stretches.append(Escape(position, edit.start, self.source[position : edit.start]))
                stretches.append(edit._replace(start=max(position, edit.start)))
                position = edit.end
        stretches.append(Escape(position, self.body[1], self.source[position : self.body[1]]))
        return [stretch for stretch in stretches if stretch.reading]

    @cached_property
    def _starts(self) -> list[int]:
        starts = [0]
        for stretch in self._stretches:
            starts.append(starts[-1] + len(stretch.reading))
        return starts

    def _source_of(self, offset: int) -> Span:
        k = bisect_right(self._starts, offset) - 1
        if k == len(self._stretches):
            return self.body[1], self.body[1]
        start, end, reading = self._stretches[k]
        inner = start + offset - self._starts[k]
        return (inner, inner + 1) if len(reading) == end - start else (start, end)

    def _text_offset(self, position: int) -> int:
        k = bisect_left(self._stretches, position, key=lambda stretch: stretch.start) - 1
        if k < 0:
            return 0
        return min(self._starts[k] + position - self._stretches[k].start, self._starts[k + 1])


@dataclass(frozen=True, eq=False)
class Document:
    text: str
    blocks: Sequence[Block]
    protected: Sequence[Span] = ()  # they come out unchanged; in order, and none overlaps
    placeholders: Sequence[Span] = ()  # a program will fill them in

    @property
    def is_plain(self) -> bool:
        """Is it one run of sentences, which are read as they are typed?"""
        if len(self.blocks) != 1 or self.protected:
            return False
        [block] = self.blocks
        is_framed = block.opener != NOWHERE or block.parent is not None or block.body[0] > 0
        return block.is_prose and not (is_framed or block.marks or block.escapes)

    def protecting(self, spans: Iterable[Span]) -> "Document":
        """Markup cannot stay without its words, so a span that touches some takes those in."""
        own = merged([*self.protected, *(trimmed(self.text, span) for span in spans)])
        if not own:
            return self
        taken = [
            (mark.opener[0], mark.closer[1])
            for block in self.blocks
            for mark in block.marks
            if overlapping(own, mark.opener) or overlapping(own, mark.closer)
        ]
        own = merged([*own, *taken])
        return replace(self, protected=own, blocks=[_showing(block, own) for block in self.blocks])


def _showing(block: Block, protected: Sequence[Span]) -> Block:
    """What would have gone unread, such as a comment, is read where it is protected."""
    if not overlapping(protected, block.extent):
        return block
    if not block.is_read:
        return replace(block, kind="other")
    shown = {x for x in block.escapes if not x.reading and overlapping(protected, x[:2])}
    escapes = [x._replace(reading=UNSPOKEN) if x in shown else x for x in block.escapes]
    return replace(block, escapes=escapes) if shown else block


def plain(text: str) -> Document:
    """Whatever it holds, no markup is looked for."""
    return Document(text, [Block("prose", text, (0, len(text)))])


def text_of(given: str | Document) -> str:
    return given.text if isinstance(given, Document) else given
