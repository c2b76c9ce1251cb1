"""Times as the formats spell them."""

import re

# Players take any mark between the fields. Two digits after a third colon would be frames.
_FULL = r"\d{1,6} ?[:.,] ?\d\d? ?[:.,] ?\d\d? ?(?:[.,] ?\d{1,6}|: ?\d{3})"
TIME = rf"(?:{_FULL}|(?:\d{{1,6}}:)?\d\d?:\d\d?(?:[.,] ?\d{{1,6}})?)"


def milliseconds(time: str) -> int:
    """Of a time that matches TIME."""
    fields = re.findall(r"\d+", time)
    fraction = fields.pop() if len(fields) == 4 or re.search("[.,]", time) else ""
    seconds: int = sum(int(part) * 60**k for k, part in enumerate(reversed(fields)))
    return seconds * 1000 + int(fraction.ljust(3, "0")[:3])


def clock(seconds: float) -> str:
    whole, fraction = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}.{fraction:03}"


def tick(format: str) -> int:
    """The milliseconds that a format can tell apart."""
    return 10 if format == "ass" else 1


def spelled(time: int, format: str, like: str = "00:00:00") -> str:
    """WebVTT leaves out the hours if the time that this replaces did."""
    full = clock(time / 1000)
    if format == "srt":
        return full.replace(".", ",")
    if format == "vtt":
        return full if like.count(":") > 1 else full.removeprefix("00:")
    return full.removeprefix("0")[: -1 if format == "ass" else None]
