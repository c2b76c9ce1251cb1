"""Chances from log odds, without SciPy, which takes over a tenth of a second to import."""

import numpy as np

from ownwords.arrays import Floats


def softmax(odds: Floats) -> Floats:
    weights = np.exp(odds - odds.max())
    return np.asarray(weights / weights.sum())
