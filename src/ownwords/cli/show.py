"""Where an output came from, for people."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ownwords.tasks.align.changes import MarkedSpan, changes
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.summarize.result import Summary
from ownwords.text.document import text_of

Spans = Sequence[tuple[int, int]]
_COLOURS = (36, 33, 35, 32, 34)
_CHANGES = {
    "dropped": ("[-{words}-]", 31),
    "added": ("{{+{words}+}}", 32),
    "reworded": ("[{number}~ {words}]", 33),
    "moved": ("[{number}> {words}]", 36),
    "moved and reworded": ("[{number}>~ {words}]", 35),
}


class Source(NamedTuple):
    """A text, the spans of it that an output keeps, and those whose loss is doubtful."""

    text: str
    spans: Spans
    doubts: Spans | None = None
    name: str = ""


def struck_out(text: str, spans: Spans, colour: bool, doubts: Spans | None = None) -> str:
    """Without colour a cut is written [-like this-], as wdiff and git do. (?) marks a doubt."""
    parts, position, doubted = [], 0, sorted(start for start, _ in doubts or ())
    for start, end in [*sorted(spans), (len(text), len(text))]:
        gap = text[position:start]
        if cut := gap.strip():
            is_doubtful = bisect_left(doubted, position) < bisect_left(doubted, start)
            struck = f"\x1b[{33 if is_doubtful else 2};9m{cut}\x1b[0m" if colour else f"[-{cut}-]"
            gap = gap.replace(cut, struck + "(?)" * is_doubtful, 1)
        parts += [gap, text[start:end]]
        position = end
    return "".join(parts)


def by_source(
    sentences: Sequence[str], text: str, spans: Sequence[tuple[int, int, int]], colour: bool
) -> str:
    """Each input with what was not taken struck out, and then the fusion, run by numbered run."""
    lines = [
        f"{k + 1}: {struck_out(sentence, [span[1:] for span in spans if span[0] == k], colour)}"
        for k, sentence in enumerate(sentences)
    ]
    runs = []
    for k, run in groupby(spans, key=lambda span: span[0]):
        words = " ".join(sentences[k][start:end] for _, start, end in run)
        runs.append(
            f"\x1b[{_COLOURS[k % len(_COLOURS)]}m[{k + 1}: {words}]\x1b[0m"
            if colour
            else f"[{k + 1}: {words}]"
        )
    return "\n".join([*lines, f"   {' '.join(runs)}", f"=> {text}", ""])


def sources_of(row: Mapping[str, Any], summary: Summary) -> list[Source]:
    """Each document, or ready-split sentence."""
    texts = row["sentences"] if row.get("documents") is None else row["documents"]
    taken, doubted = defaultdict(list), defaultdict(list)
    for k, start, end in summary.spans:
        taken[k].append((start, end))
    for k, start, end in summary.doubts or ():
        doubted[k].append((start, end))
    numbered = enumerate([texts] if isinstance(texts, str) else texts)
    return [Source(text_of(text), taken[k], doubted[k]) for k, text in numbered]


def by_document(row: Mapping[str, Any], summary: Summary, colour: bool) -> str:
    """Each source with what was not taken struck out."""
    sources = sources_of(row, summary)
    return "\n".join(struck_out(x.text, x.spans, colour, x.doubts) for x in sources)


def with_changes(source: str, target: str, alignment: Alignment, colour: bool) -> str:
    """Both texts. The marks say everything, and colour only repeats them."""

    def marked(text: str, marked_spans: Sequence[MarkedSpan]) -> str:
        parts, position = [], 0
        for each in marked_spans:
            words = text[each.start : each.end]
            if each.kind in _CHANGES:
                form, code = _CHANGES[each.kind]
                words = form.format(words=words, number=each.number)
                if each.remark:
                    words += "{" + "!" * bool(each.meaning) + each.remark + "}"
                words = (
                    f"\x1b[{code}{';1;7' * bool(each.meaning)}m{words}\x1b[0m" if colour else words
                )
            parts += [text[position : each.start], words]
            position = each.end
        return "".join(parts)

    ours, theirs = map(marked, (source, target), changes(source, target, alignment))
    return f"source: {ours}\ntarget: {theirs}\n"
