import itertools
import os
import pickle
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from conftest import COUNCIL, records, restore_ctrl_c, start, write_rows

import ownwords
from ownwords import engines
from ownwords.integrations.dask import align_partition, compress_partition, fuse_partition

distributed = pytest.importorskip("distributed")
from ownwords.integrations.dask import chunks, cluster, connection, job  # noqa: E402

FERRY = "The old ferry to the island will not run on Sunday because of the strong winds."
GROUP = [FERRY, "The ferry will not run on Sunday, its owner said."]
SHIPPED = Path(ownwords.__file__).parent / "models" / "compress"
WITHOUT_OWNWORDS = ["--preload", "import sys; sys.modules['ownwords'] = None"]


class Processes(ExitStack):
    """A real scheduler, which lacks ownwords, and its workers."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.workers = folder, []

    def start(self, workers):
        card = self.folder / "scheduler.json"
        self.scheduler = self._dask(
            "scheduler", "--port", "0", "--scheduler-file", card, *WITHOUT_OWNWORDS
        )
        client = distributed.Client(scheduler_file=str(card), set_as_default=False, timeout=60)
        self.client = self.enter_context(client)
        self.address = client.scheduler.address
        self.add_workers(workers)
        return self

    def add_workers(self, count, *options):
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", self.folder, *options]
        self.workers += [self._dask("worker", self.address, *options) for _ in range(count)]
        if count:
            self.client.wait_for_workers(sum(w.poll() is None for w in self.workers), timeout=60)

    def _dask(self, *arguments):
        private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *arguments, *private]
        process = subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL)
        self.enter_context(process)
        self.callback(process.kill)
        return process


@pytest.fixture(scope="module")
def two(tmp_path_factory):
    with Processes(tmp_path_factory.mktemp("dask")) as processes:
        yield processes.start(2)


@pytest.fixture
def own(tmp_path_factory):
    """For a test that breaks its cluster."""
    with Processes(tmp_path_factory.mktemp("dask")) as processes:
        yield processes


def numbered(count):
    return [{"id": k, "text": f"Ferry {k} will not run on Sunday night."} for k in range(count)]


BROKEN = f'{{broken\n\n{{"text": null}}\n{{"text": "Hi.", "id": {"[" * 600}{"]" * 600}}}\n'
HARD = f'{{"text": "{COUNCIL}", "words": 2, "keep": "the new bridge"}}\n'


@pytest.mark.parametrize(
    ("arguments", "name", "content", "status"),
    [
        ("compress --words 7 --tree", "a.jsonl", f'{BROKEN}{HARD}{{"text": "{FERRY}"}}', 1),
        ("compress --words 7", "a.csv", f'n;text\n1;"{COUNCIL}"\n\n2;{FERRY}\n', 0),
        ("compress --words 7", "a.txt", "", 0),
        ("compress --words 7 -t Hello.", "a.csv", "n,body\n1,Hi.\n", 2),
        ("compress --decoder best", "a.txt", COUNCIL, 2),
        ("fuse --words 8", "a.txt", "\n".join([*GROUP, "", COUNCIL, FERRY]), 0),
        ("align --json", "a.txt", f"{' ||| '.join(GROUP)}\nno pair\n", 1),
    ],
    ids=["rows", "table", "nothing", "bad file", "bad option", "fuse", "align"],
)
def test_a_cluster_gives_what_a_local_run_does(two, run, arguments, name, content, status):
    Path(name).write_text(content)
    local = run(*arguments.split(), name)
    assert local[0] == status
    assert run(*arguments.split(), name, "--scheduler", two.address) == local


def test_a_worker_loads_a_model_once_from_the_commands_folder(two, run):
    def loads():
        from ownwords.engines import _load

        return _load.cache_info().misses

    Path("mine").symlink_to(SHIPPED)
    command = ["compress", write_rows(Path("a.jsonl"), numbered(40)), "--words", 7]
    before = two.client.run(loads)
    for _ in range(2):
        assert run(*command, "--model", "mine", "--scheduler", two.address)[0] == 0
    after = two.client.run(loads)
    assert [after[worker] - before[worker] for worker in after] == [1, 1]


def test_a_model_that_is_written_again_is_loaded_again(tmp_path):
    shutil.copytree(SHIPPED, tmp_path, dirs_exist_ok=True)
    first = engines.engine_for("compress", tmp_path, None)
    assert engines.engine_for("compress", tmp_path, None) is first
    (tmp_path / "manifest.json").touch()
    assert engines.engine_for("compress", tmp_path, None) is not first


def test_an_endless_input_is_read_only_a_little_ahead(two):
    read = itertools.count()
    endless = ((number, {"text": "Hi."}) for number in read)
    with connection.connect(two.address, job.Job("compress", {"words": 5})) as workers:
        numbers = [number for number, _ in itertools.islice(workers.map(endless), 5000)]
    assert numbers == list(range(5000))
    assert next(read) <= 5001 + (2 * cluster.CHUNKS_A_THREAD + 2) * chunks.MOST_ROWS


@pytest.mark.parametrize("ending", ["pipe", "ctrl-c"])
def test_a_pipe_is_answered_line_by_line_and_ends_quietly(two, ending, engine):
    command = ["compress", "--words", 7, "--scheduler", two.address]
    with start(*command, preexec_fn=restore_ctrl_c) as process:
        print(COUNCIL, file=process.stdin, flush=True)
        assert process.stdout.readline() == engine.compress(COUNCIL, words=7).text + "\n"
        if ending == "pipe":
            process.stdout.close()
            print(COUNCIL, file=process.stdin, flush=True)
        else:
            process.send_signal(signal.SIGINT)
        assert process.wait(60) == {"pipe": 1, "ctrl-c": 130}[ending]
        assert process.stderr.read() == ""


def test_a_killed_worker_loses_and_doubles_nothing(two, run):
    path = write_rows(Path("a.jsonl"), numbered(120))
    lines, victim = path.read_text().splitlines(keepends=True), two.workers[0]
    [address] = [worker for worker, pid in two.client.run(os.getpid).items() if pid == victim.pid]
    with start(
        "compress", "--words", 7, "--format", "jsonl", "--scheduler", two.address
    ) as process:
        print(*lines[:20], sep="", end="", file=process.stdin, flush=True)
        output = "".join(process.stdout.readline() for _ in range(20))
        victim.send_signal(signal.SIGSTOP)  # so that it surely dies with work in hand
        print(*lines[20:], sep="", end="", file=process.stdin)
        process.stdin.close()
        while not two.client.processing()[address]:
            assert process.poll() is None
            time.sleep(0.05)
        victim.kill()
        victim.wait()
        output += process.stdout.read()
        ending = process.wait(60), output, process.stderr.read()
    two.add_workers(1)
    assert ending == run("compress", "--words", 7, path)
    assert [record["id"] for record in records(output)] == list(range(120))


def refusal(run, *arguments):
    status, output, message = run("compress", "-t", COUNCIL, *arguments)
    assert (status, output, message.count("\n")) == (2, "", 1)
    return message


def test_what_is_wrong_before_any_work_is_named(two, run, monkeypatch):
    assert "nowhere" in refusal(run, "--model", "nowhere", "--scheduler", two.address)
    monkeypatch.setattr(job, "__version__", "0.0.1")
    assert "Install 0.0.1 on every worker" in refusal(run, "--scheduler", two.address)
    monkeypatch.setenv("OWNWORDS_CLUSTER_WAIT", "0.3")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        closed = f"127.0.0.1:{unused.getsockname()[1]}"
        assert "words must be" in refusal(run, "--words", 0, "--scheduler", closed)
        said = refusal(run, "--scheduler", closed)  # its time may end before or during a try
        assert any(f"at {closed} ({why})" in said for why in ("Connection refused", "no answer"))
        assert "Cannot reach" in refusal(run, "--scheduler", f"nonsense://{closed}")
        unused.listen()
        assert "Cannot reach" in refusal(run, "--scheduler", closed)
        monkeypatch.setattr("ownwords.extras.find_spec", lambda name: None)
        assert 'pip install ".[dask]"' in refusal(run, "--scheduler", closed)


def test_a_cluster_that_cannot_work_says_why(own, run, monkeypatch):
    own.start(0)
    monkeypatch.delenv("OWNWORDS_DEBUG")
    with monkeypatch.context() as impatient:
        impatient.setenv("OWNWORDS_CLUSTER_WAIT", "1")
        assert "no workers" in refusal(run, "--scheduler", own.address)
    own.add_workers(1, *WITHOUT_OWNWORDS)
    assert "cannot run ownwords" in refusal(run, "--scheduler", own.address)
    own.workers[0].send_signal(signal.SIGSTOP)
    with start("compress", "-t", COUNCIL, "--scheduler", own.address) as process:
        while not any(own.client.processing().values()):
            assert process.poll() is None
            time.sleep(0.05)
        own.client.close()
        own.scheduler.kill()
        assert process.wait(60) == 2
        [message] = process.stderr.readlines()
    assert "Lost the Dask scheduler" in message


def test_a_bag_is_mapped_by_partition(engine):
    import dask.bag

    items = [COUNCIL, {"id": "a", "text": FERRY, "words": 2, "keep": "the strong winds"}, FERRY]
    bag = dask.bag.from_sequence(items, npartitions=2)
    first, error, last = bag.map_partitions(compress_partition, words=7).compute(scheduler="sync")
    expected = list(engine.compress_many(items, words=7))
    assert [first, last] == expected[::2]
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), copy.args, copy.minimum) == (
        ownwords.InfeasibleError,
        expected[1].args,
        expected[1].minimum,
    )


def test_groups_and_pairs_are_mapped_by_partition(engine):
    assert fuse_partition([GROUP], words=8) == [engine.fuse(GROUP, words=8)]
    assert align_partition([GROUP, "?"], as_text=True) == [engine.align(*GROUP).pharaoh, None]


def test_pandas_partitions_keep_their_index(engine):
    pandas = pytest.importorskip("pandas")
    table = pandas.DataFrame({"text": [COUNCIL, None, FERRY], "words": [5, 5, None]}, [7, 3, 3])
    results = compress_partition(table["text"], words=7)
    assert list(results.index) == [7, 3, 3]
    assert results[7] == engine.compress(COUNCIL, words=7)
    assert isinstance(results.iloc[1], ownwords.BadInputError)
    texts = compress_partition(table, words=7, as_text=True).fillna("none")
    expected = engine.compress(COUNCIL, words=5).text, "none", engine.compress(FERRY, words=7).text
    assert tuple(texts) == expected
