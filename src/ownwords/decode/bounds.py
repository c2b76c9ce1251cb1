"""Upper bounds on scores, and the status that they prove."""

from dataclasses import replace

import numpy as np

from ownwords.arrays import Floats
from ownwords.decode.problem import Scores, Structure


def path_scores(scores: Scores, size: int) -> Floats:
    """The bigram scores, each with the score of the token that it arrives at (5.7)."""
    bigram = np.zeros((size, size), np.float32) if scores.bigram is None else scores.bigram
    if scores.token is None:
        return bigram
    return np.asarray(bigram + np.append(scores.token[:-1], np.float32(0)), dtype=np.float32)


def optimistic_path(scores: Scores, size: int) -> Floats:
    """`path_scores`, with the best arc that token j can have when it comes straight after i."""
    bigram = path_scores(scores, size)
    if scores.arc is None:
        return bigram
    arc = scores.arc if scores.sibling is None else scores.arc + _best_siblings(scores.sibling)
    from_left = np.maximum.accumulate(arc, axis=0)
    from_right = np.where(np.tri(size, k=-1, dtype=np.bool_)[:-1], arc[:-1], -np.inf).max(axis=0)
    best: Floats = np.maximum(from_left, from_right)
    best[:, -1] = 0
    return bigram + best


def _best_siblings(sibling: Floats) -> Floats:
    head, inner, dependent = np.ogrid[tuple(slice(size) for size in sibling.shape)]
    between = (inner == head) | ((inner - head) * (dependent - inner) > 0)
    best: Floats = sibling.max(axis=1, where=between, initial=-np.inf)
    return best


def meets(structure: Structure, bound: float) -> bool:
    return structure.score >= bound - rounding(bound)


def judged(structure: Structure, bound: float) -> Structure:
    """Optimal if it meets `bound`, a score that no output exceeds; otherwise with its gap."""
    if meets(structure, bound):
        return replace(structure, optimal=True, gap=None)
    gap = bound - structure.score if np.isfinite(bound) else None
    return replace(structure, optimal=False, gap=gap)


def rounding(score: float) -> float:
    """What float32 sums of this size may be off by."""
    return 2e-6 * (abs(score) + 50) if np.isfinite(score) else 0.0
