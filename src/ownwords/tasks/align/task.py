"""`align`, from two texts to result."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ownwords.arrays import Ints
from ownwords.decode.alignment.free_links import best_links
from ownwords.decode.alignment.phrase_ilp import best_phrases
from ownwords.decode.alignment.problem import Matching, PhraseScores, candidates, one_edge_each
from ownwords.decode.deadline import Deadline
from ownwords.errors import BadInputError, TooLargeError
from ownwords.pipeline.batch import Batch
from ownwords.pipeline.document import Clock, Document, analyse
from ownwords.pipeline.request import Request
from ownwords.pipeline.values import shown
from ownwords.score.alignment_model import AlignmentModel
from ownwords.score.grid import Grid
from ownwords.score.side import Side
from ownwords.tasks.align.options import AlignOptions
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.align.windows import WHOLE, windows
from ownwords.text.language import Language
from ownwords.text.sentences import split_sentences
from ownwords.text.tokens import Sentence

MOST_TOKENS, MOST_CHARACTERS = 5_000, 200_000  # a side
Spans = tuple[tuple[int, int], ...]
Window = tuple[Ints, Ints, Grid]


@dataclass(kw_only=True)
class _Pair(Document):
    """Its sentences are the source's and then the target's; none if either side is empty, or the
    two have the same tokens."""

    model: AlignmentModel
    options: AlignOptions
    in_source: int  # sentences
    tokens: tuple[Spans, Spans]


def check(request: Request[AlignOptions]) -> None:
    request.models.alignment_model.parts(request.options["decoder"], request.options["possible"])


def align(requests: Batch[Request[AlignOptions]]) -> Batch[Alignment]:
    return analyse(requests.then(_read)).then(_solve)


def _read(request: Request[AlignOptions]) -> _Pair:
    source, target, options = request["source"], request["target"], request.options
    model, clock = request.models.alignment_model, Clock.start(options["time_limit"])
    sides = [
        _sentences(name, request[name], options, model.language) for name in ("source", "target")
    ]
    ours, theirs = (tuple(span for s in side for span in s.spans[1:-1]) for side in sides)
    differ = [source[a:b] for a, b in ours] != [target[a:b] for a, b in theirs]
    return _Pair(
        analyser=model.analyser,
        sentences=[*sides[0], *sides[1]] if ours and theirs and differ else [],
        clock=clock,
        model=model,
        options=options,
        in_source=len(sides[0]),
        tokens=(ours, theirs),
    )


def _solve(pair: _Pair) -> Alignment:
    model, options = pair.model, pair.options
    parts = model.parts(options["decoder"], options["possible"])
    if not pair.sentences:
        same = tuple((k, k) for k in range(min(map(len, pair.tokens))))
        phrases = tuple((k, k + 1, k, k + 1) for k, _ in same)
        return Alignment(same, phrases, same, *pair.tokens, optimal=True)
    analyses = list(pair.clock.in_time(pair.analyses))
    source, target = Side.of(analyses[: pair.in_source]), Side.of(analyses[pair.in_source :])

    def scored() -> Iterator[Window]:
        longest = options["max_phrase"] or model.max_phrase
        for rows, columns in pair.clock.in_time(windows(source, target)):
            sides = source.take(rows), target.take(columns)
            yield rows, columns, model.scorer.score(*sides, parts, longest, options["possible"])

    if "link" in parts:
        found = _by_links(source, target, scored())
    else:
        found = _by_phrases(source, target, scored(), "edge" in parts, pair.clock.deadline)
    if max(len(source), len(target)) > WHOLE:  # some pairs of sentences were never compared
        found = replace(found, optimal=False, gap=None)
    gap = None if found.gap is None else round(found.gap, 4)
    links, phrases, edges = tuple(found.links), tuple(found.phrases), tuple(found.edges)
    score = round(found.score, 4)
    return Alignment(links, phrases, edges, *pair.tokens, score, optimal=found.optimal, gap=gap)


def _sentences(
    name: str, text: object, options: AlignOptions, language: Language
) -> list[Sentence]:
    if not isinstance(text, str):
        raise BadInputError(f'"{name}" must be a string, not {shown(text):.40}.')
    _check_size(name, len(text), MOST_CHARACTERS, "characters")
    pretokenized = options["pretokenized"]
    sentences = list(
        split_sentences(text, pretokenized=pretokenized, longest=WHOLE, language=language)
    )
    _check_size(name, sum(map(len, sentences)), MOST_TOKENS, "tokens")
    return sentences


def _check_size(name: str, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise TooLargeError(
            f"The {name} has {size:,} {unit}, and the limit is {limit:,}. Align it in sections."
        )


def _by_links(source: Side, target: Side, scored: Iterator[Window]) -> Matching:
    """A target token is linked only to the source sentence that wants it most."""
    link = np.full((len(source), len(target)), -np.inf, np.float32)
    best = np.zeros(len(target), np.float32)
    for rows, columns, grid in scored:
        assert grid.link is not None
        wins = grid.link.max(axis=0) > best[columns]
        best[columns[wins]] = grid.link.max(axis=0)[wins]
        link[:, columns[wins]] = -np.inf
        link[np.ix_(rows, columns[wins])] = grid.link[:, wins]
    return best_links(link, source.heads, target.heads)


def _by_phrases(
    source: Side, target: Side, scored: Iterator[Window], with_edges: bool, deadline: Deadline
) -> Matching:
    edge = np.zeros((len(source), len(target)), np.float32) if with_edges else None
    phrases, gains = [], []
    for rows, columns, grid in scored:
        assert grid.phrase is not None
        local, gain = candidates(
            grid.phrase, grid.edge, source.take(rows).heads, target.take(columns).heads
        )
        i, k, j, m = local.T
        is_unbroken = columns[m - 1] - columns[j] == m - 1 - j
        phrases.append(
            np.stack([rows[i], rows[k - 1] + 1, columns[j], columns[m - 1] + 1], 1)[is_unbroken]
        )
        gains.append(gain[is_unbroken])
        if edge is not None:
            edge[np.ix_(rows, columns)] = grid.edge
    scores = PhraseScores(
        np.concatenate(phrases), np.concatenate(gains), source.heads, target.heads, edge
    )
    found = best_phrases(scores, deadline)
    edges = found.edges if with_edges else one_edge_each(found.links, source.heads, target.heads)
    return replace(found, edges=edges)
