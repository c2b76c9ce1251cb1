"""A solver's choice as a result, and its failure as an error."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ownwords.decode.eisner import best_tree
from ownwords.errors import InfeasibleError
from ownwords.score.linear.compression import LinearScorer
from ownwords.score.linear.parts import weightiest
from ownwords.score.model import CompressionModel
from ownwords.tasks.compress.options import Options
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.compress.scoring import Phrases
from ownwords.tasks.compress.solving import Choice, Limit, Solver
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence


def unchanged(
    model: CompressionModel, sentences: Sequence[Sentence], given: Parse | None, options: Options
) -> Compression:
    text = sentences[0].text
    if not options.tree:
        return Compression(text, ((0, len(text)),))
    parsed = (
        (s, list(range(1, len(s) + 1)), (given or model.analyser.analyse(s).parse).heads[1:-1])
        for s in sentences
    )
    return Compression(text, ((0, len(text)),), tree=_forest(parsed))


def result_of(
    model: CompressionModel, solver: Solver, choice: Choice, options: Options
) -> Compression:
    kept = [(solver.pieces[k], found) for k, found in choice.parts.items()]
    spans = tuple(span for piece, found in kept for span in piece.renderer.spans(found.tokens))
    tree = None
    if options.tree:
        tree = _forest(
            (
                piece.renderer.sentence,
                found.tokens,
                found.heads or best_tree(piece.arc, found.tokens)[1],
            )
            for piece, found in kept
        )
    gap = None if choice.gap is None else round(choice.gap, 4)
    made = Compression(choice.text, spans, round(choice.score, 4), choice.optimal, gap, tree)
    if not (options.explain and isinstance(model.scorer, LinearScorer)):
        return made
    weights: Counter[str] = Counter()
    for piece, found in kept:
        assert piece.analysis
        weights.update(model.scorer.explain(piece.analysis, solver.decoder, found))
        if piece.grounded and found.graph:
            weights.update(model.scorer.explain_graph(piece.grounded, *found.graph))
    return replace(made, explanation=weightiest(weights))


def _forest(
    trees: Iterator[tuple[Sentence, list[int], list[int]]],
) -> tuple[tuple[int, int, int], ...]:
    rows: list[tuple[int, int, int]] = []
    for sentence, tokens, heads in trees:
        position = {0: -1, **{token: len(rows) + k for k, token in enumerate(tokens)}}
        rows += [(*sentence.spans[t], position[h]) for t, h in zip(tokens, heads, strict=True)]
    return tuple(rows)


def infeasible(
    solver: Solver, limits: Sequence[Limit], phrases: Phrases, text: str | None, options: Options
) -> InfeasibleError:
    """`text` is the whole input, where that is itself a valid output."""
    demands = [f'keeping "{phrase}"' for phrase in phrases.kept]
    demands += [f'dropping "{phrase}"' for phrase in phrases.dropped]
    subject = " and ".join(demands) or (
        "keeping the meaning" if options.guards else "a whole output"
    )
    subject = subject[0].upper() + subject[1:]
    needs = []
    for limit in limits:
        shortest = solver.shortest(limit.unit)
        texts = ([shortest.text] if shortest else []) + (
            [text] if text and not phrases.dropped else []
        )
        if texts:
            needs.append((min(map(limit.unit.measure, texts)), limit))
    if not needs:
        remedy = " while the meaning is guarded" if options.guards else ""
        return InfeasibleError(f"{subject} leaves no valid output at any budget{remedy}.")
    for least, limit in needs:
        if least > limit.high:
            return InfeasibleError(
                f"{subject} needs at least {least} {limit.unit.name}; the budget is {limit.high}.",
                least,
            )
    asked = " and ".join(
        f"{'exactly' if x.low else 'at most'} {x.high} {x.unit.name}" for x in limits
    )
    least, limit = needs[0]
    return InfeasibleError(
        f"No valid output was found with {asked}. The shortest has {least} {limit.unit.name}.",
        least,
    )
