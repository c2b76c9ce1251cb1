"""The input of `summarize`: all the text files are one item, and each JSON Lines row is another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ownwords.errors import BadInputError
from ownwords.formats.items import ENCODING_REMEDY, Item, undecoded
from ownwords.formats.lines import LONGEST
from ownwords.formats.sources import Sources
from ownwords.text.document import Document, text_of


@dataclass(frozen=True)
class Documents(Sources):
    def __iter__(self) -> Iterator[Item]:
        rows = [path for path in self.files if self.format_of(path) == "jsonl"]
        if rows or self.format == "jsonl":
            if self.format != "jsonl" and (self.texts or len(rows) < len(self.files)):
                raise BadInputError(
                    f"{rows[0]} is JSON Lines, whose rows are summarized one by one, so it cannot "
                    "go with text documents. Run them apart, or add --format text."
                )
            return Sources.__iter__(replace(self, files=rows))
        names = ["-t"] * bool(self.texts) + [self.name_of(path) for path in self.files]
        place = names[0] + (f" and {len(names) - 1} more" if len(names) > 1 else "")
        documents, room = list[str | Document](self.texts), LONGEST
        for path in self.files:
            is_word = self.format_of(path) == "docx"
            documents.append(self.word_document(path) if is_word else self._read(path, room))
            room = max(room - len(text_of(documents[-1])), 0)
        return iter([Item(place, "text", {"documents": documents})])

    def _read(self, path: Path, most: int) -> str:
        """With its line ends as they are, so that offsets hold."""
        try:
            with self.opened(path, newline="") as stream:
                text = stream.read(most)
        except UnicodeError:
            text = "\0"
        if "\0" in text or undecoded(text):
            raise BadInputError(
                f"{self.name_of(path)}: this is a binary file, or not "
                f"{self.encoding.removesuffix('-sig')} text. {ENCODING_REMEDY}"
            )
        return text
