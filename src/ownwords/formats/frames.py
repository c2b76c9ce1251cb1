"""The frames that a row brings."""

from typing import Any

from ownwords.errors import BadInputError, TooLargeError
from ownwords.text.graph import Concept, Graph, Role, Span

MOST_PARTS = 10_000  # frames and elements of one item


def read_frames(frames: object, text: str) -> Graph:
    concepts, roles = [], []
    for k, frame in enumerate(_objects("frames", frames)):
        name = _name(f"Frame {k + 1}", "name", frame)
        concepts.append(Concept(name, (_span(f"The target of {name}", frame.get("target"), text),)))
        for element in _objects(f"The elements of {name}", frame.get("elements") or []):
            role = _name(f"An element of {name}", "role", element)
            span = _span(f"The {role} of {name}", element.get("span"), text)
            roles.append(Role(k, role, span, element.get("core") is not False))
        if len(concepts) + len(roles) > MOST_PARTS:
            raise TooLargeError(f"The limit for one item is {MOST_PARTS:,} frames and elements.")
    return Graph(tuple(concepts), tuple(roles))


def _objects(what: str, value: object) -> list[dict[str, Any]]:
    if not (isinstance(value, list | tuple) and all(isinstance(each, dict) for each in value)):
        raise BadInputError(f"{what} must be a list of objects, not {value!r:.60}.")
    return list(value)


def _name(what: str, key: str, fields: dict[str, Any]) -> str:
    if not (isinstance(fields.get(key), str) and fields[key].strip()):
        raise BadInputError(f'{what} needs a "{key}".')
    return str(fields[key])


def _span(what: str, span: Any, text: str) -> Span:
    if not (isinstance(span, list | tuple) and [type(offset) for offset in span] == [int, int]):
        raise BadInputError(f"{what} must be [start, end] in characters, not {span!r:.40}.")
    start, end = span
    if not 0 <= start < end <= len(text):
        raise BadInputError(
            f"{what} is {span}, an offset outside the text of {len(text)} characters."
        )
    if not text[start:end].strip():
        raise BadInputError(f"{what} is {span}, where the text has no word.")
    return start, end
