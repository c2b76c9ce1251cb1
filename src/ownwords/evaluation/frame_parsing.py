"""The three measures of a frame parser, each given the true results of the step before."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ownwords.evaluation.overlap import Overlap, overlap
from ownwords.formats.framenet import Annotated
from ownwords.score.analyser import Analysis
from ownwords.score.framenet.parser import FrameParser
from ownwords.text.spans import Span
from ownwords.text.tokens import Sentence


class Known(NamedTuple):
    """An annotation, in tokens."""

    frame: str
    target: tuple[int, ...]
    elements: list[tuple[str, int, int]]  # its role, first token and last


Judged = Sequence[tuple[Analysis, list[Known]]]


def in_tokens(annotated: Annotated, sentence: Sentence) -> list[Known]:
    def tokens(spans: Iterable[Span]) -> tuple[int, ...]:
        own = list(enumerate(sentence.spans[1:-1], 1))
        return tuple(sorted({t for a, b in spans for t, (c, d) in own if c < b and a < d}))

    return [
        Known(
            frame,
            tokens(target),
            [(role, each[0], each[-1]) for role, span in elements if (each := tokens([span]))],
        )
        for frame, target, elements in annotated.annotations
        if tokens(target)
    ]


def target_overlap(parser: FrameParser, sentences: Judged) -> Overlap:
    """A target is right if it has exactly the true tokens."""
    found, true = [], set()
    for k, (analysis, known) in enumerate(sentences):
        found += [(k, tokens) for _, tokens in parser.evoked(parser.choices(analysis))]
        true |= {(k, each.target) for each in known}
    return overlap(found, [list(true)])


def frame_accuracy(parser: FrameParser, sentences: Judged) -> float:
    """The parser is told where a target starts, but not its lemma or part of speech."""
    lexicon, right = parser.lexicon, []
    for analysis, known in sentences:
        chosen = {
            match.tokens[0]: lexicon.frames[lexicon.sense_frames[match.sense]]
            for match, _ in parser.choices(analysis)
        }
        for each in known:
            right.append(next((chosen[t] for t in each.target if t in chosen), "") == each.frame)
    return sum(right) / len(right)


def element_overlap(parser: FrameParser, sentences: Judged) -> Overlap:
    """An element is right if it has the true role and exactly the true span. All count alike."""
    numbers = {name: k for k, name in enumerate(parser.lexicon.frames)}
    found, true = [], []
    for k, (analysis, known) in enumerate(sentences):
        true += [(k, each.target, *element) for each in known for element in each.elements]
        evoked = [(numbers[each.frame], each.target) for each in known if each.frame in numbers]
        for (frame, target), filled in zip(evoked, parser.elements(analysis, evoked), strict=True):
            roles = parser.lexicon.roles[frame]
            found += [(k, target, roles[role][0], first, last) for role, first, last in filled]
    return overlap(found, [true])
