"""One engine a process, for work that arrives piece by piece and names its model each time."""

import os
import threading
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ownwords.engine import Engine

Folder = str | os.PathLike[str] | None
_loading = threading.Lock()


def engine_for(verb: str, model: Folder, encoder: Folder) -> "Engine":
    folders = (Path(folder).absolute() if folder else None for folder in (model, encoder))
    with _loading:
        return _load(verb, *folders, _last_written(model))


@lru_cache(maxsize=6)
def _load(verb: str, model: Path | None, encoder: Path | None, written: int) -> "Engine":
    """`written` is in the key because a worker can outlive a model that is trained again."""
    from ownwords.engine import Engine

    return Engine(model, encoder, verb)


def _last_written(model: Folder) -> int:
    try:
        return max(path.stat().st_mtime_ns for path in Path(model).iterdir()) if model else 0
    except (OSError, ValueError):  # opening the model will say what is wrong with it
        return 0
