"""ASS and SSA, in which a cue is a Dialogue line."""

import re
from collections.abc import Iterator
from itertools import accumulate

from ownwords.errors import BadInputError
from ownwords.formats.subtitles.cues import Cue, Line, Place, lines_of
from ownwords.formats.subtitles.markup import Body
from ownwords.formats.subtitles.times import TIME, milliseconds

_USUAL_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_TRACK = ("layer", "style", "name", "actor")
_SETTINGS = ("marginl", "marginr", "marginv", "effect")
_PLACED = re.compile(r"\\(?:pos|move|org|i?clip)\s*\(|\\p[1-9]")
_WRAPPING = re.compile(r"\{[^{}]*\\q(\d)")


def read_events(text: str, name: str) -> Iterator[Cue]:
    fields, section, wrapping = _USUAL_FIELDS.split(","), "[events]", "0"
    for line in lines_of(text):
        kind, _, rest = line.bare.lower().partition(":")
        if kind.startswith("[") and kind.endswith("]"):
            section = kind
        elif kind == "wrapstyle":
            wrapping = rest.strip()
        elif section == "[events]" and kind == "format":
            fields = [field.strip() for field in rest.split(",")]
            if fields[-1] != "text" or not {"start", "end"} <= set(fields):
                raise BadInputError(
                    f"{name}:{line.number}: the events' Format needs Start and End, and Text last."
                )
        elif section == "[events]" and kind == "dialogue":
            yield _dialogue(line, fields, wrapping, name)


def _dialogue(line: Line, fields: list[str], wrapping: str, name: str) -> Cue:
    kind, _, rest = line.text.partition(":")
    values = rest.split(",", len(fields) - 1)
    if len(values) < len(fields):
        raise BadInputError(
            f"{name}:{line.number}: this Dialogue has {len(values)} fields, "
            f"and its Format has {len(fields)}."
        )
    named = dict(zip(fields, map(str.strip, values), strict=True))
    for time in named["start"], named["end"]:
        if not re.fullmatch(TIME, time):
            raise BadInputError(
                f"{name}:{line.number}: cannot read the time {time!r:.30}. "
                "Write it like 0:01:02.50."
            )
    offsets = accumulate((len(value) + 1 for value in values), initial=line.start + len(kind) + 1)
    spans = {f: (at, at + len(v)) for f, v, at in zip(fields, values, offsets, strict=False)}
    # \n breaks a line only in wrapping style 2.
    body = Body.of(values[-1], "ass", [wrapping, *_WRAPPING.findall(values[-1])][-1] == "2")
    is_placed = any(_PLACED.search(tag) for tags in body.tags.values() for tag in tags)
    return Cue(
        line.number,
        milliseconds(named["start"]),
        milliseconds(named["end"]),
        body,
        Place((line.start, line.start), spans["start"], spans["end"], spans["text"], line.ending),
        tuple(named.get(field, "") for field in _TRACK),
        ",".join(named.get(field, "") for field in _SETTINGS),
        is_placed or named.get("effect", "").lower().startswith(("banner", "scroll")),
    )
