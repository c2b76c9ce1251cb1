"""What a better model makes of a sentence, for a quicker one to imitate. Kept on disk."""

import hashlib
import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ownwords.score.analyser import Analysis
from ownwords.score.manifest import read_manifest
from ownwords.score.neural.editing import EditHead
from ownwords.training.neural.features import open_database


class TeacherScores(NamedTuple):
    bigram: NDArray[np.float16]
    harm: NDArray[np.float16]


class Teacher:
    def __init__(self, folder: Path, encoder_folder: Path | None, cache: Path) -> None:
        manifest = read_manifest(folder, "compress")
        self._head = EditHead(folder, manifest, encoder_folder)
        self._lock = threading.Lock()
        self._database = open_database(
            cache / f"lessons-{manifest['files']['network.onnx'][:12]}.sqlite",
            "lessons (key BLOB PRIMARY KEY, scores BLOB)",
        )

    def scores(self, analysis: Analysis) -> TeacherScores:
        words = analysis.sentence.words
        key = hashlib.sha1("\n".join(words).encode(errors="replace")).digest()
        with self._lock:
            query = "SELECT scores FROM lessons WHERE key = ?"
            row = self._database.execute(query, (key,)).fetchone()
        if row is None:
            bigram, harm, _ = self._head.run(analysis)
            row = (np.dstack([bigram, harm]).astype(np.float16).tobytes(),)
            with self._lock:
                self._database.execute("INSERT OR IGNORE INTO lessons VALUES (?, ?)", (key, *row))
        scores = np.frombuffer(row[0], np.float16).reshape(len(words), len(words), -1)
        return TeacherScores(scores[..., 0], scores[..., 1:])
