"""A command's input: files, texts or standard input, as one stream of items."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from ownwords.errors import BadInputError
from ownwords.formats import conllu, lines, tables
from ownwords.formats.items import ENCODING_REMEDY, Item
from ownwords.formats.signatures import WORD_SUFFIXES, refuse_unless_text

if TYPE_CHECKING:
    from ownwords.text.document import Document

_DOCUMENTS = (".md", ".markdown", ".html", ".htm", ".json")
_FORMATS = {
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
    **{".csv": "csv", ".tsv": "tsv", ".tab": "tsv", ".conllu": "conllu", ".conll": "conllu"},
    **dict.fromkeys(WORD_SUFFIXES, "docx"),
}
STANDARD_INPUT = Path("-")


@dataclass(frozen=True)
class Sources:
    files: list[Path]
    texts: list[str]
    format: str | None = None
    encoding: str = "utf-8-sig"
    per: str = "line"
    column: str | None = None

    def __post_init__(self) -> None:
        try:
            "".encode(self.encoding)
        except LookupError as error:
            raise BadInputError(
                f"There is no encoding {self.encoding!r}. {ENCODING_REMEDY}"
            ) from error
        for path in self.files:
            if path != STANDARD_INPUT and (not os.access(path, os.R_OK) or path.is_dir()):
                hint = " To give the text itself, use -t." if " " in str(path) else ""
                raise BadInputError(f"{path}: no such file, or it cannot be read.{hint}")
            format = self.format_of(path)
            if self.per == "group" and format not in ("text", "jsonl"):
                raise BadInputError(
                    f"{path}: groups of sentences come as text or JSON Lines, and this is {format}."
                )
            if self.per not in ("line", "group") and format not in ("text", "docx"):
                raise BadInputError(f"{path}: --per is for plain text, and this is {format}.")
            if self.column and format not in ("csv", "tsv"):
                raise BadInputError(f"{path}: --column is for tables. Add --format csv or tsv.")

    def __iter__(self) -> Iterator[Item]:
        is_one_group = self.per == "group" and self.format != "jsonl"
        if is_one_group and self.texts:
            yield from lines.read_text(
                "-t", enumerate("\n".join(self.texts).split("\n"), 1), self.per
            )
        for text in [] if is_one_group else self.texts:
            yield (lines.json_item if self.format == "jsonl" else lines.text_item)("-t", text)
        for path in self.files:
            name = self.name_of(path)
            format = self.format_of(path)
            numbered = self._lines(path, name, as_typed=format in ("csv", "tsv"))
            if format == "text":
                yield from lines.read_text(name, numbered, self.per)
            elif format == "jsonl":
                yield from lines.read_json_lines(name, numbered)
            elif format == "conllu":
                yield from conllu.read_conllu(name, numbered)
            elif format == "docx":
                raise BadInputError(f"{name}: only compress, summarize and align read Word files.")
            else:
                is_first = not self.texts and path is self.files[0]
                yield from tables.read_table(
                    name, numbered, format, self.column or "text", is_first
                )

    def format_of(self, path: Path) -> str:
        return self.format or _FORMATS.get(path.suffix.lower(), "text")

    def first_document(self) -> Path | None:
        """A file whose name says that its several lines belong together."""
        for path in self.files:
            if path.suffix.lower() in _DOCUMENTS and not self.format and path.is_file():
                with path.open("rb") as file:
                    if b"\n" in file.read(lines.LONGEST).strip():
                        return path
        return None

    def name_of(self, path: Path) -> str:
        return "stdin" if path == STANDARD_INPUT else str(path)

    def opened_as_bytes(self, path: Path) -> BufferedReader:
        # Not sys.stdin, whose lock would stop Python from ending while a thread waits on it.
        source = sys.stdin.fileno() if path == STANDARD_INPUT else path
        return open(source, "rb", closefd=source is path)

    @contextmanager
    def opened(
        self, path: Path, newline: str | None = None, encoding: str = ""
    ) -> Iterator[TextIO]:
        """Bytes that do not decode are kept, so that they fail their own item only."""
        with self.opened_as_bytes(path) as file:
            refuse_unless_text(self.name_of(path), file.peek())
            with TextIOWrapper(file, encoding or self.encoding, "surrogateescape", newline) as text:
                yield text

    def word_document(self, path: Path) -> "Document":
        from ownwords.formats.word.blocks import read_word  # here, so that text needs no XML

        with self.opened_as_bytes(path) as file:
            return read_word(file, self.name_of(path))

    def _lines(self, path: Path, name: str, as_typed: bool) -> Iterator[tuple[int, str]]:
        """`as_typed` leaves them their line ends, and any byte-order mark."""
        wrong = BadInputError(
            f"{name}: this is not {self.encoding.removesuffix('-sig')} text. {ENCODING_REMEDY}"
        )
        encoding = self.encoding.removesuffix("-sig") if as_typed else self.encoding
        with self.opened(path, "" if as_typed else None, encoding) as stream:
            try:
                for number, line in enumerate(iter(lambda: stream.readline(lines.LONGEST), ""), 1):
                    if number == 1 and "\0" in line:
                        raise wrong
                    tail = line
                    while len(tail) == lines.LONGEST and not tail.endswith("\n"):
                        tail = stream.readline(lines.LONGEST)
                    # Files that were joined keep their byte-order marks.
                    yield (
                        number,
                        line if as_typed else line.removesuffix("\n").removeprefix("\ufeff"),
                    )
            except UnicodeError as error:
                raise wrong from error
