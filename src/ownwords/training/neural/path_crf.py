"""The loss of a bigram path under a CRF that is told the output's length."""

from collections.abc import Sequence

import numpy as np

from ownwords.arrays import Doubles, Floats, Ints
from ownwords.decode.compiled import kernel

# How much the loss also asks for the length itself. Without it a constant added to every word
# would cost nothing, and scores of different lengths could not be compared.
LENGTH_WEIGHT = 0.25


@kernel
def expected_steps(bigram: Floats, counts: Ints, lengths: Doubles) -> tuple[float, Floats]:
    """The loss's normaliser, and its gradient: how often each step is taken.

    `lengths[n]` is the share of outputs that have length n. `counts[t]` is 1 for a token that adds
    to the length, and otherwise 0. With the score of those outputs taken off, the loss is the mean
    of -log P(output | its length) - LENGTH_WEIGHT · log P(its length).
    """
    size = len(bigram)
    # step[i, j] is the chance that i comes before j, given j: sums of these cannot overflow.
    step, log_total = np.zeros((size, size)), np.zeros(size)
    for j in range(1, size):
        arriving = log_total[:j] + bigram[:j, j]
        step[:j, j] = np.exp(arriving - arriving.max())
        log_total[j] = arriving.max() + np.log(step[:j, j].sum())
        step[:j, j] /= step[:j, j].sum()

    forward = np.zeros((size, len(lengths)))
    forward[0, 0] = 1
    for j in range(1, size):
        for i in range(j):
            for spent in range(counts[j], len(lengths)):
                forward[j, spent] += step[i, j] * forward[i, spent - counts[j]]
    chance_of_length = np.maximum(forward[-1], 1e-300)

    taken = np.zeros((size, size), np.float32)
    backward, visited = np.zeros((size, len(lengths))), np.zeros(size)
    backward[-1], visited[-1] = lengths / chance_of_length, 1
    for j in range(size - 1, 0, -1):
        for i in range(j):
            given_length = 0.0
            for spent in range(counts[j], len(lengths)):
                onward = step[i, j] * backward[j, spent]
                backward[i, spent - counts[j]] += onward
                given_length += forward[i, spent - counts[j]] * onward
            at_any_length = step[i, j] * visited[j]
            visited[i] += at_any_length
            taken[i, j] = (1 - LENGTH_WEIGHT) * given_length + LENGTH_WEIGHT * at_any_length
    return log_total[-1] + (1 - LENGTH_WEIGHT) * (lengths * np.log(chance_of_length)).sum(), taken


def steps_of(tokens: Sequence[int], size: int) -> Floats:
    """[i, j]: 1 where an output has token j straight after token i."""
    taken = np.zeros((size, size), np.float32)
    taken[[0, *tokens], [*tokens, size - 1]] = 1
    return taken


def path_loss(bigram: Floats, counts: Ints, gold: Ints) -> tuple[float, Floats]:
    """The loss of one output, and its gradient."""
    lengths = np.zeros(counts[gold].sum() + 1)
    lengths[-1] = 1
    normaliser, expected = expected_steps(bigram, counts, lengths)
    taken = steps_of(gold.tolist(), len(bigram))
    return normaliser - float(bigram[taken > 0].sum()), expected - taken
