"""Is a shortened document a part of its original? This shares no code with the reader.

Both are rendered to HTML and parsed. Every element of the output must stand for one of the
original's, in order, with the same attributes, and hold only words and marks that that one holds.
Code, headings and the rows of a table of data must be whole.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"\A---\n\w.*?\n---$", re.DOTALL | re.MULTILINE)
_TOKEN = re.compile(r"\w+|\S")
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_WHOLE = {*_HEADINGS, "pre", "code", "tr", "script", "style"}
_ONLY_ONE = {"html", "body", "main"}
_EMPTY = {"area", "base", "br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
_BLOCKS = {*_HEADINGS, "p", "div", "ul", "ol", "dl", "pre", "table", "blockquote", "hr", "li"}
_ENDED_BY = {"p": _BLOCKS | {"dt", "dd"}, "li": {"li"}, "dt": {"dt", "dd"}, "dd": {"dt", "dd"}}
_ENDED_BY |= {"td": {"td", "th", "tr"}, "th": {"td", "th", "tr"}, "tr": {"tr"}}
# A summary gives the plain words of these.
_DRESS = {"a", "b", "i", "em", "strong", "span", "small", "font", "u", "abbr", "cite", "time"}
_DRESS |= {"html", "body", "div", "main", "section", "article", "header", "footer", "center"}
_DRESS |= {"img", "br", "dfn", "label", "mark", "big", "wbr"}


@dataclass
class _Element:
    name: str
    attributes: list[tuple[str, str | None]] = field(default_factory=list)
    children: list["_Element | str"] = field(default_factory=list)
    is_under_a_header: bool = False


def first_fault(original: str, output: str, is_html: bool, is_summary: bool = False) -> str | None:
    """The first thing in the output that has no place in the original."""
    theirs, ours = (_tree(text, is_html, is_summary) for text in (original, output))
    quoted = [x for x in theirs.children if isinstance(x, _Element) and x.name == "blockquote"]
    if is_summary and quoted == theirs.children[:1] != [] and not _fault(quoted[0], ours):
        return None  # the summary of a quotation need not be one
    return _fault(theirs, ours)


def counts(text: str, is_html: bool) -> Counter[str]:
    """How many headings, code blocks and tables it has."""
    kinds = {**dict.fromkeys(_HEADINGS, "headings"), "pre": "code blocks", "table": "tables"}
    return Counter(kinds[name] for name in _names(_tree(text, is_html, False)) if name in kinds)


def _names(element: _Element) -> Iterator[str]:
    yield element.name
    for child in element.children:
        yield from _names(child) if isinstance(child, _Element) else ()


def _is_whole(element: _Element) -> bool:
    """A row is not where it lays out a page: one cell has all its text, or a cell has a page's."""
    if element.name != "tr" or element.is_under_a_header:
        return element.name in _WHOLE
    cells = [x for x in element.children if isinstance(x, _Element) and _has_text(x)]
    blocks = [[name for name in _names(cell) if name in _BLOCKS] for cell in cells]
    return len(cells) > 1 and all(len(own) < 2 for own in blocks)


def _has_text(node: _Element | str) -> bool:
    return node.isalnum() if isinstance(node, str) else any(map(_has_text, node.children))


def _fault(theirs: _Element, ours: _Element) -> str | None:
    if _is_whole(theirs):
        return None if theirs == ours else f"<{ours.name}> is not whole: {_shown(ours)}"
    place = 0
    for child in ours.children:
        fault = f"no place in <{ours.name}> for: {_shown(child)}"
        for k in range(place, len(theirs.children)):
            other = theirs.children[k]
            if isinstance(child, str) or isinstance(other, str):
                is_found = child == other
            elif is_found := (child.name, child.attributes) == (other.name, other.attributes):
                is_found = not (inner := _fault(other, child))
                is_likely = _shown(child)[:20] == _shown(other)[:20] or child.name in _ONLY_ONE
                fault = inner if inner and is_likely else fault
            if is_found:
                place = k + 1
                break
        else:
            return fault
    needs_rows = {"tbody", "tr"} & {*_names(theirs)} if ours.name == "table" else set()
    return "a table has no rows" if not needs_rows <= {*_names(ours)} else None


def _shown(node: _Element | str) -> str:
    if isinstance(node, str):
        return node
    return f"<{node.name}> {' '.join(map(_shown, node.children[:40]))}"[:200]


def _tree(text: str, is_html: bool, is_summary: bool) -> _Element:
    fenced = _FRONT_MATTER.sub(lambda front: f"```\n{front[0]}\n```", text)
    builder = _Builder(_DRESS if is_summary else set())
    builder.feed(text if is_html else _MARKDOWN.render(fenced + "\n"))
    builder.close()
    return _tokenized(builder.stack[0])


def _tokenized(element: _Element, is_literal: bool = False) -> _Element:
    """Text becomes words and marks, as they are before any repair."""
    children: list[_Element | str] = []
    is_literal |= element.name == "pre"
    for child in element.children:
        if isinstance(child, str):
            words = _TOKEN.findall(child.lower())
            children += [child] if is_literal else ["a" if word == "an" else word for word in words]
        elif child.name == "p" and element.name == "li":  # a list may be loose or tight
            children += _tokenized(child).children
        else:
            children.append(_tokenized(child, is_literal))
    return replace(element, children=children)


class _Builder(HTMLParser):
    def __init__(self, ignored: set[str]) -> None:
        super().__init__()
        self.ignored, self.stack = ignored, [_Element("document")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while tag in _ENDED_BY.get(self.stack[-1].name, ()):
            self.stack.pop()
        if tag in self.ignored:
            self.handle_data(" " * (tag in ("div", "br")))
            return
        element = _Element(tag, [pair for pair in attrs if pair[0] != "start"])
        if tag == "th":
            table = next((k for k, x in reversed([*enumerate(self.stack)]) if x.name == "table"), 0)
            for outer in self.stack[table:] if table else ():
                outer.is_under_a_header = True
        element.is_under_a_header = tag in ("tbody", "tr") and self.stack[-1].is_under_a_header
        self.stack[-1].children.append(element)
        self.stack += [element] * (tag not in _EMPTY)

    def handle_endtag(self, tag: str) -> None:
        names = [element.name for element in self.stack]
        if tag in names:
            del self.stack[len(names) - 1 - names[::-1].index(tag) :]
        elif tag not in self.ignored | _EMPTY:
            self.stack[-1].children.append(_Element(f"/{tag}"))

    def handle_data(self, data: str) -> None:
        children = self.stack[-1].children
        if children and isinstance(children[-1], str):
            children[-1] += data
        else:
            children.append(data)
