import itertools
import threading
import time
import tracemalloc

import pytest

from ownwords.workers import in_batches, stop_if_abandoned


def doubled(numbers):
    for number in numbers:
        if number < 0:
            raise ValueError(number)
        yield 2 * number


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_items_come_out_in_order_until_one_raises(jobs, live):
    outcomes = in_batches(doubled, [*range(200), -1, 5], jobs, live=live)
    assert list(itertools.islice(outcomes, 200)) == list(range(0, 400, 2))
    with pytest.raises(ValueError, match="-1"):
        next(outcomes)


def test_items_that_wait_are_taken_together():
    all_read = threading.Event()

    def items():
        yield from range(40)
        all_read.set()

    def sizes(batch):
        all_read.wait(20)
        return [len(batch)] * len(batch)

    assert max(in_batches(sizes, items(), 1)) == 16


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_live_item_does_not_wait_for_company(jobs):
    answered = threading.Event()

    def typed():
        yield 3
        yield 4 if answered.wait(20) else -1

    outcomes = in_batches(doubled, typed(), jobs, live=True)
    assert next(outcomes) == 6
    answered.set()
    assert list(outcomes) == [8]


def test_work_ends_once_nobody_waits_for_it():
    started, ended = threading.Event(), threading.Event()

    def endless_after_the_first(batch):
        if batch == ["first"]:
            return batch
        started.set()
        try:
            while not ended.wait(0.01):
                stop_if_abandoned()
        finally:
            ended.set()

    outcomes = in_batches(endless_after_the_first, ["first", "second"], 1, size=1, live=True)
    assert next(outcomes) == "first" and started.wait(20)
    outcomes.close()
    stopped = ended.wait(20)
    ended.set()
    assert stopped


def test_memory_does_not_grow_with_the_items():
    def slow(numbers):
        time.sleep(0)  # so that the queue is never empty
        return numbers

    tracemalloc.start()
    outcomes = in_batches(slow, itertools.count(), 2)
    try:
        assert sum(1 for _ in itertools.islice(outcomes, 5000)) == 5000
        assert tracemalloc.get_traced_memory()[1] < 1_500_000
    finally:
        tracemalloc.stop()
