"""A directed acyclic graph over kept tokens and concepts (Thadani 2015, 6.1.2)."""

from typing import NamedTuple

import numpy as np

from ownwords.arrays import Doubles, Flags, Ints
from ownwords.decode.deadline import NEVER
from ownwords.decode.ilp.program import Edges, Program, Solver
from ownwords.decode.ilp.tokens import add_tokens
from ownwords.decode.problem import Dag


class DagColumns(NamedTuple):
    concepts: Ints
    edges: Ints  # which of the graph's edges have a variable
    columns: Ints

    def read(self, values: Doubles) -> tuple[list[int], list[int]]:
        concepts = np.flatnonzero(values[self.concepts] > 0.5)
        return concepts.tolist(), self.edges[values[self.columns] > 0.5].tolist()


def add_dag(program: Program, tokens: Ints, dag: Dag) -> DagColumns:
    possible = dag.concept > -np.inf
    concepts = program.add_variables(np.where(possible, dag.concept, 0), possible)
    nodes = np.append(tokens, concepts)
    # An edge that loses is worth having only where something can force it.
    useful = dag.gain > (-np.inf if dag.rooted or dag.spanning else 0)
    useful[list(dag.ties)] = dag.gain[list(dag.ties)] > -np.inf
    [chosen] = np.nonzero(useful & (dag.source != dag.target))
    edges = Edges(dag.source[chosen], dag.target[chosen], program.add_variables(dag.gain[chosen]))

    each = np.arange(len(chosen))
    program.add_rows(len(each), (each, edges.column, 1), (each, nodes[edges.target], -1), high=0)
    groups, first, group = np.unique(
        each if dag.choices is None else dag.choices[chosen], return_index=True, return_inverse=True
    )
    sources = np.arange(len(groups)), nodes[edges.source[first]], -1
    program.add_rows(len(groups), (group, edges.column, 1), sources, high=0)  # (6.2), (6.3)
    for ends, most in ((edges.target, dag.most_incoming), (edges.source, dag.most_outgoing)):
        if most is not None:
            limited = edges.source > 0
            program.add_rows(len(nodes), (ends[limited], edges.column[limited], 1), high=most)
    for concept, grounds in zip(concepts, dag.grounds, strict=False):
        for words in grounds:
            program.add_rows(1, (0, concept, 1), (0, tokens[list(words)], -1), high=0)  # (6.8)
    program.add_rows(1, (0, concepts[list(dag.required)], 1), low=len(dag.required))
    for tie in dag.ties:
        program.add_rows(
            1, (0, nodes[dag.source[tie]], 1), (0, edges.column[chosen == tie], -1), high=0
        )
    _add_roots(program, nodes, len(tokens), edges, dag)
    _add_ranks(program, edges.where(_on_cycles(edges)))
    return DagColumns(concepts, chosen, edges.column)


def _add_roots(program: Program, nodes: Ints, size: int, edges: Edges, dag: Dag) -> None:
    """With no cycle, nodes that each have an incoming edge are all reached from ROOT (6.7)."""
    if dag.rooted:
        program.add_rows(1, (0, edges.column[edges.source == 0], 1), high=1)
    if not (dag.rooted or dag.spanning):
        return
    for node in range(1, len(nodes)):
        incoming = 0, edges.column[edges.target == node], 1
        if node >= size or (dag.spanning and node < size - 1):
            program.add_rows(1, incoming, (0, nodes[node], -1), low=0)
        else:  # a token is in the graph only if it has an edge
            for column in edges.column[edges.source == node]:
                program.add_rows(1, incoming, (0, column, -1), low=0)


def _on_cycles(edges: Edges) -> Flags:
    """Peel off the edges that nothing leads to, or that lead nowhere."""
    left = np.ones(len(edges.column), np.bool_)
    while True:
        inner = (
            left
            & np.isin(edges.source, edges.target[left])
            & np.isin(edges.target, edges.source[left])
        )
        if (inner == left).all():
            return left
        left = inner


def _add_ranks(program: Program, edges: Edges) -> None:
    """A rank rises along each edge. The flow of (6.6) would do too, but can grow exponentially."""
    nodes, ends = np.unique([edges.source, edges.target], return_inverse=True)
    rank = program.add_variables(np.zeros(len(nodes)), len(nodes) - 1, integer=False)[
        ends.reshape(2, -1)
    ]
    each = np.arange(len(edges.column))
    terms = (each, rank[0], 1), (each, rank[1], -1), (each, edges.column, len(nodes))
    program.add_rows(len(each), *terms, high=len(nodes) - 1)


def best_dag(dag: Dag, kept: list[int], size: int) -> tuple[list[int], list[int]] | None:
    """The concepts and edges of the best graph over tokens that are already chosen."""
    program = Program()
    tokens = add_tokens(program, size, None)
    stays = np.isin(np.arange(1, size - 1), kept)
    program.add_rows(size - 2, (np.arange(size - 2), tokens[1:-1], 1), low=stays, high=stays)
    columns = add_dag(program, tokens, dag)
    values = Solver(program).solve(NEVER).values
    return None if values is None else columns.read(values)
