"""Documents as passages: the sentences, and the blocks that are kept whole or not at all."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from ownwords.constraints.abbreviations import definitions
from ownwords.constraints.markup import Marked
from ownwords.decode.problem import Clause, Constraints
from ownwords.formats.markup import as_document
from ownwords.text.document import UNSPOKEN, Block, Document, Escape
from ownwords.text.language import Language
from ownwords.text.spans import NOWHERE, Span, overlapping
from ownwords.text.terms import content_terms, terms
from ownwords.text.tokens import Sentence, tokenize

_LONGEST_READY = 100  # tokens; past this, a sentence that the user split off is split again
_MOST_VALUES = 30
_LOOSE_MARK = re.compile(r"(?<=\w) (?=[.,](?: |$))")


@dataclass
class Ties:
    """What a passage has to do with others, as concepts that its cuts give and need."""

    gives: list[Hashable] = field(default_factory=list)
    needs: list[Hashable] = field(default_factory=list)
    required: list[Hashable] = field(default_factory=list)  # of a summary, for its sake
    passages: list[int] = field(default_factory=list)  # these can give what it needs
    defined_at: dict[int, tuple[int, int]] = field(default_factory=dict)  # for each abbreviation
    clauses: list[Clause] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Passage:
    number: int  # through all the documents
    source: int  # the first number of its spans
    place: int  # within its document
    block: Block
    sentence: Sentence
    heading: int | None  # the passage that heads its section
    header: int | None  # and its table
    document: Document
    ties: Ties = field(default_factory=Ties)

    @property
    def is_prose(self) -> bool:
        return self.block.is_prose

    @property
    def may_merge(self) -> bool:
        """Can another sentence that says the same stand for it, or be fused with it?"""
        block, ties = self.block, self.ties
        is_tied = ties.required or ties.gives or ties.clauses or ties.defined_at
        is_typed_as_read = all(x.reading.isspace() or not x.reading for x in block.escapes)
        is_bare = all(mark.is_decoration for mark in block.marks) and block.kind != "turn"
        return is_typed_as_read and is_bare and not is_tied

    @property
    def text(self) -> str:
        spans = self.sentence.spans
        return self.block.text[spans[0][0] : spans[-1][1]] if self.is_prose else self.block.text

    @cached_property
    def size(self) -> int:
        return len(self.text.split())

    @cached_property
    def terms(self) -> list[str]:
        return terms(self.sentence)

    @cached_property
    def stems(self) -> frozenset[str]:
        return content_terms(self.terms, self.sentence.language)

    @cached_property
    def marked(self) -> Marked:
        return Marked(self.block, self.sentence, self.document.protected)

    def constrained(self, rules: Constraints) -> Constraints:
        """With what its markup, its protection and its definitions demand."""
        if not self.document.is_plain:
            rules = self.marked.constrained(rules)
        return rules.with_clauses(self.ties.clauses)


def read_documents(
    given: Sequence[str | Document],
    protected: Sequence[Sequence[Span]],
    ready_split: bool,
    pretokenized: bool,
    language: Language,
) -> Iterator[Document]:
    for each, spans in zip(given, protected, strict=True):
        if ready_split and isinstance(each, str):
            loose = () if pretokenized or spans else _LOOSE_MARK.finditer(each)
            escapes = [Escape(*gap.span(), "") for gap in loose]
            document = Document(each, [Block("prose", each, (0, len(each)), escapes=escapes)])
        else:
            document = _bare(as_document(each, language, pretokenized))
        yield document.protecting(spans)


def read_passages(
    documents: Iterator[Document],
    is_alone: bool,
    ready_split: bool,
    pretokenized: bool,
    guards: bool,
    language: Language,
) -> Iterator[Passage]:
    """With `ready_split`, the documents are the sentences of one. A passage has its ties only once
    its whole document has been read."""
    number = first = 0
    own: list[Passage] = []
    for source, document in enumerate(documents):
        first, own = (first, own) if ready_split else (number, [])
        heading = header = None
        for block in document.blocks:
            header = header if block.kind == "row" else None
            for sentence in _sentences(document, block, ready_split, pretokenized, language):
                place = number - first
                own.append(
                    Passage(number, source, place, block, sentence, heading, header, document)
                )
                yield own[-1]
                heading = number if block.kind == "heading" else heading
                header = number if block.kind == "header" else header
                number += 1
        if not ready_split:
            _tie(own, document)
            _keep_values(own if is_alone else [])
            _define(own if guards else [])
    if ready_split:
        _define(own if guards else [])
        for passage in own:
            require([passage] * bool(passage.marked.kept), ("protected", passage.number))


def _bare(document: Document) -> Document:
    """Without its pictures, and without the `>` of a text that is all one quotation."""
    blocks = list(document.blocks)
    for k, block in enumerate(blocks):
        if block.is_prose and any(x.reading == UNSPOKEN for x in block.escapes):
            escapes = [_unread(block, x) if x.reading == UNSPOKEN else x for x in block.escapes]
            blocks[k] = replace(block, escapes=escapes)
    if len(blocks) == 1 and not blocks[0].marker.strip("> ") and blocks[0].opener != NOWHERE:
        blocks[0] = replace(blocks[0], opener=NOWHERE)
    return replace(document, blocks=blocks)


def _unread(block: Block, picture: Escape) -> Escape:
    return Escape(picture.start, picture.end + block.source.startswith(" ", picture.end), "")


def _sentences(
    document: Document, block: Block, ready_split: bool, pretokenized: bool, language: Language
) -> Iterator[Sentence]:
    is_protected = bool(overlapping(document.protected, block.extent))
    if ready_split or not block.is_prose:
        if not (block.is_read and (block.kind != "other" or is_protected)):
            return iter(())
        sentence = tokenize(block.text, pretokenized=pretokenized, language=language)
        if not ready_split:
            return iter([sentence])
        sentences = [sentence] if 0 < len(sentence) <= _LONGEST_READY else None
    else:
        sentences = None
    return (
        sentence
        for sentence in sentences or block.sentences(language, pretokenized, _LONGEST_READY)
        if is_protected or any(map(str.isalnum, "".join(sentence.words)))
    )


def _tie(passages: Sequence[Passage], document: Document) -> None:
    """A heading is left to the selection, which has its own use for it."""
    held = {block: list(own) for block, own in groupby(passages, lambda each: each.block)}
    for k, block in enumerate(document.blocks):
        own = held.get(block, [])
        reach = block.introduces if block.kind != "heading" else 0
        led = [p for x in document.blocks[k + 1 : k + 1 + reach] for p in held.get(x, [])]
        governed = [
            p for x in document.blocks[k + 1 : k + 1 + block.governs] for p in held.get(x, [])
        ]
        if own and governed:
            need(governed, own, ("block", own[0].number))
        elif block.governs and not block.source.startswith(("<!", "<?"), block.body[0]):
            need(governed, [], ("block", None))  # they would lack a bullet
        if own and reach:
            need(led, own[-1:], ("lead", own[-1].number))
            need(own[-1:], led, ("led", own[-1].number))
        frame = [block.opener, block.closer] if block.is_prose else [block.extent]
        if own and any(overlapping(document.protected, span) for span in frame):
            require(own, ("block", own[0].number))
        for passage in own if block.is_prose and document.protected else ():
            require([passage] * bool(passage.marked.kept), ("protected", passage.number))


def _keep_values(passages: Sequence[Passage]) -> None:
    """No string of a small record is left empty."""
    values = [
        list(own)
        for element, own in groupby(passages, lambda each: each.block.parent)
        if element and element.is_required and element.opener[0] < element.opener[1]
    ]
    for own in values if len(values) <= _MOST_VALUES else ():
        require(own, ("value", own[0].number))


def need(takers: Sequence[Passage], givers: Sequence[Passage], concept: Hashable) -> None:
    for passage in takers:
        passage.ties.needs.append(concept)
        passage.ties.passages += [giver.number for giver in givers[:1]]
    for passage in givers:
        passage.ties.gives.append(concept)


def require(givers: Sequence[Passage], concept: Hashable) -> None:
    for passage in givers:
        passage.ties.gives.append(concept)
        passage.ties.required.append(concept)


def _define(passages: Sequence[Passage]) -> None:
    prose = [passage for passage in passages if passage.is_prose]
    for definition in definitions([passage.sentence for passage in prose]):
        home = prose[definition.sentence]
        home.ties.clauses += definition.clauses()
        for k, token in definition.uses:
            if prose[k] is not home:
                prose[k].ties.defined_at[token] = home.number, definition.opener
                prose[k].ties.passages.append(home.number)
