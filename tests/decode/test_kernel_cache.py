import importlib.util
import sys

import pytest
from numba.core import config

SOURCE = """
from ownwords.decode.compiled import kernel

@kernel
def double(x):
    return 2 * x
"""


@pytest.fixture
def is_cached(tmp_path, monkeypatch):
    """Runs a kernel as a new process would, and says whether it came from the disk."""
    monkeypatch.setattr(config, "CACHE_DIR", "")
    (tmp_path / "doubling.py").write_text(SOURCE)

    def run():
        spec = importlib.util.spec_from_file_location("doubling", tmp_path / "doubling.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "doubling", module)
        spec.loader.exec_module(module)
        assert module.double(21) == 42
        return bool(module.double.stats.cache_hits)

    return run


@pytest.fixture
def read_only(tmp_path, monkeypatch):
    """A file stands where each folder would be, since permissions do not stop root."""
    (tmp_path / "__pycache__").touch()
    for name in ("HOME", "XDG_CACHE_HOME", "OWNWORDS_CACHE"):
        monkeypatch.setenv(name, str(tmp_path / "__pycache__"))


def test_a_read_only_install_keeps_kernels_in_our_cache(
    is_cached, read_only, tmp_path, monkeypatch
):
    monkeypatch.setenv("OWNWORDS_CACHE", str(tmp_path / "cache"))
    assert [is_cached(), is_cached()] == [False, True]
    assert list((tmp_path / "cache").rglob("*.nbc"))


def test_with_nowhere_to_write_a_kernel_is_compiled_each_time(is_cached, read_only):
    assert [is_cached(), is_cached()] == [False, False]


def with_machine_code_changed(content):
    middle = len(content) // 4
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        *((suffix, lambda content: b"") for suffix in ("nbi", "nbc")),
        *((suffix, lambda content: content[:-40]) for suffix in ("nbi", "nbc")),
        *((suffix, lambda content: b"not a pickle") for suffix in ("nbi", "nbc")),
        ("nbc", with_machine_code_changed),
    ],
)
def test_a_damaged_cache_is_repaired(is_cached, tmp_path, suffix, damage):
    assert not is_cached()
    [path] = tmp_path.rglob(f"*.{suffix}")
    path.write_bytes(damage(path.read_bytes()))
    assert [is_cached(), is_cached()] == [False, True]
