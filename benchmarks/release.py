"""Time against an earlier commit, both run by turns: warm, and on the first run ever."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from common import argument_parser, print_header, print_row
from speed import interleaved, seconds

from ownwords.formats.verdicts import read_edited

ROOT = Path(__file__).parent.parent
_TIMED = """
import json, sys, ownwords
engine = ownwords.load(sys.argv[1] or None)
for line in sys.stdin:
    print(len(list(engine.compress_many(json.loads(line), rate=0.6))), flush=True)
"""
_SPLICE = ["-t", "Inspectors closed the dairy on Friday after tests."]
_SPLICE += ["-t", "Inspectors closed the dairy for selling raw milk."]
FIRST_RUNS = {
    "compress": ["--words", "7", "-t", "The council, after a debate, did not approve the bridge."],
    "fuse": ["--words", "11", "--keep", "Friday", "--keep", "milk", *_SPLICE],
}


def checked_out(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return Path(folder) / "src"


def importing(source, **more):
    return os.environ | {"PYTHONPATH": str(source), **more}


def batch(source, model, texts):
    """A function that compresses the texts in a process of that source, which stays warm."""
    command, pipe = [sys.executable, "-c", _TIMED, model], subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=importing(source))

    def run():
        print(json.dumps(texts), file=process.stdin, flush=True)
        assert int(process.stdout.readline()) == len(texts)

    return run


def first_run(source, verb):
    """With nothing compiled or built, though the encoder has been downloaded."""
    with tempfile.TemporaryDirectory() as empty:
        command = [sys.executable, "-m", "ownwords", verb, *FIRST_RUNS[verb]]
        env = importing(source, NUMBA_CACHE_DIR=empty, OWNWORDS_CACHE=empty)
        return seconds(lambda: subprocess.run(command, env=env, check=True, capture_output=True))


if __name__ == "__main__":
    parser = argument_parser(__doc__, model=False)
    parser.add_argument("--commit", default="42ad806")
    args = parser.parse_args()
    rows = read_edited(args.data / "compression" / f"everyday.{args.split}.jsonl")
    texts = [row.text for row in rows]
    with tempfile.TemporaryDirectory() as folder:
        old, new = checked_out(args.commit, folder), ROOT / "src"
        runs = [batch(old, "", texts), batch(new, "", texts), batch(new, "accurate", texts)]
        before, *times = interleaved(runs)
        print_header("Model", "Sentences a second", f"Time against `{args.commit}`")
        for name, time in zip(["Default", "`accurate`"], times, strict=True):
            print_row(name, f"{len(texts) / time:.0f}", f"{time / before:.2f}")
        print_header("The first run ever", "Seconds", f"Seconds at `{args.commit}`")
        for verb in FIRST_RUNS:
            print_row(f"`{verb}`", first_run(new, verb), first_run(old, verb))
