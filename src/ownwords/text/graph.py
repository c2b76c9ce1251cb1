"""Who did what to whom: one type for frames, AMR and the built-in predicates."""

from dataclasses import dataclass
from typing import Any

Span = tuple[int, int]


def spelling(name: str) -> str:
    """Of a frame's name, so that `commerce sell` finds Commerce_sell."""
    return "_".join(name.lower().split())


@dataclass(frozen=True)
class Concept:
    name: str
    targets: tuple[Span, ...]  # the words that evoke it, in the text; AMR has concepts with none
    variable: str = ""  # in AMR; a constant has none


@dataclass(frozen=True)
class Role:
    concept: int
    name: str
    filler: Span | int  # a stretch of the text, or another concept
    core: bool = True


@dataclass(frozen=True)
class Graph:
    concepts: tuple[Concept, ...]  # the first is AMR's top
    roles: tuple[Role, ...]


@dataclass(frozen=True)
class Element:
    role: str
    span: Span
    core: bool = True


@dataclass(frozen=True)
class Frame:
    """As a record has it. Offsets are into the input."""

    name: str
    target: Span
    elements: tuple[Element, ...]

    def to_record(self) -> dict[str, Any]:
        elements = [
            {"role": each.role, "span": list(each.span), **({} if each.core else {"core": False})}
            for each in self.elements
        ]
        return {"name": self.name, "target": list(self.target), "elements": elements}
