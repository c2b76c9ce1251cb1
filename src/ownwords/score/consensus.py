"""The chance that an editor's fusion of a given length has each word, and each pair of words.

The fusion head scores walks through all the sentences. Its single best walk is often one that the
guards forbid, so a guarded output is scored by how much it shares with all of them.
"""

from collections.abc import Sequence

import numpy as np

from ownwords.arrays import Doubles, Flags, Floats, Ints
from ownwords.score.group import Group


class Consensus:
    def __init__(self, group: Group, bigram: Floats, allowed: Flags, costs: Ints) -> None:
        """`costs` are in words. A walk may visit a token twice, as in the head's training."""
        weights = np.exp(bigram.astype(np.float64)) * allowed
        weights[-1] = weights[:, 0] = 0
        self._paid, self._free = weights * (costs > 0), np.triu(weights * (costs == 0), 1)
        self._ids: dict[str, int] = {}
        self._words = np.array(
            [self._ids.setdefault(w, len(self._ids)) for w in group.sentence.lower]
        )
        self._known: dict[int, Doubles] = {}

    def worth(self, words: Sequence[str], length: int) -> tuple[Doubles, Doubles]:
        """For each of these words, and for each [left, right] pair of them."""
        if length not in self._known:
            self._known[length] = self._expected_pairs(length)
        ids = np.array([self._ids.get(word, -1) for word in words])
        pairs = self._known[length]
        expected, offered = pairs.sum(axis=0)[ids], (ids[:, None] == ids).sum(axis=1)
        # A word that stands here more often than it is expected shares out its worth.
        each = expected.clip(max=1) / np.sqrt(np.maximum(offered / expected.clip(min=1), 1))
        return each, pairs[np.ix_(ids, ids)].clip(max=1)

    def _expected_pairs(self, length: int) -> Doubles:
        """Forward and backward, by the number of words so far. The last row is for other words."""
        size = len(self._words)
        forward, backward = np.zeros((2, length + 1, size))
        forward[0, 0] = backward[0, -1] = 1
        for k in range(length + 1):
            if k:
                forward[k] = np.einsum("i,ij->j", forward[k - 1], self._paid)
                backward[k] = np.einsum("ij,j->i", self._paid, backward[k - 1])
            forward[k] = _with_free_steps(forward[k], self._free)
            backward[k] = _with_free_steps(backward[k], self._free.T)
        steps = self._paid * np.einsum("ki,kj->ij", forward[:-1], backward[-2::-1])
        steps += self._free * np.einsum("ki,kj->ij", forward, backward[::-1])
        pairs = np.zeros((len(self._ids) + 1,) * 2)
        np.add.at(pairs, np.ix_(self._words, self._words), steps / (forward[-1, -1] or 1))
        return pairs


def _with_free_steps(weights: Doubles, free: Doubles) -> Doubles:
    """Steps to a mark, a clitic or the end cost no word. They only go forwards, so they run out."""
    total = weights
    while weights.any():
        weights = np.einsum("i,ij->j", weights, free)
        total = total + weights
    return total
