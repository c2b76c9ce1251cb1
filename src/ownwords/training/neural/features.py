"""The encoder's outputs, computed once and kept on disk at a byte a number."""

import hashlib
import sqlite3
import threading
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats
from ownwords.score.encoder import DEPTH, WIDTH, Encoder, forms
from ownwords.text.tokens import Sentence


def open_database(path: Path, table: str) -> sqlite3.Connection:
    """For threads that take turns, and for several processes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, timeout=120, isolation_level=None, check_same_thread=False)
    database.executescript(
        "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
        f"CREATE TABLE IF NOT EXISTS {table}"
    )
    return database


class FeatureStore:
    def __init__(self, cache: Path, encoder: Encoder) -> None:
        self._encoder = encoder
        self._lock = threading.Lock()
        self._database = open_database(
            cache / "layers.sqlite", "layers (key BLOB PRIMARY KEY, scales BLOB, bytes BLOB)"
        )

    def layers(self, sentence: Sentence) -> Floats:
        key = hashlib.sha1("\n".join(forms(sentence)).encode(errors="replace")).digest()
        with self._lock:
            query = "SELECT scales, bytes FROM layers WHERE key = ?"
            row = self._database.execute(query, (key,)).fetchone()
        if row is None:
            layers = self._encoder.encode(sentence)
            scales = np.abs(layers).max(axis=2, keepdims=True) / 127
            row = scales.tobytes(), np.rint(layers / scales).astype(np.int8).tobytes()
            with self._lock:
                self._database.execute("INSERT OR IGNORE INTO layers VALUES (?, ?, ?)", (key, *row))
        scales = np.frombuffer(row[0], np.float32).reshape(DEPTH, -1, 1)
        restored: Floats = np.frombuffer(row[1], np.int8).reshape(DEPTH, -1, WIDTH) * scales
        return restored
