"""Pairs of texts to align: on one line, in a row of JSON Lines, or side by side in two files."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from ownwords.errors import BadInputError
from ownwords.formats.items import Item
from ownwords.formats.lines import text_item
from ownwords.formats.sources import STANDARD_INPUT, Sources

SEPARATOR = "|||"
_LINES_LOOKED_AT = 20


@dataclass(frozen=True)
class Bitext(Sources):
    """Two plain files are the two sides, unless both are made of pairs. So are two texts."""

    may_be_versions: bool = False  # then files whose lines are out of step are one pair

    def __iter__(self) -> Iterator[Item]:
        if "docx" in map(self.format_of, self.files):
            return self._with_word()
        if len(self.texts) == 2 and not self.files and self.format != "jsonl":
            first, second = Sources([], self.texts)
            if not any(SEPARATOR in text for text in self.texts):
                return iter([_paired(first, second)])
        if (
            len(self.files) == 2
            and not self.texts
            and "jsonl" not in map(self.format_of, self.files)
        ):
            sides = [self._rereadable(path) for path in self.files]
            if self.per != "line" or not all(map(_has_pairs, sides)):
                if self.may_be_versions and _are_out_of_step(*sides):
                    texts = ("\n".join(x.row["text"] for x in side).rstrip() for side in sides)
                    return iter([_paired(*map(text_item, map(self.name_of, self.files), texts))])
                return self._side_by_side(*sides)
            return (_split(item) for side in sides for item in side)
        if self.per != "line":
            raise BadInputError("--per needs two files: the source and the target.")
        return map(_split, super().__iter__())

    def format_of(self, path: Path) -> str:
        format = super().format_of(path)
        if format in ("csv", "conllu"):
            raise BadInputError(
                f"{path}: pairs come as text, TSV or JSON Lines, and this is {format}."
            )
        return "text" if format == "tsv" else format

    def _with_word(self) -> Iterator[Item]:
        """A Word file has no lines, so it is one text unless its paragraphs are asked for."""
        if len(self.files) != 2 or self.texts or "jsonl" in map(self.format_of, self.files):
            raise BadInputError(
                "A Word file is one side. Give two files: the source and the target."
            )
        whole = replace(self, per="file") if self.per == "line" else self
        return whole._side_by_side(*map(whole._rereadable, self.files))

    def _rereadable(self, path: Path) -> Iterable[Item]:
        if self.format_of(path) == "docx":
            name, text = self.name_of(path), self.word_document(path).text
            if self.per == "file":
                return [text_item(name, text)]
            return [text_item(f"{name}:{k}", x) for k, x in enumerate(text.split("\n"), 1)]
        side = Sources([path], [], "text", self.encoding, self.per)
        return side if path != STANDARD_INPUT and path.is_file() else list(side)

    def _side_by_side(self, *sides: Iterable[Item]) -> Iterator[Item]:
        def items(side: Iterable[Item]) -> Iterator[Item]:
            return (item for item in side if item.copied is None)

        # Blank lines at the end of one file are not a difference in length.
        counts = [sum(1 for _ in items(side)) for side in sides]
        filled = [
            max((k for k, x in enumerate(items(s), 1) if x.row["text"].strip()), default=0)
            for s in sides
        ]
        if min(counts) < max(filled):
            raise BadInputError(
                f"{self.files[0]} has {counts[0]} {self.per}s and {self.files[1]} has {counts[1]}, "
                "so they cannot be paired. To align them as whole texts, add --per file."
            )
        return (_paired(*pair) for pair in zip(*map(items, sides), strict=False))


def _has_pairs(side: Iterable[Item]) -> bool:
    texts = [
        item.row["text"] for item in islice(side, _LINES_LOOKED_AT) if item.row["text"].strip()
    ]
    return 2 * sum(SEPARATOR in text or "\t" in text.strip() for text in texts) > len(texts)


def _are_out_of_step(*sides: Iterable[Item]) -> bool:
    """Their last lines have different numbers, or a line that each has once does."""
    ends, places = set(), []
    for side in sides:
        lines = {k: hash(text) for k, x in enumerate(side) if (text := x.row["text"].strip())}
        counts = Counter(lines.values())
        ends.add(max(lines, default=-1))
        places.append({line: k for k, line in lines.items() if counts[line] == 1})
    ours, theirs = places
    return len(ends) > 1 or any(theirs.get(line, k) != k for line, k in ours.items())


def _paired(first: Item, second: Item) -> Item:
    row = {"source": first.row["text"], "target": second.row["text"]}
    failed = first if first.error or not second.error else second
    return Item(failed.place, "text", row, failed.error)


def _split(item: Item) -> Item:
    if item.format != "text" or item.error:
        return item
    line = item.row["text"]
    fields = line.split(SEPARATOR if SEPARATOR in line else "\t") if line.strip() else ["", ""]
    while len(fields) > 2 and not fields[-1].strip():
        fields.pop()
    if len(fields) != 2:
        found = "no separator" if len(fields) == 1 else f"{len(fields)} fields"
        message = f"The line has {found}. Write source {SEPARATOR} target, or part them by one tab."
        return replace(item, error=BadInputError(message))
    return replace(item, row={"source": fields[0].strip(), "target": fields[1].strip()})
