"""Where results go."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from ownwords.errors import BadInputError
from ownwords.formats.signatures import WORD_SUFFIXES


def check_not_an_input(output: Path | None, inputs: Sequence[Path]) -> None:
    if (
        output
        and output.is_file()
        and any(path.is_file() and output.samefile(path) for path in inputs)
    ):
        raise BadInputError(
            f"{output} is also the input, whose words would be lost. Name another file."
        )


def check_is_text(output: Path | None) -> None:
    if output and output.suffix.lower() in WORD_SUFFIXES:
        raise BadInputError(
            f"{output}: this result is text. Only compress writes a Word file, and only from one."
        )


def check_page(page: Path | None, output: Path | None, inputs: Sequence[Path]) -> None:
    """For --html, which is written beside the results."""
    check_not_an_input(page, inputs)
    if page and page.resolve() == (output or Path("-")).resolve():
        raise BadInputError("--html and -o must name different files.")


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
        with _removed_if_killed(draft), _writer(draft, path) as stream:
            yield stream
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _removed_if_killed(draft: Path) -> Iterator[None]:
    """These signals end the process with no `finally`. One that is ignored stays so."""
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    may_handle = threading.current_thread() is threading.main_thread()
    handlers = {ending: signal.getsignal(ending) for ending in endings if may_handle}
    earlier = {ending: old for ending, old in handlers.items() if old not in (signal.SIG_IGN, None)}

    def remove(ending: int, _frame: object) -> None:
        with suppress(OSError):
            draft.unlink()
        signal.signal(ending, earlier[ending])
        signal.raise_signal(ending)

    for ending in earlier:
        signal.signal(ending, remove)
    try:
        yield
    finally:
        for ending, old in earlier.items():
            signal.signal(ending, old)


def _writer(file: Path | int, name: Path | None = None) -> TextIO:
    try:
        # A lone surrogate, which JSON allows, goes back out as the escape that it came in as.
        return open(
            file, "w", encoding="utf-8", errors="backslashreplace", newline="", closefd=bool(name)
        )
    except OSError as error:
        raise BadInputError(f"Cannot write to {name}: {error.strerror}.") from error
