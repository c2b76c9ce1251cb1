"""The options of `subtitles`."""

from typing import Annotated, Literal, get_args

from ownwords.pipeline.declaration import Option
from ownwords.pipeline.options import GuardOptions
from ownwords.pipeline.values import COUNT, SECONDS, count, number, one_of

Format = Literal["srt", "vtt", "ass", "sbv", "whisper"]
Profile = Literal["netflix", "netflix-children", "bbc"]
_SPEED = number("a number above 0")
_SECONDS_OR_NONE = number("a number of seconds, 0 or more", may_be_zero=True)
_SHIFT = number("a number of seconds from 0 to 5", may_be_zero=True, most=5)


class SubtitleOptions(GuardOptions, total=False):
    """A limit that is not given comes from the profile, so the defaults are in `limits.py`."""

    profile: Annotated[
        Profile | None,
        Option("A house's limits, which other options override.", one_of(*get_args(Profile))),
    ]
    cps: Annotated[float | None, Option("Characters a second. Default: 17.", _SPEED, "N")]
    wpm: Annotated[float | None, Option("Words a minute, in place of that default.", _SPEED, "N")]
    lines: Annotated[int | None, Option("Lines in a cue. Default: 2.", count(most=10), "N")]
    line_chars: Annotated[int | None, Option("Characters in a line. Default: 42.", COUNT, "N")]
    retime: Annotated[bool, Option("Move times, and merge and split cues, before cutting.")]
    max_shift: Annotated[
        float | None,
        Option("How far a cue may start from its speech. Default: 0.5.", _SHIFT, "S"),
    ]
    min_gap: Annotated[
        float | None,
        Option("Between cues. Default when retiming: 0.083.", _SECONDS_OR_NONE, "S"),
    ]
    min_duration: Annotated[
        float | None, Option("Of a cue. Default when retiming: 0.833.", _SECONDS_OR_NONE, "S")
    ]
    max_duration: Annotated[
        float | None, Option("Of a cue. Default when retiming: 7.", SECONDS, "S")
    ]
    cut: Annotated[bool, Option("Cut words where nothing else will do.", default=True)]
    check: Annotated[bool, Option("Only list the cues that are over the limit.")]
    alternatives: Annotated[
        int | None,
        Option(
            "Add up to K other cuts of each cut cue to its record.",
            count(most=10),
            "K",
            implies_json=True,
        ),
    ]
    format: Annotated[
        Format | None, Option("Default: by the start of the file.", one_of(*get_args(Format)))
    ]
    to: Annotated[
        Literal["srt", "vtt"] | None,
        Option("The format to write. Default: the input's, or SRT.", one_of("srt", "vtt")),
    ]
