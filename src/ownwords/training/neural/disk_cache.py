"""What is slow to compute for a sentence, kept in SQLite between runs."""

import hashlib
import sqlite3
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

Blobs = tuple[bytes, ...]


class DiskCache:
    """For threads that take turns, and for several processes."""

    def __init__(self, path: Path, table: str, *columns: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._select = f"SELECT {', '.join(columns)} FROM {table} WHERE key = ?"
        self._insert = f"INSERT OR IGNORE INTO {table} VALUES (?{', ?' * len(columns)})"
        self._lock = threading.Lock()
        self._database = sqlite3.connect(
            path, timeout=120, isolation_level=None, check_same_thread=False
        )
        blobs = ", ".join(f"{column} BLOB" for column in columns)
        self._database.executescript(
            "PRAGMA page_size = 16384; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            f"CREATE TABLE IF NOT EXISTS {table} (key BLOB PRIMARY KEY, {blobs})"
        )

    def get(self, words: Sequence[str], compute: Callable[[], Blobs]) -> Blobs:
        key = hashlib.sha1("\n".join(words).encode(errors="replace")).digest()
        with self._lock:
            row: Blobs | None = self._database.execute(self._select, (key,)).fetchone()
        if row is None:
            row = compute()
            with self._lock:
                self._database.execute(self._insert, (key, *row))
        return row
