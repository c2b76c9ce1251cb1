"""The one reader: any text as a document, be it prose, a dialogue, Markdown, HTML or JSON."""

import re
from dataclasses import replace

from ownwords.formats.markup.prompts import PLACEHOLDER, placeholders
from ownwords.formats.markup.speakers import find_speakers
from ownwords.text.document import Block, Document, plain
from ownwords.text.language import Language
from ownwords.text.spans import NOWHERE, trimmed
from ownwords.text.ties import tie

# Most items are one line of prose, which needs no parser.
_MAY_HAVE_MARKUP = re.compile(
    r"[\n\r*_`<\[\\~{|:⁰¹²³⁴-⁹†‡]|&#?\w+;|\.(?<=[a-z]\.)[\d(]|^(?:\W(?<![\"“‘'])|\w{1,9}[.)]\s)"
)


def as_document(given: str | Document, language: Language, pretokenized: bool = False) -> Document:
    """In text that is split into tokens, every mark is a word."""
    if isinstance(given, Document):
        return given
    return plain(given) if pretokenized else read_document(given, language)


def read_document(text: str, language: Language) -> Document:
    has_quote = '"' in text or "“" in text or " '" in text
    may_dictate = has_quote and not language.lexicon.REPLYING.isdisjoint(
        re.findall(r"\w+", text.lower())
    )
    has_hole = ("%" in text or "$" in text) and PLACEHOLDER.search(text)
    has_triple = '"""' in text or "'''" in text
    if not (_MAY_HAVE_MARKUP.search(text) or may_dictate or has_hole or has_triple):
        return plain(text)
    blocks = _blocks(text, language)
    if text.strip() and not any(block.is_read for block in blocks):  # so nothing can be cut
        blocks = [Block("other", text, trimmed(text, (0, len(text))))]
    elif len(blocks) == 1 and blocks[0].is_prose and text[: blocks[0].body[0]].isspace():
        blocks = [replace(blocks[0], body=(0, blocks[0].body[1]), opener=NOWHERE)]  # so, plain
    tie(blocks, language)
    return Document(text, blocks, placeholders=list(placeholders(blocks)))


def _blocks(text: str, language: Language) -> list[Block]:
    from ownwords.formats.markup import html, markdown, records

    if records.is_record(text):
        return records.read_record(text, language)
    if html.is_html(text):
        blocks = html.read_html(text, (int(text.startswith("\ufeff")), len(text)), language)
    else:
        blocks = markdown.read_markdown(text, language)
    find_speakers(blocks)
    return blocks
