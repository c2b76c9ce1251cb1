"""A FrameNet release: its frames, the relations between them, and its annotated documents."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from ownwords.errors import BadInputError
from ownwords.text.spans import Span

RELATIONS, FRAMES, DOCUMENTS = "frRelation.xml", "frame", "fulltext"
_UNSAID = re.compile(r"\W*[CDI]N[IC]\W*")  # in an example, a note on an element that is left out


class Annotation(NamedTuple):
    frame: str
    target: list[Span]
    elements: list[tuple[str, Span]]


class Annotated(NamedTuple):
    text: str
    annotations: list[Annotation]


class RoleEntry(NamedTuple):
    name: str
    kind: str  # Core, Core-Unexpressed, Peripheral or Extra-Thematic
    semantic_types: list[str]

    @property
    def is_core(self) -> bool:
        return self.kind.startswith("Core")


class UnitEntry(NamedTuple):
    """A lexical unit: a word or phrase, in the sense that evokes one frame."""

    words: list[tuple[str, str]]  # each with its part of speech
    part_of_speech: str
    gloss: str


class FrameEntry(NamedTuple):
    name: str
    definition: str
    roles: list[RoleEntry]
    units: list[UnitEntry]
    examples: list[Annotated]  # they mark only some of their elements


class Relation(NamedTuple):
    kind: str
    frame: str
    parent: str
    roles: list[tuple[str, str]]  # of the frame and of its parent, that correspond


class Release(NamedTuple):
    frames: list[FrameEntry]
    relations: list[Relation]
    documents: dict[str, list[Annotated]]  # the sentences that have any annotation


def read_release(folder: Path) -> Release:
    _require(folder, f"{FRAMES}/*.xml", f"{DOCUMENTS}/*.xml", RELATIONS)
    frames = [_frame(path) for path in sorted((folder / FRAMES).glob("*.xml"))]
    documents = {path.stem: _document(path) for path in sorted((folder / DOCUMENTS).glob("*.xml"))}
    return Release(frames, list(_relations(folder)), documents)


def read_taxonomy(folder: Path) -> dict[str, list[str]]:
    _require(folder, RELATIONS)
    return taxonomy(_relations(folder))


def taxonomy(relations: Iterable[Relation]) -> dict[str, list[str]]:
    """The frames that each frame inherits from."""
    parents: dict[str, list[str]] = {}
    for relation in relations:
        if relation.kind == "Inheritance":
            parents.setdefault(relation.frame, []).append(relation.parent)
    return parents


def _require(folder: Path, *patterns: str) -> None:
    if not folder.is_dir():
        cause = "it is a file. Unpack it first" if folder.exists() else "there is no such folder"
        raise BadInputError(f"{folder} is not a FrameNet release: {cause}.")
    if lacking := [pattern for pattern in patterns if not any(folder.glob(pattern))]:
        inner = next(folder.glob(f"*/{RELATIONS}"), None)
        hint = f" Did you mean {inner.parent}?" if inner else ""
        raise BadInputError(
            f"{folder} is not a FrameNet release: it lacks {', '.join(lacking)}.{hint}"
        )


def _root(path: Path, tag: str) -> Element:
    from defusedxml import ElementTree

    try:
        root: Element = ElementTree.parse(path).getroot()
    except (OSError, ParseError, ValueError) as error:
        raise BadInputError(
            f"{path.parent} is not a FrameNet release: cannot read {path.name} ({error})."
        ) from error
    if root.tag.rpartition("}")[2] != tag:
        raise BadInputError(f"{path} is not from a FrameNet release: it lacks <{tag}>.")
    return root


def _relations(folder: Path) -> Iterator[Relation]:
    for kind in _root(folder / RELATIONS, "frameRelations").iterfind("{*}frameRelationType"):
        for each in kind.iterfind("{*}frameRelation"):
            roles = [(r.get("subFEName", ""), r.get("superFEName", "")) for r in each]
            names = each.get("subFrameName", ""), each.get("superFrameName", "")
            yield Relation(kind.get("name", ""), *names, roles)


def _frame(path: Path) -> FrameEntry:
    root = _root(path, "frame")
    name, elements = root.get("name", path.stem), root.findall("{*}FE")
    roles = [
        RoleEntry(
            each.get("name", ""),
            each.get("coreType", ""),
            [kind.get("name", "") for kind in each.iterfind("{*}semType")],
        )
        for each in elements
    ]
    spellings = {
        each.get(key, "").lower(): each.get("name", "")
        for key in ("abbrev", "name")
        for each in elements
    }
    definitions = [each.findtext("{*}definition", "") for each in (root, *elements)]
    marked = (text for each in definitions for text in re.findall("<ex>(.*?)</ex>", each, re.S))
    examples = (_example(text, name, spellings) for text in dict.fromkeys(marked))
    return FrameEntry(
        name,
        _plain(definitions[0].partition("<ex>")[0]),
        roles,
        [unit for unit in map(_unit, root.iterfind("{*}lexUnit")) if unit.words],
        [each for each in examples if each.annotations[0].target],
    )


def _unit(unit: Element) -> UnitEntry:
    lexemes = sorted(unit.iterfind("{*}lexeme"), key=lambda each: each.get("order", "").zfill(3))
    words = [(w, each.get("POS", "")) for each in lexemes for w in each.get("name", "").split()]
    gloss = re.sub(r"^\s*[A-Z]+:", "", unit.findtext("{*}definition", ""))  # its source
    return UnitEntry(words, unit.get("POS", ""), gloss.strip())


def _plain(marked: str) -> str:
    return " ".join(re.sub("<[^>]*>", "", marked).split())


def _example(marked: str, frame: str, spellings: dict[str, str]) -> Annotated:
    """From a definition's own markup, in which <t> is the target and <fex> an element."""
    text, opened, found = "", [], Annotation(frame, [], [])
    for piece in re.split("(<[^>]*>)", marked):
        if not piece.startswith("<"):
            if piece := " ".join(piece.split()):
                text += " " * bool(text) + piece
        elif not piece.startswith("</"):
            opened += [(piece, len(text) + bool(text))] * (not piece.endswith("/>"))
        elif opened:
            tag, start = opened.pop()
            name = re.fullmatch('<fex name="(.*)">', tag)
            if name and _UNSAID.fullmatch(text[start:]):
                text = text[:start].rstrip()
            elif start < len(text) and tag == "<t>":
                found.target.append((start, len(text)))
            elif start < len(text) and name and name[1].lower() in spellings:
                found.elements.append((spellings[name[1].lower()], (start, len(text))))
    return Annotated(text, [found])


def _document(path: Path) -> list[Annotated]:
    sentences = []
    for sentence in _root(path, "fullTextAnnotation").iterfind("{*}sentence"):
        annotations = [
            Annotation(each.get("frameName", ""), target, _labels(each, "FE"))
            for each in sentence.iterfind("{*}annotationSet[@frameName]")
            if each.get("status") != "UNANN"
            and (target := [span for _, span in _labels(each, "Target")])
        ]
        if annotations:
            sentences.append(Annotated(sentence.findtext("{*}text", ""), annotations))
    return sentences


def _labels(annotation: Element, layer: str) -> list[tuple[str, Span]]:
    """A label's end is its last character. One with no offsets is of an element left unsaid."""
    labels = annotation.iterfind(f"{{*}}layer[@name='{layer}'][@rank='1']/{{*}}label")
    return [
        (label.get("name", ""), (int(start), int(end) + 1))
        for label in labels
        if (start := label.get("start", "")).isdecimal()
        and (end := label.get("end", "")).isdecimal()
    ]
