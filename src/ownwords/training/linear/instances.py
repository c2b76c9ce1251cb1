"""A reference as the perceptron sees it: its features, and the decoder's mistake on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.catalogue import DECODERS, Decoder, within_parse
from ownwords.decode.deadline import NEVER
from ownwords.decode.ilp.compression import solve_ilp, solve_relaxation
from ownwords.decode.problem import ARITY, Budget, Constraints, Scores, Structure
from ownwords.decode.trees.search import best_structure
from ownwords.errors import BadInputError
from ownwords.score.linear.features import Features
from ownwords.score.linear.graph_features import GraphFeatures
from ownwords.score.linear.parts import PartFeatures, parts_of, score_parts
from ownwords.training.derivation import Derivation
from ownwords.training.linear.perceptron import Mistake

# For each kind of part, rows of members, and how much of each row is present.
Amounts = dict[str, tuple[Ints, Floats]]
Inference = Callable[[Scores, Constraints], Amounts | None]


def amounts_of(
    outputs: Sequence[Structure | Derivation], parts: Sequence[str], size: int
) -> Amounts:
    """The mean of several outputs."""
    amounts = {}
    for part in filter(ARITY.__contains__, ("token", "bigram", *parts)):
        rows = np.concatenate([parts_of(part, o.tokens, o.heads, size) for o in outputs])
        amounts[part] = rows, np.full(len(rows), 1 / len(outputs), np.float32)
    return amounts


def graph_amounts(graphs: Sequence[list[int]]) -> tuple[Ints, Floats]:
    rows = np.array([part for parts in graphs for part in parts], np.int64)[:, None]
    return rows, np.full(len(rows), 1 / len(graphs), np.float32)


def choose_inference(decoder: Decoder, inference: str) -> Inference:
    """`auto` is the objective's dynamic program where it has one, and otherwise its relaxation."""
    twins = {other.solve for other in DECODERS.values() if other.parts == decoder.parts}
    if inference == "relaxed" and solve_ilp not in twins:
        raise BadInputError(f"{decoder.name} has no LP relaxation, so its inference must be exact.")
    if inference == "relaxed" or (inference == "auto" and best_structure not in twins):
        return relaxed_inference
    wants_ilp = inference == "exact" and not decoder.name.startswith("dp")

    def exact(scores: Scores, constraints: Constraints) -> Amounts | None:
        found = (solve_ilp if wants_ilp else best_structure)(scores, constraints, NEVER)
        if found is None:
            return None
        amounts = amounts_of([found], decoder.parts, len(constraints.allowed))
        if scores.graph and found.graph:
            concepts, edges = found.graph
            amounts["graph"] = graph_amounts(
                [[*concepts, *(len(scores.graph.concept) + e for e in edges)]]
            )
        return amounts

    return exact


def relaxed_inference(scores: Scores, constraints: Constraints) -> Amounts | None:
    relaxation = solve_relaxation(scores, constraints)
    if relaxation is None:
        return None
    return {
        part: (np.stack(index, axis=1), amounts.astype(np.float32))
        for part, (index, amounts) in relaxation.parts.items()
    }


def difference(
    features: Mapping[str, Features | GraphFeatures], gold: Amounts, found: Amounts, size: int
) -> Mistake | None:
    """The loss is how much of the output's parts the reference lacks."""
    vectors, loss = [], 0.0
    for part, each in features.items():
        rows, amounts = _subtract(gold[part], found[part], size)
        vectors.append(each.vector(rows, amounts))
        loss -= float(amounts.clip(max=0).sum())
    slots, values = (np.concatenate(arrays) for arrays in zip(*vectors, strict=True))
    return Mistake((slots, values), loss) if len(slots) else None


def with_margin(scores: Scores, gold: Amounts) -> Scores:
    """Each of the reference's parts scores one less, so that it must win by the loss."""
    for part, values in scores.by_part().items():
        np.subtract.at(values, tuple(gold[part][0].T), gold[part][1])
    if scores.graph:
        own = np.bincount(
            gold["graph"][0][:, 0],
            gold["graph"][1],
            len(scores.graph.concept) + len(scores.graph.gain),
        )
        concept, gain = np.split(own.astype(np.float32), [len(scores.graph.concept)])
        graph = replace(
            scores.graph, concept=scores.graph.concept - concept, gain=scores.graph.gain - gain
        )
        return replace(scores, graph=graph)
    return scores


def bigram_agreement(gold: Amounts, found: Amounts | None, size: int) -> float:
    if found is None:
        return 0.0
    missed = _subtract(gold["bigram"], found["bigram"], size)[1].clip(min=0).sum()
    return float(1 - missed / gold["bigram"][1].sum())


def _subtract(
    first: tuple[Ints, Floats], second: tuple[Ints, Floats], size: int
) -> tuple[Ints, Floats]:
    rows = np.concatenate([first[0], second[0]])
    _, where, row_of = np.unique(
        rows @ size ** np.arange(rows.shape[1]), return_index=True, return_inverse=True
    )
    totals = np.bincount(row_of, np.concatenate([first[1], -second[1]])).astype(np.float32)
    differs = np.abs(totals) > 1e-5
    return rows[where[differs]], totals[differs]


@dataclass(frozen=True)
class CompressionInstance:
    features: PartFeatures
    size: int
    length: int  # the reference's, in tokens
    gold: Amounts
    infer: Inference
    only_heads: list[int] | None  # the input's, under subtree deletion
    graph: GraphFeatures | None = None

    def __len__(self) -> int:
        return self.size

    def problem(self, weights: Floats) -> tuple[Scores, Constraints]:
        """At the reference's length and with no other rule, which the reference might break."""
        scores = score_parts(self.features, weights, self.size)
        if self.graph:
            scores = replace(scores, graph=self.graph.grounded.dag(self.graph.gains(weights)))
        constraints = Constraints.none(self.size - 2, Budget.exactly(self.length, self.size - 2))
        if self.only_heads:
            return within_parse(scores, constraints, self.only_heads)
        return scores, constraints

    def mistake(self, weights: Floats, margin: bool) -> Mistake | None:
        scores, constraints = self.problem(weights)
        found = self.infer(with_margin(scores, self.gold) if margin else scores, constraints)
        features: dict[str, Features | GraphFeatures] = dict(self.features)
        if self.graph:
            features["graph"] = self.graph
        return difference(features, self.gold, found, self.size) if found else None

    def agreement(self, weights: Floats) -> float:
        return bigram_agreement(self.gold, self.infer(*self.problem(weights)), self.size)
