"""A body as the document that every verb reads. Its text is never parsed for markup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from typing import BinaryIO

from ownwords.formats.markup.inline import Inline
from ownwords.formats.markup.lines import split_lines
from ownwords.formats.word.body import Body, Mark, Paragraph
from ownwords.formats.word.package import Package
from ownwords.text.document import Block, Document, Element
from ownwords.text.language import DEFAULT_LANGUAGE, Language
from ownwords.text.spans import Span, merged, overlapping, trimmed
from ownwords.text.ties import tie

_ENDED = re.compile(r"[.!?…:;。！？][\"'”’)\]]*$")
_PAUSED = re.compile(r"[.,;:!?][\"”’)]*\Z")
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?\b|\bn\.d\.")
_LONGEST_LABEL = 12  # words of a line with no stop: a title, an address, a table's entry
_LONGEST_ROW = 60  # words; a longer row is a page's layout, and its cells are read as prose


def read_word(stream: BinaryIO, name: str, language: Language = DEFAULT_LANGUAGE) -> Document:
    """For a result that is plain text: anything may go, and a table's row goes whole."""
    body = Body(Package(stream, name), with_struck=False)
    blocks: list[Block] = []
    for row, group in groupby(_paragraphs(body, language), lambda paragraph: paragraph.row):
        paragraphs = list(group)
        span = trimmed(body.text, (paragraphs[0].start, paragraphs[-1].end))
        if row is not None and len(body.text[slice(*span)].split()) <= _LONGEST_ROW:
            is_first = next(row.itersiblings(row.tag, preceding=True), None) is None
            blocks.append(Block("header" if is_first else "row", body.text, span))
        else:
            blocks += (x for each in paragraphs for x in _blocks(body.text, each, language))
    return _document(body.text, blocks, language)


def to_edit(body: Body, language: Language) -> tuple[Document, list[list[Span]]]:
    """Headings, code, captions, fields and the cells of tables all stay. With it comes what should
    stay if there is room, most wanted first: others' changes; links; lines such as an address;
    quotations."""
    text, blocks = body.text, list[Block]()
    protected, reviewed, links, lines, quotations = (list[Span]() for _ in range(5))
    for paragraph in _paragraphs(body, language):
        protected += _marked(text, paragraph, "fixed")
        reviewed += _marked(text, paragraph, "reviewed")
        links += _marked(text, paragraph, "link")
        quotations += [(paragraph.start, paragraph.end)] * (paragraph.role == "quotation")
        is_cell = paragraph.row is not None
        for block in _blocks(text, paragraph, language):
            blocks.append(block)
            start, end = block.extent
            if not block.is_prose:
                is_running_text = paragraph.role in ("prose", "item", "quotation") and not is_cell
                (lines if is_running_text else protected).append((start, end))
            elif is_cell:
                block.parent = Element((start, start), (end, end), is_required=True)
    document = _document(text, blocks, language).protecting(protected)
    return document, [reviewed, links, lines, quotations]


def _paragraphs(body: Body, language: Language) -> Iterator[Paragraph]:
    """A list of references is often typed in no style of its own: its entries have years."""
    in_references = False
    for paragraph in body.paragraphs:
        text = body.text[paragraph.start : paragraph.end]
        words = re.findall(r"[^\W\d]+", text.lower()) if len(text) < 40 else []
        if 0 < len(words) <= 3 and words[-1] in language.lexicon.HEADS_REFERENCES:
            in_references = True
        elif paragraph.role == "heading":
            in_references = False
        elif in_references and _YEAR.search(text):
            paragraph = replace(paragraph, role="fixed")
        yield paragraph


def _document(text: str, blocks: list[Block], language: Language) -> Document:
    for k, block in enumerate(blocks):
        block.joins = k
        if block.kind == "item":
            block.governs = len([*_deeper(blocks, k)])
    tie(blocks, language)
    return Document(text, blocks)


def _deeper(blocks: Sequence[Block], k: int) -> Iterator[Block]:
    """The items of a list that come under block k."""
    later = (blocks[n] for n in range(k + 1, len(blocks)))
    return takewhile(lambda each: each.kind == "item" and each.level > blocks[k].level, later)


def _marked(text: str, paragraph: Paragraph, *marks: Mark) -> list[Span]:
    return merged(trimmed(text, span) for mark in marks for span in paragraph.marks[mark])


def _citations(text: str, paragraph: Paragraph) -> list[Span]:
    """Raised, or a field in brackets, straight after a stop: it would hide the sentence's end."""
    fields = [span for span in _marked(text, paragraph, "fixed", "link") if text[span[0]] == "["]
    return [
        (start, end)
        for start, end in merged([*fields, *_marked(text, paragraph, "raised")])
        if _PAUSED.search(text, max(start - 3, paragraph.start), start)
    ]


def _blocks(text: str, paragraph: Paragraph, language: Language) -> list[Block]:
    span, role = trimmed(text, (paragraph.start, paragraph.end)), paragraph.role
    if role == "heading" or role == "code":
        return [Block(role, text, span, level=paragraph.level + 1)]
    # A cut beside struck words could leave them to speak for the rest.
    if role == "fixed" or span in _marked(text, paragraph, "fixed") or paragraph.marks["struck"]:
        return [Block("other", text, span)]
    notes = _citations(text, paragraph)
    whole = _marked(text, paragraph, "fixed", "link", "code")
    whole = [each for each in whole if not overlapping(notes, each)]
    run = Inline(text, span, whole=whole, pictures=notes).block(
        "item" if role == "item" else "prose"
    )
    # People also type their bullets, numbers and speakers' names, and break their lines.
    blocks = split_lines(run, language)
    for block in blocks:
        block.level = paragraph.level
        words = block.text
        is_label = len(words.split()) <= _LONGEST_LABEL and not _ENDED.search(words[-20:])
        if is_label and (block.kind == "prose" or paragraph.row is not None):
            block.kind = "other"
    return blocks
