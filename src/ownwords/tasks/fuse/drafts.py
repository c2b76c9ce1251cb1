"""A sentence on its way to the output: an input, with any phrases grafted on from the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ownwords.constraints.grafts import Graft
from ownwords.constraints.guards.reading import Reading
from ownwords.constraints.pronouns import references
from ownwords.score.analyser import Analyser, Analysis
from ownwords.score.side import Side
from ownwords.text.render import Renderer
from ownwords.text.repairs import capitalised, capitalised_as_first
from ownwords.text.tokens import Kind, Sentence, from_spans


class Origin(NamedTuple):
    sentence: int  # its place among the group's sentences
    token: int


class Edit(NamedTuple):
    """A graft, or a cut that has been made already."""

    origins: frozenset[Origin]  # an output that has any of these tokens bears the harm
    harm: int  # in the steps of `Risk`, so that it adds to that of later cuts


@dataclass(frozen=True, eq=False)
class Draft:
    analysis: Analysis
    origins: tuple[Origin, ...]  # for tokens 1 to n
    host: int
    aligners_analyser: Analyser
    edits: tuple[Edit, ...] = ()

    @property
    def sentence(self) -> Sentence:
        return self.analysis.sentence

    @property
    def tokens(self) -> list[int]:
        return list(range(1, len(self.origins) + 1))

    @cached_property
    def text(self) -> str:
        return Renderer(self.sentence, verbatim=True).text(self.tokens)

    @property
    def size(self) -> int:
        return len(self.text.split())

    @cached_property
    def reading(self) -> Reading:
        return Reading(self.sentence, self.analysis.parse)

    @cached_property
    def for_aligner(self) -> Analysis:
        """The aligner and the fusion head were trained over another analyser."""
        return self.aligners_analyser.analyse(self.sentence, self.analysis.layers)

    @cached_property
    def side(self) -> Side:
        return Side.of([self.for_aligner])

    @cached_property
    def specifics(self) -> set[int]:
        """The tokens of names and numbers."""
        kinds, tags = self.sentence.language.features.NAME_OR_NUMBER, self.analysis.parse.tags
        return {token for token in self.tokens if tags[token].startswith(kinds)}

    @property
    def harm(self) -> int:
        return sum(edit.harm for edit in self.edits)

    def steps_into(self, edit: Edit) -> tuple[slice, list[int]]:
        """An index of the steps [left, right] by which an output first reaches an edit's words."""
        tokens = [t for t in self.tokens if self.origins[t - 1] in edit.origins]
        words = [t for t in tokens if not self.sentence.is_mark[t]]
        return slice(min(words, default=0)), words

    @property
    def sources(self) -> list[int]:
        return sorted({origin.sentence for origin in self.origins})


Piece = tuple[Draft, int]  # a token of a draft


def lateness(run: Sequence[Draft]) -> tuple[bool, bool]:
    """A sentence with no full stop would run into the next, and a pronoun needs its noun first."""
    outward = references(run[0].sentence, run[0].analysis.parse).outward
    return Kind.STOP not in run[-1].sentence.kinds, bool(outward)


def with_graft(host: Draft, donor: Draft, graft: Graft) -> list[Piece]:
    before, after = range(1, graft.place.start), range(graft.place.stop, len(host.origins) + 1)
    runs = (host, before), (donor, graft.tokens), (host, after)
    return [(draft, token) for draft, tokens in runs for token in tokens]


def written(pieces: Sequence[Piece], host: Draft, verbatim: bool) -> Sentence:
    words = [draft.sentence.words[token] for draft, token in pieces]
    if not (verbatim or host.sentence.pretokenized):
        words = list(_repaired(pieces, host))
    text, spans = "", []
    for previous, piece, word in zip([None, *pieces], pieces, words, strict=False):
        text += _gap(previous, piece) if previous else ""
        spans.append((len(text), len(text) + len(word)))
        text += word
    return from_spans(text, spans, host.sentence.pretokenized, 0, host.sentence.language)


def alone(sentence: Sentence) -> Sentence:
    """With no text round it, so that drafts from any inputs can be set side by side."""
    start, end = sentence.spans[0][0], sentence.spans[-1][1]
    spans = [(a - start, b - start) for a, b in sentence.spans]
    return replace(sentence, text=sentence.text[start:end], spans=spans)


def _gap(previous: Piece, piece: Piece) -> str:
    (left, before), (right, token) = previous, piece
    if left is right and before < token:
        return Renderer(right.sentence).separator(before, token)
    hugs_left = right.sentence.kinds[token] not in (Kind.WORD, Kind.OPEN)
    hugs_right = left.sentence.kinds[before] in (Kind.OPEN, Kind.PAUSE)
    touches = (hugs_left and not right.sentence.gap_before(token)) or (
        hugs_right and not left.sentence.gap_before(before + 1)
    )
    return "" if touches and not right.sentence.pretokenized else " "


def _repaired(pieces: Sequence[Piece], host: Draft) -> Iterator[str]:
    """The two repairs: the case of a first word, and an article before its new neighbour."""
    writing = host.sentence.language.writing
    first = next(piece for piece in pieces if piece[0].sentence.kinds[piece[1]] == Kind.WORD)
    is_lower_case, is_shouting = host.text[:1].islower(), host.text.isupper()
    for (draft, token), following in zip(pieces, [*pieces[1:], None], strict=True):
        sentence = draft.sentence
        word = sentence.words[token]
        if (draft, token) == first:
            word = word if is_lower_case else capitalised(word)
        elif token in capitalised_as_first(sentence, draft.analysis.parse) and not is_shouting:
            word = word.lower()
        is_moved = following is not None and following != (draft, token + 1)
        if following and is_moved and token in Renderer(sentence).articles:
            spoken = following[0].sentence.words[following[1]]
            word = writing.article_before(word, spoken, is_shouting)
        yield word
