"""How every kernel is compiled, and how a first run gets by without waiting for that.

Kernels spell out their loops: an expression over whole arrays takes Numba seconds to compile.
"""

import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar, cast

import numba
import numpy as np

from ownwords.arrays import Floats
from ownwords.decode.deadline import clock_stopped
from ownwords.decode.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., object])
IMPOSSIBLE = np.float32(-np.inf)

_LARGEST_INTERPRETED = 12_000  # cells of an array: those of a sentence of about 60 words
_is_interpreting = ContextVar("is_interpreting", default=False)
_seconds_to_interpret = 1.5  # in all, in this process; compiling takes several times as long


def kernel(function: Function) -> Function:
    """Compile on first use, cache on disk, and run without the GIL."""
    return _dispatcher(function, is_light=False)


def light_kernel(function: Function) -> Function:
    """A kernel that is quick on small arrays even as plain Python, and gives the same results so.
    It runs like that until a process has enough work to be worth compiling for."""
    return _dispatcher(function, is_light=True)


def inlined(function: Function) -> Function:
    """A kernel that is pasted into its callers: a call would cost more than its body."""
    return _dispatcher(function, is_light=False, inline="always")


def stop_interpreting() -> None:
    """For a process that would rather wait for the compiler now than later."""
    global _seconds_to_interpret
    _seconds_to_interpret = 0


def _dispatcher(function: Function, is_light: bool, **options: Any) -> Function:
    dispatcher: Any = numba.njit(nogil=True, **options)(function)
    dispatcher._cache = cache = KernelCache(function)  # type: ignore[no-untyped-call]
    compile_for = dispatcher._compile_for_args

    def code_for(*arguments: Any) -> Any:
        """Numba asks this whenever it has no machine code for the arguments' types."""
        if _is_interpreting.get():
            return function
        is_small = all(size <= _LARGEST_INTERPRETED for size in _sizes(arguments))
        if is_light and is_small and _seconds_to_interpret > 0 and cache.is_empty:
            return partial(_interpret, function)
        with clock_stopped():
            return compile_for(*arguments)

    dispatcher._compile_for_args = code_for
    return cast(Function, dispatcher)


def _sizes(arguments: tuple[Any, ...]) -> Iterator[int]:
    for argument in arguments:
        yield from _sizes(argument) if isinstance(argument, tuple) else [np.size(argument)]


def _interpret(function: Callable[..., object], *arguments: Any) -> object:
    global _seconds_to_interpret
    started, outside = time.thread_time(), _is_interpreting.set(True)
    try:
        with clock_stopped():
            return function(*arguments)
    finally:
        _is_interpreting.reset(outside)
        _seconds_to_interpret -= time.thread_time() - started


@inlined
def bit(member: int) -> np.int64:
    """Its place within word `member >> 6` of a set."""
    return np.int64(1) << (member & 63)


@inlined
def improve(best: Floats, addend: np.float32, row: Floats) -> None:
    """best = max(best, addend + row): the inner loop of every chart, in a form that vectorises."""
    for k in range(len(best)):
        candidate = addend + row[k]
        best[k] = candidate if candidate > best[k] else best[k]
