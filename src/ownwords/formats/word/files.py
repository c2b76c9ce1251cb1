"""A Word file as a Python caller gives it: a path, its bytes or a binary stream."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO, TextIOBase
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from ownwords.errors import BadInputError

Target = str | PathLike[str] | BinaryIO
Source = Target | bytes


@contextmanager
def opened(source: Source) -> Iterator[tuple[BinaryIO, str]]:
    """With a name for messages."""
    if isinstance(source, bytes):
        yield BytesIO(source), "The document"
    elif not isinstance(source, str | PathLike):
        yield _binary(source, "read"), "The document"
    else:
        try:
            stream = Path(source).open("rb")  # noqa: SIM115
        except OSError as error:
            raise BadInputError(f"{source!s:.200}: {error.strerror}.") from error
        with stream:
            yield stream, str(source)


def check_target(target: Target, source: Source) -> None:
    if not isinstance(target, str | PathLike):
        _binary(target, "write")
    elif isinstance(source, str | PathLike) and Path(source).resolve() == Path(target).resolve():
        raise BadInputError(f"{target} is also the input. Name another file.")


def save(data: bytes, target: Target) -> None:
    if not isinstance(target, str | PathLike):
        target.write(data)
        return
    try:
        Path(target).write_bytes(data)
    except OSError as error:
        raise BadInputError(f"Cannot write to {target}: {error.strerror}.") from error


def _binary(stream: BinaryIO, method: str) -> BinaryIO:
    if isinstance(stream, TextIOBase) or not hasattr(stream, method):
        raise BadInputError(
            f"A Word file is a path or a stream of bytes, not {type(stream).__name__}."
        )
    return stream
