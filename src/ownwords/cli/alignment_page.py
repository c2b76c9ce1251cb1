"""Alignments as one web page that loads nothing and runs nothing."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate, pairwise

from ownwords.tasks.align.changes import MarkedSpan, changes
from ownwords.tasks.align.result import Alignment

TOP = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Alignments</title>
<style>
body { font: 17px/1.7 system-ui, sans-serif; margin: 2rem auto; max-width: 70rem; padding: 0 1rem }
section { border-top: 1px solid #ccc; margin-top: 1.5rem }
h2 { font-size: 1rem; color: #555 }
p { white-space: pre-wrap; overflow-wrap: anywhere }
figure { margin: 1rem 0; overflow: auto; max-height: 90vh }
del { background: #fdd } ins { background: #cfc } mark { background: none }
.reworded { background: #fe9 } .moved { outline: 2px dotted #36c }
.case { background: none; border-bottom: 3px solid #db0 }
.meaning { outline: 2px solid #b00; font-weight: 700 } small { color: #b00; font-weight: 700 }
sub { color: #555 } text { font: 13px ui-monospace, monospace }
line { stroke: #999 } rect { fill: #777 } .changed { stroke: #d70; fill: #d70 }
path { stroke: #e4e4e4 }
</style>
<h1>Alignments</h1>
<p><del>dropped</del> <ins>added</ins> <mark class="reworded">reworded</mark> \
<mark class="moved">moved</mark> <mark class="case">case</mark> \
<mark class="meaning">a number, name, denial or modal</mark></p>
"""
_LETTER, _CELL, _LONGEST_LABEL = 8, 17, 24  # pixels, pixels, characters
_MOST_DRAWN = 1_000  # tokens a side; a grid of more is too large to read, or to open


def failure(place: str, message: str) -> str:
    return f"<section><h2>{escape(place)}</h2><p>{escape(message)}</p></section>\n"


def section(place: str, source: str, target: str, alignment: Alignment) -> str:
    texts = source, target
    ours, theirs = (
        [text[start:end][:_LONGEST_LABEL] for start, end in spans]
        for text, spans in zip(
            texts, (alignment.source_tokens, alignment.target_tokens), strict=True
        )
    )
    if not (ours or theirs):
        return ""
    links = [(i, j, ' class="changed"' * (ours[i] != theirs[j])) for i, j in alignment.links]
    sides = zip(texts, changes(*texts, alignment), strict=True)
    parts = [f"<p>{''.join(_marked(*side))}</p>" for side in sides]
    if max(len(ours), len(theirs)) <= _MOST_DRAWN:
        parts += [_links(ours, theirs, links), _grid(ours, theirs, links)]
    return "\n".join([f"<section><h2>{escape(place)}</h2>", *parts, "</section>\n"])


def _marked(text: str, marked_spans: Sequence[MarkedSpan]) -> Iterator[str]:
    position = 0
    for each in marked_spans:
        yield escape(text[position : each.start])
        words, position = escape(text[each.start : each.end]), each.end
        if each.number:
            kinds = each.kind.replace(" and ", " ") + " case" * each.case
            kinds += " meaning" * bool(each.meaning)
            title = f"{each.kind}: {each.remark}" if each.remark else each.kind
            yield f'<mark class="{kinds}" title="{title}">{words}</mark><sub>{each.number}</sub>'
        elif tag := {"dropped": "del", "added": "ins"}.get(each.kind):
            kinds = ' class="meaning"' * bool(each.meaning)
            yield f"<{tag}{kinds}>{words}</{tag}>"
        else:
            yield words
        if each.meaning:
            yield f"<small> ({each.remark})</small>"


def _links(ours: list[str], theirs: list[str], links: list[tuple[int, int, str]]) -> str:
    rows = [
        list(accumulate((_LETTER * (len(w) + 1) for w in words), initial=0))
        for words in (ours, theirs)
    ]
    middles = [[(a + b) // 2 for a, b in pairwise(row)] for row in rows]
    shapes = [
        f'<text x="{x}" y="{y}" text-anchor="middle">{escape(word)}</text>'
        for words, xs, y in ((ours, middles[0], 14), (theirs, middles[1], 104))
        for word, x in zip(words, xs, strict=True)
    ]
    shapes += [
        f'<line{kind} x1="{middles[0][i]}" y1="20" x2="{middles[1][j]}" y2="90"/>'
        for i, j, kind in links
    ]
    return _figure("Links", max(rows[0][-1], rows[1][-1]), 112, shapes)


def _grid(ours: list[str], theirs: list[str], links: list[tuple[int, int, str]]) -> str:
    left, top = (_LETTER * max(map(len, words), default=0) + 8 for words in (ours, theirs))
    width, height = left + _CELL * len(theirs), top + _CELL * len(ours)
    rules = [f"M{left} {y}H{width}" for y in range(top, height + 1, _CELL)]
    rules += [f"M{x} {top}V{height}" for x in range(left, width + 1, _CELL)]
    shapes = [f'<path d="{"".join(rules)}"/>']
    shapes += [
        f'<text x="{left - 4}" y="{top + _CELL * i + 13}" text-anchor="end">{escape(word)}</text>'
        for i, word in enumerate(ours)
    ]
    shapes += [
        f'<text transform="translate({left + _CELL * j + 13} {top - 4}) rotate(-90)">'
        f"{escape(word)}</text>"
        for j, word in enumerate(theirs)
    ]
    size = f'width="{_CELL - 3}" height="{_CELL - 3}"'
    shapes += [
        f'<rect{kind} x="{left + _CELL * j + 2}" y="{top + _CELL * i + 2}" {size}/>'
        for i, j, kind in links
    ]
    return _figure("Alignment grid", width + 1, height + 1, shapes)


def _figure(title: str, width: int, height: int, shapes: list[str]) -> str:
    opening = f'<svg role="img" aria-label="{title}" width="{width}" height="{height}">'
    return f"<figure>{opening}{''.join(shapes)}</svg></figure>"
