"""The engines that this process has open, for callers that name their model each time."""

import os
import threading
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ownwords.engine import Engine

Folder = str | os.PathLike[str] | None
_loading = threading.Lock()


def engine_for(task: str, model: Folder, encoder: Folder) -> "Engine":
    """`model` must have been trained for `task`. With none, one engine serves every verb."""
    with _loading:
        return _load(located(model), located(encoder), task if model else None, _written(model))


def located(name: Folder) -> str | None:
    """A path as it reads from any working folder. A name that is no path stays as it is."""
    if not name:
        return None
    return str(Path(name).absolute() if os.path.lexists(name) else name)


@lru_cache(maxsize=6)
def _load(model: str | None, encoder: str | None, task: str | None, written: int) -> "Engine":
    """`written` is in the key because a process can outlive a model that is trained again."""
    from ownwords.engine import Engine  # here, so that `import ownwords` and --help stay quick

    return Engine(model, encoder, task)


def _written(model: Folder) -> int:
    try:
        return max(path.stat().st_mtime_ns for path in Path(model).iterdir()) if model else 0
    except (OSError, ValueError):  # opening the model will say what is wrong with it
        return 0
