"""Kept tokens back into text, and what each join adds to the text's length."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ownwords.arrays import Flags, Ints
from ownwords.text import repairs
from ownwords.text.language import Writing
from ownwords.text.spans import Span
from ownwords.text.tokens import Kind, Sentence

ELLIPSIS = "…"
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_HUGGING = "—―-…，、；："  # pauses that are written with no space after them


@dataclass(frozen=True, eq=False)
class Renderer:
    sentence: Sentence
    verbatim: bool = False
    ellipsis: bool = False
    former_firsts: frozenset[int] = frozenset()  # they lose their capital if they are moved
    # The rungs of a text's ladder share most of their sentences.
    _texts: dict[tuple[int, ...], str] = field(default_factory=dict, init=False)

    def text(self, tokens: Sequence[int]) -> str:
        if (key := tuple(tokens)) not in self._texts:
            words, ending = self.words(tokens)
            self._texts[key] = "".join([before + word for before, word in words]) + ending
        return self._texts[key]

    def words(self, tokens: Sequence[int]) -> tuple[list[tuple[str, str]], str]:
        """Each token as written, with what comes before it; and what comes after the last."""
        end = len(self.sentence) + 1
        first = next((t for t in tokens if self.sentence.kinds[t] == Kind.WORD), None)
        parts = []
        for before, token, after in zip([0, *tokens], tokens, [*tokens[1:], end], strict=False):
            word = self.word(token, after)
            if token == first and self._capitalises(token):
                word = repairs.capitalised(word)
            elif token != first and token in self.former_firsts and not self._is_verbatim:
                word = word.lower()
            parts.append((self._mark(before, token) + self.separator(before, token), word))
        return parts, self._mark(tokens[-1], end)

    def as_first(self, token: int) -> str:
        """A token as written when it starts the output."""
        word = self.sentence.words[token]
        return repairs.capitalised(word) if word and self._capitalises(token) else word

    def spans(self, tokens: Sequence[int]) -> list[Span]:
        """One span for each run of tokens that comes out spaced as it went in."""
        spans: list[Span] = []
        for before, token in zip([-1, *tokens], tokens, strict=False):
            start, end = self.sentence.spans[token]
            if before == token - 1 and self._own_gaps[token] == self.sentence.gap_before(token):
                start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def word(self, token: int, after: int) -> str:
        """A token as written when token `after` comes next."""
        word = self.sentence.words[token]
        if token in self.articles and after != token + 1 and after <= len(self.sentence):
            return self._writing.article_before(word, self._spoken[after], self._shouting)
        return word

    def separator(self, before: int, token: int) -> str:
        if before == 0:
            return ""
        if before == token - 1:
            return self._own_gaps[token]
        return " " if self.spaced[before, token] else ""

    @cached_property
    def word_costs(self) -> Ints:
        """[i, j]: what token j after token i adds to `len(text.split())`."""
        costs = self.spaced + np.array([len(word.split()) - 1 for word in self.sentence.words])
        costs[0] = costs[0] + 1
        costs[:, [0, -1]] = 0
        return np.asarray(costs, dtype=np.int64)

    @cached_property
    def character_costs(self) -> Ints:
        """[i, j]: what token j after token i adds to `len(text)`."""
        words = self.sentence.words
        costs: Ints = np.add(self.spaced, [len(word) for word in words], dtype=np.int64)
        costs[:, -1] = 0
        for token in range(2, len(words) - 1):
            costs[token - 1, token] = len(self._own_gaps[token]) + len(words[token])
        for article in self.articles:
            # It was paid for as one letter, so that no cost is negative.
            costs[:, article] -= len(words[article]) - 1
            costs[article] += self._article_lengths(article) - 1
        return np.asarray(costs + self.marked if self.ellipsis else costs, dtype=np.int64)

    @cached_property
    def marked(self) -> Flags:
        """[i, j]: does the join lose a word, with no ellipsis of the text's own beside it?"""
        sentence = self.sentence
        lost = np.cumsum(~sentence.is_mark)
        has_own = np.array([word in (ELLIPSIS, "...") for word in sentence.words])
        marked: Flags = (lost - ~sentence.is_mark > lost[:, None]) & ~has_own & ~has_own[:, None]
        return marked

    @property
    def touches_previous(self) -> bool:
        """Does the sentence follow another with no space, as in Chinese?"""
        start = self.sentence.spans[0][0]
        return start > 0 and not self.sentence.text[start - 1].isspace()

    def touches(self, tokens: Sequence[int], before: Sequence[int]) -> bool:
        """Likewise, if the sentence before kept `before`. A space that was lost, as in
        `Monday.The`, stays lost only between the same two words."""
        are_the_same = tokens[0] == 1 and before[-1] - 1 in before[-2:]
        return self.touches_previous and (are_the_same or not self.sentence.words[1].isascii())

    @cached_property
    def spaced(self) -> Flags:
        """[i, j]: is there a space between token i and token j?"""
        sentence = self.sentence
        touches = np.array([not gap for gap in self._own_gaps] + [False])
        hugs_left = (
            touches[:-1] & (sentence.kind_array != Kind.WORD) & (sentence.kind_array != Kind.OPEN)
        )
        hugs_right = touches[1:] & np.array(
            [
                kind == Kind.OPEN or (kind == Kind.PAUSE and word[0] in _HUGGING)
                for word, kind in zip(sentence.words, sentence.kinds, strict=True)
            ]
        )
        spaced: Flags = ~(hugs_right[:, None] | hugs_left)
        neighbours = np.arange(len(sentence) + 1)
        spaced[neighbours, neighbours + 1] = ~touches[1:-1]
        spaced[0] = False
        return spaced

    @cached_property
    def articles(self) -> set[int]:
        """The words, such as a and an, that may be respelled to suit the next."""
        if self._is_verbatim:
            return set()
        kinds, writing = self.sentence.kinds, self._writing
        return {
            token
            for token, word in enumerate(self.sentence.words)
            if word in writing.ARTICLES
            and writing.is_article(word, kinds[token - 1] == Kind.WORD, self._shouting)
        }

    @cached_property
    def _own_gaps(self) -> list[str]:
        """What stands before each token when its neighbour stays too. A wrapped line is joined."""
        sentence = self.sentence
        if sentence.pretokenized:
            return [" "] * len(sentence.spans)
        gaps = map(sentence.gap_before, range(1, len(sentence.spans)))
        return ["", *(" " if "\n" in gap or "\r" in gap else gap for gap in gaps)]

    def _mark(self, before: int, token: int) -> str:
        return ELLIPSIS if self.ellipsis and self.marked[before, token] else ""

    def _capitalises(self, first_word: int) -> bool:
        return self._starts_with_capital and not self._mark(0, first_word)

    def _article_lengths(self, article: int) -> Ints:
        """For each token, the article's length when that token comes next."""
        word, before, shouting = (
            self.sentence.words[article],
            self._writing.article_before,
            self._shouting,
        )
        lengths = np.array([len(before(word, after, shouting)) for after in self._spoken], np.int64)
        lengths[[article + 1, -1]] = len(word)
        return lengths

    @cached_property
    def _spoken(self) -> list[str]:
        """The word that an article meets at each token, looking past an opening mark."""
        words, opening = self.sentence.words, Kind.OPEN
        return [words[t + (kind == opening)] for t, kind in enumerate(self.sentence.kinds)]

    @cached_property
    def _writing(self) -> Writing:
        return self.sentence.language.writing

    @property
    def _is_verbatim(self) -> bool:
        return self.verbatim or self.sentence.pretokenized

    @cached_property
    def _shouting(self) -> bool:
        return "".join(self.sentence.words).isupper()

    @cached_property
    def _starts_with_capital(self) -> bool:
        """Text typed all in lower case stays so."""
        sentence = self.sentence
        words = [w for w, k in zip(sentence.words, sentence.kinds, strict=True) if k == Kind.WORD]
        return (
            bool(words)
            and not self._is_verbatim
            and not (words[0].islower() and words[0][0].isalpha())
        )


def join_sentences(renderers: Sequence[Renderer], kept: Mapping[int, Sequence[int]]) -> str:
    """Sentences are parted by a space, and paragraphs by a line break: one character either way."""
    parts: list[str] = []
    previous = -1
    for index, tokens in kept.items():
        renderer = renderers[index]
        text = renderer.text(tokens)
        is_marked = text.startswith(ELLIPSIS) or (bool(parts) and parts[-1].endswith(ELLIPSIS))
        if renderer.ellipsis and index > previous + 1 and not is_marked:
            text = ELLIPSIS + text
        if parts and not (index == previous + 1 and renderer.touches(tokens, kept[previous])):
            start, end = renderers[previous].sentence.spans[-1][1], renderer.sentence.spans[0][0]
            parts.append("\n" if _BLANK_LINE.search(renderer.sentence.text, start, end) else " ")
        parts.append(text)
        previous = index
    if renderers[0].ellipsis and previous < len(renderers) - 1 and not parts[-1].endswith(ELLIPSIS):
        parts.append(ELLIPSIS)
    return "".join(parts)
