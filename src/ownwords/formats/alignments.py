"""Rows for training and evaluating alignment: two tokenized texts, and their links."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ownwords.errors import BadInputError
from ownwords.formats.pairs import required_rows

Links = frozenset[tuple[int, int]]


@dataclass(frozen=True)
class AlignmentRow:
    source: str
    target: str
    sure: Links
    possible: Links = frozenset()  # besides the sure ones
    id: Any = None

    def links(self, possible: bool) -> Links:
        return self.sure | self.possible if possible else self.sure


def read_alignments(path: Path) -> list[AlignmentRow]:
    rows = []
    for place, row in required_rows(path):
        source, target = row.get("source"), row.get("target")
        if not (isinstance(source, str) and isinstance(target, str)):
            raise BadInputError(f'{place}: "source" and "target" must be texts.')
        sure = checked_links(f'{place}: "sure"', row.get("sure"), source, target)
        possible = checked_links(f'{place}: "possible"', row.get("possible") or [], source, target)
        rows.append(AlignmentRow(source, target, sure, possible, row.get("id")))
    return rows


def checked_links(what: str, links: object, source: str, target: str) -> Links:
    sizes = len(source.split()), len(target.split())
    if not isinstance(links, list):
        raise BadInputError(f"{what} must be a list of links, such as [[0, 0], [1, 2]].")
    for link in links:
        is_pair = isinstance(link, list) and [type(index) for index in link] == [int, int]
        if not (is_pair and 0 <= link[0] < sizes[0] and 0 <= link[1] < sizes[1]):
            raise BadInputError(
                f"{what} has the link {link!r:.40}. A link is [i, j], counted from 0 over the "
                f"{sizes[0]} and {sizes[1]} tokens that spaces part."
            )
    return frozenset((i, j) for i, j in links)
