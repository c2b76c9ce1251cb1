"""HTML, and the tags that people put round the parts of a prompt, as blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby

from ownwords.formats.markup.html_tables import (
    filled,
    has_joined_rows,
    is_header,
    layout_rows,
    rows_of,
)
from ownwords.formats.markup.inline import (
    DECORATION,
    ENTITY,
    HIDDEN,
    LITERAL,
    STRUCK,
    Inline,
    is_struck,
)
from ownwords.formats.markup.lines import split_lines
from ownwords.formats.markup.tags import FLOW, HEADINGS, Node, parse
from ownwords.text.document import Block, Element, Escape, Kind
from ownwords.text.language import Language
from ownwords.text.spans import Span

_PAGE = re.compile(
    r"\ufeff?\s*(?:<!--.*?-->\s*)*+<(?:!doctype|html|head|body|\?xml)\b", re.I | re.S
)
_TAG_LINE = re.compile(r"^\ufeff?[ \t]*<([A-Za-z][\w:-]*)(?:\s[^<>]*)?>", re.M)
_BLOCK_MARKDOWN = re.compile(r"^(?:#{1,6} |```|~~~|\|.*\|\s*$|[-*+] |\d\. |={3,}\s*$)", re.M)
_INLINE_MARKDOWN = re.compile(r"\]\(|\*\*\w|`\w|~~\w|\]: ")
_LITERAL_TEXT = re.compile(r"<(pre|script|style|code)\b.*?(?:</\1>|\Z)", re.I | re.S)
_TABLE_TOP = re.compile(r"<(?:col|caption)", re.I)

_OBJECTS = "svg math video audio picture iframe object canvas button select textarea"
_UNREAD = (
    "head script style template noscript nav form title meta link base hr caption colgroup col"
)
_WHOLE: dict[str, Kind] = {
    **dict.fromkeys([*HEADINGS, "dt", "summary"], "heading"),
    **dict.fromkeys([*_OBJECTS.split(), *_UNREAD.split(), "#declaration"], "other"),
    **{"pre": "code", "thead": "header", "tr": "row", "#comment": "comment"},
}
_PHRASING = DECORATION | LITERAL | STRUCK | {*_OBJECTS.split(), "img", "input"}
_PHRASING |= {"#text", "#comment", "#stray"}
_STRUCTURE = FLOW | {*_UNREAD.split(), "html", "body", "tbody", "thead", "tfoot", "tr", "td", "th"}
_LAYOUT = frozenset(
    ["html", "body", "div", "main", "section", "article", "header", "footer", "center", *DECORATION]
)


def is_html(text: str) -> bool:
    """A page; or text with a block's tag at the start of a line, and no sign of Markdown."""
    if "<" not in text or _PAGE.match(text):
        return "<" in text
    names = {match[1].lower() for match in _TAG_LINE.finditer(text)} - _PHRASING
    if not any(name in _STRUCTURE or f"</{name}>" in text.lower() for name in list(names)[:20]):
        return False
    outside = _LITERAL_TEXT.sub("", text)
    is_framed = text.lstrip("\ufeff \r\n").startswith("<") and text.rstrip().endswith(">")
    if is_framed and not re.search(r"\n\s*?\n", outside):
        return not _BLOCK_MARKDOWN.search(outside)
    return not (_BLOCK_MARKDOWN.search(outside) or _INLINE_MARKDOWN.search(outside))


def read_html(
    source: str, span: Span, language: Language, parent: Element | None = None
) -> list[Block]:
    reader = _Reader(source, language)
    reader.read(parse(source, span), parent, "")
    for k, block in enumerate(reader.blocks):
        block.joins = k
        if source[block.body[0] : block.body[0] + 2] in ("<!", "<?") and block.is_read:
            block.governs = len(reader.blocks) - k - 1
    return reader.blocks


def read_inline(nodes: Sequence[Node], inline: Inline) -> None:
    for node in nodes:
        if node.name == "#text":
            for match in ENTITY.finditer(inline.source, *node.opener):
                inline.entity(match.span())
        elif node.name == "#comment":
            inline.unread(node.opener)
        elif node.name in _WHOLE and node.closer and _WHOLE[node.name] == "other":
            inline.pictures.append(node.extent)
        else:
            if node.closer:
                inline.element(node.name, node.opener, node.closer)
            else:
                inline.lone_tag(node.name, node.opener)
            read_inline(node.children, inline)


