"""Lines that are no prose, though no markup says so: pasted code and logs, tables, delimiters."""

import re
from collections.abc import Sequence
from itertools import groupby

from ownwords.text.document import Block, Element, Kind
from ownwords.text.spans import NOWHERE, trimmed

_CODE = re.compile(
    r"""(?:
      [][(){};,\ ]*[]{}[][][(){};,\ ]*$ | \);?$
    | [^`]*(?:[)\w]\ ?\{ | \w\(.*\);)$
    | (?:(?:const|let|var|export)\ )?[\w.$\[\]"']+\ ?[-+:]?=\ ?\S.*(?<![.!?,])$
    | [\w.]+\([^()]*(?:\(.*)?\):?$
    | (?:async\ )?def\ \w+\( | class\ \w+(?:\(.*\))?:$ | \#include\ ?[<"] | \#!/ | \.\.\ [\w-]+::
    | import\ [\w.]+(?:\ as\ \w+)?;?$ | from\ [\w.]+\ import\ | import\ .*\ from\ ["']
    | (?:if|elif|for|while|with)\ [^`]*[=(\[][^`]*:$ | for\ \w+\ in\ \S+:$ | (?:else|try):$
    | "[^"]+":\ ?[\["{\dtfn-] | \{\ ?".*\},?$
    | \$\ [a-z./] | (?:SELECT|UPDATE|INSERT|DELETE)\ .*(?:[a-z*_]\ (?:FROM|SET|VALUES)\ )
    )""",
    re.VERBOSE,
)
_LOG = re.compile(
    r"""Traceback\ \( | File\ ".*",\ line\ \d | [\w.]+(?:Error|Exception):\s
    | at\ [\w.$<>]+\ ?\(.*:\d+
    | \[?\d[\d:.,/TZ+\ -]{7,30}\]?\ +\[?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL)\b""",
    re.VERBOSE,
)
_QUOTED_OR_REMARK = re.compile(r"\"[^\"]*\"|(?<!\w)'[^']*'|(?:#|//).*")
_WORDS_IN_A_ROW = re.compile(r"(?:\b[a-z]+,? ){4}[a-z]+\b(?!\()")
_YAML = re.compile(r"\s*(?:- )?[a-z][\w.-]*:(?: |$)|\s+- ")
_LONGEST_CODE = 300  # characters in a line
_RULE = re.compile(r"([-=_*~#\"'<>+])\1{2,}|[-=+| ]{5,}")
_BAR = re.compile(r"\||[-=]\+|[\u2500-\u257f]")
_BORDER = re.compile(r"(?=.*[+|\u250c-\u254b\u2552-\u2570])[-=+|: \u2500-\u257f]{5,}")
_COLUMN = re.compile(r"(?<=[^\s.!?])( {2,})(?=\S)")
_DELIMITERS = ('"""', "'''")


def literal_kinds(lines: Sequence[str]) -> list[Kind | None]:
    """Of the lines of one paragraph, as typed and with their indents. None is prose."""
    is_nested = any(_indent(line) > _indent(lines[0]) for line in lines)
    if is_nested and all(map(_YAML.match, lines)):
        return ["code"] * len(lines)
    kinds: list[Kind | None] = []
    for k, line in enumerate(lines):
        inner = line.strip()
        follows_code = k > 0 and kinds[-1] == "code"
        depth = _indent(lines[k - 1]) + (kinds[-2:-1] != ["code"]) if follows_code else 0
        is_inside = follows_code and _indent(line) >= max(depth, 1)
        may_be_wrapped = k > 0 and not kinds[-1] and not lines[k - 1].rstrip().endswith((".", ":"))
        if is_inside or (not may_be_wrapped and _is_code(inner)):
            kinds.append("code")
        else:
            kinds.append("other" if _RULE.fullmatch(inner) else None)
    for is_ruled, group in groupby(range(len(lines)), lambda k: bool(_columns(lines[k]))):
        rows = [k for k in group if is_ruled and kinds[k] is None]
        if len(rows) > 1 and _line_up([lines[k] for k in rows]):
            kinds[rows[0] : rows[-1] + 1] = ["row"] * (rows[-1] + 1 - rows[0])
            kinds[rows[0]] = "header"
    return kinds


def is_drawn(lines: Sequence[str]) -> bool:
    """Is a paragraph a table with borders, as a database prints it, or a diagram?"""
    has_rule = any(map(_BORDER.fullmatch, lines))
    is_framed = all(len(line) > 2 and line[0] == line[-1] == "|" for line in lines)
    barred = sum(bool(_BAR.search(line)) for line in lines)
    return is_framed or (has_rule and barred >= max(len(lines) - 1, 2))


def pair_delimiters(blocks: Sequence[Block]) -> None:
    """Triple quotes on lines of their own become markup round the blocks between them."""
    first = None
    for k, block in enumerate(blocks):
        if block.kind != "other" or block.opener != NOWHERE or block.text not in _DELIMITERS:
            continue
        if first is None or (blocks[first].text, blocks[first].parent) != (
            block.text,
            block.parent,
        ):
            first = k
            continue
        opening, outer = blocks[first], block.parent
        start, end = trimmed(block.source, (opening.body[1], block.body[0]))
        if k > first + 1:
            start = max(block.source.rfind("\n", opening.body[1], start) + 1, opening.body[1])
            quoted = Element((opening.body[0], start), (end, block.body[1]), outer)
            for held in blocks[first : k + 1]:
                inner: Block | Element = held
                while inner.parent and inner.parent not in (outer, quoted):
                    inner = inner.parent
                inner.parent = quoted
            opening.kind = block.kind = "comment"
            blocks[first + 1].joins += bool(opening.joins)
        first = None


def _is_code(line: str) -> bool:
    if _LOG.match(line):
        return True
    is_like_code = len(line) <= _LONGEST_CODE and _CODE.match(line)
    return bool(is_like_code) and not _WORDS_IN_A_ROW.search(_QUOTED_OR_REMARK.sub("", line))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _columns(line: str) -> set[int]:
    """Where a cell may start or end. Tabs and bars part cells wherever they stand."""
    if tabs := line.strip().count("\t") or line.count(" | "):
        return {-tabs}
    return {edge for gap in _COLUMN.finditer(line) for edge in gap.span(1)}


def _line_up(rows: Sequence[str]) -> bool:
    """Justified prose has wide gaps too, and a numbered clause a tab."""
    has_cells = not any(re.match(r"\s*(?:\W|\(?\w{1,3}[.)])\s", row) for row in rows[:1])
    is_wide = any("   " in row.strip() or "\t" in row or " | " in row for row in rows)
    return has_cells and is_wide and bool(set.intersection(*map(_columns, rows)))
