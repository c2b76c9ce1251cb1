"""What a better model makes of a sentence, for a quicker one to imitate. Kept on disk."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.score.analyser import Analysis
from ownwords.score.manifest import read_manifest
from ownwords.score.neural.editing import EditHead
from ownwords.training.neural.disk_cache import Blobs, DiskCache


class TeacherScores(NamedTuple):
    bigram: NDArray[np.float16]
    harm: NDArray[np.float16]


class Teacher:
    def __init__(self, folder: Path, encoder_folder: Path | None, cache: Path) -> None:
        manifest = read_manifest(folder, "compress")
        self._head = EditHead(folder, manifest, encoder_folder)
        name = f"lessons-{manifest['files']['network.onnx'][:12]}.sqlite"
        self._cache = DiskCache(cache / name, "lessons", "scores")

    def scores(self, analysis: Analysis) -> TeacherScores:
        def packed() -> Blobs:
            bigram, harm, _ = self._head.run(analysis)
            return (np.dstack([bigram, harm]).astype(np.float16).tobytes(),)

        words = analysis.sentence.words
        [stored] = self._cache.get(words, packed)
        scores = np.frombuffer(stored, np.float16).reshape(len(words), len(words), -1)
        return TeacherScores(scores[..., 0], scores[..., 1:])
