"""CSV and TSV. A row comes out as it was written, with one more cell."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from ownwords.errors import BadInputError
from ownwords.formats.items import Item, undecoded
from ownwords.formats.lines import LONGEST, Lines

NEW_COLUMN = "compressed"
_DELIMITERS = ",;\t|"
_LINES_TO_HEADER = 30
_MARK = "\ufeff"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class _Record(NamedTuple):
    lines: list[tuple[int, str]]
    cells: list[str] | None  # none if a quote is out of place

    @property
    def written(self) -> str:
        return "".join(line for _, line in self.lines).rstrip("\r\n")

    def line_end(self, usual: str = "\n") -> str:
        last = self.lines[-1][1]
        return last[len(last.rstrip("\r\n")) :] or usual


def read_table(name: str, lines: Lines, format: str, column: str, is_first: bool) -> Iterator[Item]:
    """`lines` have their ends. A byte-order mark is kept if the table `is_first` in the output."""
    csv.field_size_limit(LONGEST)
    rest = iter(lines)
    start = list(islice(rest, 1))
    mark = _MARK * (is_first and bool(start) and start[0][1].startswith(_MARK))
    rest = ((number, line.removeprefix(_MARK)) for number, line in chain(start, rest))
    top = list(islice(rest, _LINES_TO_HEADER))
    if not any(line.strip() for _, line in top):
        yield from (Item(name, format, copied=line.rstrip("\r\n")) for _, line in top)
        return
    if error := next(filter(None, (undecoded(line) for _, line in top)), None):
        raise BadInputError(f"{name}: {error}")
    header, delimiter, titles = _find_header(name, top, format, column)
    above = [_Record([line], None) for line in top[: header.lines[0][0] - 1]]
    for record in [*above, header]:
        copied = mark + record.written + (delimiter + NEW_COLUMN) * (record is header)
        yield Item(name, format, copied=copied, line_end=record.line_end())
        mark = ""

    for record in _records(chain(top[header.lines[-1][0] :], rest), delimiter, len(titles)):
        place, written, cells = f"{name}:{record.lines[0][0]}", record.written, record.cells
        line_end = record.line_end(header.line_end())
        if not written.replace(delimiter, "").strip(' "\t'):
            yield Item(place, format, copied=written, line_end=line_end)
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
        yield Item(place, format, row, error, cells=padded, delimiter=delimiter, line_end=line_end)


def table_line(item: Item, text: str) -> str:
    """A spreadsheet would run a cell that looks like a formula, so an apostrophe escapes it."""
    if not text:
        return item.cells
    line = io.StringIO()
    cell = "'" + text if text.lstrip(" ").startswith(_FORMULA_STARTS) else text
    csv.writer(line, delimiter=item.delimiter).writerow([cell])
    return item.cells + line.getvalue().removesuffix("\r\n")


def _find_header(
    name: str, lines: list[tuple[int, str]], format: str, column: str
) -> tuple[_Record, str, list[str]]:
    """The first row that names the column, under the delimiter that parts it the most."""
    delimiters = "\t" + _DELIMITERS if format == "tsv" else _DELIMITERS
    readings = [
        (record, delimiter, [_title(cell) for cell in _cells(record.written, delimiter)])
        for delimiter in delimiters
        for record in _records(lines, delimiter)
    ]

    def rank(reading: tuple[_Record, str, list[str]]) -> tuple[bool, int, int]:
        filled = sum(map(bool, reading[2]))
        return filled < 2, reading[0].lines[0][0], -len(reading[2])

    if naming := [reading for reading in readings if _title(column) in reading[2]]:
        return min(naming, key=rank)
    header, delimiter, _ = min(
        (r for r in readings if any(r[2]) and "sep=" not in r[0].written),
        key=rank,
        default=readings[0],
    )
    titles = ", ".join(" ".join(cell.split()) for cell in _cells(header.written, delimiter))
    raise BadInputError(
        f'{name}:{header.lines[0][0]}: no column "{column}". The columns are: {titles:.300}. '
        "Choose one with --column."
    )


def _records(lines: Lines, delimiter: str, columns: int = 0) -> Iterator[_Record]:
    """A stray quote spoils only its own line."""
    rest = iter(lines)
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def feed() -> Iterator[str]:
        while numbered := again.popleft() if again else next(rest, None):
            taken.append(numbered)
            yield numbered[1].rstrip("\r\n") + "\n"

    while True:
        taken.clear()
        try:
            cells = next(_reader(feed(), delimiter, strict=True), None)
        except csv.Error:
            cells = None
        if not taken:
            return
        if cells is None or (delimiter == "\t" and _swallows_a_row(taken, cells, columns)):
            again.extendleft(reversed(taken[1:]))
            yield _Record(taken[:1], None)
        else:
            yield _Record(taken.copy(), cells)


def _swallows_a_row(lines: list[tuple[int, str]], cells: list[str], columns: int) -> bool:
    """Two stray quotes can pair up. But a cell seldom holds a tab, least of all in a line that
    has just a row's worth of them."""
    has_row = any(line.count("\t") == columns - 1 for _, line in lines[1:])
    return has_row and any("\t" in cell for cell in cells)


def _reader(lines: Iterator[str], delimiter: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _cells(line: str, delimiter: str) -> list[str]:
    return next(_reader(iter(io.StringIO(line, newline=None)), delimiter, strict=False), [])


def _title(cell: str) -> str:
    return " ".join(cell.split()).casefold()
