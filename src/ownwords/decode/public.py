"""The decoders for people who bring their own score arrays."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ownwords.decode.catalogue import DECODERS, FUSION_DECODERS, Decoder, find_decoder, within_parse
from ownwords.decode.deadline import Deadline, timed_out
from ownwords.decode.fusion.search import solve_by_beam, solve_pruned_ilp
from ownwords.decode.ilp.compression import Relaxation, solve_ilp, solve_relaxation
from ownwords.decode.problem import ARITY, Constraints, Dag, Scores, Structure
from ownwords.errors import BadInputError

_BY_NAME = FUSION_DECODERS | DECODERS
_ILPS = (solve_ilp, solve_pruned_ilp)


def decode(
    name: str,
    scores: Scores,
    constraints: Constraints | None = None,
    *,
    parse: Sequence[int] | None = None,
    time_limit: float | None = None,
    psi: float | None = None,
) -> Structure | None:
    """The best output that the decoder `name` finds, or None if nothing fits.

    The `-sub` decoders need `parse`, the head of each of tokens 1 to n.
    """
    decoder, deadline = find_decoder(name, psi, _BY_NAME), Deadline.after(time_limit)
    found = decoder.solve(*_checked(decoder, scores, constraints, parse), deadline)
    if found is None and deadline.passed:
        raise timed_out(time_limit)
    return found


def relax(
    name: str,
    scores: Scores,
    constraints: Constraints | None = None,
    *,
    parse: Sequence[int] | None = None,
) -> Relaxation | None:
    """The LP relaxation of the ILP decoder `name`, or None if even that has no solution."""
    decoder = find_decoder(name, among=_BY_NAME)
    if decoder.solve not in _ILPS:
        names = ", ".join(n for n, other in _BY_NAME.items() if other.solve in _ILPS)
        raise BadInputError(f"{name} has no LP relaxation. These do: {names}.")
    return solve_relaxation(*_checked(decoder, scores, constraints, parse))


def _checked(
    decoder: Decoder,
    scores: Scores,
    constraints: Constraints | None,
    parse: Sequence[int] | None,
) -> tuple[Scores, Constraints]:
    """The compiled decoders trust their arrays, so every shape and index is checked here."""
    name = decoder.name
    if missing := [part for part in decoder.parts if getattr(scores, part) is None]:
        raise BadInputError(f"{name} needs {' and '.join(missing)} scores.")
    arrays = {
        part: np.ascontiguousarray(values, dtype=np.float32)
        for part, values in decoder.objective(scores).by_part().items()
    }
    size = max(len(arrays[decoder.parts[0]]), 3)
    decoder.check_length(size - 2)
    for part, values in arrays.items():
        _check_shape(f"The {part} scores", values.shape, (size,) * ARITY[part])
        if not (values < np.inf).all():
            raise BadInputError(f"The {part} scores must be numbers or -inf, not NaN or +inf.")
    constraints = _checked_constraints(constraints or Constraints.none(size - 2), size)
    if constraints.reorder and not decoder.reorders:
        raise BadInputError(f"{name} cannot reorder. An ILP decoder with a path can.")
    if constraints.quotas and decoder.solve not in (*_ILPS, solve_by_beam):
        raise BadInputError(f"{name} takes no quotas. An ILP or a beam does.")
    graph = (
        _checked_graph(scores.graph, size) if scores.graph and "graph" in decoder.parts else None
    )
    if not decoder.subtree:
        return Scores(**arrays, graph=graph), constraints
    if parse is None or len(parse) != size - 2 or not all(0 <= head < size - 1 for head in parse):
        raise BadInputError(f"{name} needs parse: a head, or 0, for each of {size - 2} tokens.")
    return within_parse(Scores(**arrays, graph=None), constraints, [0, *parse, 0])


def _checked_constraints(constraints: Constraints, size: int) -> Constraints:
    _check_shape("allowed", np.shape(constraints.allowed), (size, size))
    budgets = []
    for budget in constraints.budgets:
        _check_shape("A budget's costs", np.shape(budget.cost), (size, size))
        cost = np.ascontiguousarray(budget.cost, dtype=np.int64)
        if (cost != budget.cost).any() or min(cost.min(), budget.low, budget.high) < 0:
            raise BadInputError("A budget's costs and limits must be whole and not negative.")
        budgets.append(replace(budget, cost=cost))
    named = [abs(literal) for clause in constraints.clauses for literal in clause]
    named += [token for pair in constraints.precedences for token in pair]
    named += [token for tokens, _ in constraints.quotas for token in tokens]
    named += [token for block in constraints.blocks for token in block or [0]]
    if not (all(constraints.clauses) and all(0 < token < size - 1 for token in named)):
        raise BadInputError(
            f"A clause, precedence, quota or block must name tokens from 1 to {size - 2}."
        )
    if constraints.precedences and not constraints.reorder:
        raise BadInputError("Precedences only apply with reorder.")
    allowed = np.ascontiguousarray(constraints.allowed, dtype=np.bool_)
    return replace(constraints, allowed=allowed, budgets=budgets)


def _checked_graph(dag: Dag, size: int) -> Dag:
    concept, gain = (np.asarray(values, np.float32) for values in (dag.concept, dag.gain))
    source, target = (np.asarray(nodes, np.int64) for nodes in (dag.source, dag.target))
    inner = np.append(source[source != 0], target)
    is_node = (inner > 0) & (inner != size - 1) & (inner < size + len(concept))
    if not (source.shape == target.shape == gain.shape and is_node.all()):
        raise BadInputError(
            "Each edge needs a source, a target and a gain, over tokens and concepts."
        )
    words = [token for grounds in dag.grounds for tokens in grounds for token in tokens]
    if not (
        all(0 < token < size - 1 for token in words)
        and all(0 <= edge < len(gain) for edge in dag.ties)
        and all(0 <= each < len(concept) for each in dag.required)
    ):
        raise BadInputError("A graph's grounds, ties and required must name its own parts.")
    return replace(dag, concept=concept, source=source, target=target, gain=gain)


def _check_shape(what: str, shape: tuple[int, ...], wanted: tuple[int, ...]) -> None:
    if shape != wanted:
        raise BadInputError(
            f"{what} should have the shape {wanted}, not {shape}: n + 2 on each axis, for START, "
            "n tokens and END."
        )
