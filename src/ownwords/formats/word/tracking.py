"""Edits as tracked changes (ECMA-376, 17.13.5), which can then be accepted."""

from collections.abc import Iterator
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, groupby
from typing import Literal, NamedTuple, cast

from lxml import etree

from ownwords.formats.word.body import Body, Piece
from ownwords.formats.word.edits import Edits
from ownwords.formats.word.package import Element, Package, local_name

AUTHOR = "ownwords"
_KEEP_SPACES = "{http://www.w3.org/XML/1998/namespace}space"
# What may be left in a paragraph that is deleted: none of it shows.
_MARKERS = {
    *("pPr", "proofErr", "bookmarkStart", "bookmarkEnd", "permStart", "permEnd", "del", "moveFrom"),
    *("commentRangeStart", "commentRangeEnd", "commentReference", "rPr", "lastRenderedPageBreak"),
    *("moveFromRangeStart", "moveFromRangeEnd", "moveToRangeStart", "moveToRangeEnd", ""),
}
_WRAPPERS = {"r", "hyperlink", "ins", "moveTo", "smartTag", "smartTagPr", "attr", "customXml"}
_Fate = Literal["kept", "del", "ins"]


class _Part(NamedTuple):
    fate: _Fate
    element: Element
    start: int = 0


class Tracker:
    def __init__(self, package: Package) -> None:
        self._w = package.w
        taken = (each.get(f"{self._w}id", "") for each in package.document.iter(etree.Element))
        self._taken = {each.lstrip("0") for each in taken}
        self._numbers = count(1)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self.deletions: list[tuple[int, Element]] = []  # where each starts in the text, in order
        self._insertions: list[Element] = []
        self._paragraph_marks: list[tuple[Element, Element]] = []

    def track(self, body: Body, edits: Edits) -> None:
        for paragraph in body.paragraphs:
            inserted = {
                position: edits.inserted[position]
                for position in range(paragraph.start, paragraph.end + 1)
                if position in edits.inserted
            }
            for run, group in groupby(paragraph.pieces, lambda piece: piece.element.getparent()):
                pieces = list(group)
                start, end = pieces[0].start, pieces[-1].end
                if any(edits.gone[start:end]) or any(start <= k <= end for k in inserted):
                    assert run is not None
                    self._split(run, pieces, edits.gone, inserted)
            if all(edits.gone[paragraph.start : paragraph.end]) and _is_blank(paragraph.element):
                self._delete_paragraph(paragraph.element)

    def accept(self) -> None:
        """Our own changes only."""
        for _, deletion in self.deletions:
            _remove(deletion)
        for insertion in self._insertions:
            for run in list(insertion):
                insertion.addprevious(run)
            _remove(insertion)
        for paragraph, mark in self._paragraph_marks:
            _remove(mark)
            rest = [each for each in paragraph if local_name(each) not in ("pPr", "proofErr")]
            following = _neighbour(paragraph, is_before=False)
            if following is not None and local_name(following) == "p":
                place = int(following.find(f"{self._w}pPr") is not None)
                following[place:place] = rest
            elif rest:
                continue
            _remove(paragraph)

    def stamped(self, name: str) -> Element:
        """A change, or a comment, that says who made it and when."""
        w = self._w
        stamp = {f"{w}id": self.number(), f"{w}author": AUTHOR, f"{w}date": self._date}
        return etree.Element(w + name, stamp)

    def number(self) -> str:
        return next(text for text in map(str, self._numbers) if text not in self._taken)

    def reserve(self, numbers: set[str]) -> None:
        self._taken |= numbers

    def _split(
        self, run: Element, pieces: list[Piece], gone: bytearray, inserted: dict[int, str]
    ) -> None:
        """Replace a run by one for each stretch that stays, goes or is new."""
        looks, own = run.find(f"{self._w}rPr"), {piece.element: piece for piece in pieces}
        parts: list[_Part] = []
        for child in run:
            if child in own:
                parts += self._parts(own[child], gone, inserted)
            elif child is not looks:
                parts.append(_Part("kept", child))
        insertions = []
        for k, (fate, group) in enumerate(groupby(parts, lambda part: part.fate)):
            alike, new = list(group), _like(run)
            if looks is not None:
                new.append(deepcopy(looks))
                for change in new.findall(f"*/{self._w}rPrChange") if k else ():
                    change.set(f"{self._w}id", self.number())
            new.extend(part.element for part in alike)
            above = run.getprevious()
            if fate == "kept":
                run.addprevious(new)
            elif fate == "del" and self.deletions and above is self.deletions[-1][1]:
                above.append(new)
            else:
                run.addprevious(change := self.stamped(fate))
                change.append(new)
                if fate == "del":
                    self.deletions.append((alike[0].start, change))
                else:
                    insertions.append(change)
        _remove(run)
        for insertion in insertions:
            self._keep_apart(insertion)

    def _parts(self, piece: Piece, gone: bytearray, inserted: dict[int, str]) -> Iterator[_Part]:
        """An insertion looks like the character before it, or at a paragraph's start the next."""
        start, end, element = piece
        if start == end:
            yield _Part("del" if any(gone[start : start + 1]) else "kept", element, start)
            return
        edges = [k for k in range(start + 1, end) if gone[k] != gone[k - 1] or k in inserted]
        for a, b in zip([start, *edges], [*edges, end], strict=True):
            if a in inserted:
                yield _Part("ins", self._text("t", inserted.pop(a)))
            part = element
            if local_name(element) == "t":
                words = (element.text or "")[a - start : b - start]
                part = self._text("delText" if gone[a] else "t", words)
            yield _Part("del" if gone[a] else "kept", part, a)
            if b in inserted:
                yield _Part("ins", self._text("t", inserted.pop(b)))

    def _text(self, name: str, text: str) -> Element:
        element = etree.Element(self._w + name, {_KEEP_SPACES: "preserve"})
        element.text = text
        return element

    def _keep_apart(self, insertion: Element) -> None:
        """Word nests a deletion in someone's insertion, but splits theirs round an insertion."""
        self._insertions.append(insertion)
        for change in insertion.findall(f"*/*/{self._w}rPrChange"):
            _remove(change)
        theirs = insertion.getparent()
        if theirs is None or local_name(theirs) not in ("ins", "moveTo"):
            return
        if later := list(insertion.itersiblings()):
            rest = _like(theirs)
            rest.set(f"{self._w}id", self.number())
            theirs.addnext(rest)
            rest.extend(later)
        theirs.addnext(insertion)
        if not len(theirs):
            _remove(theirs)

    def _delete_paragraph(self, paragraph: Element) -> None:
        """With one of the blank paragraphs, if it stood between two."""
        above, below = _neighbour(paragraph, is_before=True), _neighbour(paragraph, is_before=False)
        if self._delete_mark(paragraph) and all(map(self._is_spacer, (above, below))):
            assert below is not None
            self._delete_mark(below)

    def _is_spacer(self, element: Element | None) -> bool:
        if element is None or local_name(element) != "p":
            return False
        return _is_blank(element) and element.find(f".//{self._w}del") is None

    def _delete_mark(self, paragraph: Element) -> bool:
        """Unless it ends a section or a cell, or is all that keeps two tables apart."""
        w, below = self._w, _neighbour(paragraph, is_before=False)
        if below is None or any(
            paragraph.find(f"{w}pPr/{path}") is not None
            for path in (f"{w}sectPr", f"{w}rPr/{w}del")
        ):
            return False
        if local_name(below) != "p":
            above = _neighbour(paragraph, is_before=True)
            marked = reversed(self._paragraph_marks)
            while above is not None and above is next(marked, [None])[0]:
                above = _neighbour(above, is_before=True)
            if above is None or local_name(above) != "p":
                return False
        if (properties := paragraph.find(f"{w}pPr")) is None:
            paragraph.insert(0, properties := etree.Element(f"{w}pPr"))
        if (looks := properties.find(f"{w}rPr")) is None:
            is_changed = properties.find(f"{w}pPrChange") is not None  # which must come last
            properties.insert(len(properties) - is_changed, looks := etree.Element(f"{w}rPr"))
        looks.insert(int(looks.find(f"{w}ins") is not None), mark := self.stamped("del"))
        self._paragraph_marks.append((paragraph, mark))
        return True


def _like(element: Element) -> Element:
    """With the same name and attributes, and nothing in it."""
    return etree.Element(element.tag, cast(dict[str, str], element.attrib))


def _is_blank(element: Element) -> bool:
    return all(
        name in _MARKERS
        or (name in _WRAPPERS and _is_blank(child))
        or (name == "t" and not child.text)
        for child in element
        for name in [local_name(child)]
    )


def _neighbour(paragraph: Element, is_before: bool) -> Element | None:
    siblings = paragraph.itersiblings(preceding=is_before)
    return next((each for each in siblings if local_name(each) not in _MARKERS), None)


def _remove(element: Element) -> None:
    """With a link or an insertion that then holds nothing."""
    parent = element.getparent()
    assert parent is not None
    parent.remove(element)
    if not len(parent) and local_name(parent) in _WRAPPERS:
        _remove(parent)
