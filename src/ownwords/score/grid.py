"""What an alignment scorer gives for a pair."""

from typing import NamedTuple

from ownwords.arrays import Floats


class Grid(NamedTuple):
    """Net gains over leaving the tokens unaligned. A part that was not asked for is None."""

    link: Floats | None = None  # [i, j]
    phrase: Floats | None = None  # [i, j, length - 1, length - 1]
    edge: Floats | None = None  # [i, j]
