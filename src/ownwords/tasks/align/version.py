"""One of the two texts as a row of tokens, and the order that they share."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from ownwords.text.tokens import Sentence

FREE = -1


class Version:
    """Tokens are counted from 0, across the sentences."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.sentences = sentences = list(sentences)
        self.words = [word for each in sentences for word in each.words[1:-1]]
        self.spans = tuple(span for each in sentences for span in each.spans[1:-1])
        firsts = accumulate(map(len, sentences), initial=0)
        self.tokens_of = [range(first, end) for first, end in pairwise(firsts)]
        self.sentence_of = [k for k, tokens in enumerate(self.tokens_of) for _ in tokens]
        self.twin = [FREE] * len(self.words)  # the other text's token that each is anchored to

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def wordings(self) -> list[tuple[str, ...]]:
        return [tuple(each.words[1:-1]) for each in self.sentences]

    def free(self, tokens: range) -> list[int]:
        return [token for token in tokens if self.twin[token] == FREE]

    def is_free(self, token: int) -> bool:
        return 0 <= token < len(self) and self.twin[token] == FREE

    def untouched(self) -> list[int]:
        """The sentences with no anchor."""
        return [k for k, each in enumerate(self.tokens_of) if len(self.free(each)) == len(each)]

    def is_unchanged(self, sentence: int) -> bool:
        """Is it anchored whole to one run of the other text?"""
        tokens = self.tokens_of[sentence]
        first, twins = self.twin[tokens.start], self.twin[tokens.start : tokens.stop]
        return first != FREE and twins == list(range(first, first + len(tokens)))

    def starts_sentence(self, token: int) -> bool:
        return token in (0, len(self)) or self.sentence_of[token - 1] != self.sentence_of[token]

    def break_before(self, token: int) -> int:
        """How natural a place this is for a change to start or end."""
        if self.starts_sentence(token):
            return 4
        if "\n" in self.sentences[0].text[self.spans[token - 1][1] : self.spans[token][0]]:
            return 3
        return int(not self.words[token - 1][-1].isalnum())


def backbone(source: Version, target: Version) -> list[tuple[int, int]]:
    """The anchors that stayed in order, between one before both texts and one after them."""
    anchors = [(i, j) for i, j in enumerate(source.twin) if j != FREE]
    in_order = longest_rising([j for _, j in anchors])
    return [(-1, -1), *(anchors[k] for k in in_order), (len(source), len(target))]


def longest_rising(values: Sequence[int]) -> list[int]:
    """The places of a longest rising subsequence."""
    ends: list[int] = []
    before = []
    for place, value in enumerate(values):
        length = bisect_left(ends, value, key=values.__getitem__)
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [place]
    places, place = [], ends[-1] if ends else -1
    while place >= 0:
        places.append(place)
        place = before[place]
    return places[::-1]
