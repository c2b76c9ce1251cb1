"""Fitting the curve from harm to confidence, on verdicts that the head has not learned from."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from ownwords.decode.problem import along
from ownwords.score.analyser import Analyser
from ownwords.score.confidence import STEP, Curve, harm_steps
from ownwords.score.neural.editing import EditHead
from ownwords.training.editing.examples import Example

_FLATTEST = 0.05  # more harm must mean less confidence


def fitted_curve(head: EditHead, analyser: Analyser, examples: Sequence[Example]) -> Curve:
    harms, signs = [], []
    for example in (example for example in examples if example.verdicts):
        _, harm, _ = head.run(analyser.analyse(example.sentence))
        steps = harm_steps(harm.sum(axis=-1), example.sentence)
        harms += [STEP * max(along(steps, tokens), 1) for tokens, _ in example.verdicts]
        signs += [1 if label == 0 else -1 for _, label in example.verdicts]

    def surprise(curve: np.ndarray) -> float:
        log_odds = curve[0] - curve[1] * np.log(harms)
        return float(np.logaddexp(0, -log_odds * signs).mean())

    log_odds, slope = minimize(surprise, [0, 1], bounds=[(-10, 10), (_FLATTEST, 10)]).x
    return Curve(round(float(log_odds), 3), round(float(slope), 3))
