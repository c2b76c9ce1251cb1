"""The DAG block against enumeration, in every variant."""

from collections import Counter
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import combinations

import numpy as np
import pytest
from brute_force import best_score, outputs, random_constraints, random_scores

from ownwords.decode import DECODERS, Constraints, Dag, decode, relax

VARIANTS = [
    {},
    {"rooted": True},
    {"spanning": True},
    {"rooted": True, "spanning": True},
    {"most_incoming": 1},
    {"most_outgoing": 1, "rooted": True},
    {"choices": True, "ties": [0]},
    {"required": [1]},
]


def some_of(items):
    return [list(c) for size in range(len(items) + 1) for c in combinations(items, size)]


def random_dag(rng, n, choices=False, **variant):
    nodes = [*range(1, n + 1), n + 2, n + 3]
    source, target = rng.choice([0, *nodes], 7), rng.choice(nodes, 7)
    source[-2:], (source[1], target[1]) = 0, (target[0], source[0] or nodes[0])
    grounds = [
        [rng.choice(nodes[:n], rng.integers(1, 3)).tolist()][: rng.integers(2)] for _ in "ab"
    ]
    gains = rng.normal(0.5, size=9).astype(np.float32)
    return Dag(
        gains[:2], source, target, gains[2:], grounds, source if choices else None, **variant
    )


def is_valid(dag, size, tokens, concepts, edges):
    present = {0, *tokens, *(size + c for c in concepts)}
    pairs = [(dag.source[e], dag.target[e]) for e in edges]
    if not present.issuperset(node for pair in pairs for node in pair):
        return False
    try:
        TopologicalSorter({node: [a for a, b in pairs if b == node] for node in present}).prepare()
    except CycleError:
        return False
    reached = [0]
    for node in reached:
        reached += [b for a, b in pairs if a == node]
    in_graph = {*(node for pair in pairs for node in pair), *(size + c for c in concepts)}
    incoming, outgoing = (Counter(pair[end] for pair in pairs if pair[0]) for end in (1, 0))
    return (
        all(set(words) & set(tokens) for c in concepts for words in dag.grounds[c])
        and (not dag.rooted or (in_graph <= set(reached) and [a for a, _ in pairs].count(0) <= 1))
        and (not dag.spanning or present <= set(reached))
        and max(incoming.values(), default=0) <= (dag.most_incoming or 99)
        and max(outgoing.values(), default=0) <= (dag.most_outgoing or 99)
        and set(dag.required) <= set(concepts)
        and (dag.choices is None or len(set(dag.choices[edges])) == len(edges))
        and all(tie in edges for tie in dag.ties if dag.source[tie] in present)
    )


def best_with_graph(scores, constraints):
    dag, size, best = scores.graph, len(constraints.allowed), -np.inf
    for tokens in outputs(constraints):
        only = Constraints.none(size - 2).with_clauses(
            [(t if t in tokens else -t,) for t in range(1, size - 1)]
        )
        ranked = sorted(
            ((c, e) for c in some_of([0, 1]) for e in some_of(range(7))), key=lambda g: -dag.of(*g)
        )
        graph = next((g for g in ranked if is_valid(dag, size, tokens, *g)), None)
        if graph:
            best = max(best, best_score(scores, only, projective=False) + dag.of(*graph))
    return best


@pytest.mark.parametrize(
    ("name", "variant"),
    [*(("ilp-2gr-sem", each) for each in VARIANTS), ("ilp-dep-sem", {}), ("ilp-2gr-dep-sem", {})],
)
def test_matches_enumeration(name, variant):
    rng, solved = np.random.default_rng(0), 0
    for _ in range(25):
        n = int(rng.integers(2, 4))
        scores = random_scores(rng, n, [part for part in DECODERS[name].parts if part != "graph"])
        scores = replace(scores, graph=random_dag(rng, n, **variant))
        constraints = random_constraints(rng, n, int(rng.integers(2)))
        expected, found = best_with_graph(scores, constraints), decode(name, scores, constraints)
        assert (found.score if found else -np.inf) == pytest.approx(expected, abs=1e-3)
        if found:
            solved += 1
            assert found.optimal and is_valid(scores.graph, n + 2, found.tokens, *found.graph)
            assert relax(name, scores, constraints).bound >= expected - 1e-3
    assert solved > 5


def test_a_long_cycle_loses_only_its_cheapest_edge():
    ring = np.arange(5, 45)
    dag = Dag(np.ones(40), ring, np.roll(ring, 1), np.linspace(1, 2, 40))
    scores = replace(random_scores(np.random.default_rng(1), 3, ["bigram"]), graph=dag)
    assert decode("ilp-2gr-sem", scores).graph[1] == list(range(1, 40))
    assert decode("ilp-2gr-sem", scores, time_limit=1e-9).graph[1] == list(range(1, 40))
