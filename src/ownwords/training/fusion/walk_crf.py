"""The loss of a text under a CRF over walks: paths in any order, through several sentences.

Many walks can spell one text, and all of them count as right. A walk may visit a token twice,
which keeps the sum tractable, and teaches the model to give such walks low scores.
"""

import numpy as np

from ownwords.arrays import Doubles, Flags, Floats
from ownwords.decode.compiled import kernel
from ownwords.training.neural.path_crf import LENGTH_WEIGHT

_SHARPNESS = 3
_LONGEST = 40  # tokens, for the walks of other lengths


def walk_loss(bigram: Floats, spelling: Flags) -> tuple[float, Floats]:
    """As `path_loss`. `spelling[p, t]` says that token t can stand at place p of the text."""
    weights = np.exp(bigram.astype(np.float64))
    length, size = spelling.shape
    anywhere = np.ones((max(length, min(_LONGEST, size - 2)), size), np.bool_)
    # The decoder takes the best walk, not the sum, so the best derivations count for the most.
    loss, gradient = _expectations(weights**_SHARPNESS, spelling, length)
    loss, gradient = -loss / _SHARPNESS, -gradient
    for share, places, shortest in (
        (1 - LENGTH_WEIGHT, anywhere[:length], length),
        (LENGTH_WEIGHT, anywhere, 1),
    ):
        log_total, expected = _expectations(weights, places, shortest)
        loss, gradient = loss + share * log_total, gradient + share * expected
    return loss, gradient.astype(np.float32)


@kernel
def _expectations(weights: Doubles, places: Flags, shortest: int) -> tuple[float, Doubles]:
    """The log of the total weight of the walks that fit, and each step's expected count."""
    length, size = places.shape
    forward, scale = np.zeros((length + 1, size)), np.ones(length + 1)
    log_weight = np.zeros(length + 1)  # of all the walks so far, which `forward` is a share of
    ending = np.full(length + 1, -np.inf)
    forward[0, 0] = 1
    for place in range(1, length + 1):
        for i in range(size - 1):
            for j in range(1, size - 1):
                forward[place, j] += forward[place - 1, i] * weights[i, j]
        forward[place] *= places[place - 1]
        scale[place] = max(forward[place].sum(), 1e-300)
        forward[place] /= scale[place]
        log_weight[place] = log_weight[place - 1] + np.log(scale[place])
        if place >= shortest:
            ending[place] = log_weight[place] + np.log(
                (forward[place] * weights[:, -1]).sum() + 1e-300
            )
    log_total = ending.max() + np.log(np.exp(ending - ending.max()).sum())

    expected, onward = np.zeros((size, size)), np.zeros(size)
    for place in range(length, -1, -1):
        onward[-1] = np.exp(log_weight[place] - log_total) if place >= shortest else 0
        backward = np.zeros(size)
        for i in range(size - 1):
            for j in range(1, size):
                backward[i] += weights[i, j] * onward[j]
                expected[i, j] += forward[place, i] * weights[i, j] * onward[j]
        if place:
            onward = backward * places[place - 1] / scale[place]
    return log_total, expected