@dataclass
class _Reader:
    source: str
    language: Language
    blocks: list[Block] = field(default_factory=list)
    layout_rows: set[Node] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.is_block = cache(self._is_block)

    def read(self, nodes: Sequence[Node], parent: Element | None, around: str) -> None:
        """`around` is the name of the element that holds them."""
        first, leads = len(self.blocks), list[tuple[int, str]]()
        latest, has_open_paragraph, has_row = first, False, False
        for is_block, group in groupby(self._flattened(nodes), self.is_block):
            if not is_block:
                self._text(list(group), parent, around)
                if has_open_paragraph:  # which would take this text in, but for what ended it
                    head = self.blocks[latest]
                    head.governs = max(head.governs, len(self.blocks) - latest - 1)
                continue
            for node in group:
                latest = len(self.blocks)
                has_open_paragraph |= node.name == "p" and node.is_open
                leads += [(len(self.blocks), node.name)] * (node.name in ("dt", "summary"))
                self._element(node, parent, is_first=not has_row)
                has_row |= node.name in ("tr", "thead")
        for (k, _), (end, _) in zip(leads, [*leads[1:], (len(self.blocks), "")], strict=False):
            self.blocks[k].introduces = end - k - 1
        for k in range(first, len(self.blocks)) if around in ("table", "tbody") else ():
            block = self.blocks[k]  # the caption, columns and header go with the rows
            if block.kind not in ("header", "other") or block.parent is not parent:
                break
            if block.kind == "header" or _TABLE_TOP.match(self.source, block.body[0]):
                block.introduces = len(self.blocks) - k - 1
        if around == "li" and len(self.blocks) > first:
            self.blocks[first].governs = len(self.blocks) - first - 1

    def _flattened(self, nodes: Sequence[Node]) -> Iterator[Node]:
        """A tag of emphasis that is never closed holds nothing."""
        for node in nodes:
            if node.is_open and node.name not in _STRUCTURE and node.name not in _WHOLE:
                yield Node("#stray", node.opener)
                yield from self._flattened(node.children)
            else:
                yield node

    def _is_block(self, node: Node) -> bool:
        if node.name in _STRUCTURE or node.name == "#declaration":
            return True
        if node.name in _WHOLE or not node.closer:
            return False
        if any(map(self.is_block, node.children)):
            return True
        start, end = node.extent
        before, after = self.source[max(start - 80, 0) : start], self.source[end : end + 80]
        stands_alone = re.search(r"(?:^|[\n>])\s*$", before) and re.match(r"\s*(?:[\n<]|$)", after)
        return bool(stands_alone) and node.name not in _PHRASING

    def _element(self, node: Node, parent: Element | None, is_first: bool) -> None:
        kind = _WHOLE.get(node.name)
        if node.name == "table":
            self.layout_rows |= layout_rows(node, self.source)
        tag = self.source[slice(*node.opener)]
        if is_struck(node.name, tag):
            kind = "comment"
        elif HIDDEN.search(tag) and node.name not in ("html", "body"):
            kind = "other"
        elif node in self.layout_rows:
            kind = None
        elif node.name == "tr" and is_first and is_header(node, self.source):
            kind = "header"
        elif node.name == "table" and has_joined_rows(node, self.source):
            kind = None if self.layout_rows.intersection(rows_of(node)) else "row"
        elif node.name == "form" and self._holds_blocks(node):
            kind = None
        if kind is None and node.children:
            # The empty cells round a row's text only make its margins.
            held = (filled(node, self.source) if node.name == "tr" else []) or node.children
            first, last = held[0].extent[0], held[-1].extent[1]
            children = [child for child in node.children if first <= child.opener[0] < last]
            element = Element((node.opener[0], first), (last, node.extent[1]), parent)
            element.is_decoration = node.name in _LAYOUT and all(
                self.is_block(child) or child.name == "#comment" for child in node.children
            )
            self.read(children, element, node.name)
        else:
            self.blocks.append(self._whole(node, kind or "other"))
            self.blocks[-1].parent = parent

    def _holds_blocks(self, node: Node) -> bool:
        return any(map(self.is_block, node.children))

    def _whole(self, node: Node, kind: Kind) -> Block:
        if kind == "heading" and node.closer and node.children:
            start, end = node.children[0].extent[0], node.children[-1].extent[1]
            inline = Inline(self.source, (start, end))
            read_inline(node.children, inline)
            block = inline.block(kind)
            block.opener, block.closer = (node.opener[0], start), (end, node.closer[1])
            block.level = int(node.name[1]) if node.name in HEADINGS else 0
            return block
        inline = Inline(self.source, node.extent)
        for match in re.compile(r"<[^<>]*>").finditer(self.source, *node.extent):
            inline.escapes.append(Escape(*match.span(), "" if kind == "code" else " "))
        return Block(kind, self.source, node.extent, escapes=inline.escapes)

    def _text(self, nodes: list[Node], parent: Element | None, around: str) -> None:
        inline = Inline(self.source, (nodes[0].opener[0], nodes[-1].extent[1]))
        read_inline(nodes, inline)
        run = inline.block("item" if around == "li" else "prose")
        run.parent = parent
        wraps_freely = around in _STRUCTURE or around in DECORATION
        self.blocks += split_lines(run, self.language, wraps_freely)
