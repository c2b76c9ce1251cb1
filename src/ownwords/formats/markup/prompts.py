"""What a prompt or a template needs word for word."""

import re
from collections.abc import Iterator, Sequence

from ownwords.text.document import Block
from ownwords.text.language import Language
from ownwords.text.spans import Span, merged, overlapping

PLACEHOLDER = re.compile(
    r"\{\{\{?[^{}\n]{1,200}\}\}\}?|\{%[^{}\n]{1,200}%\}"
    r"|\$?(?<![\\^_])\{(?:[\w.\[\]-]{1,60}(?: \w{1,20}){0,3}(?:![rsa])?(?::[^{}\s]{0,20})?)?\}"
    r"|%\(\w{1,60}\)[sdfr]|(?<![\w%])%(?:\d\$)?[sd]\b|(?<![\w$])\$[A-Za-z][A-Za-z_]{2,60}\b(?!\$)"
    r"|<[A-Z]+(?:_[A-Z]+)+>|\[[A-Z]+(?:_[A-Z]+)+\](?![(\[:])|<<[A-Za-z][\w ]{0,40}>>"
    r"|\[(?i:insert|your|paste) [\w '’]{1,60}\](?![(\[:])"
)
_STATEMENTS = re.compile(r"(?:(?:\{%[^{}\n]*%\}|\{\{(?:[#/<%^][^{}\n]*|else)\}\})\s*+)++")
_QUOTED = re.compile(r"\"[^\"]{1,500}\"|“[^“”]{1,500}”|(?<!\w)'(?:[^']|(?<=\w)'(?=\w)){1,500}'")
_BRACKET = re.compile(r"[][{}\n]")
_REACH = 6  # words from an order to the reply that it quotes


def is_statement(line: str) -> bool:
    """A template's `{% if … %}` or `{{#each …}}`, which is no word of the text round it."""
    return bool(_STATEMENTS.fullmatch(line.strip()))


def placeholders(blocks: Sequence[Block]) -> Iterator[Span]:
    for block in blocks:
        found = PLACEHOLDER.finditer(block.source, *block.extent) if block.is_read else ()
        if holes := [match.span() for match in found]:
            yield from _outside_code(block, holes)


def _outside_code(block: Block, holes: Sequence[Span]) -> Iterator[Span]:
    """Braces inside code are the code's own, unless they are all that a line of it has."""
    source, units = block.source, merged(block.whole)
    is_code = block.kind == "code" or (block.kind == "other" and not is_statement(block.text))
    for start, end in holes:
        typed = source[start:end]
        if is_code:
            line = source[source.rfind("\n", max(start - 80, 0), start) + 1 : end + 1]
            is_hole = len(typed) > 2 and line.strip() == typed
        else:
            around = [source[slice(*units[k])] for k in overlapping(units, (start, end))]
            is_hole = not any(x[0] in "`<$" and x.strip("`") != typed for x in around)
        if is_hole:
            yield start, end


def inline_records(source: str, span: Span) -> Iterator[Span]:
    """JSON, or a sketch of it, within a line: `Reply with {"label": ..., "tags": [...]}`."""
    if source.find('{"', *span) < 0:
        return
    opened: list[int] = []
    for match in _BRACKET.finditer(source, *span):
        if match[0] == "\n":
            opened.clear()
        elif match[0] in "{[":
            opened.append(match.start())
        elif opened and source.startswith(('{"', '[{"'), start := opened.pop()):
            yield start, match.end()


def dictated(block: Block, language: Language) -> Iterator[Span]:
    """The replies that it quotes to be repeated: `respond with "No idea."`."""
    for quote in _QUOTED.finditer(block.text):
        before = re.split(r"[.!?]\s", block.text[max(quote.start() - 80, 0) : quote.start()])[-1]
        words = re.findall(r"[\w-]+", before.lower())[-_REACH:]
        if not language.lexicon.REPLYING.isdisjoint(words):
            yield block.source_span(quote.span())
