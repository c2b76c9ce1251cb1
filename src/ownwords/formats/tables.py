"""CSV and TSV. A row comes out as it was written, with one more cell."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from ownwords.errors import BadInputError
from ownwords.formats.items import Item, undecoded
from ownwords.formats.lines import LONGEST, Lines

NEW_COLUMN = "compressed"
_DELIMITERS = ",;\t|"
_LINES_TO_HEADER = 30
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def read_table(name: str, lines: Lines, format: str, column: str) -> Iterator[Item]:
    csv.field_size_limit(LONGEST)
    rest = iter(lines)
    top = list(islice(rest, _LINES_TO_HEADER))
    if not any(line.strip() for _, line in top):
        yield from (Item(name, format, copied=line) for _, line in top)
        return
    if error := next(filter(None, (undecoded(line) for _, line in top)), None):
        raise BadInputError(f"{name}: {error}")
    above, delimiter, titles = _find_header(name, [line for _, line in top], format, column)
    for _, line in top[:above]:
        yield Item(name, format, copied=line)
    yield Item(name, format, copied=top[above][1] + delimiter + NEW_COLUMN)

    for number, written, cells in _records(chain(top[above + 1 :], rest), delimiter):
        place = f"{name}:{number}"
        if not written.replace(delimiter, "").strip(' "\t'):
            yield Item(place, format, copied=written)
            continue
        error = undecoded(written)
        if cells is None:
            cells = written.split(delimiter)  # plain TSV, whose quotes are only text
            if len(cells) != len(titles):
                error = BadInputError("A quote in this row is not closed, or not doubled.")
        elif any(cell.strip() for cell in cells[len(titles) :]):
            error = BadInputError(
                f"The row has {len(cells)} cells and the header {len(titles)}. "
                f"Put a cell that contains {delimiter!r} in quotes."
            )
        elif len(cells) > len(titles):
            written = written.rstrip(delimiter + " ")
            cells = _cells(written, delimiter)
        by_title = dict(reversed(list(zip(titles, cells, strict=False))))
        row = {"text": by_title.get(_title(column), ""), "id": by_title.get("id") or None}
        padded = written + delimiter * max(len(titles) - len(cells) + 1, 1)
        yield Item(place, format, row, error, cells=padded, delimiter=delimiter)


def table_line(item: Item, text: str) -> str:
    """A spreadsheet would run a cell that looks like a formula, so an apostrophe escapes it."""
    if not text:
        return item.cells
    line = io.StringIO()
    cell = "'" + text if text.lstrip(" ").startswith(_FORMULA_STARTS) else text
    csv.writer(line, delimiter=item.delimiter).writerow([cell])
    return item.cells + line.getvalue().removesuffix("\r\n")


def _find_header(
    name: str, lines: list[str], format: str, column: str
) -> tuple[int, str, list[str]]:
    """The first line that names the column, under the delimiter that parts it the most."""
    delimiters = "\t" + _DELIMITERS if format == "tsv" else _DELIMITERS
    readings = [
        (index, delimiter, [_title(cell) for cell in _cells(line, delimiter)])
        for index, line in enumerate(lines)
        for delimiter in delimiters
    ]

    def rank(reading: tuple[int, str, list[str]]) -> tuple[bool, int, int]:
        filled = sum(map(bool, reading[2]))
        return filled < 2, reading[0], -len(reading[2])

    if naming := [reading for reading in readings if _title(column) in reading[2]]:
        return min(naming, key=rank)
    index, delimiter, _ = min(
        (r for r in readings if any(r[2]) and "sep=" not in lines[r[0]]),
        key=rank,
        default=readings[0],
    )
    titles = ", ".join(cell.strip() for cell in _cells(lines[index], delimiter))
    raise BadInputError(
        f'{name}:{index + 1}: no column "{column}". The columns are: {titles:.300}. '
        "Choose one with --column."
    )


def _records(lines: Lines, delimiter: str) -> Iterator[tuple[int, str, list[str] | None]]:
    """Each row's line number, text and cells. A stray quote spoils only its own line."""
    rest = iter(lines)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while numbered := again.popleft() if again else next(rest, None):
            taken.append(numbered)
            yield numbered[1] + "\n"

    while True:
        taken.clear()
        try:
            cells = next(_reader(feed(), delimiter, strict=True), None)
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            yield *taken[0], None
            continue
        if cells is None:
            return
        yield taken[0][0], "\n".join(line for _, line in taken), cells


def _reader(lines: Iterator[str], delimiter: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _cells(line: str, delimiter: str) -> list[str]:
    return next(_reader(iter([line]), delimiter, strict=False), [])


def _title(cell: str) -> str:
    return " ".join(cell.split()).casefold()
