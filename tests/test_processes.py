import time

import pytest
from conftest import COUNCIL

import ownwords
from ownwords import processes
from ownwords.engine import Engine
from ownwords.english.guards import needs, register_rule, unregister_rule
from ownwords.tasks.verbs import COMPRESS

ROWS = [{"id": k, "text": COUNCIL, "words": k % 14} for k in range(40)]


def records(outcomes):
    return [outcome and outcome.to_record() for outcome in outcomes]


@pytest.fixture(scope="module")
def spread():
    """An engine whose threads have started a process, which is ready."""
    engine = Engine()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(processes, "_SECONDS_BEFORE_STARTING", 0)
        while not engine._processes._started:
            list(engine.compress_many(ROWS, jobs=2))
    [process] = engine._processes._started
    while not process.is_ready(processes.identity(engine)):
        assert process.status is None
        time.sleep(0.05)
    return engine


def done_here(spread, rows, **options):
    """The outcomes, and how many of the rows this process had to do."""
    runner, counts = COMPRESS.over(lambda: spread, options), []

    def here(some):
        counts.append(len(some))
        return runner.around_gaps(some)

    return records(spread._processes.sharing(COMPRESS, options, here, 2)(rows)), sum(counts)


def test_a_short_batch_starts_no_process():
    engine = Engine()
    list(engine.compress_many(ROWS[:4], jobs=2))
    assert not engine._processes._started


def test_a_process_gives_the_same_results_errors_and_gaps(spread, engine):
    expected = records(engine.compress_many(ROWS, jobs=1, tree=True))
    assert done_here(spread, [None, *ROWS], tree=True) == ([None, *expected], 0)
    assert any("error" in record for record in expected)


def test_a_callers_own_objects_and_rules_stay_here(spread):
    assert done_here(spread, [{"text": COUNCIL, "id": object}], words=7)[1] == 1

    @register_rule("truth", "It met [on Monday].")
    def day(r):
        yield from (needs(verb, *r.spelled("monday")) for verb in r.spelled("approve"))

    try:
        [record], count = done_here(spread, [{"text": COUNCIL}], words=9)
    finally:
        unregister_rule("day")
    assert count == 1 and "Monday" in record["text"]


def test_a_killed_process_loses_no_item(spread, monkeypatch):
    [process] = spread._processes._started
    send = processes.send
    monkeypatch.setattr(processes, "send", lambda *sent: (send(*sent), process._popen.kill()))
    assert done_here(spread, ROWS) == (records(ownwords.compress_many(ROWS, jobs=1)), len(ROWS))
