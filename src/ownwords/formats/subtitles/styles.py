"""Keeping a text's look when its cue is split, merged, moved or written in another format."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ownwords.formats.subtitles.markup import DIRECTION, TIMESTAMP, Body, escaped
from ownwords.formats.subtitles.times import milliseconds

_ELEMENT = re.compile(r"<(/?)([a-z]+)", re.IGNORECASE)
_SWITCH = re.compile(r"\\([ibu])([01])(?!\d)")
_PORTABLE = re.compile(rf"</?[ibu]>|{DIRECTION}", re.IGNORECASE)


def look_at(body: Body, at: int) -> list[str]:
    """The tags that are in force at a character."""
    return _in_force(
        tag for place, tags in sorted(body.tags.items()) if place <= at for tag in tags
    )


def part(body: Body, start: int, end: int) -> Body:
    """What is open at either end is opened again, and closed."""
    if (start, end) == (0, len(body.visible)):
        return body
    tags = {at - start: own for at, own in body.tags.items() if start <= at <= end}
    if start:
        tags[0] = look_at(body, start) + list(filter(TIMESTAMP.match, tags.get(0, [])))
    if end < len(body.visible):
        tags[end - start] = _closings(look_at(body, end - 1))
    escapes = {at - start: own for at, own in body.escapes.items() if start <= at < end}
    return Body(body.visible[start:end], body.format, tags, escapes)


def joined(bodies: Sequence[Body]) -> Body:
    """With a space between. Each must start with the look that the one before ends with."""
    whole, *others = bodies
    for body in others:
        seam = len(whole.visible) + 1
        tags = {at: own for at, own in whole.tags.items() if at != seam - 1}
        tags |= {seam + at: own for at, own in body.tags.items()}
        tags[seam] = list(filter(TIMESTAMP.match, tags.get(seam, [])))
        escapes = whole.escapes | {seam + at: own for at, own in body.escapes.items()}
        whole = Body(f"{whole.visible} {body.visible}", whole.format, tags, escapes)
    return whole


def timed_within(body: Body, start: int, end: int) -> Body:
    """WebVTT allows only the timestamps that fall inside their cue."""

    def is_valid(tag: str) -> bool:
        stamp = TIMESTAMP.match(tag)
        return not stamp or start < milliseconds(stamp[1]) < end

    tags = {at: list(filter(is_valid, own)) for at, own in body.tags.items()}
    return body if tags == body.tags else replace(body, tags=tags)


def translated(body: Body, format: str) -> Body:
    """Italics, bold and underlines carry over. So do voices to WebVTT, and alignment to SRT."""
    tags = {
        at: [new for tag in own for new in _translations(tag, format)]
        for at, own in sorted(body.tags.items())
    }
    last = len(body.visible)
    still_open = _in_force(tag for own in tags.values() for tag in own)
    tags[last] = tags.get(last, []) + _closings(still_open)
    escapes = {at: new for at, old in enumerate(body.visible) if (new := escaped(old, format))}
    return Body(body.visible, format, tags, escapes)


def _translations(tag: str, format: str) -> list[str]:
    if _PORTABLE.fullmatch(tag):
        return [tag.lower()]
    if not tag.startswith("{"):
        return [tag] if format == "vtt" and re.match(r"</?v\b", tag) else []
    alignments = [f"{{{found}}}" for found in re.findall(r"\\an\d", tag) if format == "srt"]
    return alignments + [f"<{'/' * (on == '0')}{name}>" for name, on in _SWITCH.findall(tag)]


def _in_force(tags: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for tag in tags:
        if element := _ELEMENT.match(tag):
            name = element[2].lower()
            if element[1] or name == "v":
                alike = [k for k, other in enumerate(kept) if _name(other) == name]
                kept = [other for k, other in enumerate(kept) if k not in alike[-1:]]
            kept += [tag] * (not element[1] and name != "rt")
        elif re.fullmatch(r"\{\\[ibus]0\}", tag) and kept[-1:] == [tag.replace("0", "1")]:
            kept.pop()
        elif tag.startswith("{\\"):
            kept.append(tag)
    return kept


def _closings(opened: list[str]) -> list[str]:
    """A voice needs none."""
    return [f"</{name}>" for tag in reversed(opened) if (name := _name(tag)) not in ("", "v")]


def _name(tag: str) -> str:
    element = _ELEMENT.match(tag)
    return element[2].lower() if element else ""
