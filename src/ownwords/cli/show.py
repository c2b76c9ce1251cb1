"""The input with its cuts struck out, for people."""

from collections.abc import Sequence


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
