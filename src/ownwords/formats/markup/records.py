"""JSON, of which only the strings that are prose may be cut."""

import json
import re

from ownwords.formats.markup.inline import Inline
from ownwords.formats.markup.lines import split_lines
from ownwords.text.document import Block, Element, Escape
from ownwords.text.language import Language
from ownwords.text.spans import Span, trimmed

_STRING = re.compile(r'"((?:[^"\\]|\\.)*+)"(\s*:)?')
_ESCAPE = re.compile(r"(?i:\\ud[89ab]..\\ud[c-f]..)|\\u....|\\.")
_NOT_PROSE = re.compile(r"```|\]\(|\*\*|</\w+>|[=;{]\s*\\n|^\s*[\[{]\s*\\\"|^SELECT |\s--?\w")
_FEWEST_WORDS = 4


def is_record(text: str) -> bool:
    inner = text.removeprefix("\ufeff").strip()
    if inner[:1] + inner[-1:] not in ("{}", "[]"):
        return False
    is_json_lines = all(line.startswith("{") for line in inner.split("\n"))
    try:
        for record in inner.split("\n") if is_json_lines else [inner]:
            json.loads(record)
    except (ValueError, RecursionError):
        return False
    return True


def read_record(text: str, language: Language) -> list[Block]:
    start, end = trimmed(text, (int(text.startswith("\ufeff")), len(text)))
    values = [m.span(1) for m in _STRING.finditer(text) if not m[2] and _is_prose(m[1])]
    if not values:
        return [Block("code", text, (start, end))]
    record = Element((start, values[0][0] - 1), (values[-1][1] + 1, end))
    blocks: list[Block] = []
    for first, last in values:
        run = _string(text, (first, last))
        run.parent = Element((first - 1, first), (last, last + 1), record, is_required=True)
        blocks += split_lines(run, language)
    for k, block in enumerate(blocks):
        block.joins = k
    return blocks


def _is_prose(typed: str) -> bool:
    words = json.loads(f'"{typed}"').split()
    ordinary = sum(word.strip(".,;:!?\"'“”‘’()").isalpha() for word in words)
    is_wordy = len(words) >= _FEWEST_WORDS and 2 * ordinary > len(words)
    is_wordy &= not all(word.istitle() or not word.isalpha() for word in words)  # a name, a street
    return is_wordy and not _NOT_PROSE.search(typed)


def _string(text: str, span: Span) -> Block:
    inline = Inline(text, span)
    for match in _ESCAPE.finditer(text, *span):
        reading = json.loads(f'"{match[0]}"')
        # A space that is read as a line's end is written as a plain space, which JSON allows.
        reading = "\n" if reading.isspace() else reading
        inline.escapes.append(Escape(*match.span(), "" if match[0] == r"\r" else reading))
    return inline.block("prose")
