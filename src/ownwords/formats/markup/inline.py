"""The markup inside a run of text, as Markdown and HTML both have it."""

import re
from dataclasses import dataclass, field
from html import unescape

from ownwords.formats.markup.prompts import PLACEHOLDER, inline_records
from ownwords.text.document import UNSPOKEN, Block, Escape, Kind, Mark
from ownwords.text.spans import Span, merged, overlapping

_WORDS = (
    "a abbr b bdi bdo big cite data dfn em font i ins label mark small span strong time u wbr br"
)
DECORATION = frozenset(_WORDS.split())
LITERAL = frozenset(["code", "kbd", "samp", "tt", "var", "q", "sub", "sup", "ruby", "rt", "rp"])
STRUCK = frozenset(["del", "s", "strike"])
HIDDEN = re.compile(r"display\s*:\s*none|<\w+(?:\s+[\w-]+=\"[^\"]*\")*\s+hidden(?![\w-])", re.I)
ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\d]{1,31});")
_REFERENCE = r"\[(?:\^?[\w ,–-]{1,24}\??)\]"
_PAGES = r"(?::[\u200a\u202f ]?\d{1,4}(?:[–-]\d{1,4})?\u200a?(?= [A-Z]|\[|$))?"  # as Wikipedia has
_RAISED = "[⁰¹²³⁴-⁹†‡]++"
_NUMBERS = r"\d{1,3}(?:[,–-]\d{1,3})*+"
_FOOTNOTES = re.compile(
    rf"(?<=[.,;:!?\"”’)])(?:\^?{_REFERENCE}(?:,(?=\[))?{_PAGES})+(?![(\[])"
    rf"|(?<=[.,;:!?][\"”’)]|[\w%)\]][.,;:!?]){_RAISED}(?:(?:, ?|[˒⁻–-]){_RAISED})*"
    r"|(?<=\w\.)\*{1,3}(?= [A-Z])"
    # Copied from a PDF, a raised number comes down.
    rf"|(?<=[a-z]{{4}}\.)(?:{_NUMBERS}|\({_NUMBERS}\))(?=\s+[A-Z])"
    r"|(?<=[^\W_]{4})(?:\[[1-9]\d{0,2}\])+(?![\w(\[])"
)
_BROKEN_WORD = re.compile(r"(?<=[^\W\d_])[-¬\u00ad\u2010][ \t]*\r?\n[\s>]*(?=[^\W_])")
_TRIPLE_QUOTED = re.compile(r"(\"\"\"|''')(?=[^\s\"'])[^\n]{1,5000}?(?<=\S)(\1)(?![\"'])")
# The comments of Jinja, MDX and Obsidian.
_REMARK = re.compile(r"\{#[-\s][^{}]{0,2000}?#\}|\{/\*[^{}]{0,2000}?\*/\}|%% [^%]{1,2000} %%")
_FORMULA = re.compile(r"(?<![\w$\\])\$(?=\S)[^$\n]{1,200}(?<=\S)\$(?![\w$])|\\\([^\n]{1,200}?\\\)")


def is_struck(name: str, tag: str) -> bool:
    return name in STRUCK or bool(re.search(r"text-decoration[\w-]*\s*:[^;>]*line-through", tag))


