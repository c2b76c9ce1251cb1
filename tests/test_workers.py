import itertools
import threading
import time
import tracemalloc

import pytest

from ownwords.steps import finish
from ownwords.workers import in_step


def doubled(number):
    for _ in range(number % 4):
        yield
    if number < 0:
        raise ValueError(number)
    return 2 * number


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_items_of_uneven_steps_come_out_in_order_until_one_raises(jobs, live):
    outcomes = in_step(doubled, [*range(200), -1, 5], jobs, live=live)
    assert list(itertools.islice(outcomes, 200)) == [finish(doubled(k)) for k in range(200)]
    with pytest.raises(ValueError, match="-1"):
        next(outcomes)


def test_waiting_items_go_through_a_stage_together():
    log = []

    def staged(item):
        log.append("encode")
        yield
        log.append("decode")

    list(in_step(staged, range(80), 1))
    assert log[:32] == ["encode"] * 16 + ["decode"] * 16


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_live_item_does_not_wait_for_company(jobs):
    answered = threading.Event()

    def typed():
        yield 3
        yield 4 if answered.wait(20) else -1

    outcomes = in_step(doubled, typed(), jobs, live=True)
    assert next(outcomes) == 6
    answered.set()
    assert list(outcomes) == [8]


def test_memory_does_not_grow_with_the_items():
    def slow(number):
        yield
        time.sleep(0)  # so that the queue is never empty
        return number

    tracemalloc.start()
    outcomes = in_step(slow, itertools.count(), 2)
    try:
        assert sum(1 for _ in itertools.islice(outcomes, 5000)) == 5000
        assert tracemalloc.get_traced_memory()[1] < 1_500_000
    finally:
        tracemalloc.stop()
