"""An alignment as an editor reads it: what was kept, reworded, moved, dropped and added."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from ownwords.tasks.align.notes import MEANINGS
from ownwords.tasks.align.pairing import Sides, Unit, Word, in_order, paired
from ownwords.tasks.align.result import Alignment


@dataclass(frozen=True)
class MarkedSpan:
    start: int  # in the text
    end: int
    kind: str  # same, reworded, moved, moved and reworded, dropped or added
    number: int | None = None  # which ties a change to its other side
    meaning: tuple[str, ...] = ()  # which of `MEANINGS` it changes
    case: bool = False  # its words differ only in their case

    @property
    def remark(self) -> str:
        return ", ".join(self.meaning) or "case" * self.case

    def to_record(self) -> dict[str, Any]:
        record = {"start": self.start, "end": self.end, "kind": self.kind, "number": self.number}
        remarks = {"meaning": list(self.meaning), "case": self.case}
        return record | {name: value for name, value in remarks.items() if value}


class _Label(NamedTuple):
    kind: str
    meaning: tuple[str, ...] = ()
    case: bool = False


def changes(
    source: str, target: str, alignment: Alignment
) -> tuple[list[MarkedSpan], list[MarkedSpan]]:
    """The spans of each text, in order."""
    sides, units = paired(source, target, alignment)
    meanings, stayed = _changed_meanings(sides, units), in_order(units)
    labels: dict[int | None, _Label] = {None: _Label("same")}
    numbers: tuple[dict[int, int | None], dict[int, int | None]] = {}, {}
    strayed, follows = _strayed_denials(units, stayed, sides[0]), None
    for place, unit in enumerate(units):
        label, number = _label(unit, sides, meanings, place not in stayed), len(labels) - 1
        if place in strayed:
            label = label._replace(meaning=_listed([{"denial", *label.meaning}]))
        if label.kind != "same" and not (
            follows == (unit.ours[0], unit.theirs[0]) and _continues(labels[number], label)
        ):
            number += 1
            labels[number] = _opening(label, unit, sides)
        is_same = label.kind == "same"
        follows = None if is_same else (unit.ours[-1] + 1, unit.theirs[-1] + 1)
        for side, words in zip(numbers, unit, strict=True):
            side |= dict.fromkeys(words, None if is_same else number)
    first, second = (
        list(_spans(*side, labels))
        for side in zip(sides, numbers, meanings, ("dropped", "added"), strict=True)
    )
    return first, second


def _label(
    unit: Unit, sides: Sides, meanings: Sequence[dict[int, set[str]]], is_moved: bool
) -> _Label:
    ours, theirs = (
        " ".join(side[w].text for w in words) for side, words in zip(sides, unit, strict=True)
    )
    if ours == theirs:
        return _Label("moved" if is_moved else "same")
    found = [side.get(w, set()) for side, words in zip(meanings, unit, strict=True) for w in words]
    kind = "moved and reworded" if is_moved else "reworded"
    return _Label(kind, _listed(found), case=ours.casefold() == theirs.casefold())


def _strayed_denials(units: Sequence[Unit], stayed: set[int], ours: list[Word]) -> set[int]:
    """The places of those that moved without the next word, and so deny something else."""
    starts = {(unit.ours[0], unit.theirs[0]) for unit in units}
    return {
        place
        for place, (first, second) in enumerate(units)
        if place not in stayed
        and any(fact.meaning == "denial" and not fact.against for fact in ours[first[0]].facts)
        and (first[-1] + 1, second[-1] + 1) not in starts
    }


def _opening(label: _Label, unit: Unit, sides: Sides) -> _Label:
    """Words that moved to or from the start of a sentence are not reworded by its capital."""
    starts_sentence = any(
        not words[0] or side[words[0] - 1].sentence != side[words[0]].sentence
        for side, words in zip(sides, unit, strict=True)
    )
    if label.case and label.kind == "moved and reworded" and starts_sentence:
        return label._replace(kind="moved")
    return label


def _continues(before: _Label, label: _Label) -> bool:
    return before == label or (before.kind == "moved" and before._replace(case=False) == label)


def _spans(
    words: list[Word],
    numbers: dict[int, int | None],
    meanings: dict[int, set[str]],
    loose_kind: str,
    labels: dict[int | None, _Label],
) -> Iterator[MarkedSpan]:
    for number, group in groupby(range(len(words)), key=lambda w: numbers.get(w, 0)):
        run = list(group)
        start, end = words[run[0]].start, words[run[-1]].end
        if number == 0:
            meaning = _listed([meanings.get(w, set()) for w in run])
            yield MarkedSpan(start, end, loose_kind, None, meaning)
        else:
            kind, meaning, case = labels[number]
            yield MarkedSpan(start, end, kind, number, meaning, case)


def _listed(found: Sequence[set[str]]) -> tuple[str, ...]:
    return tuple(meaning for meaning in MEANINGS if any(meaning in each for each in found))


def _changed_meanings(sides: Sides, units: Sequence[Unit]) -> list[dict[int, set[str]]]:
    """By side and word. A fact is changed if the other text lacks it, both in the word's unit and
    among the changed words that follow the same unchanged one: `cannot` may become `can not`."""
    unit_of = [{w: unit for unit in units for w in unit[side]} for side in (0, 1)]
    sites: list[dict[int, int]] = [{}, {}]  # of each changed word, named by a word of the source
    found: list[dict[int, Counter[object]]] = [defaultdict(Counter), defaultdict(Counter)]
    for side, words in enumerate(sides):
        site, others = -1, sides[1 - side]
        has_link = {words[w].sentence for w in unit_of[side]}
        for w, word in enumerate(words):
            unit = unit_of[side].get(w)
            if unit and [others[v].text.casefold() for v in unit[1 - side]] == [
                words[v].text.casefold() for v in unit[side]
            ]:
                site = unit.ours[0]
            elif word.sentence in has_link or not words[-1].sentence:  # else it went or came whole
                sites[side][w] = site
                found[side][site].update([word.text.casefold(), *(f[:2] for f in word.facts)])
    changed: list[dict[int, set[str]]] = [{}, {}]
    for side, words in enumerate(sides):
        for w, site in sites[side].items():
            linked = unit_of[side][w][1 - side] if w in unit_of[side] else ()
            others = [sides[1 - side][v] for v in linked]
            near = {x for o in others for x in (o.text.casefold(), *(f[:2] for f in o.facts))}
            there = found[1 - side][site]
            changed[side][w] = {
                fact.meaning
                for fact in words[w].facts
                if not (fact[:2] in near or fact[:2] in there)
                and (not fact.against or fact.against in near or fact.against in there)
            }
    return changed
