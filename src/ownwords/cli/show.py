"""Where an output came from, for people."""

from collections.abc import Sequence
from itertools import groupby

_COLOURS = (36, 33, 35, 32, 34)


def struck_out(text: str, spans: Sequence[tuple[int, int]], colour: bool) -> str:
    """Without colour a cut is written [-like this-], as wdiff and git do."""
    opening, closing = ("\x1b[2;9m", "\x1b[0m") if colour else ("[-", "-]")
    parts, position = [], 0
    for start, end in [*sorted(spans), (len(text), len(text))]:
        gap = text[position:start]
        cut = gap.strip()
        parts += [gap.replace(cut, opening + cut + closing, 1) if cut else gap, text[start:end]]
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
