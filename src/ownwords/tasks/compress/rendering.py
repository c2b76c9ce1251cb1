"""An output as a result."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ownwords.decode.trees.eisner import best_tree
from ownwords.pipeline.search import Output
from ownwords.score.confidence import least_confidence
from ownwords.score.linear.compression import LinearScorer
from ownwords.score.linear.parts import weightiest
from ownwords.tasks.compress.reading import Cut, Text
from ownwords.tasks.compress.result import Compression


def unchanged(text: Text) -> Compression:
    """Optimal, since there is no other text with all of its words."""
    whole, tree, certain = text.text, None, 1.0 if text.model.has_confidence else None
    if text.options["tree"]:
        parses = (text.given_parse or text.analyser.analyse(s).parse for s in text.sentences)
        heads = enumerate(parse.heads[1:-1] for parse in parses)
        tree = _forest(text, ((k, list(range(1, len(own) + 1)), own) for k, own in heads))
    if not whole.strip():
        fits = all(limit.unit.measure(whole) <= limit.high for limit in text.limits)
        return Compression(whole if fits else "", (), optimal=True, tree=tree, confidence=certain)
    result = Compression(whole, ((0, len(whole)),), optimal=True, tree=tree, confidence=certain)
    return text.meaning.added_to(result, None, text.placed) if text.meaning else result


def render(text: Text, output: Output) -> Compression:
    kept = [(text.problems[k], found) for k, found in output.parts.items()]
    saw_every_output = text.is_all_scored and not text.phrases.had_a_choice
    trees = (
        (k, found.tokens, found.heads or best_tree(text.problems[k].arc, found.tokens)[1])
        for k, found in output.parts.items()
    )
    cuts = [_cut(text, k, found.tokens) for k, found in output.parts.items()]
    certain = 1.0 if text.model.has_confidence else None
    result = Compression(
        output.text,
        tuple(output.spans or (span for cut in cuts for span in cut.spans)),
        round(output.score, 4),
        optimal=output.optimal and saw_every_output,
        gap=round(output.gap, 4) if output.gap is not None and saw_every_output else None,
        tree=_forest(text, trees) if text.options["tree"] else None,
        confidence=least_confidence([cut.confidence for cut in cuts] or [certain]),
        doubts=tuple(span for cut in cuts for span in cut.doubts) or None,
    )
    if text.options["explain"] and isinstance(scorer := text.model.scorer, LinearScorer):
        weights: Counter[str] = Counter()
        for problem, found in kept:
            assert problem.analysis
            weights.update(scorer.explain(problem.analysis, text.decoder, found))
            if problem.graph and found.graph:
                weights.update(scorer.explain_graph(problem.graph, *found.graph))
        result = replace(result, explanation=weightiest(weights))
    return text.meaning.added_to(result, output.parts, text.placed) if text.meaning else result


def _cut(text: Text, k: int, tokens: list[int]) -> Cut:
    if (key := (k, *tokens)) not in text.cuts:
        problem = text.problems[k]
        doubts = [text.placed(k, span) for span in problem.doubts(tokens)]
        spans = [] if text.layout else problem.renderer.spans(tokens)
        text.cuts[key] = Cut(spans, problem.confidence(tokens), doubts)
    return text.cuts[key]


def _forest(
    text: Text, trees: Iterator[tuple[int, list[int], list[int]]]
) -> tuple[tuple[int, int, int], ...]:
    rows: list[tuple[int, int, int]] = []
    for number, tokens, heads in trees:
        spans = [text.placed(number, text.sentences[number].spans[token]) for token in tokens]
        position = {0: -1, **{token: len(rows) + k for k, token in enumerate(tokens)}}
        rows += [(*span, position[head]) for span, head in zip(spans, heads, strict=True)]
    return tuple(rows)
