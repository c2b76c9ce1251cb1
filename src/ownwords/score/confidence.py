"""From the harm of an output's cuts to the chance that it can be published."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ownwords.arrays import Flags, Floats, Ints
from ownwords.decode.problem import Budget, along
from ownwords.text.tokens import Sentence

# Harm is counted in whole steps, so that a least confidence is a budget like any other, and exact.
STEP = 0.01
DOUBTFUL = 0.7
_MOST = 100_000


@dataclass(frozen=True)
class Curve:
    """The odds of a publishable output fall as a power of its harm."""

    log_odds: float  # at a harm of 1
    slope: float

    def confidence(self, steps: int) -> float:
        if steps == 0:
            return 1.0
        log_odds = self.log_odds - self.slope * math.log(steps * STEP)
        return min(round(1 / (1 + math.exp(-log_odds)), 3), 0.999)

    def most_steps(self, least_confidence: float) -> int:
        return (
            bisect_left(range(_MOST), True, key=lambda k: self.confidence(k) < least_confidence) - 1
        )


@dataclass(frozen=True)
class Risk:
    """What each cut of one sentence may do to it."""

    steps: Ints  # [i, j]: of harm, if token j comes straight after token i
    curve: Curve
    ruinous: Flags  # [i, j]: the cut is too likely to mislead, or nearly certain to do some harm
    errors: Floats  # [i, j]: the harm that leaves the output false or broken, and not just weak

    def confidence(self, tokens: Sequence[int]) -> float:
        return self.curve.confidence(int(along(self.steps, tokens)))

    def doubtful_cuts(self, tokens: Sequence[int]) -> list[range]:
        """If the output is in doubt, the tokens of each cut that has much of the blame."""
        if self.confidence(tokens) >= DOUBTFUL:
            return []
        steps = list(zip([0, *tokens], [*tokens, len(self.steps) - 1], strict=True))
        worst = max(self.steps[step] for step in steps)
        return [range(i + 1, j) for i, j in steps if 2 * self.steps[i, j] >= worst]

    def budget(self, least_confidence: float) -> Budget:
        return Budget(self.steps, 0, self.curve.most_steps(least_confidence))


def least_confidence(sentences: Iterable[float | None]) -> float | None:
    """That of a text, which is unknown if that of any sentence is."""
    each = list(sentences)
    return None if None in each else min((x for x in each if x is not None), default=1.0)


def harm_steps(harm: Floats, sentence: Sentence) -> Ints:
    """No cut is free of harm, but for that of a quote whose partner is in another sentence."""
    steps: Ints = np.maximum(np.rint(harm / STEP), 1).astype(np.int64)
    np.fill_diagonal(steps[:, 1:], 0)
    for token in sentence.unpaired:
        steps[token - 1, token + 1] = 0
    return steps
