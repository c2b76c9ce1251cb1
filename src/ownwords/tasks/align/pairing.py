"""An alignment's links as a reader would pair the words.

Links say what means the same. A reader also expects a word that stayed to be paired with itself
alone, a word with the one that took its place, and nothing to have moved by coincidence.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ownwords.tasks.align.notes import Fact, Notes
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.align.version import FREE, longest_rising

_LONGEST_REPLACEMENT = 3  # words a side
_WITH_STOP = re.compile(r"(.*\w)[.!?]+")
_SPACED = re.compile(r"\S+")


class Word(NamedTuple):
    """A word with its clitics, or a mark."""

    start: int
    end: int
    text: str
    sentence: int
    facts: tuple[Fact, ...]

    @property
    def is_mark(self) -> bool:
        return not (self.text[0].isalnum() or any(map(str.isalnum, self.text)))


class Unit(NamedTuple):
    """Words of each text that stand for each other, in order."""

    ours: Sequence[int]
    theirs: Sequence[int]


Sides = tuple[list[Word], list[Word]]


def paired(source: str, target: str, alignment: Alignment) -> tuple[Sides, list[Unit]]:
    """The units are in the source's order."""
    spans, notes = (alignment.source_tokens, alignment.target_tokens), alignment.notes
    ours, of_ours = _words(source, spans[0], notes and notes[0], _spelled(target, spans[1]))
    theirs, of_theirs = _words(target, spans[1], notes and notes[1], _spelled(source, spans[0]))
    sides = ours, theirs
    links = (link for i, j in _links(alignment) for link in product(of_ours[i], of_theirs[j]))
    units = _sorted(part for unit in _connected(links) for part in _split(unit, sides))
    units = _without_swaps(_without_strays(units, sides), sides)
    units = _sorted([*units, *_unchanged_neighbours(units, sides)])
    return sides, _sorted([*units, *_replacements(units, sides)])


def in_order(units: Sequence[Unit]) -> set[int]:
    """The places of the most units that kept their order."""
    return set(longest_rising([unit.theirs[0] for unit in units]))


def _links(alignment: Alignment) -> Sequence[tuple[int, int]]:
    """What a diff finds identical is paired so, even where the model links it otherwise."""
    if alignment.notes is None:
        return alignment.links
    ours, theirs = (notes.twin for notes in alignment.notes)
    anchors = [(i, j) for i, j in enumerate(ours) if j != FREE]
    return anchors + [(i, j) for i, j in alignment.links if ours[i] == theirs[j] == FREE]


def _sorted(units: Iterable[Unit]) -> list[Unit]:
    return sorted(units, key=lambda unit: unit.ours[0])


def _spelled(text: str, spans: Sequence[tuple[int, int]]) -> set[str]:
    return {text[start:end].casefold() for start, end in spans}


def _words(
    text: str, spans: Sequence[tuple[int, int]], notes: Notes | None, others: set[str]
) -> tuple[list[Word], list[range]]:
    """With the words of each token. A full stop is a token of its own only where a sentence ends,
    so one that is not is split off here if the other text has the word without it."""
    words: list[Word] = []
    of_token = []
    for token, (start, end) in enumerate(spans):
        sentence = notes.sentence_of[token] if notes else 0
        facts = tuple(notes.facts.get(token, ())) if notes else ()
        is_clitic = words and words[-1].end == start and text[start - 1].isalnum()
        if is_clitic and any(map(str.isalpha, text[start:end])):
            host = words.pop()
            start, facts = host.start, host.facts + facts
        first = len(words)
        if not text[start:end].isalnum():
            *inner, (start, _) = (found.span() for found in _SPACED.finditer(text, start, end))
            words += [Word(a, b, text[a:b], sentence, facts) for a, b in inner]  # `some code`
            stopped = _WITH_STOP.fullmatch(text, start, end)
            if stopped and stopped[1].casefold() in others:
                words.append(Word(start, stopped.end(1), stopped[1], sentence, facts))
                start, facts = stopped.end(1), ()
        words.append(Word(start, end, text[start:end], sentence, facts))
        of_token.append(range(first, len(words)))
    return words, of_token


def _connected(links: Iterable[tuple[int, int]]) -> Iterator[Unit]:
    neighbours: dict[int, list[int]] = {}  # a target word j is ~j
    for i, j in links:
        neighbours.setdefault(i, []).append(~j)
        neighbours.setdefault(~j, []).append(i)
    while neighbours:
        word, queue = neighbours.popitem()
        members = [word]
        for word in queue:
            if word in neighbours:
                members.append(word)
                queue += neighbours.pop(word)
        yield Unit(sorted(w for w in members if w >= 0), sorted(~w for w in members if w < 0))


def _split(unit: Unit, sides: Sides) -> Iterator[Unit]:
    """A word that is on both sides of a unit is not reworded."""
    if len(unit.ours) == len(unit.theirs) == 1:
        yield unit
        return
    ours, theirs = (
        [side[w].text.casefold() for w in words] for side, words in zip(sides, unit, strict=True)
    )
    same = {
        unit.ours[block.a + k]: unit.theirs[block.b + k]
        for block in Indel.editops(ours, theirs).as_matching_blocks()
        for k in range(block.size)
    }
    yield from (Unit([i], [j]) for i, j in same.items())
    rest = Unit(sorted({*unit.ours} - {*same}), sorted({*unit.theirs} - {*same.values()}))
    if all(rest):
        yield rest


