"""A cue's text as what the viewer sees and the markup round it, and back again."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

_DIRECTION = r"[\u200e\u200f\u202a-\u202e\ufeff]|&lrm;|&rlm;"
_RUBY_TEXT = r"<rt\b[^<>]*>[^<]*(?:</rt>)?"
_NEWLINE = r"\r\r\n|\r\n|\n|\r"
_ENTITY = r"&#?\w{1,30};"
_SRT_TAG = r"</?(?:[ibuscv]|font|span|em|strong|ruby|lang)\b[^<>]*>|\{(?:\\|[a-z]:)[^{}]*\}"
_DRAWING = r"\{[^{}]*\\p[1-9][^{}]*\}(?:[^{]|\{(?![^{}]*\\p0))*+"


def _syntax(tag: str, line_break: str, escape: str) -> re.Pattern[str]:
    pattern = f"(?P<tag>{tag}|{_DIRECTION})|(?P<break>{line_break})|(?P<escape>{escape})|."
    return re.compile(pattern, re.DOTALL)


_SYNTAX = {
    "srt": _syntax(f"(?i:{_RUBY_TEXT}|{_SRT_TAG})", rf"{_NEWLINE}|(?i:<br ?/?>)|\\N", _ENTITY),
    "vtt": _syntax(rf"{_RUBY_TEXT}|</?\w[^<>]*>|\{{\\[^{{}}]*\}}", _NEWLINE, _ENTITY),
    "ass": _syntax(rf"{_DRAWING}|\{{[^{{}}]*\}}", r"\\N", r"\\[nh]"),
}
_ASS_ESCAPES = {r"\n": " ", r"\h": "\u00a0"}
_CLOSING = re.compile(r"</|<rt|\{(?:\\[ibus]0|\\r)+\}")
_VOICE = re.compile(r"<v(?:\.\S+)?\s+([^<>]*)>")


@dataclass(frozen=True)
class Body:
    visible: str  # a line break is \n
    tags: dict[int, list[str]] = field(default_factory=dict)  # by the character that they precede
    escapes: dict[int, str] = field(default_factory=dict)  # how a character was written, as &amp;

    @classmethod
    def of(cls, written: str, format: str) -> "Body":
        if not re.search(r"[<{&\\\r]|" + _DIRECTION, written):
            return cls(written)
        visible: list[str] = []
        tags: dict[int, list[str]] = {}
        escapes: dict[int, str] = {}
        for match in _SYNTAX[format].finditer(written):
            part = match[0]
            if match.lastgroup == "tag":
                tags.setdefault(len(visible), []).append(part)
            elif match.lastgroup == "break":
                visible.append("\n")
            elif len(meant := _ASS_ESCAPES.get(part) or html.unescape(part)) == 1 < len(part):
                escapes[len(visible)] = part
                visible.append(meant)
            else:
                visible += part
        return cls("".join(visible), tags, escapes)

    @property
    def voices(self) -> dict[int, str]:
        """Where a WebVTT voice starts, and whose it is."""
        found = ((at, _VOICE.match(tag)) for at, tags in self.tags.items() for tag in tags)
        return {at: match[1] for at, match in found if match}

    @property
    def has_ruby(self) -> bool:
        return any(tag.startswith("<rt") for tags in self.tags.values() for tag in tags)

    def written(self, cells: Sequence[str], line_break: str) -> str:
        """With each visible character replaced by its cell. Every tag stays, in its order."""
        parts: list[str] = []
        waiting: list[str] = []
        for at, cell in enumerate([*cells, None]):
            waiting += self.tags.get(at, [])
            if cell in (" ", "\n"):
                gap = line_break if cell == "\n" else " "
                # What closes a word's style stays beside that word.
                closed = max((k + 1 for k, t in enumerate(waiting) if _CLOSING.match(t)), default=0)
                parts += [*waiting[:closed], gap]
                del waiting[:closed]
            elif cell != "":
                kept = self.escapes.get(at, cell) if cell == self.visible[at : at + 1] else cell
                parts += [*waiting, kept or ""]
                waiting = []
        return "".join(parts)
