"""Synonyms, opposites and rivals, from `senses.txt`.

The aligner links words that fill one slot, such as `rose` and `fell`, as readily as words that mean
the same, and the encoder finds them as alike. So this has to be listed.
"""

from collections import defaultdict
from functools import cache
from pathlib import Path

_NEGATIVE_PREFIXES = ("un", "non", "non-", "anti", "anti-", "counter")
_LATIN_PREFIXES = ("in", "im", "il", "ir", "dis")
_SHORTEST_NEGATED = 4  # letters: `unsafe` denies `safe`, but `unit` does not deny `it`


@cache
def _lines(kind: str) -> dict[str, set[tuple[int, int]]]:
    """For each word, the lines of this kind that it is on, and its side of each."""
    places = defaultdict(set)
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    for number, line in enumerate(lines):
        for side, words in enumerate(line[1:].split("/") if line.startswith(kind) else ()):
            for word in words.split():
                places[word].add((number, side))
    return dict(places)


def _share_a_line(kind: str, word: str, other: str) -> bool:
    return not _lines(kind).get(word, set()).isdisjoint(_lines(kind).get(other, ()))


def are_synonyms(word: str, other: str) -> bool:
    return _share_a_line("=", word, other) or _share_a_line("!", word, other)


def are_rivals(word: str, other: str) -> bool:
    return _share_a_line("|", word, other)


def are_opposites(word: str, other: str, are_qualities: bool) -> bool:
    """`inactive` denies `active`, but `inform` does not deny `form`."""
    short, long = sorted((word, other), key=len)
    prefixes = _NEGATIVE_PREFIXES + _LATIN_PREFIXES * are_qualities
    if len(short) >= _SHORTEST_NEGATED and long.removesuffix(short) in prefixes:
        return True
    theirs = _lines("!").get(other, ())
    return any((line, 1 - side) in theirs for line, side in _lines("!").get(word, ()))


def has_sort(word: str, sort: str) -> bool:
    """Is it on the line `: SORT …`?"""
    return _share_a_line(":", word, sort.upper())
