import json
import subprocess
import sys

import pytest

import ownwords

COUNCIL = (
    "The city council, after a long and angry debate, did not approve the new bridge on Monday."
)


@pytest.fixture(scope="session")
def engine():
    return ownwords.load()


@pytest.fixture
def run(monkeypatch, capfd, tmp_path):
    """The command, in this process and in an empty folder: (status, stdout, stderr)."""
    from ownwords.cli.app import main

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("OWNWORDS_DEBUG", "1")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["ownwords", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return (ending.value.code, *capfd.readouterr())

    return run


def start(*arguments, **options):
    """The command in a process of its own."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-m", "ownwords", *map(str, arguments)]
    return subprocess.Popen(command, text=True, encoding="utf-8", **pipes, **options)


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path
