import logging
import time

import numpy as np
import pytest
from brute_force import random_clauses, random_scores

from ownwords.decode import compiled, kernel_cache
from ownwords.decode.deadline import Deadline, clock_stopped
from ownwords.decode.fusion import walks
from ownwords.decode.paths import bigrams, lattice
from ownwords.decode.selection import knapsack
from ownwords.decode.trees import arborescence, eisner
from ownwords.pipeline import risk_guards


def as_python(monkeypatch):
    for module in (arborescence, bigrams, eisner, knapsack, lattice, risk_guards, walks):
        for name, value in vars(module).items():
            if hasattr(value, "py_func"):
                monkeypatch.setattr(module, name, value.py_func)


def answers(seed, n=14):
    rng = np.random.default_rng(seed)
    scores, cost = random_scores(rng, n), rng.integers(0, 3, (n + 2, n + 2))
    # Enough clauses for a state to need a second word of bits.
    clauses = [(-a, b, c) for a, b, c in rng.integers(1, n + 1, (50, 3)).tolist()]
    graph = lattice.build_lattice(cost >= 0, clauses[: 50 if seed % 2 else 5])
    prefix = bigrams.best_prefixes(graph, scores.bigram, cost, 20)
    holds, tokens = np.ones(4, np.bool_), list(range(1, n + 1))
    literals = lattice.packed(random_clauses(rng, n, most=4))
    risk_guards._check_sure_outputs(graph, scores.bigram, cost, prefix, 8 * cost, literals, holds)
    return [
        graph.following.tolist(),
        bigrams.best_suffixes(graph, scores.bigram, cost, 3, prefix).tolist(),
        bigrams.trace_path(graph, scores.bigram, cost, prefix, int(prefix[-1].argmax())).tolist(),
        bigrams.cost_range(graph, cost),
        holds.tolist(),
        eisner.best_tree(scores.arc, tokens),
        arborescence.best_arborescence(scores.arc, tokens),
        knapsack.share_budget([rng.normal(size=9) for _ in range(4)], 3, 15),
        walks._to_the_end(scores.bigram, cost, np.arange(8) > 3).tolist(),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_light_kernels_give_the_same_as_plain_python(seed, monkeypatch):
    expected = answers(seed)
    as_python(monkeypatch)
    assert answers(seed) == expected


def test_only_small_work_is_interpreted_and_compiling_is_announced(monkeypatch, caplog):
    monkeypatch.setattr(compiled, "_seconds_to_interpret", 1)
    monkeypatch.setattr(kernel_cache.KernelCache, "save_overload", lambda *_: None)
    kernel_cache._announce.cache_clear()

    @compiled.light_kernel
    def length(array):
        return len(array)

    with caplog.at_level(logging.INFO, "ownwords"):
        assert (length(np.zeros(5)), length.signatures, caplog.text) == (5, [], "")
        assert length(np.zeros(50_000)) == 50_000
    assert length.signatures and "Compiling" in caplog.text


def test_a_stopped_clock_counts_against_no_limit(monkeypatch):
    now = [time.monotonic()]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    deadline = Deadline.after(2)
    with clock_stopped():
        with clock_stopped():
            now[0] += 30
        now[0] += 30
        assert not deadline.passed
    now[0] += 1
    assert deadline.remaining == pytest.approx(1)
