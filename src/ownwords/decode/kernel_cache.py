"""Compiled kernels on disk. This extends Numba's private classes, so its version is capped."""

# mypy: allow-untyped-calls

import logging
import pickle
import zlib
from contextlib import suppress
from functools import cache
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps

from ownwords.cache import cache_folder

# Their names differ between versions of Numba, but not their order.
_Configured: Any
_BesideTheSource: Any
_Configured, _BesideTheSource, *_OTHERS = CompileResultCacheImpl._locator_classes


class _InOurCache(_BesideTheSource):  # type: ignore[misc]
    def get_cache_path(self) -> str:
        return str(cache_folder() / "kernels" / self.get_suitable_cache_subpath(self._py_file))


class _ReadOnly(_BesideTheSource):  # type: ignore[misc]
    """With nowhere to write, a kernel that came with the install can still be read."""

    def ensure_cache_path(self) -> None:
        pass


class _Checksummed(CompileResultCacheImpl):
    """Damaged machine code would load without complaint, and then crash or miscount."""

    _locator_classes = [_Configured, _BesideTheSource, _InOurCache, *_OTHERS, _ReadOnly]  # noqa: RUF012

    def reduce(self, cres: Any) -> tuple[int, bytes]:
        content = dumps(super().reduce(cres))
        return zlib.crc32(content), content

    def rebuild(self, target_context: Any, payload: tuple[int, bytes]) -> Any:
        checksum, content = payload
        if zlib.crc32(content) != checksum:
            raise ValueError("The cached kernel is damaged.")
        return super().rebuild(target_context, pickle.loads(content))


@cache
def _announce() -> None:
    logging.getLogger("ownwords").info(
        "Compiling for this machine, which takes some seconds. Later runs will not."
    )


class KernelCache(FunctionCache):
    """Whatever is wrong with the disk, a kernel can be compiled again."""

    _impl_class = _Checksummed

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would ready its whole compiler here, and SciPy: a third of a cold start.
        rtsys.initialize(target_context)
        try:
            loaded = self._load_overload(sig, target_context)
        except Exception:  # unpickling damaged bytes can raise anything
            with suppress(OSError):
                self.flush()
            loaded = None
        if loaded is None:
            _announce()
        return loaded

    @property
    def is_empty(self) -> bool:
        try:
            return not self._cache_file._load_index()
        except Exception:  # damaged, which compiling will mend
            return False

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # no room, no permission, or a damaged index that had to stay
            self._save_overload(sig, data)
