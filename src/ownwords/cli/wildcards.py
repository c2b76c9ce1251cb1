"""Wildcards in file names, which Windows's shells leave to the program."""

import glob
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

SHELL_EXPANDS = os.name != "nt"


def expand_file_arguments(command: Any) -> None:
    """Typer can expand every argument, but would then rewrite a text with `*` or `%NAME%` too."""
    for parameter in command.params:
        if parameter.nargs == -1:
            parameter.callback = lambda _context, _parameter, names: _expanded(names or ())
    for inner in getattr(command, "commands", {}).values():
        expand_file_arguments(inner)


def _expanded(names: Sequence[Path]) -> list[Path]:
    """A name that matches nothing stays, to be reported as missing."""
    return [Path(match) for name in names for match in _matches(str(name)) or [str(name)]]


def _matches(name: str) -> list[str]:
    pattern = name.replace("[", "[[]")  # on Windows, brackets are only part of a name
    return sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207 (it may be absolute)
