"""The limits on a cue, and what it is about a cue that breaks them. Times are in milliseconds."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ownwords.errors import BadInputError
from ownwords.tasks.subtitles.options import SubtitleOptions

_DEFAULTS = {"cps": 17, "lines": 2, "line_chars": 42, "max_shift": 0.5}
_RETIMING = {"min_gap": 0.083, "min_duration": 0.833, "max_duration": 7}
_PROFILES: Mapping[str | None, Mapping[str, int]] = {
    "netflix": {"cps": 20},
    "netflix-children": {"cps": 17},
    "bbc": {"wpm": 180, "line_chars": 37},
    None: {},
}
_LINGERING = 1000  # how long a cue may stay after its speech
_FOR_EVER = 10**13


@dataclass(frozen=True)
class Limits:
    cps: float | None
    wpm: float | None
    lines: int
    line_chars: int
    min_gap: int
    min_duration: int
    max_duration: int
    max_shift: int
    lingering: int = _LINGERING
    tick: int = 1  # every time in the new file is a multiple of it

    @classmethod
    def of(cls, options: SubtitleOptions) -> "Limits":
        limits: dict[str, Any] = _DEFAULTS | (_RETIMING if options["retime"] else {})
        given = {name: value for name, value in options.items() if value is not None}
        for layer in _PROFILES[options["profile"]], given:
            if "cps" in layer or "wpm" in layer:  # one reading speed replaces another
                limits |= {"cps": None, "wpm": None}
            limits |= layer
        made = cls(
            cps=limits["cps"],
            wpm=limits.get("wpm"),
            lines=limits["lines"],
            line_chars=limits["line_chars"],
            min_gap=math.ceil(_exact(limits.get("min_gap", 0)) * 1000),
            min_duration=math.ceil(_exact(limits.get("min_duration", 0)) * 1000),
            max_duration=math.floor(_exact(limits.get("max_duration", _FOR_EVER / 1000)) * 1000),
            max_shift=math.floor(_exact(limits["max_shift"]) * 1000),
        )
        made._check()
        return made

    def _check(self) -> None:
        longest = f"max_duration ({self.max_duration / 1000:g} s)"
        if self.min_duration > self.max_duration:
            raise BadInputError(
                f"min_duration ({self.min_duration / 1000:g} s) is over {longest}, "
                "so no cue could meet both. Change one of them."
            )
        if self.max_duration < _FOR_EVER and self.reading_time(1, 1) > self.max_duration:
            raise BadInputError(f"At this reading speed, {longest} is too short for any word.")

    def in_ticks(self, tick: int) -> "Limits":
        """Rounded to the safe side."""
        return replace(
            self,
            min_gap=-(-self.min_gap // tick) * tick,
            min_duration=-(-self.min_duration // tick) * tick,
            max_duration=self.max_duration // tick * tick,
            max_shift=self.max_shift // tick * tick,
            tick=tick,
        )

    def characters(self, duration: int) -> int:
        """With no limit on their speed, as many as the lines hold."""
        if not self.cps:
            return self.lines * self.line_chars * (duration > 0)
        return max(math.floor(_exact(self.cps) * duration / 1000), 0)

    def words(self, duration: int) -> int | None:
        return max(math.floor(_exact(self.wpm) * duration / 60_000), 0) if self.wpm else None

    def reading_time(self, characters: int, words: int) -> int:
        least = max(_time(characters * 1000, self.cps), _time(words * 60_000, self.wpm))
        return -(-least // self.tick) * self.tick

    def speed_fault(self, text: str, duration: int) -> str | None:
        characters, words = size_of(text)
        if characters and duration <= 0:
            return "it has no duration"
        if self.cps and characters > self.characters(duration):
            return f"{characters} characters, and time for {self.characters(duration)}"
        if (most := self.words(duration)) is not None and words > most:
            return f"{words} words, and time for {most}"
        return None

    def layout_fault(self, text: str, most_lines: int) -> str | None:
        lengths = [len(line) for line in text.split("\n") if line.strip()]
        if len(lengths) > most_lines:
            return f"{len(lengths)} lines, and the limit is {most_lines}"
        if max(lengths, default=0) > self.line_chars:
            return f"a line of {max(lengths)} characters, and the limit is {self.line_chars}"
        return None

    def timing_fault(self, duration: int, gap: int | None) -> str | None:
        """`gap` is the time until the next cue, if there is one."""
        if duration < self.min_duration:
            return f"it lasts {duration / 1000:g} s, and the least is {self.min_duration / 1000:g}"
        if duration > self.max_duration:
            return f"it lasts {duration / 1000:g} s, and the most is {self.max_duration / 1000:g}"
        if self.min_gap and gap is not None and gap < self.min_gap:
            return f"a gap of {gap / 1000:g} s follows, and the least is {self.min_gap / 1000:g}"
        return None


def size_of(text: str) -> tuple[int, int]:
    """The characters and the words that must be read."""
    return sum(len(line) for line in text.split("\n") if line.strip()), len(text.split())


@lru_cache(maxsize=64)
def _exact(number: float) -> Fraction:
    """Because 12.5 * 4.56 is 56.999... in floating point."""
    return Fraction(str(number))


@lru_cache(maxsize=4096)
def _time(amount: int, speed: float | None) -> int:
    return min(math.ceil(amount / _exact(speed)), _FOR_EVER + 1000) if speed else 0
