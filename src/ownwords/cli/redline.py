"""What was cut, as one web page that loads nothing and runs nothing."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from itertools import groupby, pairwise
from pathlib import Path
from typing import TextIO

from ownwords.cli.output import open_output
from ownwords.cli.show import Source, Spans
from ownwords.constraints.units import CHARACTERS, WORDS, Unit

_TOP = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Redline</title>
<style>
body { font: 17px/1.6 system-ui, sans-serif; margin: 2rem auto; max-width: 76rem; padding: 0 1rem }
section { border-top: 1px solid #ccc; margin-top: 1.2rem }
h2 { font-size: 1rem; margin: .6rem 0 0; overflow-wrap: anywhere }
h3, .counts, .key { color: #555; font-size: .85rem; font-weight: normal; margin: 0 }
.sides { display: grid; gap: 0 2rem; grid-template-columns: repeat(auto-fit, minmax(18rem, 1fr)) }
.redline, .result { margin: .5rem 0; overflow-wrap: anywhere; white-space: pre-wrap }
del, s { color: #a11; background: #fdeaea }
.doubtful { color: #000; background: #fd5; outline: 1px dashed #850 }
.doubtful::after { content: "?"; display: inline-block; font-weight: bold; padding: 0 .2em }
.note { color: #a11; font-weight: bold; margin: .3rem 0 }
table { border-collapse: collapse; margin: .5rem 0 }
th, td { padding: .1rem 1.2rem .1rem 0; text-align: right }
th:first-child { text-align: left }
</style>
<h1>Redline</h1>
"""
_KEY = '<p class="key"><s>cut</s> <s class="doubtful">doubtful cut</s></p>\n'


class Redline:
    """Holds its sections until the end, because the totals come first."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = units
        self._sections: list[str] = []
        self._totals = {unit: [0, 0] for unit in units}
        self._doubtful: list[int] = []  # the sections to link to
        self._failed: list[int] = []
        self._doubts = 0

    def add(
        self,
        title: str,
        sources: Sequence[Source],
        result: str,
        confidence: float | None = None,
        note: str | None = None,
        context: tuple[str, str] = ("", ""),
    ) -> None:
        """An item: the texts that it was cut from, and what is left. `note` is a fault to show,
        and `context` what comes before and after."""
        if not any(source.text.strip() for source in sources):
            return
        counts = []
        for unit in self._units:
            before, after = sum(unit.measure(x.text) for x in sources), unit.measure(result)
            self._totals[unit][0] += before
            self._totals[unit][1] += after
            counts.append(f"{before:,} → {after:,} {unit.name}")
        if confidence is not None and confidence < 1:
            counts.append(f"confidence {confidence:.2f}")
        if doubts := sum(len(source.doubts or ()) for source in sources):
            self._doubts += doubts
            self._doubtful.append(len(self._sections) + 1)
        marked = "".join(
            f"<h3>{escape(source.name)}</h3>" * bool(source.name)
            + f'<p class="redline" dir="auto">{"".join(_marked(source))}</p>'
            for source in sources
        )
        above, below = (f'<p class="key">{escape(text)}</p>' * bool(text) for text in context)
        self._add(
            title,
            note,
            f'<p class="counts">{", ".join(counts)}</p>{above}'
            f'<div class="sides"><div>{marked}</div>'
            f'<p class="result" dir="auto">{escape(result)}</p></div>{below}',
        )

    def add_failure(self, title: str, message: str) -> None:
        self._add(title, message, "")

    def write(self, stream: TextIO) -> None:
        rows = "".join(
            f"<tr><th>{unit.name[0].upper()}{unit.name[1:]}<td>{before:,}<td>{after:,}"
            f"<td>{after / before if before else 1:.0%}"
            for unit, (before, after) in self._totals.items()
        )
        stream.write(f"{_TOP}<table><tr><th><th>Before<th>After<th>Kept{rows}</table>\n")
        stream.write(f"<p>Doubtful cuts: {self._doubts:,}{self._links(self._doubtful)}</p>\n")
        if self._failed:
            stream.write(f"<p>Failed: {len(self._failed):,}{self._links(self._failed)}</p>\n")
        stream.writelines([_KEY, *self._sections])

    def _add(self, title: str, note: str | None, body: str) -> None:
        number = len(self._sections) + 1
        if note:
            self._failed.append(number)
            body = f'<p class="note">{escape(note)}</p>{body}'
        self._sections.append(
            f'<section id="item-{number}"><h2>{escape(title)}</h2>{body}</section>\n'
        )

    def _links(self, numbers: list[int], most: int = 50) -> str:
        if not numbers or len(self._sections) == 1:
            return ""
        links = [f'<a href="#item-{number}">{number}</a>' for number in numbers[:most]]
        more = ["…"] * (len(numbers) > most)
        return f", in item{'s' * (len(numbers) > 1)} {', '.join(links + more)}"


@contextmanager
def open_redline(
    path: Path | None, units: Sequence[Unit] = (WORDS, CHARACTERS)
) -> Iterator[Redline | None]:
    """The page is written when the run ends. With no path there is none."""
    if path is None:
        yield None
        return
    with open_output(path) as stream:
        page = Redline(units)
        yield page
        page.write(stream)


def _marked(source: Source) -> Iterator[str]:
    text, kept, doubts = source.text, sorted(source.spans), sorted(source.doubts or ())

    def opening(piece: tuple[int, int]) -> str:
        if _covers(kept, piece[0]):
            return ""
        return '<del class="doubtful">' if _covers(doubts, piece[0]) else "<del>"

    edges = sorted({0, len(text), *(edge for span in kept + doubts for edge in span)})
    for tag, pieces in groupby(pairwise(edges), opening):
        words = "".join(text[start:end] for start, end in pieces)
        if tag and (cut := words.strip()):
            before, _, after = words.partition(cut)
            yield f"{before}{tag}{escape(cut)}</del>{after}"
        else:
            yield escape(words)


def _covers(spans: Spans, position: int) -> bool:
    last = bisect_right(spans, position, key=lambda span: span[0]) - 1
    return last >= 0 and position < spans[last][1]
