"""A cue's text as what the viewer sees and the markup round it, and back again."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ownwords.formats.subtitles.times import TIME, milliseconds

DIRECTION = r"[\u200e\u200f\u202a-\u202e\ufeff]|&lrm;|&rlm;"
TIMESTAMP = re.compile(rf"<({TIME})>")
_RUBY_TEXT = r"<rt\b[^<>]*>[^<]*(?:</rt>)?"
_NEWLINE = r"\r\r\n|\r\n|\n|\r"
_ENTITY = r"&#?\w{1,30};"
_SRT_TAG = r"</?(?:[ibuscv]|font|span|em|strong|ruby|lang)\b[^<>]*>|\{(?:\\|[a-z]:)[^{}]*\}"
_DRAWING = r"\{[^{}]*\\p[1-9][^{}]*\}(?:[^{]|\{(?![^{}]*\\p0))*+"


def _syntax(tag: str, line_break: str, escape: str) -> re.Pattern[str]:
    pattern = f"(?P<tag>{tag}|{DIRECTION})|(?P<break>{line_break})|(?P<escape>{escape})|."
    return re.compile(pattern, re.DOTALL)


_SYNTAX = {
    "srt": _syntax(f"(?i:{_RUBY_TEXT}|{_SRT_TAG})", rf"{_NEWLINE}|(?i:<br ?/?>)|\\N", _ENTITY),
    "vtt": _syntax(rf"{_RUBY_TEXT}|</?\w[^<>]*>|\{{\\[^{{}}]*\}}", _NEWLINE, _ENTITY),
    "ass": _syntax(rf"{_DRAWING}|\{{[^{{}}]*\}}", r"\\N", r"\\[nh{}]"),
    "sbv": _syntax(r"</?[ibu]>", rf"{_NEWLINE}|\[br\]", _ENTITY),
}
_ASS_ESCAPES = {r"\n": " ", r"\h": "\u00a0", r"\{": "{", r"\}": "}"}
# A word joiner keeps a backslash from starting an escape.
_WRITTEN_AS = {
    "vtt": {"&": "&amp;", "<": "&lt;", ">": "&gt;"},
    "ass": {"{": r"\{", "}": r"\}", "\\": "\\\u2060"},
}
_CLOSING = re.compile(r"</|<rt|\{(?:\\[ibus]0|\\r)+\}")
_VOICE = re.compile(r"<v(?:\.\S+)?\s+([^<>]*)>")
_ANIMATION = re.compile(r"\{.*\\(?:[kK][fo]?\d|t\s*\(|fade\s*\()")


@dataclass(frozen=True)
class Body:
    visible: str  # a line break is \n
    format: str
    tags: dict[int, list[str]] = field(default_factory=dict)  # by the character that they precede
    escapes: dict[int, str] = field(default_factory=dict)  # how a character was written, as &amp;

    @classmethod
    def of(cls, written: str, format: str, soft_breaks: bool = False) -> "Body":
        if not re.search(r"[<{&\\\r]|\[br|" + DIRECTION, written):
            return cls(written, format)
        visible: list[str] = []
        tags: dict[int, list[str]] = {}
        escapes: dict[int, str] = {}
        for match in _SYNTAX[format].finditer(written):
            part = match[0]
            if match.lastgroup == "tag":
                tags.setdefault(len(visible), []).append(part)
            elif match.lastgroup == "break" or (soft_breaks and part == r"\n"):
                visible.append("\n")
            elif len(meant := _ASS_ESCAPES.get(part) or html.unescape(part)) == 1 < len(part):
                escapes[len(visible)] = part
                visible.append(meant)
            else:
                visible += part
        return cls("".join(visible), format, tags, escapes)

    @property
    def voices(self) -> dict[int, str]:
        """Where a WebVTT voice starts, and whose it is."""
        return {at: match[1] for at, match in self._matches(_VOICE)}

    @property
    def word_times(self) -> dict[int, int]:
        """WebVTT's timestamps, each at the start of the word that it times."""
        return {
            len(self.visible) - len(self.visible[at:].lstrip()): milliseconds(match[1])
            for at, match in self._matches(TIMESTAMP)
        }

    @property
    def has_ruby(self) -> bool:
        return any(tag.startswith("<rt") for tags in self.tags.values() for tag in tags)

    @property
    def is_animated(self) -> bool:
        """By tags that count time from the cue's start, as karaoke does."""
        return bool(self._matches(_ANIMATION))

    def edited(self, cells: Sequence[str]) -> "Body":
        """With each visible character replaced by its cell. Every tag stays, in its order."""
        visible = ""
        tags: dict[int, list[str]] = {}
        escapes: dict[int, str] = {}
        waiting: list[str] = []
        for at, (old, cell) in enumerate(zip(self.visible, cells, strict=True)):
            waiting += self.tags.get(at, [])
            for new in cell:
                count = len(waiting)
                if new in " \n":  # what closes a word's style stays beside that word
                    count = max(
                        (k + 1 for k, t in enumerate(waiting) if _CLOSING.match(t)), default=0
                    )
                elif escape := self.escapes.get(at) if new == old else escaped(new, self.format):
                    escapes[len(visible)] = escape
                if count:
                    tags[len(visible)], waiting = waiting[:count], waiting[count:]
                visible += new
        if last := waiting + self.tags.get(len(self.visible), []):
            tags[len(visible)] = last
        return Body(visible, self.format, tags, escapes)

    def written(self, ending: str) -> str:
        parts: list[str] = []
        line_break = r"\N" if self.format == "ass" else ending
        for at, character in enumerate([*self.visible, ""]):
            parts += self.tags.get(at, [])
            parts.append(line_break if character == "\n" else self.escapes.get(at, character))
        return "".join(parts)

    def _matches(self, pattern: re.Pattern[str]) -> list[tuple[int, re.Match[str]]]:
        found = ((at, pattern.match(tag)) for at, tags in self.tags.items() for tag in tags)
        return [(at, match) for at, match in found if match]


def escaped(character: str, format: str) -> str | None:
    """How to write a character that would be read as markup. SRT has no way."""
    return _WRITTEN_AS.get(format, {}).get(character)