@dataclass
class Inline:
    """A parser tells it what it finds, in any order."""

    source: str
    span: Span
    marks: list[Mark] = field(default_factory=list)
    escapes: list[Escape] = field(default_factory=list)
    whole: list[Span] = field(default_factory=list)
    pictures: list[Span] = field(default_factory=list)  # and whatever else has no words to read

    def element(self, name: str, opener: Span, closer: Span) -> None:
        extent, content = (opener[0], closer[1]), self.source[opener[1] : closer[0]]
        follows_a_stop = self.source.endswith(tuple(".,;:!?"), 0, opener[0])
        is_citation = name == "sup" and (follows_a_stop or re.search(r"\[|href", content[:200]))
        if is_struck(name, self.source[slice(*opener)]):
            self.unread(extent)
        elif not content.strip() or is_citation or HIDDEN.search(self.source, *opener):
            self.pictures.append(extent)
        else:
            self.marks.append(Mark(opener, closer, name in DECORATION))
            self.whole += [extent] * (name in LITERAL)

    def lone_tag(self, name: str, span: Span) -> None:
        if name == "br":
            self.escapes.append(Escape(*span, "\n"))
        elif name in ("img", "input", "wbr", "source", "area", "embed"):
            self.pictures.append(span)
        else:  # it is not well formed, so it is a word
            self.whole.append(span)

    def entity(self, span: Span) -> None:
        typed = self.source[span[0] : span[1]]
        if (reading := unescape(typed)) != typed:
            self.escapes.append(Escape(*span, " " if reading.isspace() else reading))
            around = self.source[span[0] - 1 : span[0]] + self.source[span[1] : span[1] + 1]
            if reading.isspace() and around.isalnum():
                self.whole.append((span[0] - 1, span[1] + 1))
            elif reading.isspace():
                self.escapes[-1] = Escape(*span, "\n")  # so that it is not written as read

    def unread(self, span: Span) -> None:
        """With the space on one side, which would otherwise be left over."""
        start, end = span
        if self.source[end : end + 1].isalnum():
            pass
        elif start > self.span[0] and self.source[start - 1] == " ":
            start -= 1
        elif start == self.span[0] or self.source[start - 1].isspace():
            end += end < self.span[1] and self.source[end] == " "
        self.escapes.append(Escape(start, end, ""))

    def block(self, kind: Kind) -> Block:
        source, (start, end) = self.source, self.span
        code = merged(self.whole)
        for match in _REMARK.finditer(source, start, end):
            if not overlapping(code, (match.start(), match.start() + 1)):
                self.unread(match.span())
        for pattern in (PLACEHOLDER, _FORMULA):
            self.whole += [match.span() for match in pattern.finditer(source, start, end)]
        self.whole += inline_records(source, self.span)
        self._mark_triple_quotes()
        taken = merged(
            [
                *self.whole,
                *self.pictures,
                *(escape[:2] for escape in self.escapes if not escape.reading.isspace()),
                *(span for mark in self.marks for span in mark[:2]),
            ]
        )
        for match in _FOOTNOTES.finditer(source, start, end):
            self.pictures += [] if overlapping(taken, match.span()) else [match.span()]
        for match in _BROKEN_WORD.finditer(source, start, end):
            if not overlapping(taken, match.span()):
                is_one_word = source[match.end()].islower()  # or else Anglo-Saxon, or mid-1990s
                self.escapes.append(Escape(*match.span(), "" if is_one_word else "-"))
                self.whole.append((match.start() - 1, match.end() + 1))
        self._place_pictures()
        hidden = merged(escape[:2] for escape in self.escapes if escape.reading in ("", UNSPOKEN))
        marks = [
            mark._replace(is_decoration=mark.is_decoration and self._stands_apart(mark))
            for mark in self.marks
            if not overlapping(hidden, (mark.closer[0], mark.closer[0]))
        ]
        whole = [span for span in merged(self.whole) if not _is_inside(span, hidden)]
        return Block(
            kind, source, self.span, marks=sorted(marks), escapes=sorted(self.escapes), whole=whole
        )

    def _mark_triple_quotes(self) -> None:
        quotes = list(_TRIPLE_QUOTED.finditer(self.source, *self.span))
        if not quotes:
            return
        marked = ((mark.opener[0], mark.closer[1]) for mark in self.marks)
        solid = merged([*self.whole, *self.pictures, *marked, *(x[:2] for x in self.escapes)])
        for ends in ((match.span(1), match.span(2)) for match in quotes):
            if not any(overlapping(solid, end) for end in ends):
                self.marks.append(Mark(*ends, is_decoration=False))

    def _place_pictures(self) -> None:
        """One that touches a word or a full stop goes with that, unread. Another is a token."""
        closing = {mark.closer[1]: mark.closer[0] for mark in self.marks}
        opening = {mark.opener[1] for mark in self.marks}
        for start, end in merged(self.pictures):
            anchor = start
            while anchor in closing:
                anchor = closing[anchor]
            if anchor == self.span[0] or anchor in opening or self.source[anchor - 1].isspace():
                self.escapes.append(Escape(start, end, UNSPOKEN))
            else:
                may_be_index = self.source[anchor - 1].isalnum() and self.source[end - 2].isdigit()
                may_be_index &= self.source[start] == "[" and self.source[start + 1].isdigit()
                self.marks.append(Mark((anchor - 1, anchor - 1), (start, end), not may_be_index))
                closing[end] = start

    def _stands_apart(self, mark: Mark) -> bool:
        """Or else its stars may be no emphasis at all: `a*b*c`, `__init__`, `/_x_/`."""
        (start, first), (last, end) = mark[:2]
        if start == first or self.source[start] not in "*_":
            return True
        before, after = (
            self.source[max(start - 1, self.span[0]) : start],
            self.source[end : end + 1],
        )
        is_name = self.source[start:first] == "__" and self.source[first:last].isidentifier()
        return not (before.isalnum() or before in ("/", "=", ".") or after.isalnum() or is_name)


def _is_inside(span: Span, spans: list[Span]) -> bool:
    return any(spans[k][0] <= span[0] and span[1] <= spans[k][1] for k in overlapping(spans, span))
