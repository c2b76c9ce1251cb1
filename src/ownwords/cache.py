"""The cache folder, and files that are built once and kept there.

Each has a checksum, so a damaged one is built again.
"""

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from ownwords.errors import ModelError


def cache_folder() -> Path:
    return Path(os.environ.get("OWNWORDS_CACHE") or platformdirs.user_cache_path("ownwords"))


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cached(name: str, build: Callable[[], bytes]) -> Path:
    path = cache_folder() / name
    checksum = path.with_name(f"{path.name}.sha256")
    with suppress(OSError):
        if checksum.read_bytes() == digest(path).encode():
            return path
    content = build()
    try:
        _store(path, content)
        _store(checksum, hashlib.sha256(content).hexdigest().encode())
    except OSError as error:
        raise ModelError(
            f"Cannot write to the cache {path.parent}: {error.strerror}. "
            "Set OWNWORDS_CACHE to a folder that you can write to."
        ) from error
    return path


def _store(path: Path, content: bytes) -> None:
    """Write whole or not at all, since other processes may be starting too."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch) / path.name
        draft.write_bytes(content)
        draft.replace(path)
