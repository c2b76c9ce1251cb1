"""Mapping a reference back on to its input (Thadani 2015, 3.5.2).

One dynamic program does the thesis's four phases: only like words match, matches keep their
order, and ties go first to words with like governors, then to runs of neighbours.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ownwords.arrays import Ints
from ownwords.decode.compiled import kernel
from ownwords.score.analyser import Analysis
from ownwords.score.encoder import forms
from ownwords.text.language import Language
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

_WORD, _PART_OF_WORD, _MARK, _GOVERNOR, _NEIGHBOUR = 1000, 500, 100, 3, 2
_MOST_TIED = 8


@dataclass(frozen=True)
class Derivation:
    """The nearest output that deletion can reach. `exact` says that it is the reference."""

    tokens: list[int]
    heads: list[int]
    exact: bool


def derive(source: Analysis, reference: Analysis) -> Derivation:
    return _derivation(_align(_affinity(source, reference)).tolist(), reference)


def kept_tokens(source: Sentence, version: Sentence, parse: Parse | None = None) -> list[int]:
    """The tokens of `source` that come nearest to `version`. Where a word could be either of two,
    the source's `parse` picks the one whose head and dependents stay."""
    likeness = _likeness(source, version)
    mapped = _align(likeness)
    if parse:
        heads = np.array(parse.heads[:-1])
        stays = np.isin(np.arange(len(heads)), [0, *mapped])
        governs = np.isin(np.arange(len(heads)), heads[stays & ~source.is_mark[:-1]])
        ties = _GOVERNOR * (stays[heads].astype(np.int64) + governs) * ~source.is_mark[:-1]
        mapped = _align(likeness + ties * (likeness > 0))
    return [token for token in mapped.tolist() if token]


def derive_all(source: Analysis, reference: Analysis) -> list[Derivation]:
    """With the others that the four phases leave tied, as when a comma could be any of three."""
    affinity = _affinity(source, reference)
    best = _align(affinity).tolist()

    def merit(mapped: Sequence[int]) -> int:
        runs = sum(b == a + 1 and (a > 0 or r == 0) for r, (a, b) in enumerate(pairwise(mapped)))
        return int(affinity[range(len(mapped)), mapped].sum() + _NEIGHBOUR * runs)

    tied = [best]
    for r, s in np.argwhere(affinity).tolist():
        for mapped in tied[:_MOST_TIED] if best[r] not in (0, s) else ():
            other = [*mapped[:r], s, *mapped[r + 1 :]]
            in_order = all(a < b for a, b in pairwise(filter(None, other)))
            if other not in tied and in_order and merit(other) == merit(best):
                tied.append(other)
    return [_derivation(mapped, reference) for mapped in tied[:_MOST_TIED]]


def _derivation(mapped: list[int], reference: Analysis) -> Derivation:
    matched = [r for r in range(1, len(mapped)) if mapped[r]]
    heads = [
        next((mapped[a] for a in reference.parse.ancestors(r)[1:] if mapped[a]), 0) for r in matched
    ]
    exact = len(matched) == len(reference.sentence)
    return Derivation([mapped[r] for r in matched], heads, exact)


def _affinity(source: Analysis, reference: Analysis) -> Ints:
    likeness = _likeness(source.sentence, reference.sentence)
    ours, theirs = (
        np.array(_keys(each.sentence))[each.parse.heads[:-1]] for each in (source, reference)
    )
    affinity: Ints = likeness + _GOVERNOR * ((theirs[:, None] == ours) & (likeness > 0))
    return affinity


def _likeness(source: Sentence, reference: Sentence) -> Ints:
    """[reference token, source token]; 0 where they cannot match."""
    ours, theirs = _keys(source), _keys(reference)
    likeness = np.zeros((len(theirs), len(ours)), np.int64)
    places: dict[str, list[int]] = {}
    for s, key in enumerate(ours[1:], 1):
        for part in {key, *re.split(r"[-/ ]", key)}:
            places.setdefault(part, []).append(s)
    for r, key in enumerate(theirs[1:], 1):
        for s in places.get(key, ()):
            whole = _MARK if source.is_mark[s] else _WORD
            likeness[r, s] = whole if ours[s] == key else _PART_OF_WORD
    return likeness


def _keys(sentence: Sentence) -> list[str]:
    return ["", *match_keys(forms(sentence), sentence.language)]


def match_keys(words: list[str], language: Language) -> list[str]:
    """Words are alike if their keys are: cutting may change an article, or move a full stop."""
    variants = language.writing.VARIANTS
    return [variants.get(word) or word.rstrip(".") or word for word in words]


@kernel
def _align(affinity: Ints) -> Ints:
    """The source token of each reference token, or 0."""
    rows, columns = affinity.shape
    best = np.zeros((rows, columns), np.int64)
    ending_in_match = np.full((rows, columns), -_WORD)
    ending_in_match[0, 0] = 0
    for r in range(1, rows):
        for s in range(1, columns):
            if affinity[r, s]:
                before = max(best[r - 1, s - 1], ending_in_match[r - 1, s - 1] + _NEIGHBOUR)
                ending_in_match[r, s] = before + affinity[r, s]
            best[r, s] = max(ending_in_match[r, s], best[r - 1, s], best[r, s - 1])
    mapped = np.zeros(rows, np.int64)
    r, s, in_run = rows - 1, columns - 1, False
    while r and s:
        if in_run or ending_in_match[r, s] == best[r, s]:
            mapped[r] = s
            r, s = r - 1, s - 1
            in_run = ending_in_match[r, s] + _NEIGHBOUR >= best[r, s]
        elif best[r, s - 1] == best[r, s]:
            s -= 1
        else:
            r -= 1
    return mapped
