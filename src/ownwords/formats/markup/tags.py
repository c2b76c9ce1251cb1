"""HTML as a tree of offsets, from Python's parser and the standard's implied end tags."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import pairwise

from ownwords.text.spans import Span, trimmed


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


HEADINGS = _names("h1 h2 h3 h4 h5 h6")
VOID = _names("area base br col embed hr img input link meta param source track wbr")
# Each of these ends an open paragraph.
FLOW = HEADINGS | _names(
    "address article aside blockquote center dd details dialog div dl dt fieldset figcaption "
    "figure footer form header hgroup hr li main menu nav ol p pre search section summary table ul"
)
_CELLS, _ROWS = _names("td th"), _names("tr thead tbody tfoot")
_ENDED_BY = {
    "p": FLOW | _CELLS | _ROWS,
    "li": _names("li"),
    "head": _names("body"),
    "option": _names("option optgroup"),
    "tr": _ROWS,
    **dict.fromkeys(["dt", "dd"], _names("dt dd")),
    **dict.fromkeys(_CELLS, _CELLS | _ROWS),
    **dict.fromkeys(["thead", "tbody", "caption", "colgroup"], _names("thead tbody tfoot")),
}
_DEEPEST = 100  # a tag inside so many others is only text


@dataclass(eq=False)
class Node:
    """An element, or by its `name` a `#text`, `#comment`, `#declaration` or `#stray` tag."""

    name: str
    opener: Span
    closer: Span | None = None  # where it has an end tag
    children: list["Node"] = field(default_factory=list)

    @property
    def extent(self) -> Span:
        last = self
        while not last.closer and last.children:
            last = last.children[-1]
        return self.opener[0], (last.closer or last.opener)[1]

    @property
    def is_open(self) -> bool:
        """Does it lack an end tag that it should have?"""
        return not (self.closer or self.name in VOID or self.name[0] == "#")


def parse(source: str, span: Span) -> list[Node]:
    root = Node("#root", span)
    stack = [root]
    for kind, name, own in _Scanner().events(source, span):
        if kind == "end":
            depth = next((k for k in range(len(stack) - 1, 0, -1) if stack[k].name == name), 0)
            if depth:
                stack[depth].closer = own
                del stack[depth:]
                continue
        while kind == "start" and name in _ENDED_BY.get(stack[-1].name, ()):
            stack.pop()
        is_stray = kind == "end" or (kind == "start" and len(stack) > _DEEPEST)
        node = Node("#stray" if is_stray else name, own)
        stack[-1].children.append(node)
        if kind == "empty" and name not in VOID:
            node.closer = own[1], own[1]
        elif kind == "start" and not (is_stray or name in VOID):
            stack.append(node)
    return root.children


class _Scanner(HTMLParser):
    def events(self, source: str, span: Span) -> list[tuple[str, str, Span]]:
        self._found: list[tuple[str, str, int]] = []
        text = source[span[0] : span[1]]
        # On one line, a column is an offset. Entities and marked sections are read elsewhere.
        self.feed(text.replace("\n", " ").replace("&", "x").replace("<![", "<!x"))
        # Closing the parser takes quadratic time over an unfinished tag, so what is left is text.
        if rest := text[self.getpos()[1] :]:
            self._note("data", "#comment" if rest.startswith("<!--") else "#text")
        spans = pairwise([*(span[0] + start for *_, start in self._found), span[1]])
        events = [
            (kind, name, trimmed(source, own) if name == "#text" else own)
            for (kind, name, _), own in zip(self._found, spans, strict=True)
        ]
        return [event for event in events if event[2][0] < event[2][1]]

    def _note(self, kind: str, name: str) -> None:
        self._found.append((kind, name, self.getpos()[1]))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._note("start", tag)

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self._note("empty", tag)

    def handle_endtag(self, tag: str) -> None:
        self._note("end", tag)

    def handle_data(self, data: str) -> None:
        self._note("data", "#text")

    def handle_comment(self, data: str) -> None:
        self._note("data", "#comment")

    def handle_decl(self, decl: str) -> None:
        self._note("data", "#declaration")

    def handle_pi(self, data: str) -> None:
        self._note("data", "#declaration")
