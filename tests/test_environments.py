"""Signals, other libraries' values, and other shells."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import COUNCIL, records, start

from ownwords.cli import wildcards

GROUP = [COUNCIL, "The council did not approve the bridge."]
# A solver in native code: it never returns, and no signal's handler runs on its thread.
STUCK = """
import signal, sys, threading
from ownwords.__main__ import start
from ownwords.pipeline.search import OutputSearch

def stuck(*_):
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    print("solving", file=sys.stderr, flush=True)
    threading.Event().wait()

signal.signal(signal.SIGINT, signal.default_int_handler)
OutputSearch.best = stuck
start()
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX signals.")


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_stops_a_slow_item(jobs, tmp_path):
    arguments = ["compress", "-t", COUNCIL, "--jobs", jobs, "-o", tmp_path / "out.txt"]
    command = [sys.executable, "-c", STUCK, *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr.readline() == "solving\n"
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
    assert list(tmp_path.iterdir()) == []


@posix
def test_sigterm_leaves_the_old_outputs_and_no_drafts(tmp_path):
    (output := tmp_path / "links.txt").write_text("old")
    with start(
        "align", "--format", "jsonl", "-o", output, "--html", tmp_path / "a.html"
    ) as process:
        print("{broken", file=process.stdin, flush=True)
        assert "bad_input" in process.stderr.readline()
        assert len(list(tmp_path.glob(".*.part"))) == 2
        process.terminate()
        assert process.wait(60) == -signal.SIGTERM
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("key", ["id", "words"])
def test_a_deeply_nested_value_fails_only_its_row(key, run):
    depths = range(900, 1010)  # the stack runs out somewhere here, at one step or another
    lines = [f'{{"text": "Hi.", "{key}": {"[" * depth}{"]" * depth}}}' for depth in depths]
    Path("a.jsonl").write_text("\n".join([*lines, '{"id": [[1]], "text": "Hi."}']))
    status, output, _ = run("compress", "a.jsonl", "--words", 5)
    *failed, last = records(output)
    assert [each["error"]["code"] for each in failed] == ["bad_input"] * len(depths)
    assert (status, last["id"], last["text"]) == (1, [[1]], "Hi.")


def test_numpy_values_are_taken_as_pythons_own(engine):
    expected = engine.compress(COUNCIL, guards=False, keep=["debate"])
    options = {"words": np.nan, "guards": np.False_, "keep": np.array(["debate"])}
    assert engine.compress(np.str_(COUNCIL), **options) == expected
    [result] = engine.compress_many([{"id": np.int64(7), "text": COUNCIL, **options}])
    assert json.loads(json.dumps(result.to_record())) == {"id": 7, **expected.to_record()}
    assert engine.fuse(np.array(GROUP)) == engine.fuse(GROUP)
    assert engine.summarize(np.array(GROUP), words=9) == engine.summarize(GROUP, words=9)
    assert list(engine.align_many(np.array([GROUP]))) == [engine.align(*GROUP)]


def test_a_data_frame_gives_its_rows_and_a_missing_cell_sets_nothing(engine):
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame({"text": [COUNCIL, COUNCIL, None], "words": [7, None, 7]})
    for rows in table, table.convert_dtypes(), table.to_dict("records"):
        short, free, failed = engine.compress_many(rows)
        assert (short, free) == (engine.compress(COUNCIL, words=7), engine.compress(COUNCIL))
        assert "not null" in str(failed)
    assert engine.compress(COUNCIL, words=pandas.NA) == free
    assert engine.fuse(pandas.Series(GROUP)) == engine.fuse(GROUP)


def test_a_typed_nan_is_still_refused(run):
    status, _, said = run("compress", "--rate", "nan", "-t", COUNCIL)
    assert status == 2 and "rate must be" in said


def test_wildcards_are_expanded_in_file_names_only_where_the_shell_does_not(run, monkeypatch):
    for name in "b[1].txt", "a[1].txt":
        Path(name).write_text(name[0] + "\n")
    monkeypatch.setattr(wildcards, "SHELL_EXPANDS", True)
    assert run("compress", "--words", 9, "*.txt")[0] == 2
    monkeypatch.setattr(wildcards, "SHELL_EXPANDS", False)
    assert run("compress", "--words", 9, "?[1].txt")[:2] == (0, "a\nb\n")
    assert run("compress", "--words", 9, "-t", "*.txt")[:2] == (0, "*.txt\n")
    assert "*.csv" in run("compress", "*.csv")[2]
    assert "a[1].txt" in run("train", "compress", "*.txt", "--scorer", "linear", "-o", "m")[2]


def test_nothing_advises_a_package_that_is_not_published():
    root = Path(__file__).parent.parent
    files = [root / "README.md", *root.glob("docs/*.md"), *root.glob("src/**/*.py")]
    advice = re.compile(r"""install ["']?ownwords\b(?! \{__version__)|ownwords\[""")
    assert [path.name for path in files if advice.search(path.read_text("utf-8"))] == []
