"""Whether two systems differ, sentence by sentence."""

import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np


class Comparison(NamedTuple):
    ours: float  # means, in percent
    theirs: float
    wilcoxon_p: float
    t_test_p: float


def compare(
    ours: Sequence[Mapping[str, float]], theirs: Sequence[Mapping[str, float]]
) -> dict[str, Comparison]:
    """Two-sided paired tests of each measure, over the sentences where both systems have it."""
    from scipy import stats

    comparisons = {}
    for name in ours[0]:
        if not all(name in sentence for sentence in (*ours, *theirs)):
            continue
        paired = np.array([(a[name], b[name]) for a, b in zip(ours, theirs, strict=True)])
        first, second = paired[~np.isnan(paired).any(axis=1)].T
        if not len(first):
            continue
        # Rounded, so that two ways of reaching one fraction tie in the ranking.
        differences, p_values = (first - second).round(12), [1.0, 1.0]
        if differences.any() and len(differences) > 1:
            with warnings.catch_warnings(action="ignore"):  # of small or constant samples
                tests = stats.wilcoxon(differences), stats.ttest_1samp(differences, 0)
            p_values = [float(test.pvalue) for test in tests]
        comparisons[name] = Comparison(100 * first.mean(), 100 * second.mean(), *p_values)
    return comparisons
