"""What is kept of some drafts, as a result."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ownwords.decode.trees.eisner import best_tree
from ownwords.pipeline.search import Output, OutputSearch
from ownwords.score.confidence import least_confidence
from ownwords.tasks.fuse.drafts import Draft
from ownwords.tasks.fuse.inputs import Reports
from ownwords.tasks.fuse.result import Fusion
from ownwords.text.render import Renderer

Span = tuple[int, int, int]


class Kept(NamedTuple):
    draft: Draft
    tokens: list[int]
    confidence: float | None


def rendered(reports: Reports, text: str, kept: Sequence[Kept]) -> Fusion:
    return Fusion(
        text,
        tuple(span for each in kept for span in _spans(reports, each)),
        optimal=False,
        tree=_tree(reports, kept) if reports.request.options["tree"] else None,
        confidence=least_confidence(each.confidence for each in kept),
    )


def kept_by(output: Output, search: OutputSearch, drafts: Sequence[Draft]) -> list[Kept]:
    return [
        Kept(drafts[k], found.tokens, search.problems[k].confidence(found.tokens))
        for k, found in output.parts.items()
    ]


def _located(reports: Reports, draft: Draft, token: int) -> Span:
    sentence, own = draft.origins[token - 1]
    return reports.numbers[sentence], *reports.sentences[sentence].spans[own]


def _spans(reports: Reports, kept: Kept) -> Iterator[Span]:
    """One for each run of an input's tokens that comes out spaced as it went in."""
    draft, renderer = kept.draft, Renderer(kept.draft.sentence)
    run = _located(reports, draft, kept.tokens[0])
    for before, token in zip(kept.tokens, kept.tokens[1:], strict=False):
        (sentence, own), span = draft.origins[token - 1], _located(reports, draft, token)
        gap = reports.sentences[sentence].gap_before(own)
        is_next = draft.origins[before - 1] == (sentence, own - 1)
        if is_next and renderer.separator(before, token) == gap:
            run = *run[:2], span[2]
        else:
            yield run
            run = span
    yield run


def _tree(reports: Reports, kept: Sequence[Kept]) -> tuple[tuple[int, int, int, int], ...]:
    rows: list[tuple[int, int, int, int]] = []
    for draft, tokens, _ in kept:
        position = {0: -1, **{token: len(rows) + k for k, token in enumerate(tokens)}}
        heads = best_tree(draft.analysis.attachment.T, tokens)[1]
        rows += [
            (*_located(reports, draft, token), position[head])
            for token, head in zip(tokens, heads, strict=True)
        ]
    return tuple(rows)
