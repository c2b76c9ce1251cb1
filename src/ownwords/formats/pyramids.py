"""DUC and TAC pyramid files: summaries, and the units of content that they share."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from ownwords.errors import BadInputError, TooLargeError

LARGEST = 20_000_000  # bytes; a real pyramid has about 50,000


@dataclass(frozen=True)
class Contributor:
    text: str  # its parts in order, with gaps as ...
    lines: dict[int, str]  # those that it touches, by number


@dataclass(frozen=True)
class Unit:
    id: str
    label: str
    contributors: list[Contributor]


def read_pyramid(path: Path, warn: Callable[[str], None]) -> list[Unit]:
    root = _parse(path)
    lines = ["".join(line.itertext()) for line in root.iterfind("text/line")]
    if not lines:
        raise BadInputError(f"{path}: this is not a pyramid: it has no <text> of <line> elements.")
    text, starts = "\n".join(lines), list(accumulate((len(line) + 1 for line in lines), initial=0))

    def contributors(unit: Element) -> Iterator[Contributor]:
        for contributor in unit.iterfind("contributor"):
            spans = [_span(part, text) for part in contributor.iterfind("part")]
            if not spans or None in spans:
                warn(
                    f"{path}: SCU {unit.get('uid')} loses the contributor "
                    f'"{contributor.get("label", ""):.50}", whose offsets do not match its label.'
                )
                continue
            ordered = sorted(filter(None, spans))
            touched = {
                number
                for start, end in ordered
                for number in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1))
            }
            yield Contributor(
                _joined(text, ordered), {n: lines[n].strip() for n in sorted(touched)}
            )

    return [
        Unit(
            f"{path.stem}/{unit.get('uid', k)}",
            " ".join(unit.get("label", "").split()),
            list(contributors(unit)),
        )
        for k, unit in enumerate(root.iterfind("scu"), 1)
    ]


def _parse(path: Path) -> Element:
    from defusedxml import DefusedXmlException, ElementTree

    try:
        if path.stat().st_size > LARGEST:
            raise TooLargeError(f"{path}: the limit for a pyramid is {LARGEST:,} bytes.")
        root: Element = ElementTree.fromstring(path.read_bytes().lstrip())
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}.") from error
    except DefusedXmlException as error:
        raise BadInputError(f"{path}: it declares an XML entity, and none is expanded.") from error
    except (ParseError, ValueError, LookupError) as error:
        raise BadInputError(
            f"{path}: this is not well-formed XML in the encoding that it declares: {error}."
        ) from error
    # A peer annotation wraps its pyramid.
    return next(root.iter("pyramid"), root)


def _span(part: Element, text: str) -> tuple[int, int] | None:
    """Without the spaces at its ends. None unless the text there is the part's label."""
    try:
        start, end = int(part.get("start", "")), int(part.get("end", ""))
    except ValueError:
        return None
    found = text[start:end] if 0 <= start < end <= len(text) else ""
    # A label may have a space for a line break, or nothing at all.
    if not found.strip() or "".join(found.split()) != "".join(part.get("label", "").split()):
        return None
    return end - len(found.lstrip()), start + len(found.rstrip())


def _joined(text: str, spans: list[tuple[int, int]]) -> str:
    joined, position = "", spans[0][0]
    for start, end in spans:
        gap = text[position:start]
        joined += ("..." if re.search(r"\w", gap) else gap) + text[max(start, position) : end]
        position = max(position, end)
    return " ".join(joined.split())
