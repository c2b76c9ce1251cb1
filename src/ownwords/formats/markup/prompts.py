"""What a prompt or a template needs word for word."""

import re
from collections.abc import Iterator, Sequence

from ownwords.text.document import Block
from ownwords.text.language import Language
from ownwords.text.spans import Span, merged, overlapping

PLACEHOLDER = re.compile(
    r"\{\{\{?[^{}\n]{1,200}\}\}\}?|\{%[^{}\n]{1,200}%\}"
    r"|\$?(?<![\\^_])\{(?:[\w.\[\]-]{1,60}(?: \w{1,20}){0,3}(?:![rsa])?(?::[^{}\s]{0,20})?)?\}"
    r"|%\(\w{1,60}\)[sdfr]|(?<![\w%])%(?:\d\$)?[sd]\b|(?<![\w$])\$[A-Z][A-Z_]{2,60}\b(?!\$)"
    r"|<[A-Z]+(?:_[A-Z]+)+>|\[[A-Z]+(?:_[A-Z]+)+\](?![(\[:])"
)
_QUOTED = re.compile(r"\"[^\"]{1,500}\"|“[^“”]{1,500}”|(?<!\w)'(?:[^']|(?<=\w)'(?=\w)){1,500}'")
_BRACKET = re.compile(r"[][{}\n]")
_REACH = 6  # words from an order to the reply that it quotes


def placeholders(blocks: Sequence[Block]) -> Iterator[Span]:
    """Braces inside code are the code's own, unless they are all that a line of it has."""
    for block in blocks:
        source = block.source
        found = [*PLACEHOLDER.finditer(source, *block.extent)] if block.is_read else []
        units = merged(block.whole) if found else []
        for match in found:
            start, end = match.span()
            if block.kind in ("code", "other"):
                line = source[source.rfind("\n", max(start - 80, 0), start) + 1 : end + 1]
                is_hole = len(match[0]) > 2 and line.strip() == match[0]
            else:
                around = [source[slice(*units[k])] for k in overlapping(units, (start, end))]
                is_hole = not any(x[0] in "`<$" and x.strip("`") != match[0] for x in around)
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
        if not language.lexicon.REPLYING.isdisjoint(re.findall(r"\w+", before.lower())[-_REACH:]):
            yield block.source_span(quote.span())
