"""A reviewer's own text and times for some cues."""

import re
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from ownwords.errors import BadInputError
from ownwords.pipeline.values import COUNT, number, refuse
from ownwords.tasks.subtitles.caption import Caption

_LONGEST = 500  # characters
_TIME = number("a number of seconds, 0 or more", may_be_zero=True, most=10**8)
_UNIT = re.compile(r"\w+|.", re.DOTALL)
# What a reader would take for a line of times, or for an SRT tag.
_STRUCTURE = re.compile(r"-->|\d:\d\d[.,:]\d+\s*[-,–—>]+\s*\d+:\d\d|\0")


class Edit(NamedTuple):
    text: str | None
    start: int | None  # milliseconds
    end: int | None


def read_edits(given: object) -> dict[int, Edit]:
    """By the number of a cue in the new file."""
    if not (isinstance(given, list | tuple) and all(isinstance(each, Mapping) for each in given)):
        raise refuse("edits", 'a list such as [{"number": 4, "text": "..."}]', given)
    return {COUNT.check("An edit's number", each.get("number")): _edit(each) for each in given}


def _edit(given: Mapping[str, Any]) -> Edit:
    name, text = f"The edit of cue {given['number']}", given.get("text")
    if text is not None and not (isinstance(text, str) and text.strip()):
        raise refuse(f"{name}: text", "some words", text)
    start, end = (
        None if given.get(key) is None else round(_TIME.check(f"{name}: {key}", given[key]) * 1000)
        for key in ("start", "end")
    )
    return Edit(text, start, end)


def apply(edit: Edit, captions: Sequence[Caption], number: int) -> None:
    """A cue of rolling captions has one for each of its new lines."""
    if edit.text is not None:
        lines = edit.text.split("\n", len(captions) - 1)
        if len(lines) != len(captions):
            raise BadInputError(f"Cue {number} has {len(captions)} new lines to edit.")
        for caption, text in zip(captions, lines, strict=True):
            _retype(caption, text, number)
    for caption in captions:
        start, end = caption.times
        times = start if edit.start is None else edit.start, end if edit.end is None else edit.end
        if times != caption.times and caption.drafts[0].is_repeated:
            raise BadInputError(f"Cue {number} shows a repeated text, so its times cannot change.")
        caption.is_edited |= times != caption.times
        caption.times = times


def _retype(caption: Caption, text: str, number: int) -> None:
    source = caption.source.visible
    if text != source:
        text = "\n".join(
            " ".join(filter(None, line.split(" "))) for line in text.splitlines() if line.strip()
        )
        if len(text) > max(_LONGEST, len(source)) or _STRUCTURE.search(text):
            raise BadInputError(
                f"The text of cue {number} must have at most {_LONGEST} characters, "
                "and nothing that reads as a line of times."
            )
    if text != caption.text:
        caption.cells = None if text == source else _cells(source, text)
        caption.is_edited, caption.doubts = True, []
        caption.confidence = 1.0 if text.split() == source.split() else None


def _cells(source: str, text: str) -> list[str]:
    """Words that stay keep their places, and so their tags."""
    old, new = (list(_UNIT.finditer(each)) for each in (source, text))
    a, b = ([" " if m[0].isspace() else m[0].lower() for m in each] for each in (old, new))
    cells = [""] * len(source)
    for kind, i, i_end, j, j_end in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
        typed = "".join(match[0] for match in new[j:j_end])
        if kind == "equal" and len(typed) == old[i_end - 1].end() - old[i].start():
            for at, character in enumerate(typed, old[i].start()):
                cells[at] += character
        else:
            cells[old[i].start() if i < len(old) else -1] += typed
    return cells
