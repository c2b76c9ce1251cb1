from concurrent.futures import ThreadPoolExecutor

import highspy
import pytest

from ownwords import OwnwordsError
from ownwords.decode.deadline import NEVER
from ownwords.decode.ilp.program import Program, Solver


def ours():
    program = Program()
    columns = program.add_variables([3, 2, 2])
    program.add_rows(1, (0, columns, [2, 1, 1]), high=2)
    return Solver(program).solve(NEVER).bound


def theirs():
    highs = highspy.Highs()
    highs.silent()
    highs.setOptionValue("threads", 2)
    x, y = highs.addBinary(), highs.addBinary()
    highs.addConstr(x + y <= 1)
    highs.maximize(5 * x + y)
    return highs.getObjectiveValue()


@pytest.mark.parametrize("turns", [(ours, theirs, ours), (theirs, ours, theirs)])
def test_a_caller_can_use_highs_with_two_threads_before_and_after_us(turns):
    with ThreadPoolExecutor(1) as fresh_thread:
        found = list(fresh_thread.map(lambda solve: solve(), turns))
    assert found == [4 if solve is ours else 5 for solve in turns]


def test_solves_on_several_threads_leave_each_other_alone():
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda solve: solve(), [ours, ours, theirs] * 20)) == [4, 4, 5] * 20


def test_a_failure_of_the_solver_is_not_taken_for_infeasibility(monkeypatch):
    monkeypatch.setattr(highspy.Highs, "run", lambda _: highspy.HighsStatus.kError)
    with pytest.raises(OwnwordsError, match="HiGHS failed"):
        ours()
