import itertools
import threading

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

    list(in_step(staged, range(40), 1))
    assert log[:16] == ["encode"] * 8 + ["decode"] * 8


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
