"""One pair, from texts to result."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ownwords.arrays import Ints
from ownwords.decode.alignment.free_links import best_links
from ownwords.decode.alignment.phrase_ilp import best_phrases
from ownwords.decode.alignment.problem import Matching, PhraseScores, candidates, one_edge_each
from ownwords.decode.deadline import Deadline
from ownwords.errors import BadInputError, TooLargeError
from ownwords.score.alignment_model import AlignmentModel
from ownwords.score.grid import Grid
from ownwords.score.side import Side
from ownwords.steps import Steps
from ownwords.tasks.align.options import AlignmentOptions
from ownwords.tasks.align.result import Alignment
from ownwords.tasks.align.windows import WHOLE, windows
from ownwords.tasks.analysing import all_analysed, in_time
from ownwords.text.sentences import split_sentences
from ownwords.text.tokens import Sentence

MOST_TOKENS, MOST_CHARACTERS = 5_000, 200_000  # a side
Window = tuple[Ints, Ints, Grid]


def align(
    model: AlignmentModel, source: str, target: str, options: AlignmentOptions
) -> Steps[Alignment]:
    parts, deadline = (
        model.parts(options.decoder, options.possible),
        Deadline.after(options.time_limit),
    )
    texts = [
        _sentences(name, text, options) for name, text in (("source", source), ("target", target))
    ]
    ours, theirs = (tuple(span for s in sentences for span in s.spans[1:-1]) for sentences in texts)
    if not (ours and theirs):
        return Alignment((), (), (), ours, theirs)
    if [source[a:b] for a, b in ours] == [target[a:b] for a, b in theirs]:
        same = tuple((k, k) for k in range(len(ours)))
        return Alignment(same, tuple((k, k + 1, k, k + 1) for k, _ in same), same, ours, theirs)

    both = [*texts[0], *texts[1]]
    analyses = yield from all_analysed(model.analyser, both, deadline, options.time_limit)
    first, second = Side.of(analyses[: len(texts[0])]), Side.of(analyses[len(texts[0]) :])

    def scored() -> Iterator[Window]:
        longest = options.max_phrase or model.max_phrase
        for rows, columns in in_time(windows(first, second), deadline, options.time_limit):
            sides = first.take(rows), second.take(columns)
            yield rows, columns, model.scorer.score(*sides, parts, longest, options.possible)

    if "link" in parts:
        found = _by_links(first, second, scored())
    else:
        found = _by_phrases(first, second, scored(), "edge" in parts, deadline)
    if max(len(first), len(second)) > WHOLE:  # some pairs of sentences were never compared
        found = replace(found, optimal=False, gap=None)
    gap = None if found.gap is None else round(found.gap, 4)
    links, phrases, edges = tuple(found.links), tuple(found.phrases), tuple(found.edges)
    return Alignment(links, phrases, edges, ours, theirs, round(found.score, 4), found.optimal, gap)


def _sentences(name: str, text: object, options: AlignmentOptions) -> list[Sentence]:
    if not isinstance(text, str):
        raise BadInputError(f'"{name}" must be a string, not {text!r:.40}.')
    _check_size(name, len(text), MOST_CHARACTERS, "characters")
    sentences = list(split_sentences(text, pretokenized=options.pretokenized, longest=WHOLE))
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
