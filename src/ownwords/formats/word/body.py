"""A document's body as one text, as it reads with its earlier tracked changes accepted."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ownwords.errors import BadInputError
from ownwords.formats.word.package import Element, Package, local_name
from ownwords.formats.word.styles import Role, Styles
from ownwords.text.spans import Span

# Why a span matters. Fixed: a field, an equation, or the character that a footnote follows.
# Reviewed: someone's tracked insertion, or the place of their comment.
Mark = Literal["fixed", "link", "reviewed", "struck", "code", "raised"]
_CHARACTERS = {
    **dict.fromkeys(["tab", "ptab"], "\t"),
    **dict.fromkeys(["br", "cr"], "\n"),
    **{"noBreakHyphen": "-", "softHyphen": "\u00ad", "sym": "□"},
}
_CONTAINERS = {"tbl", "tr", "tc", "sdt", "sdtContent", "customXml", "ins", "moveTo"}
_NOT_FREE_TEXT = ("dataBinding", "showingPlcHdr", "dropDownList", "comboBox", "date", "docPartObj")
_ANCHORED = {"footnoteReference", "endnoteReference", "object"}
_PLAIN_FIGURES = "0123456789+-−"
_SHIFTED = {
    "superscript": str.maketrans(_PLAIN_FIGURES, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "subscript": str.maketrans(_PLAIN_FIGURES, "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}
_OFF = ("0", "false", "off")


class Piece(NamedTuple):
    """A child of a run, whose characters can be deleted."""

    start: int
    end: int
    element: Element


@dataclass
class Paragraph:
    element: Element
    role: Role
    level: int
    row: Element | None  # of the outermost table that it is in
    start: int
    end: int = 0
    pieces: list[Piece] = field(default_factory=list)
    marks: dict[Mark, list[Span]] = field(default_factory=lambda: defaultdict(list))


class Body:
    """Paragraphs are parted by a line break, or by a tab in a table's row. Blank ones, text boxes
    and notes are left out, and so is struck or hidden text unless `with_struck`."""

    def __init__(self, package: Package, with_struck: bool) -> None:
        self._w, self._styles, self._with_struck = package.w, Styles(package), with_struck
        self.paragraphs: list[Paragraph] = []
        self._texts: list[str] = []
        self._fields = 0  # that are open: one can run over many paragraphs
        self._targets = self._referred_to(package.document)
        if (body := package.document.find(f"{self._w}body")) is None:
            raise package.damaged("it has no body")
        if body.find(f".//{self._w}altChunk") is not None:
            raise BadInputError(
                f"{package.name}: this .docx wraps text in another format, such as HTML. "
                "Open it in Word, and save it again."
            )
        self._read_blocks(body, None, is_fixed=False)
        self.text = "".join(self._texts)

    def _referred_to(self, document: Element) -> set[str]:
        """The words of every field's code and link's anchor, some of which name bookmarks."""
        w = self._w
        codes = [each.text or "" for each in document.iter(f"{w}instrText")]
        codes += [each.get(f"{w}instr", "") for each in document.iter(f"{w}fldSimple")]
        codes += [each.get(f"{w}anchor", "") for each in document.iter(f"{w}hyperlink")]
        return set(re.findall(r'[^\s"]+', " ".join(codes)))

    def _read_blocks(self, container: Element, row: Element | None, is_fixed: bool) -> None:
        for child in container:
            name = local_name(child)
            if name == "p":
                self._read_paragraph(child, row, is_fixed)
            elif name in _CONTAINERS and child.find(f"{self._w}trPr/{self._w}del") is None:
                inner = child if name == "tr" and row is None else row
                self._read_blocks(child, inner, is_fixed or self._is_bound(child))

    def _is_bound(self, control: Element) -> bool:
        """Is it a content control whose text Word fills in, or will not let change?"""
        return any(
            local_name(each) in _NOT_FREE_TEXT
            or each.get(f"{self._w}val") in ("contentLocked", "sdtContentLocked")
            for each in control.iterfind(f"{self._w}sdtPr/*")
        )

    def _read_paragraph(self, element: Element, row: Element | None, is_fixed: bool) -> None:
        above = self.paragraphs[-1] if self.paragraphs else None
        start = above.end + 1 if above else 0
        role, level = self._styles.role(element)
        self._paragraph = Paragraph(
            element, "fixed" if is_fixed else role, level, row, start, start
        )
        self._parts: list[str] = []
        self._page_ended = False
        self._anchors: list[tuple[Mark, int]] = []
        self._read_inline(element, ())
        text = "".join(self._parts)
        if not text.strip():
            return
        for mark, position in self._anchors:
            # The character that it follows, or else the first.
            last = len(text[: position - start].rstrip()) - 1
            held = start + (last if last >= 0 else len(text) - len(text.lstrip()))
            self._paragraph.marks[mark].append((held, held + 1))
        gap = "" if not above else "\t" if row is not None and above.row is row else "\n"
        self._texts += [gap, text]
        self.paragraphs.append(self._paragraph)

    def _read_inline(self, container: Element, marks: tuple[Mark, ...]) -> None:
        for child in container:
            name = local_name(child)
            if name == "r":
                self._read_run(child, marks)
            elif name in ("del", "moveFrom"):
                for boundary in child.iter(f"{self._w}fldChar"):
                    self._count_field(boundary)
            elif name in ("ins", "moveTo"):
                self._read_inline(child, (*marks, "reviewed"))
            elif name == "hyperlink":
                self._read_inline(child, (*marks, "link"))
            elif name in ("fldSimple", "sdt"):
                self._read_inline(child, (*marks, "fixed"))
            elif name in ("sdtContent", "smartTag", "customXml", "dir", "bdo"):
                self._read_inline(child, marks)
            elif name in ("oMath", "oMathPara"):
                self._add_object("".join(each.text or "" for each in child.iter("{*}t")))
            elif name == "commentRangeEnd":
                self._anchors.append(("reviewed", self._paragraph.end))
            elif name == "bookmarkStart" and child.get(f"{self._w}name") in self._targets:
                self._anchors.append(("fixed", self._paragraph.end))

    def _read_run(self, run: Element, marks: tuple[Mark, ...]) -> None:
        w, shifted = self._w, None
        for child in run:
            name = local_name(child)
            if name == "rPr":
                looks = self._styles.properties(child)
                if "rStyle" in looks:
                    looks = self._styles.looks(looks["rStyle"]) | looks
                if "code" in looks:
                    marks = (*marks, "code")
                shifted = _SHIFTED.get(looks.get("vertAlign", ""))
                if looks.get("vertAlign") == "superscript":
                    marks = (*marks, "raised")
                if any(looks.get(key, "0") not in _OFF for key in ("strike", "dstrike", "vanish")):
                    marks = (*marks, "struck")
            elif name == "t":
                text = child.text or ""
                self._add(text.translate(shifted) if shifted else text, marks, child)
            elif name == "br" and child.get(f"{w}type") in ("page", "column"):
                self._page_ended = bool(self._parts)
            elif name in _CHARACTERS:
                self._add(_CHARACTERS[name], marks, child)
            elif name == "lastRenderedPageBreak":
                self._add("", marks, child)
            elif name == "fldChar":
                self._count_field(child)
            elif name in _ANCHORED or child.find("{*}inline") is not None:
                self._anchors.append(("fixed", self._paragraph.end))
            elif name in ("ruby", "AlternateContent"):  # the second is how Word stores an emoji
                texts = [*child.iterfind(f"{w}rubyBase//{w}t"), *child.iterfind(f"*/{w}t")]
                self._add_object("".join(each.text or "" for each in texts))

    def _count_field(self, boundary: Element) -> None:
        step = {"begin": 1, "end": -1}.get(boundary.get(f"{self._w}fldCharType", ""), 0)
        self._fields = max(self._fields + step, 0)

    def _add_object(self, text: str) -> None:
        self._add(text, ("fixed",), None)

    def _add(self, text: str, marks: tuple[Mark, ...], element: Element | None) -> None:
        if "struck" in marks and not self._with_struck:
            return
        if text and self._page_ended:
            self._page_ended = False
            self._add("\n", (), None)
        paragraph = self._paragraph
        start, paragraph.end = paragraph.end, paragraph.end + len(text)
        self._parts.append(text)
        if element is not None:
            paragraph.pieces.append(Piece(start, paragraph.end, element))
        for mark in dict.fromkeys((*marks, "fixed") if self._fields else marks) if text else ():
            spans = paragraph.marks[mark]
            is_continued = spans and spans[-1][1] == start
            spans.append((spans.pop()[0] if is_continued else start, paragraph.end))
