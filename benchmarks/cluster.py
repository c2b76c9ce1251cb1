"""Two Dask workers on this machine against `--jobs 2`, each as one whole command."""

import itertools
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from common import argument_parser, corpus, print_header, print_row
from distributed import Client

COMMAND = [sys.executable, "-m", "ownwords", "compress", "--rate", "0.5", "--json"]
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def two_workers(folder):
    """The address of a scheduler with two workers of one thread each."""
    card = str(folder / "scheduler.json")
    worker = ["worker", "--nthreads", "1", "--no-nanny"]
    with ExitStack() as stack:
        for role in (["scheduler", "--port", "0"], worker, worker):
            command = [sys.executable, "-m", "dask", *role, "--scheduler-file", card, *ON_LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
        with Client(scheduler_file=card, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address


def timed(*arguments):
    """Seconds, and all that the command said."""
    started = time.perf_counter()
    done = subprocess.run([*COMMAND, *arguments], capture_output=True)
    if done.returncode > 1:
        sys.exit(done.stderr.decode())
    return time.perf_counter() - started, (done.returncode, done.stdout, done.stderr)


def write_lines(path, texts, count):
    """Numbered, so that no line repeats and no cache can help."""
    numbered = zip(range(count), itertools.cycle(texts))
    path.write_text("".join(f"Item{k}: {text}\n" for k, text in numbered), encoding="utf-8")
    return path


if __name__ == "__main__":
    parser = argument_parser(__doc__, model=False)
    parser.add_argument("--lines", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=1, help="turns each; the median is shown")
    args = parser.parse_args()
    texts = [" ".join(pair.text.split()) for pair in corpus(args, "google")]
    with tempfile.TemporaryDirectory() as name, two_workers(Path(name)) as address:
        ways = [["--jobs", "2"], ["--scheduler", address]]
        warm_up = write_lines(Path(name) / "warm.txt", texts, 50)
        for way in ways:
            timed(warm_up, *way)
        lines = write_lines(Path(name) / "lines.txt", texts, args.lines)
        rounds = [[timed(lines, *way) for way in ways] for _ in range(args.rounds)]

    outputs = {said for turns in rounds for _, said in turns}
    if len(outputs) > 1 or outputs.pop()[1].count(b"\n") != args.lines:
        sys.exit("The outputs differ, or lack lines.")
    local, remote = (median(seconds for seconds, _ in way) for way in zip(*rounds, strict=True))
    print_header("Lines", "`--jobs 2`", "Two Dask workers", "Time against `--jobs 2`")
    print_row(f"{args.lines:,}", f"{local:.1f} s", f"{remote:.1f} s", f"{remote / local:.2f}")
