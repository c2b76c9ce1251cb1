"""Precision and recall of one output against its references."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from statistics import fmean
from typing import NamedTuple

Units = Sequence[Hashable]


class Overlap(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


def overlap(output: Units, references: Sequence[Units], *, repeats: bool = True) -> Overlap:
    """Each averaged over the references. Without `repeats` a distinct unit matches only once."""
    precisions, recalls = [], []
    for reference in references:
        shared = Counter(output) & Counter(reference)
        matched = shared.total() if repeats else len(shared)
        precisions.append(matched / max(len(output), 1))
        recalls.append(matched / max(len(reference), 1))
    return Overlap(fmean(precisions), fmean(recalls))


def thesis_f1(output: str, references: Sequence[str], order: int) -> float:
    """As in the thesis's code: case-sensitive tokens, each distinct n-gram matched once."""
    ours, *theirs = (_ngrams(text.split(), order) for text in (output, *references))
    return overlap(ours, theirs, repeats=False).f1


def word_f1(output: str, references: Sequence[str], order: int) -> float:
    """Over lower-cased words, with repeats matched as a multiset."""
    ours, *theirs = (_ngrams(re.findall(r"\w+", t.lower()), order) for t in (output, *references))
    return overlap(ours, theirs).f1


def _ngrams(words: list[str], order: int) -> Units:
    return list(zip(*(words[start:] for start in range(order)), strict=False))
