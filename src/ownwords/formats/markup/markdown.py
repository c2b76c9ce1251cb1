"""CommonMark with GitHub's tables and footnotes, and so plain text too, as blocks."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from ownwords.formats.markup.embedded_html import regions
from ownwords.formats.markup.html import read_html
from ownwords.formats.markup.inline import Inline
from ownwords.formats.markup.lines import find_titles, split_lines
from ownwords.formats.markup.literal import is_drawn, pair_delimiters
from ownwords.formats.markup.markdown_inline import read_inline
from ownwords.formats.markup.records import is_record
from ownwords.formats.markup.tags import parse
from ownwords.text.document import Block, Element, Escape, Kind
from ownwords.text.language import Language
from ownwords.text.spans import NOWHERE, Span, trimmed

_DEEPEST = 60  # a list inside another is two deeper
_LONGEST_COMMENT = 100  # tokens, of one that starts inside a paragraph
_PARSER = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": _DEEPEST + 1})
_PARSER.enable("table").disable("inline")
_PARSER.parse("a")  # its rules are compiled now, before threads share it
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|$)")
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\r?\n[\w\"-]+ ?[:=].{0,20000}?\n\1[ \t]*(?=[\r\n]|$)", re.DOTALL
)
_HALF_A_WORD = re.compile(r"[a-z]{2}[-¬\u00ad\u2010]$")
_CHECKBOX = re.compile(r"\[[ xX]\] +(?=\S)")
_COMMENT = re.compile(r"\s*<!--(?:(?!-->).)*+-->\s*", re.DOTALL)
_FOOTNOTE = re.compile(r"\[(\^[^\s\[\]]+)\]:")
_SURELY_MARKDOWN = re.compile(r"^#{1,6} |^```|\]\(", re.MULTILINE)


@dataclass
class _Container:
    """A list, an item or a quotation that is open."""

    type: str
    line: int
    first: int  # block
    follows_a_list: bool


def read_markdown(source: str, language: Language) -> list[Block]:
    start = int(source.startswith("\ufeff"))
    front = _FRONT_MATTER.match(source, start)
    reader = _Reader(source, front.end() if front else start, language)
    if any(token.level >= _DEEPEST for token in reader.tokens):  # the parser skipped what is deeper
        return [Block("prose", source, (start, len(source)))]
    if front:
        reader.blocks.append(Block("code", source, front.span()))
    blocks = reader.read()
    if [block.kind for block in blocks] == ["heading"]:  # there is nothing else to cut
        blocks[0].kind = "prose"
    pair_delimiters(blocks)
    find_titles(blocks)
    return blocks


class _Reader:
    def __init__(self, source: str, start: int, language: Language) -> None:
        self.source, self.language = source, language
        self.lines = [match.span(1) for match in _LINE.finditer(source, start)]
        self.environment: dict[str, Any] = {"references": {}}
        # People type a no-break space after a # or a -.
        self.parsed = source.replace("\u00a0", " ").replace("\0", "\ufffd")
        self.tokens = _PARSER.parse(self.parsed[start:], self.environment)
        self.blocks: list[Block] = []
        self.containers: list[_Container] = []
        self.regions = regions(self.tokens)
        self.wrappers: list[tuple[int, Element]] = []  # each with the token that will close it
        self.cited: dict[str, list[int]] = defaultdict(list)
        self.notes: dict[str, Block] = {}
        self.is_marked = bool(_SURELY_MARKDOWN.search(source))
        self.follows_a_list = False
        self.done = 0  # the lines before this have been read

    def read(self) -> list[Block]:
        for k, token in enumerate(self.tokens):
            if token.type.startswith(("bullet_list", "ordered_list", "list_item", "blockquote")):
                self._container(token)
            elif token.map and token.map[0] >= self.done:
                if token.type == "html_block":
                    self._html(k, *token.map)
                else:
                    self._leaf(k, token, *token.map)
        for label, note in self.notes.items():
            note.cited_at = self.cited[label]
            if label.startswith("^") and not note.cited_at:
                note.kind = "other"
        return self.blocks

    def _container(self, token: Token) -> None:
        blocks, is_list = self.blocks, "_list" in token.type
        if token.map:
            self.containers.append(
                _Container(token.type, token.map[0], len(blocks), self.follows_a_list)
            )
            return
        closed = self.containers.pop()
        own = blocks[closed.first :]
        if own and closed.type == "list_item_open":
            own[0].governs = len(own) - 1  # it has the bullet that the others are indented by
        elif own and is_list and closed.first:
            # Only a list that starts at 1 can interrupt a paragraph.
            is_tight = self.parsed[slice(*self.lines[closed.line - 1])].strip(" >\t")
            if is_tight and closed.type == "ordered_list_open":
                own[0].governs = len(own) - 1
            is_first_inside = self.containers and self.containers[-1].first == closed.first
            if closed.follows_a_list and not is_first_inside:  # or the two lists would be one
                self._lean(closed.first, len(own))
        elif own and "[!" in own[0].marker:
            own[0].governs = len(own) - 1
        self.follows_a_list |= is_list

    def _lean(self, first: int, count: int = 1) -> None:
        """Make some blocks need the one before them."""
        k = next((k for k in range(first - 1, -1, -1) if self.blocks[k].is_read), None)
        if k is not None:
            self.blocks[k].governs = max(self.blocks[k].governs, first + count - 1 - k)

    def _leaf(self, k: int, token: Token, first: int, stop: int) -> None:
        if token.type == "paragraph_open" and (end := self._true_end(k, stop)) > stop:
            self.done = end
            self._paragraph(first, end, None)
        elif token.type == "paragraph_open":
            self._paragraph(first, stop, self.tokens[k + 1].content)
        elif token.type == "heading_open":
            self._heading(token, first, stop, self.tokens[k + 1].content)
        elif token.type == "code_block" and self._is_indented_prose(token):
            following = self.tokens[k + 1] if k + 1 < len(self.tokens) else token
            if following.type == "paragraph_open" and following.map and following.map[0] == stop:
                stop = self.done = following.map[1]
            self._paragraph(first, stop, None)
        elif token.type in ("fence", "code_block", "hr"):
            self._add([self._whole("other" if token.type == "hr" else "code", first, stop)], first)
            if token.type != "fence":  # or it might underline, or run into, what comes before
                self._lean(len(self.blocks) - 1)
        elif token.type == "tr_open":
            is_header = self.tokens[k - 1].type == "thead_open"  # it comes with the rule under it
            row = self._whole("header" if is_header else "row", first, stop + is_header)
            row.whole = self._inline([row.body]).whole
            self._add([row], first)
            if "|" not in row.text:  # a line of text that the table ran into is no data for it
                self._lean(len(self.blocks) - 1)
        elif token.type == "definition":
            self._note(token.meta["id"], first, stop)

    def _true_end(self, k: int, stop: int) -> int:
        """Of a paragraph, if an empty line fell inside one of its words or comments."""
        return stop if self.containers else max(self._word_end(k, stop), self._comment_end(k, stop))

    def _comment_end(self, k: int, stop: int) -> int:
        before, opener, after = self.tokens[k + 1].content.rpartition("<!--")
        if not opener or "-->" in after or before.count("`") % 2 or before.endswith("\\"):
            return stop
        for token in self.tokens[k + 3 : k + _LONGEST_COMMENT]:
            if token.map and not token.level:
                typed = self.source[self.lines[token.map[0]][0] : self.lines[token.map[1] - 1][1]]
                if "-->" in typed:
                    is_prose = token.type == "paragraph_open" or typed.rstrip().endswith("-->")
                    return token.map[1] if is_prose and "<!--" not in typed else stop
        return stop

    def _word_end(self, k: int, stop: int) -> int:
        while _HALF_A_WORD.search(self.tokens[k + 1].content[-3:]):
            k += 3
            following = self.tokens[k : k + 2]
            if not following or following[0].type != "paragraph_open":
                break
            if not following[1].content[:1].islower():
                break
            stop = _lines_of(following[0])[1]
        return stop

    def _add(self, blocks: list[Block], line: int) -> None:
        """The blocks that start on a line, of which the first is tied to what came before."""
        k, head = len(self.blocks), blocks[0]
        self.blocks += blocks
        for block in blocks:
            block.parent = block.parent or (self.wrappers[-1][1] if self.wrappers else None)
        lists = [each for each in self.containers if "_list" in each.type]
        is_apart = line > 0 and not self.parsed[slice(*self.lines[line - 1])].strip(" >\t")
        if lists and self.containers[-1].first == k:
            head.joins = k - lists[0].first
        elif self.containers and is_apart:
            head.joins = k - self.containers[0].first
        elif (
            head.kind in ("row", "note") and k and self.blocks[k - 1].kind in (head.kind, "header")
        ):
            head.joins = 1 + self.blocks[k - 1].joins * (self.blocks[k - 1].kind != "header")
        if head.kind == "heading" and not self.containers:
            self.follows_a_list = False
        start = head.extent[0]
        is_outermost = not self.containers or self.containers[0].first == k
        if is_outermost and self.source.startswith(("  ", " \t", "\t"), start):
            self._lean(k)  # under another block, its indent would mean something else

    def _start(self, line: int) -> int:
        """Of a block on this line, with the markers that it is the first to follow."""
        fresh = (each.line for each in self.containers if each.first == len(self.blocks))
        return self.lines[min(fresh, default=line)][0]

    def _whole(self, kind: Kind, first: int, stop: int) -> Block:
        start = self._start(first)
        end = trimmed(self.source, (start, self.lines[min(stop, len(self.lines)) - 1][1]))[1]
        return Block(kind, self.source, (start, end))

    def _note(self, label: str, first: int, stop: int) -> None:
        is_listed = any(each.first == len(self.blocks) for each in self.containers)
        note = self._whole("other" if is_listed else "note", first, stop)
        self.notes.setdefault(label, note)
        self._add([note], first)

    def _heading(self, token: Token, first: int, stop: int, content: str) -> None:
        block = self._whole("heading", first, stop)
        if content.strip():
            extent, lines = block.body, self._contents(first, content)
            block = self._inline(lines).block("heading")
            block.opener, block.closer = (extent[0], lines[0][0]), (lines[-1][1], extent[1])
        block.level = int(token.tag[1])
        self._add([block], first)

    def _paragraph(self, first: int, stop: int, content: str | None) -> None:
        lines = (
            [trimmed(self.source, line) for line in self.lines[first:stop]]
            if content is None
            else self._contents(first, content)
        )
        labels = {
            k: x for k, line in enumerate(lines) if (x := _FOOTNOTE.match(self.source, *line))
        }
        if prose := [x for x in lines[: min(labels, default=len(lines))] if x[0] < x[1]]:
            self._prose(first, prose)
        for k, end in pairwise([*labels, len(lines)]):
            self._inline([(labels[k].end(), lines[end - 1][1])])  # for what it cites
            self._note(normalizeReference(labels[k][1]), first + k, first + end)

    def _prose(self, first: int, lines: list[Span]) -> None:
        typed = self.source[lines[0][0] : lines[-1][1]]
        rows = [self.source[start:end] for start, end in lines]
        if is_drawn(rows) or is_record(typed) or typed[:2] == typed[-2:] == "$$":
            self._add([self._whole("code", first, first + len(lines))], first)
            return
        in_item = any(each.type == "list_item_open" for each in self.containers)
        if in_item and (box := _CHECKBOX.match(self.source, *lines[0])):
            lines[0] = box.end(), lines[0][1]
        run = self._inline(lines).block("item" if in_item else "prose")
        run.opener = (self._start(first), lines[0][0]) if self.containers else NOWHERE
        blocks = split_lines(run, self.language)
        if not blocks[0].is_read and self.containers:
            blocks[0].kind = "other"  # it may have the bullet
        for above, block in pairwise(blocks):  # each line has its own indent or `>`
            start = self.source.rfind("\n", above.body[1], block.extent[0]) + 1
            if start and self.containers:
                block.opener = start, block.body[0]
        self._add(blocks, first)

    def _contents(self, first: int, content: str) -> list[Span]:
        """Where each line of a block's text stands, after the markers before it."""
        spans, texts = [], content.split("\n")
        for line, text in zip(self.lines[first : first + len(texts)], texts, strict=True):
            start = self.parsed.rfind(text.strip(), *line)
            spans.append((start, start + len(text.strip())) if start >= 0 else line)
        return spans

    def _inline(self, lines: list[Span]) -> Inline:
        inline = Inline(self.source, (lines[0][0], lines[-1][1]))
        text = [self.source[slice(*lines[0])]]
        for (_, end), (start, stop) in pairwise(lines):
            gap = self.source[end:start]
            text += [re.sub(r"[^\n]", " ", gap), self.source[start:stop]]
            if ">" in gap:
                inline.escapes.append(Escape(end, start, "\n"))
        for label, place in read_inline(inline, "".join(text), self.environment["references"]):
            self.cited[label].append(place)
        return inline

    def _is_indented_prose(self, token: Token) -> bool:
        """In plain text, an indent only starts a paragraph."""
        code, words = token.content, token.content.split()
        if self.is_marked or self.containers:
            return False
        ordinary = sum(word.strip(".,;:!?\"'“”‘’()").replace("'", "").isalpha() for word in words)
        is_code = re.search(r"[={}]|\w[(\[]|;\s*$|^(?:\$|#|import|from|def|SELECT) ", code, re.M)
        starts_small = code[0].islower() and len(self.tokens) > 1
        return len(words) >= 4 and ordinary >= 0.7 * len(words) and not (is_code or starts_small)

    def _html(self, k: int, first: int, stop: int) -> None:
        block, region = self._whole("other", first, stop), self.regions.get(k)
        parent = self.wrappers[-1][1] if self.wrappers else None
        if self.wrappers and self.wrappers[-1][0] == k:
            element = self.wrappers.pop()[1]
            inside = trimmed(self.source, (element.opener[0], block.body[0]))[1]
            element.closer = inside, block.body[1]
        elif region and region.is_wrapper and region.closer > k + 1:
            inside = self.lines[_lines_of(self.tokens[k + 1])[0]][0]
            self.wrappers.append((region.closer, Element((block.body[0], inside), parent=parent)))
        elif region:
            self.done = _lines_of(self.tokens[region.closer])[1]
            self._add([self._whole("other", first, self.done)], first)
        else:
            nodes = [] if self.containers else parse(self.source, block.body)
            shown = [node for node in nodes if node.name != "#comment"]
            if nodes and not shown and any(map(str.isalnum, block.text)):  # <!-- --> parts lists
                block.kind = "comment"
            elif _COMMENT.fullmatch(self.tokens[k].content):  # it may have the bullet
                block.escapes = [Escape(*block.body, "")]
            is_one_element = len(nodes) == 1 and nodes[0].closer
            is_read = is_one_element or (shown and shown[0] is not nodes[0])
            own = read_html(self.source, block.body, self.language, parent) if is_read else []
            self._add(own or [block], first)


def _lines_of(token: Token) -> list[int]:
    assert token.map
    return token.map
