"""A linear program that blocks add variables and rows to, and its solver."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ownwords.arrays import Doubles, Flags, Ints
from ownwords.decode.deadline import Deadline
from ownwords.errors import OwnwordsError
from ownwords.workers import is_abandoned, stop_if_abandoned

# Entries of the matrix: rows, columns and coefficients, which are broadcast together.
Term = tuple[ArrayLike, ArrayLike, ArrayLike]
ZERO = 1e-6  # a value below this is the solver's rounding
_SETTINGS: dict[str, bool | float | str] = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    # On programs this small and this nearly whole, each of these costs more time than it saves.
    "presolve": "off",
    "mip_detect_symmetry": False,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
}


class Edges(NamedTuple):
    """A variable for each of some ordered pairs of nodes."""

    source: Ints
    target: Ints
    column: Ints

    def where(self, chosen: Flags) -> "Edges":
        return Edges(self.source[chosen], self.target[chosen], self.column[chosen])

    def active(self, values: Doubles) -> "Edges":
        return self.where(values[self.column] > 0.5)


@dataclass(frozen=True)
class Solution:
    values: Doubles | None  # the best found, if any
    bound: float  # no solution scores more; -inf if there is none
    proved: bool  # the solver finished


class Program:
    """Maximises the total gain of its variables."""

    def __init__(self) -> None:
        self.width = self.height = 0
        self.variables: list[Doubles] = []  # each block's gains, upper limits and integrality
        self.limits: list[Doubles] = []
        self.entries: list[Doubles] = []

    def add_variables(self, gain: ArrayLike, upper: ArrayLike = 1, integer: bool = True) -> Ints:
        """Variables from 0 to `upper`. Returns their columns."""
        self.variables.append(np.array(np.broadcast_arrays(gain, upper, integer), np.float64))
        first, self.width = self.width, self.width + self.variables[-1].shape[1]
        return np.arange(first, self.width)

    def add_rows(
        self, count: int, *terms: Term, low: ArrayLike = -np.inf, high: ArrayLike = np.inf
    ) -> None:
        """`count` rows, which the terms number from 0, each summing to from `low` to `high`."""
        for rows, columns, coefficients in terms:
            entries = np.broadcast_arrays(np.add(rows, self.height), columns, coefficients)
            self.entries.append(np.array(entries, np.float64).reshape(3, -1))
        self.limits.append(np.array([np.broadcast_to(x, count) for x in (low, high)], np.float64))
        self.height += count


class Solver:
    """A program in HiGHS. Solving again with other gains starts from the last basis."""

    def __init__(self, program: Program, *, relaxed: bool = False) -> None:
        import highspy  # here, so that the default decoder never waits for it

        self._statuses, self._relaxed = highspy.HighsModelStatus, relaxed
        self._highs = highs = highspy.Highs()
        for name, value in _SETTINGS.items():
            highs.setOptionValue(name, value)
        highs.cbMipInterrupt.subscribe(lambda event: event.interrupt(is_abandoned()))
        gain, upper, integer = np.concatenate(program.variables, axis=1)
        low, high = np.concatenate(program.limits, axis=1)
        rows, columns, coefficients = np.concatenate(program.entries, axis=1)
        cells, cell_of = np.unique(columns * program.height + rows, return_inverse=True)
        starts = np.searchsorted(cells, np.arange(program.width) * program.height)
        highs.passModel(
            program.width,
            program.height,
            len(cells),
            int(highspy.MatrixFormat.kColwise),
            int(highspy.ObjSense.kMaximize),
            0.0,
            gain,
            np.zeros(program.width),
            upper,
            low,
            high,
            starts.astype(np.int32),
            (cells % program.height).astype(np.int32),
            np.bincount(cell_of, coefficients).astype(np.float64),
            (integer * (not relaxed)).astype(np.int32),
        )

    def regrets(self) -> Doubles:
        """After a relaxation: the least that a solution loses by setting each column to 1."""
        solution = self._highs.getSolution()
        return np.where(np.array(solution.col_value) < ZERO, np.abs(solution.col_dual), 0)

    def start_from(self, columns: Ints, values: Flags) -> None:
        """Part of a good solution, which the solver completes and then has to beat."""
        self._highs.setSolution(len(columns), columns.astype(np.int32), values.astype(np.float64))

    def set_gains(self, columns: Ints, gains: Doubles) -> None:
        self._highs.changeColsCost(len(columns), columns.astype(np.int32), gains)

    def solve(self, deadline: Deadline) -> Solution:
        highs = self._highs
        highs.setOptionValue("time_limit", highs.getRunTime() + deadline.remaining)
        # HiGHS keeps a pool of threads for each calling thread, and refuses a run that asks for
        # another number. So we neither inherit our caller's pool nor leave ours behind.
        highs.resetGlobalScheduler(True)
        try:
            outcome = highs.run()
        finally:
            highs.resetGlobalScheduler(True)
        stop_if_abandoned()
        status, report = highs.getModelStatus(), highs.getInfo()
        if outcome.name == "kError":  # which says nothing of whether there is a solution
            raise OwnwordsError(f"The solver HiGHS failed ({status.name}). Try another decoder.")
        # Every variable is bounded, so "unbounded or infeasible" is infeasible.
        if status in (self._statuses.kInfeasible, self._statuses.kUnboundedOrInfeasible):
            return Solution(None, -np.inf, proved=True)
        values = np.array(highs.getSolution().col_value)
        if status == self._statuses.kOptimal:
            return Solution(values, report.objective_function_value, proved=True)
        if self._relaxed:
            return Solution(None, np.inf, proved=False)
        is_feasible = report.primal_solution_status == 2
        bound = report.mip_dual_bound if np.isfinite(report.mip_dual_bound) else np.inf
        return Solution(values if is_feasible else None, bound, proved=False)
