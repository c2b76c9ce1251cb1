"""Stretches of a text, as offsets."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

Span = tuple[int, int]
NOWHERE: Span = (0, 0)
Item = TypeVar("Item")


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that overlap made one, and none empty."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start < result[-1][1]:
            result[-1] = result[-1][0], max(end, result[-1][1])
        elif start < end:
            result.append((start, end))
    return result


def overlapping(spans: Sequence[Span], span: Span) -> range:
    """The places of those that share something with `span`, or have it inside them if it is empty.
    They are in order, and none overlaps another."""
    first = bisect_right(spans, span[0], key=lambda each: each[1])
    return range(first, bisect_left(spans, span[1], key=lambda each: each[0]))


def within(items: Sequence[Item], span: Span, start: Callable[[Item], int]) -> Sequence[Item]:
    """Those that start inside `span`. They are in the order of their starts."""
    return items[bisect_left(items, span[0], key=start) : bisect_left(items, span[1], key=start)]


def trimmed(text: str, span: Span) -> Span:
    """Without the white space at its ends."""
    inner = text[span[0] : span[1]]
    start = span[1] - len(inner.lstrip())
    return start, start + len(inner.strip())
