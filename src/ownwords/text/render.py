"""Kept tokens back into text, and what each join adds to the text's length."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ownwords.arrays import Flags, Ints
from ownwords.text import repairs
from ownwords.text.tokens import Kind, Sentence

Span = tuple[int, int]
_HUGGING = "—―-…，、；："  # pauses that are written with no space after them


@dataclass(frozen=True)
class Renderer:
    sentence: Sentence
    verbatim: bool = False

    def text(self, tokens: Sequence[int]) -> str:
        words = [
            self.word(token, after) for token, after in zip(tokens, [*tokens[1:], 0], strict=True)
        ]
        first = next((k for k, t in enumerate(tokens) if self.sentence.kinds[t] == Kind.WORD), None)
        if first is not None and self._starts_with_capital:
            words[first] = repairs.capitalised(words[first])
        joins = (self.separator(i, j) for i, j in zip([0, *tokens], tokens, strict=False))
        return "".join(join + word for join, word in zip(joins, words, strict=True))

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
        if token in self.articles and after > token + 1 and after <= len(self.sentence):
            words, kinds = self.sentence.words, self.sentence.kinds
            spoken = words[after + 1] if kinds[after] == Kind.OPEN else words[after]
            return repairs.article(word, repairs.takes_an(spoken, self._shouting), self._shouting)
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
        """The a's and an's that may be repaired. The A of `Plan A` is not one."""
        if self._is_verbatim:
            return set()
        sentence = self.sentence
        return {
            token
            for token, word in enumerate(sentence.words)
            if word in ("a", "an", "An", "AN")
            or (word == "A" and (self._shouting or sentence.kinds[token - 1] != Kind.WORD))
        }

    @cached_property
    def _own_gaps(self) -> list[str]:
        """What stands before each token when its neighbour stays too. A wrapped line is joined."""
        sentence = self.sentence
        if sentence.pretokenized:
            return [" "] * len(sentence.spans)
        gaps = map(sentence.gap_before, range(1, len(sentence.spans)))
        return ["", *(" " if "\n" in gap or "\r" in gap else gap for gap in gaps)]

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
        return not self._is_verbatim and not (words[0].islower() and words[0][0].isalpha())
