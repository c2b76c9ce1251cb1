"""For long texts: the few target sentences that each source sentence is compared with."""

from collections.abc import Iterator

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.score.side import Side, unit_vectors

WHOLE = 130  # tokens a side that are scored as one grid
_MOST_SENTENCES, _MOST_TOKENS = 4, 160
_OFF_DIAGONAL = 0.3  # parts the copies of a sentence that is repeated


def windows(source: Side, target: Side) -> Iterator[tuple[Ints, Ints]]:
    """Source tokens and target tokens. Words that are each other's best match vote."""
    if max(len(source), len(target)) <= WHOLE:
        yield np.arange(len(source)), np.arange(len(target))
        return
    likeness = _in_context(source, target)
    choice = likeness.argmax(axis=1)
    is_mutual = likeness.argmax(axis=0)[choice] == np.arange(len(source))
    sizes = np.bincount(target.sentence)
    for sentence in range(source.sentence[-1] + 1):
        [rows] = np.nonzero(source.sentence == sentence)
        votes = np.bincount(target.sentence[choice[rows]], is_mutual[rows] + 0.01, len(sizes))
        ranked = np.argsort(-votes, kind="stable")[:_MOST_SENTENCES]
        is_wanted = (votes[ranked] >= 2) & (sizes[ranked].cumsum() <= _MOST_TOKENS)
        chosen = [ranked[0], *ranked[is_wanted]]
        yield rows, np.flatnonzero(np.isin(target.sentence, chosen))


def _in_context(source: Side, target: Side) -> Floats:
    """A cosine, with those of the two pairs before and after it."""
    ours, theirs = unit_vectors(source, target)
    cosines = ours[:, 2] @ theirs[:, 2].T
    likeness: Floats = 2 * cosines
    for step in (1, 2):
        likeness[step:, step:] += cosines[:-step, :-step] / step
        likeness[:-step, :-step] += cosines[step:, step:] / step
    rows, columns = (np.linspace(0, _OFF_DIAGONAL, n, dtype=np.float32) for n in likeness.shape)
    likeness -= np.abs(np.subtract(rows[:, None], columns, out=cosines), out=cosines)
    return likeness
