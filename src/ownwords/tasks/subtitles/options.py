"""The options of `subtitles`."""

from typing import Annotated, Literal, get_args

from ownwords.pipeline.declaration import Option
from ownwords.pipeline.options import GuardOptions
from ownwords.pipeline.values import COUNT, count, number, one_of

Format = Literal["srt", "vtt", "ass"]


class SubtitleOptions(GuardOptions, total=False):
    cps: Annotated[
        float, Option("Characters a second.", number("a number above 0"), "N", default=17)
    ]
    lines: Annotated[int, Option("Lines in a cue.", count(most=10), "N", default=2)]
    line_chars: Annotated[int, Option("Characters in a line.", COUNT, "N", default=42)]
    check: Annotated[bool, Option("Only list the cues that are over the limit.")]
    format: Annotated[
        Format | None, Option("Default: by the file's header.", one_of(*get_args(Format)))
    ]
