"""Tables that a kernel fills without knowing how many rows it will need."""

import numpy as np

from ownwords.arrays import Doubles, Ints
from ownwords.decode.compiled import kernel


@kernel
def doubled(table: Ints, cost: Doubles) -> tuple[Ints, Doubles]:
    rows, columns = table.shape
    longer, more = np.empty((2 * rows, columns), np.int64), np.empty(2 * rows)
    for row in range(rows):
        more[row] = cost[row]
        for column in range(columns):
            longer[row, column] = table[row, column]
    return longer, more
