"""How every kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from ownwords.arrays import Floats
from ownwords.decode.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., object])
IMPOSSIBLE = np.float32(-np.inf)


def kernel(function: Function) -> Function:
    """Compile on first use, cache on disk, and run without the GIL."""
    dispatcher: Any = numba.njit(nogil=True)(function)
    dispatcher._cache = KernelCache(function)  # type: ignore[no-untyped-call]
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """A kernel that is pasted into its callers: a call would cost more than its body."""
    return cast(Function, numba.njit(inline="always")(function))


@inlined
def improve(best: Floats, addend: np.float32, row: Floats) -> None:
    """best = max(best, addend + row): the inner loop of every chart, in a form that vectorises."""
    for k in range(len(best)):
        candidate = addend + row[k]
        best[k] = candidate if candidate > best[k] else best[k]
