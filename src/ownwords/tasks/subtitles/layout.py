"""Where the lines of one cue should break, once its words are known."""

from collections.abc import Collection, Sequence

_UNEVENNESS = 12.0  # the cost of lines that differ by the whole of the text


def line_starts(
    widths: Sequence[int], costs: Sequence[float], forced: Collection[int], fewest: int, width: int
) -> list[int]:
    """The words that start a line after the first, for as few lines as will do.

    `costs` are of a break before each word. A word that is wider than a line has one to itself.
    """
    used, needed = widths[0], 1
    for k in range(1, len(widths)):
        used += widths[k] + 1
        if used > width or k in forced:
            used, needed = widths[k], needed + 1
    lines, total = min(max(fewest, needed), len(widths)), sum(widths) + len(widths) - 1
    best: dict[int, tuple[float, list[int]]] = {0: (0.0, [])}  # by the words laid out
    for _ in range(lines):
        before, best = best, {}
        for first, (cost, starts) in before.items():
            used = -1
            for last in range(first, len(widths)):
                used += widths[last] + 1
                if last > first and (used > width or last in forced):
                    break
                uneven = _UNEVENNESS * abs(used / total - 1 / lines)
                option = cost + costs[first] + uneven, [*starts, first]
                best[last + 1] = min(best.get(last + 1, option), option)
    return best[len(widths)][1][1:]
