"""Where results go."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ownwords.errors import BadInputError


def check_not_an_input(output: Path | None, inputs: Sequence[Path]) -> None:
    if (
        output
        and output.is_file()
        and any(path.is_file() and output.samefile(path) for path in inputs)
    ):
        raise BadInputError(
            f"{output} is also the input, whose words would be lost. Name another file."
        )


@contextmanager
def open_output(path: Path | None) -> Iterator[TextIO]:
    """Standard output, or a file that replaces `path` only once the run has ended."""
    if path is None or str(path) == "-":
        with _writer(sys.stdout.fileno()) as stream:
            yield stream
        return
    if path.exists() and not path.is_file():  # /dev/null or a pipe cannot be replaced
        with _writer(path, path) as stream:
            yield stream
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with _writer(draft, path) as stream:
            yield stream
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _writer(file: Path | int, name: Path | None = None) -> TextIO:
    try:
        # A lone surrogate, which JSON allows, goes back out as the escape that it came in as.
        return open(
            file, "w", encoding="utf-8", errors="backslashreplace", newline="", closefd=bool(name)
        )
    except OSError as error:
        raise BadInputError(f"Cannot write to {name}: {error.strerror}.") from error
