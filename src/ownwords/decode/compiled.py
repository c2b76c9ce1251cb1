"""How every kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys

from ownwords.arrays import Floats

Function = TypeVar("Function", bound=Callable[..., object])
IMPOSSIBLE = np.float32(-np.inf)


class _QuickCache(FunctionCache):
    """Numba's own cache readies the whole compiler, and SciPy, before it loads a kernel: a third
    of a cold start. Compiled code needs only the runtime. This is why Numba's version is capped."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]


def kernel(function: Function) -> Function:
    """Compile on first use, cache on disk, and run without the GIL."""
    dispatcher: Any = numba.njit(nogil=True)(function)
    dispatcher._cache = _QuickCache(function)  # type: ignore[no-untyped-call]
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
