"""The small model of frames that any neural model's decoders can use beside it."""

from functools import cache

import numpy as np

from ownwords.arrays import Floats
from ownwords.score.linear.features import WEIGHTS_SHAPE
from ownwords.score.manifest import SHIPPED, read_manifest

FOLDER = SHIPPED / "frames"


@cache
def frame_weights() -> Floats:
    manifest = read_manifest(FOLDER, "frames")
    weights = np.zeros((WEIGHTS_SHAPE[0], 1), np.float32)
    weights[manifest["slots"], 0] = manifest["weights"]
    return weights