def _without_strays(units: list[Unit], sides: Sides) -> list[Unit]:
    """Two sentences that share only a word or two are not versions of each other, and a mark does
    not move by itself."""
    ours, theirs = sides
    pairs = [(ours[unit.ours[0]].sentence, theirs[unit.theirs[0]].sentence) for unit in units]
    is_mark = [ours[unit.ours[0]].is_mark for unit in units]
    shared = Counter(pair for pair, mark in zip(pairs, is_mark, strict=True) if not mark)
    sizes = [Counter(word.sentence for word in side if not word.is_mark) for side in sides]
    related = {
        (k, m)
        for k, m in pairs
        if shared[k, m] >= 4 or 3 * shared[k, m] > min(sizes[0][k], sizes[1][m]) or not sizes[0][k]
    }
    has_version = {k for k, _ in related}, {m for _, m in related}
    is_single = len(sizes[0]) == len(sizes[1]) == 1
    stayed, corners = in_order(units), _corners(units, sides)

    def is_meant(place: int) -> bool:
        (k, m), (first, second) = pairs[place], units[place]
        if place in stayed and (is_single or (k, m) in related):
            return True
        has_company = (first[0], second[0]) in corners[1] or (
            (first[-1] + 1, second[-1] + 1) in corners[0]
        )
        if place in stayed:
            return has_company and (k in has_version[0] or m in has_version[1])
        return (is_single or (k, m) in related) and (has_company or not is_mark[place])

    return [unit for place, unit in enumerate(units) if is_meant(place)]


def _corners(
    units: Sequence[Unit], sides: Sides
) -> tuple[set[tuple[int, int]], set[tuple[int, int]]]:
    """The pairs of places at which a unit starts, and those at which one ends. The texts' own
    ends count as units."""
    starts = {(unit.ours[0], unit.theirs[0]) for unit in units}
    ends = {(unit.ours[-1] + 1, unit.theirs[-1] + 1) for unit in units}
    return starts | {(len(sides[0]), len(sides[1]))}, ends | {(0, 0)}


def _without_swaps(units: list[Unit], sides: Sides) -> list[Unit]:
    """Where a name or a number has taken another's place, that is the change, and not its move:
    Acme sued Borden, and Borden sued Acme."""
    plain = [unit for unit in units if not sides[0][unit.ours[0]].facts]
    frame = [plain[place] for place in sorted(in_order(plain))]
    bounds = [Unit([-1], [-1]), *frame, Unit([len(sides[0])], [len(sides[1])])]
    slots: tuple[dict[int, int], dict[int, int]] = {}, {}
    for slot, (before, after) in enumerate(pairwise(bounds)):
        gaps = [range(a[-1] + 1, b[0]) for a, b in zip(before, after, strict=True)]
        if all(0 < len(gap) <= _LONGEST_REPLACEMENT for gap in gaps):
            ours, theirs = (
                {fact.meaning for w in gap for fact in side[w].facts}
                for side, gap in zip(sides, gaps, strict=True)
            )
            if ours & theirs & {"name", "number", "modal"}:
                for side, gap in zip(slots, gaps, strict=True):
                    side |= dict.fromkeys(gap, slot)
    return [unit for unit in units if slots[0].get(unit.ours[0]) == slots[1].get(unit.theirs[0])]


def _loose(units: Sequence[Unit], sides: Sides) -> tuple[set[int], set[int]]:
    """The words in no unit."""
    ours = set(range(len(sides[0]))).difference(*(unit.ours for unit in units))
    return ours, set(range(len(sides[1]))).difference(*(unit.theirs for unit in units))


def _unchanged_neighbours(units: Sequence[Unit], sides: Sides) -> Iterator[Unit]:
    """Loose words that are the same, next to the same unit, in sentences that share another."""
    (ours, theirs), loose = sides, _loose(units, sides)
    related = {(ours[unit.ours[0]].sentence, theirs[unit.theirs[0]].sentence) for unit in units}
    starts, ends = _corners(units, sides)
    for places, step in ((ends, 1), ({(i - 1, j - 1) for i, j in starts}, -1)):
        for i, j in sorted((i, j) for i, j in places if i in loose[0] and j in loose[1]):
            while (
                i in loose[0]
                and j in loose[1]
                and ours[i].text.casefold() == theirs[j].text.casefold()
                and (ours[i].sentence, theirs[j].sentence) in related
            ):
                loose[0].remove(i)
                loose[1].remove(j)
                yield Unit([i], [j])
                i, j = i + step, j + step


def _replacements(units: Sequence[Unit], sides: Sides) -> Iterator[Unit]:
    """A few loose words in each text, between the same two units."""
    loose, (starts, ends) = _loose(units, sides), _corners(units, sides)
    for i, j in ends:
        k, m = i, j
        while k in loose[0] and k - i < _LONGEST_REPLACEMENT:
            k += 1
        while m in loose[1] and m - j < _LONGEST_REPLACEMENT:
            m += 1
        if k > i and m > j and (k, m) in starts:
            yield from _split(Unit(range(i, k), range(j, m)), sides)
