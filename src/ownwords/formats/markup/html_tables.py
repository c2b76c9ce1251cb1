"""A table of data has rows that stay whole. One that lays out a page or a mail holds its prose."""

import re
from collections.abc import Iterator

from ownwords.formats.markup.inline import ENTITY
from ownwords.formats.markup.tags import FLOW, Node


def layout_rows(table: Node, source: str) -> set[Node]:
    rows = {row: filled(row, source) for row in rows_of(table)}
    has_header = any(cell.name == "th" for row in rows for cell in row.children)
    pages = {row for row, cells in rows.items() if any(_blocks(cell) > 1 for cell in cells)}
    lone = {row for row, cells in rows.items() if len(cells) == 1}
    is_declared = re.search(r"role\s*=\s*\W?(?:presentation|none)", source[slice(*table.opener)])
    has_blocks = any(_blocks(rows[row][0]) for row in lone)
    is_one_column = all(len(cells) < 2 for cells in rows.values())
    is_layout = is_declared or pages or has_blocks or is_one_column
    return pages | lone if is_layout and not has_header else set()


def rows_of(table: Node) -> Iterator[Node]:
    for child in table.children:
        if child.name == "tr":
            yield child
        elif child.name in ("thead", "tbody", "tfoot"):
            yield from rows_of(child)


def filled(row: Node, source: str) -> list[Node]:
    """The cells that have text."""
    return [cell for cell in row.children if _has_text(cell, source)]


def is_header(row: Node, source: str) -> bool:
    """Its corner may be an empty cell of data."""
    return {cell.name for cell in filled(row, source) or row.children} == {"th"}


def has_joined_rows(table: Node, source: str) -> bool:
    cells = (cell for row in rows_of(table) for cell in row.children)
    return any("rowspan" in source[slice(*cell.opener)].lower() for cell in cells)


def _has_text(node: Node, source: str) -> bool:
    if node.name == "#text":
        return any(map(str.isalnum, ENTITY.sub("", source[slice(*node.opener)])))
    return any(_has_text(child, source) for child in node.children)


def _blocks(node: Node) -> int:
    """How many it holds, counted as far as two."""
    count = 0
    for child in node.children:
        count += (child.name in FLOW) + _blocks(child)
        if count > 1:
            break
    return count
