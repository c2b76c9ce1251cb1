"""Plain text and JSON Lines."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from ownwords.errors import BadInputError, TooLargeError
from ownwords.formats.items import Item, undecoded
from ownwords.formats.jsonl import parse_row

Lines = Iterable[tuple[int, str]]  # numbered from 1, without their line ends
LONGEST = 16_000_000  # characters held of one line or item; far past what an item may have


def text_item(place: str, text: str) -> Item:
    return Item(place, "text", {"text": text}, undecoded(text))


def json_item(place: str, line: str) -> Item:
    if not line.strip():
        return Item(place, "jsonl", copied="")
    if len(line) >= LONGEST:
        return Item(
            place,
            "jsonl",
            error=TooLargeError(f"The line is past the limit of {LONGEST:,} characters."),
        )
    try:
        return Item(place, "jsonl", parse_row(line), undecoded(line))
    except BadInputError as error:
        return Item(place, "jsonl", error=undecoded(line) or error)


def read_json_lines(name: str, lines: Lines) -> Iterator[Item]:
    return (json_item(f"{name}:{number}", line) for number, line in lines)


def read_text(name: str, lines: Lines, per: str) -> Iterator[Item]:
    if per == "line":
        yield from (text_item(f"{name}:{number}", line) for number, line in lines)
    elif per == "group":
        for has_words, group in groupby(lines, lambda numbered: bool(numbered[1].strip())):
            for item in _joined(name, group) if has_words else ():
                yield replace(item, row={"sentences": item.row["text"].split("\n")})
    elif per == "file":
        yield from _joined(name, lines)
    else:
        for has_words, group in groupby(lines, lambda numbered: bool(numbered[1].strip())):
            if has_words:
                yield from _joined(name, group)
            else:
                yield from (Item(f"{name}:{number}", "text", copied=line) for number, line in group)


def _joined(name: str, lines: Lines) -> Iterator[Item]:
    held: list[str] = []
    first = size = 0
    for number, line in lines:
        first = first or number
        held.append(line)
        size += len(line) + 1
        if size > LONGEST:
            break
    if held:
        yield text_item(f"{name}:{first}", "\n".join(held))
