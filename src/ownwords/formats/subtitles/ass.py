"""ASS and SSA, in which a cue is a Dialogue line."""

import re
from collections.abc import Iterator

from ownwords.errors import BadInputError
from ownwords.formats.subtitles.cues import TIME, Cue, Line, lines_of, milliseconds

_USUAL_FIELDS = "layer,start,end,style,name,marginl,marginr,marginv,effect,text"
_TRACK = ("layer", "style", "name", "actor")


def read_events(text: str, name: str) -> Iterator[Cue]:
    fields, section = _USUAL_FIELDS.split(","), "[events]"
    for line in lines_of(text):
        kind, _, rest = line.bare.lower().partition(":")
        if kind.startswith("[") and kind.endswith("]"):
            section = kind
        elif section == "[events]" and kind == "format":
            fields = [field.strip() for field in rest.split(",")]
            if fields[-1] != "text" or not {"start", "end"} <= set(fields):
                raise BadInputError(
                    f"{name}:{line.number}: the events' Format needs Start and End, and Text last."
                )
        elif section == "[events]" and kind == "dialogue":
            yield _dialogue(line, fields, name)


def _dialogue(line: Line, fields: list[str], name: str) -> Cue:
    values = line.text.partition(":")[2].split(",", len(fields) - 1)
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
    return Cue(
        line.number,
        milliseconds(named["start"]),
        milliseconds(named["end"]),
        (line.end - len(values[-1]), line.end),
        r"\N",
        tuple(named.get(field, "") for field in _TRACK),
    )
