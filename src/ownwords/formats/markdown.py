"""A document, in Markdown or plain wrapped text, as blocks whose text has no markup."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal

from markdown_it import MarkdownIt

Span = tuple[int, int]
Kind = Literal["prose", "item", "heading", "header", "row", "code"]
_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable("inline")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|$)")
_FRONT_MATTER = re.compile(r"---\r?\n[\w-]+:.{0,5000}?\n---[ \t]*(?=[\r\n]|$)", re.DOTALL)
_BULLET = re.compile(r"(?:[•◦▪‣●–*-]|\(?(?:\d{1,2}|[a-z])[.)])(?=[ \t]+\S)")
_CHECKBOX = re.compile(r"(\[[ xX]\]) +")
_ENDED = re.compile(r"[.!?…:;。！？][\"'”’)\]*_]*$")
# The groups are the markup; a code span matches so that nothing inside it does.
_MARKUP = re.compile(
    r"`[^`\n]{1,200}`"
    r"|(!\[[^\[\]]{0,300}\]\([^()]{0,500}\)|\[\^\w{1,20}\]:?|<!--[^<>]{0,2000}-->"
    r"|</?(?:a|b|i|em|strong|p|div|span|img|su[bp]|kbd)(?: [^<>]{0,300})?/?>)"
    r"|(\[)[^\[\]]{0,300}(\]\((?:[^()]|\([^()]{0,100}\)){0,500}\)|\]\[[^\[\]]{0,100}\])"
    r"|(?<![\w*\\])(\*{1,3}|_{1,3}|~~)(?=[^\s*_]).{1,500}?(?<=[^\s*])(\4)(?![\w*])",
    re.DOTALL,
)
_LOOSE_MARK = re.compile(r"(?<=\w) (?=[.,](?: |$))")
_UNWRAPPED = 130  # a line this long was not wrapped
_LONGEST_TITLE = 12


@dataclass(frozen=True)
class Block:
    kind: Kind
    document: str
    stretches: Sequence[Span]  # of the document, which make up the text
    marker: Span | None = None  # a bullet, a number, or a heading's hashes

    @cached_property
    def text(self) -> str:
        return "".join(self.document[start:end] for start, end in self.stretches)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(end - start for start, end in self.stretches)]

    def located(self, span: Span) -> Iterator[Span]:
        """Where a stretch of `text` stands in the document."""
        for k in range(bisect_right(self._starts, span[0]) - 1, len(self.stretches)):
            if self._starts[k] >= span[1]:
                return
            shift = self.stretches[k][0] - self._starts[k]
            yield max(span[0], self._starts[k]) + shift, min(span[1], self._starts[k + 1]) + shift

    def without(self, spans: list[Span]) -> "Block":
        edges = [0, *(edge for span in spans for edge in span), len(self.text)]
        kept = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]
        return replace(self, stretches=[each for span in kept for each in self.located(span)])


def plain(text: str, tidy: bool) -> Block:
    """A text with no markup. To be `tidy` it loses the space before a comma or a full stop."""
    block = Block("prose", text, [(0, len(text))])
    return block.without([gap.span() for gap in _LOOSE_MARK.finditer(text)]) if tidy else block


def read_blocks(document: str) -> list[Block]:
    front = _FRONT_MATTER.match(document)
    start = front.end() if front else int(document.startswith("\ufeff"))
    blocks = [Block("code", document, [front.span()])] if front else []
    parsed = _parsed(document.replace("\u00a0", " "), start)  # people type one after a # or a -
    blocks += [replace(block, document=document) for block in parsed if block.text.strip()]
    for k, (block, following) in enumerate(pairwise(blocks)):
        is_short = len(block.text.split()) <= _LONGEST_TITLE and "\n" not in block.text
        has_text = following.kind != "prose" or _ENDED.search(following.text[-9:])
        if block.kind == "prose" and is_short and has_text and not _ENDED.search(block.text):
            blocks[k] = replace(block, kind="heading")
    return blocks


def _parsed(document: str, start: int) -> Iterator[Block]:
    lines = [match.span(1) for match in _LINE.finditer(document, start)]
    tokens = _PARSER.parse(document[start:])
    indented: list[Span] = []  # prose that Markdown takes for code, waiting for its other lines
    depth = 0
    for k, token in enumerate(tokens):
        depth += token.nesting * token.type.startswith("list_item")
        if token.map is None:
            continue
        own = lines[token.map[0] : token.map[1]]
        if token.type == "inline" and tokens[k - 1].type in ("paragraph_open", "heading_open"):
            own = [
                _content(document, *pair)
                for pair in zip(own, token.content.split("\n"), strict=False)
            ]
            is_heading = tokens[k - 1].type == "heading_open"
            before = re.compile(r"[^\s>]+(?=\s+$)").search(
                document, max(lines[token.map[0]][0], own[0][0] - 20), own[0][0]
            )
            marker = before.span() if before else None
            if marker and depth and (box := _CHECKBOX.match(document, *own[0])):
                marker, own[0] = (marker[0], box.end(1)), (box.end(), own[0][1])
            if is_heading or depth:
                yield _block("heading" if is_heading else "item", document, own, marker)
            else:
                yield from _paragraphs(document, [*indented, *own])
            indented = []
        elif token.type == "code_block" and _is_prose(token.content):
            indented = [_content(document, line, document[slice(*line)]) for line in own]
            following = tokens[k + 1] if k + 1 < len(tokens) else token
            if not (following.type == "paragraph_open" and following.map[0] == token.map[1]):  # type: ignore[index]
                yield from _paragraphs(document, indented)
                indented = []
        elif token.type in ("fence", "code_block"):
            end = own[0][0] + len(document[own[0][0] : own[-1][1]].rstrip())
            yield Block("code", document, [(own[0][0], end)])
        elif token.type == "tr_open":
            is_header = tokens[k - 1].type == "thead_open"
            end = lines[token.map[0] + is_header][1]  # a header comes with the rule under it
            yield Block("header" if is_header else "row", document, [(own[0][0], end)])


def _content(document: str, line: Span, content: str) -> Span:
    content = content.strip()
    start = document.rfind(content, *line)
    return (start, start + len(content)) if start >= 0 else line


def _is_prose(code: str) -> bool:
    words = code.split()
    plain = sum(word.strip(".,;:!?\"'“”‘’()").replace("'", "").isalpha() for word in words)
    is_code = re.search(r"[={}]|\w[(\[]|;\s*$|^(?:\$|#|import|from|def|SELECT) ", code, re.M)
    return len(words) >= 4 and plain >= 0.7 * len(words) and not (is_code or code[0].islower())


def _paragraphs(document: str, lines: list[Span]) -> Iterator[Block]:
    """Plain text parts titles, bullets and lines of their own by one line break."""
    width = max(end - start for start, end in lines)
    firsts = [0]
    for k in range(1, len(lines)):
        above, line = document[slice(*lines[k - 1])], document[slice(*lines[k])]
        ended_early = len(above) + len(line.split(" ", 1)[0]) < 0.7 * width or width > _UNWRAPPED
        starts_anew = line[:1].isupper() and not above.endswith(",")
        is_listed = _BULLET.match(line) and (
            _ENDED.search(above[-9:]) or _BULLET.match(document, *lines[firsts[-1]]) or ended_early
        )
        if not line or not above or is_listed or (ended_early and starts_anew):
            firsts.append(k)
    for first, stop in pairwise([*firsts, len(lines)]):
        own = lines[first:stop]
        if bullet := _BULLET.match(document, *own[0]):
            own[0] = _content(document, own[0], document[bullet.end() : own[0][1]])
        yield _block("item" if bullet else "prose", document, own, bullet and bullet.span())


def _block(kind: Kind, document: str, lines: list[Span], marker: Span | None) -> Block:
    """Each line but the last keeps its break, and loses the indent or `>` of the next."""
    breaks = [(start, _LINE.match(document, end).end()) for start, end in lines[:-1]]  # type: ignore[union-attr]
    block = Block(kind, document, [*breaks, lines[-1]], marker)
    for _ in range(2):  # a link can be bold, and an image can be a link
        markup = [
            match.span(group)
            for match in _MARKUP.finditer(block.text)
            for group in range(1, 6)
            if match.group(group)
        ]
        block = block.without(markup) if markup else block
    return block
