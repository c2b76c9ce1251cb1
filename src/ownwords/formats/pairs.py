"""Rows for training and evaluation: a text and its references."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from ownwords.errors import BadInputError
from ownwords.formats.amr import read_amr
from ownwords.formats.conllu import parse_sentence
from ownwords.formats.frames import read_frames
from ownwords.formats.jsonl import parse_row
from ownwords.formats.sources import Sources

STYLES = ("edit", "news", "headline")


@dataclass(frozen=True)
class Pair:
    text: str
    references: list[str]
    style: str = "edit"
    id: Any = None
    conllu: str | None = None  # the text's own tokens and parse
    frames: Any = None
    amr: str | None = None


def read_rows(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each JSON Lines row (perhaps gzipped) or CoNLL-U sentence, with its file and line."""
    if Sources([], []).format_of(path) == "conllu":
        for item in Sources([path], []):
            if item.error:
                raise BadInputError(f"{item.place}: {item.error}")
            if item.row:
                yield item.place, item.row
        return
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    place = f"{path}:{number}"
                    try:
                        yield place, parse_row(line)
                    except BadInputError as error:
                        raise BadInputError(f"{place}: {error}") from error
    except (OSError, EOFError) as error:
        raise BadInputError(f"{path}: {getattr(error, 'strerror', None) or error}.") from error
    except UnicodeError as error:
        raise BadInputError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from error


def required_rows(path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    rows = read_rows(path)
    if (first := next(rows, None)) is None:
        raise BadInputError(f"{path}: the file has no rows.")
    return chain([first], rows)


def read_texts(path: Path) -> list[str]:
    return [text_of(place, row) for place, row in read_rows(path)]


def read_pairs(path: Path, style: str = "edit") -> list[Pair]:
    """A row's own `style` overrides `style`."""
    pairs = []
    for place, row in required_rows(path):
        references = texts_of(place, row, "references")
        own_style = style_of(place, row, style)
        text, conllu = text_of(place, row), row.get("conllu")
        frames, amr = row.get("frames"), row.get("amr")
        try:
            if conllu is not None:
                parse_sentence(str(conllu), text)
            if frames is not None:
                read_frames(frames, text)
            if amr is not None:
                read_amr(str(amr), text)
        except BadInputError as error:
            raise BadInputError(f"{place}: {error}") from error
        pairs.append(Pair(text, references, own_style, row.get("id"), conllu, frames, amr))
    return pairs


def style_of(place: str, row: dict[str, Any], otherwise: str) -> str:
    if row.get("style", otherwise) not in STYLES:
        raise BadInputError(f'{place}: "style" must be edit, news or headline.')
    return str(row.get("style", otherwise))


def texts_of(place: str, row: dict[str, Any], key: str) -> list[str]:
    texts = row.get(key)
    if not (texts and isinstance(texts, list) and all(map(_has_words, texts))):
        raise BadInputError(f'{place}: "{key}" must be a list of one or more texts.')
    return texts


def text_of(place: str, row: dict[str, Any]) -> str:
    if not _has_words(row.get("text")):
        raise BadInputError(f'{place}: "text" must be a text with at least one word.')
    return str(row["text"])


def _has_words(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())
