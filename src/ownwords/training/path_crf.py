"""The loss of a bigram path under a CRF that is told the output's length."""

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.compiled import kernel

# How much the loss also asks for the length itself. Without it a constant added to every word
# would cost nothing, and scores of different lengths could not be compared.
LENGTH_WEIGHT = 0.25


@kernel
def path_loss(bigram: Floats, counts: Ints, gold: Ints) -> tuple[float, Floats]:
    """-log P(gold | its length) - LENGTH_WEIGHT · log P(its length), and the gradient.

    `counts[t]` is 1 for a token that adds to the length, and otherwise 0.
    """
    size = len(bigram)
    # step[i, j] is the chance that i comes before j, given j: sums of these cannot overflow.
    step, log_total = np.zeros((size, size)), np.zeros(size)
    for j in range(1, size):
        arriving = log_total[:j] + bigram[:j, j]
        step[:j, j] = np.exp(arriving - arriving.max())
        log_total[j] = arriving.max() + np.log(step[:j, j].sum())
        step[:j, j] /= step[:j, j].sum()

    length = counts[gold].sum()
    forward = np.zeros((size, length + 1))
    forward[0, 0] = 1
    for j in range(1, size):
        for i in range(j):
            for spent in range(counts[j], length + 1):
                forward[j, spent] += step[i, j] * forward[i, spent - counts[j]]
    chance_of_length = max(forward[-1, length], 1e-300)

    gradient = np.zeros((size, size), np.float32)
    backward, visited = np.zeros((size, length + 1)), np.zeros(size)
    backward[-1, length], visited[-1] = 1 / chance_of_length, 1
    for j in range(size - 1, 0, -1):
        for i in range(j):
            given_length = 0.0
            for spent in range(counts[j], length + 1):
                onward = step[i, j] * backward[j, spent]
                backward[i, spent - counts[j]] += onward
                given_length += forward[i, spent - counts[j]] * onward
            at_any_length = step[i, j] * visited[j]
            visited[i] += at_any_length
            gradient[i, j] = (1 - LENGTH_WEIGHT) * given_length + LENGTH_WEIGHT * at_any_length

    loss = log_total[-1] + (1 - LENGTH_WEIGHT) * np.log(chance_of_length)
    before = 0
    for token in np.append(gold, size - 1):
        loss -= bigram[before, token]
        gradient[before, token] -= 1
        before = token
    return loss, gradient
