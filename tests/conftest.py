import json
import os
import signal
import subprocess
import sys
from functools import cache

import pytest

import ownwords
from ownwords.decode.compiled import stop_interpreting

stop_interpreting()  # or what runs would depend on the order of the tests
# Read when PyTorch loads. Two workers that each spin two threads train fifty times slower.
os.environ.setdefault("OMP_NUM_THREADS", "1")

COUNCIL = (
    "The city council, after a long and angry debate, did not approve the new bridge on Monday."
)


@pytest.fixture(scope="session")
def engine():
    return ownwords.load()


def trimmed(subject, place, day):
    """A row from an editor who cuts the adjective and the place, and keeps the day."""
    return {
        "text": f"The old {subject} crossed the road near {place} on {day}.",
        "references": [f"The {subject} crossed the road on {day}."],
    }


TRIMMED = [
    trimmed(subject, place, day)
    for subject in ["dog", "farmer", "fox"]
    for place, day in [("Leeds", "Monday"), ("the mill", "Friday"), ("a school", "Sunday")]
]


@pytest.fixture(scope="session")
def linear_model(engine, tmp_path_factory):
    """The folder of a linear model of TRIMMED, for a decoder."""
    from ownwords.formats.pairs import Pair
    from ownwords.training.linear.compression import train_linear
    from ownwords.training.linear.perceptron import Lesson

    @cache
    def train(decoder):
        folder = tmp_path_factory.mktemp("linear")
        pairs, analyser = [Pair(**row) for row in TRIMMED], engine.model.analyser
        train_linear(pairs, [], analyser=analyser, output=folder, lesson=Lesson(4), decoder=decoder)
        return folder

    return train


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


def restore_ctrl_c():
    """A shell's background job ignores it, and so would the processes that the tests start."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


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
