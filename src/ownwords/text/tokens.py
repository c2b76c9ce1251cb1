"""A sentence as tokens that lose nothing: each is a slice of the text."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from ownwords.arrays import Flags, Ints
from ownwords.text.language import DEFAULT_LANGUAGE, Language, Writing


class Kind(IntEnum):
    WORD = 0
    CLITIC = 1  # n't, 's: part of the word before it
    OPEN = 2
    CLOSE = 3
    PAUSE = 4  # comma, colon, dash
    STOP = 5  # ends the sentence
    EDGE = 6  # START or END


@dataclass(frozen=True)
class Sentence:
    """Tokens 1 to n of a span of `text`. Index 0 is START and n + 1 is END, both empty."""

    text: str
    spans: list[tuple[int, int]]
    words: list[str]
    kinds: list[Kind]
    pairs: list[tuple[int, int]]  # each opening bracket or quote with its partner
    pretokenized: bool
    language: Language = DEFAULT_LANGUAGE

    def __len__(self) -> int:
        return len(self.spans) - 2

    @cached_property
    def kind_array(self) -> Ints:
        return np.array(self.kinds, dtype=np.int64)

    @cached_property
    def is_mark(self) -> Flags:
        return (self.kind_array >= Kind.OPEN) & (self.kind_array <= Kind.STOP)

    @cached_property
    def lower(self) -> list[str]:
        """The words as rules look them up: lower case, straight apostrophes, no invisibles."""
        return [word.lower().translate(PLAIN) for word in self.words]

    @cached_property
    def unpaired(self) -> list[int]:
        """Brackets and quotes whose partner is in another sentence, or nowhere."""
        paired = {token for pair in self.pairs for token in pair}
        marks = (t for t, kind in enumerate(self.kinds) if kind in (Kind.OPEN, Kind.CLOSE))
        return [token for token in marks if token not in paired]

    def gap_before(self, token: int) -> str:
        return self.text[self.spans[token - 1][1] : self.spans[token][0]]


PLAIN = str.maketrans({"’": "'", "\u00ad": None, "\u200b": None, "\u2060": None, "\ufeff": None})

_CLOSERS = {
    **{"(": ")", "[": "]", "{": "}", "（": "）", "「": "」", "『": "』", "《": "》", "«": "»"},
    **dict.fromkeys(["“", '"', "``", "''"], ("”", '"', "''")),
    **dict.fromkeys(["‘", "'", "`"], ("’", "'")),
    "„": ("“", "”"),
}
_UNBREAKABLE = r"(?<![`\w])`[^`\n]{1,200}(?<!\s)`(?![`\w])|\{\{?[^{}\n]{1,200}\}\}?"
_CHUNK = re.compile(rf"(?:{_UNBREAKABLE}|\S)+")
_NO_INNER_BREAKS = re.compile(rf"{_UNBREAKABLE}|://|^\W*www\.|@")
_INNER_BREAK = re.compile(
    r"—+|―+|(?<=\S)-{2,3}(?=\S)|…+|\.{3,}|[，、；：]|(?<=[a-z]{2})[,;](?=[A-Za-z]{2})"
)
_LEADING = re.compile(r"``|''|[(\[“‘«„\"'（「『《]|`(?!.*`)")
_STARTS_A_WORD = re.compile(r"\(\w+\)\w|\[\w+\][\w(]")  # (s)he, [link](url)
_TRAILING = re.compile(r"(?:''|[)\]”’»\"'）」』》]|[,;:]|[.!?。！？]{1,6})$")
_PAUSE = re.compile(r"[,;:，、；：]|[-–—―]+|[.!?…。！？]+")
_ENDING = re.compile(r"[.!?…。！？]+")
_QUOTES = ('"', "'", "''")
_LONGEST_CLITIC = 8
_MOST_MARKS = 8  # peeled from one side of a word; bounds the work on strings of punctuation


def tokenize(
    text: str,
    start: int = 0,
    end: int | None = None,
    *,
    pretokenized: bool = False,
    language: Language = DEFAULT_LANGUAGE,
) -> Sentence:
    """Split `text[start:end]`, taken as one sentence. Offsets are into the whole text."""
    end = len(text) if end is None else end
    if pretokenized:
        spans = [match.span() for match in re.compile(r"\S+").finditer(text, start, end)]
    else:
        chunks = [match.span() for match in _CHUNK.finditer(text, start, end)]
        spans = []
        for chunk in chunks:
            if text[chunk[0] : chunk[1]].isalnum():
                spans.append(chunk)
            else:
                spans += _split_chunk(text, *chunk, chunk is chunks[-1], language.writing)
    return from_spans(text, spans, pretokenized, start, language)


def from_spans(
    text: str,
    spans: list[tuple[int, int]],
    pretokenized: bool,
    start: int = 0,
    language: Language = DEFAULT_LANGUAGE,
) -> Sentence:
    """A sentence whose tokens are known."""
    first, last = (spans[0][0], spans[-1][1]) if spans else (start, start)
    spans = [(first, first), *spans, (last, last)]
    words = [text[a:b] for a, b in spans]
    kinds, pairs = _classify(words, spans, language.writing)
    return Sentence(text, spans, words, kinds, pairs, pretokenized, language)


def _split_chunk(
    text: str, start: int, end: int, last: bool, writing: Writing
) -> list[tuple[int, int]]:
    spans = []
    if not _NO_INNER_BREAKS.search(text[start:end]):
        for match in _INNER_BREAK.finditer(text, start, end):
            spans += [*_peel(text, start, match.start(), False, writing), match.span()]
            start = match.end()
    return spans + _peel(text, start, end, last, writing)


def _peel(text: str, start: int, end: int, last: bool, writing: Writing) -> list[tuple[int, int]]:
    """Take the punctuation and clitics off both ends of a word."""
    if start == end:
        return []
    if writing.CLITIC.fullmatch(text, start, end):
        return [(start, end)]
    before: list[tuple[int, int]] = []
    after: list[tuple[int, int]] = []
    while len(before) < _MOST_MARKS and (match := _LEADING.match(text, start, end)):
        if _STARTS_A_WORD.match(text, start, end) or writing.ELIDED_START.match(text, start, end):
            break
        before.append(match.span())
        start = match.end()
    while len(after) < _MOST_MARKS and (match := _TRAILING.search(text, max(start, end - 6), end)):
        mark, word = match.group(), text[start : match.start()]
        if mark in ")]" and word.count("(" if mark == ")" else "[") > word.count(mark):  # f(x)
            break
        if _ENDING.fullmatch(mark) and word[-1:].isalnum():
            follower = text[end] if after else ""
            ends_sentence = last and not any(_PAUSE.match(text, *span) for span in after)
            ends_quote = follower in ("”", '"', "'", "’") and (mark != "." or "." not in word)
            if not (ends_sentence or ends_quote):  # Mr., Inc., Yahoo!
                break
        after.append(match.span())
        end = match.start()
    clitic = writing.CLITIC.search(text, max(start + 1, end - _LONGEST_CLITIC), end)
    if clitic:
        after.append(clitic.span())
        end = clitic.start()
    return before + ([(start, end)] if start < end else []) + after[::-1]


def _classify(
    words: list[str], spans: list[tuple[int, int]], writing: Writing
) -> tuple[list[Kind], list[tuple[int, int]]]:
    kinds = [Kind.EDGE, *[Kind.WORD] * (len(words) - 2), Kind.EDGE]
    pairs: list[tuple[int, int]] = []
    unclosed: list[int] = []
    for i in range(1, len(words) - 1):
        word = words[i]
        if word.isalnum():
            continue
        if writing.CLITIC.fullmatch(word) and i > 1:
            kinds[i] = Kind.CLITIC
        elif _PAUSE.fullmatch(word):
            kinds[i] = Kind.PAUSE
        elif word in _CLOSERS or word in ")]}）」』》»”’":
            touches_left = i > 1 and spans[i - 1][1] == spans[i][0] and kinds[i - 1] != Kind.OPEN
            touches_right = spans[i][1] == spans[i + 1][0] and words[i + 1][:1].isalnum()
            partner = next((j for j in unclosed[:-9:-1] if word in _CLOSERS[words[j]]), 0)
            faces_right = touches_right and not touches_left
            faces_left = (touches_left or word == "''") and not touches_right
            if partner and not (word in _QUOTES and faces_right):
                kinds[i] = Kind.CLOSE
                pairs.append((partner, i))
                del unclosed[unclosed.index(partner) :]
            elif not touches_right and _belongs_to(words[i - 1], word, touches_left, writing):
                kinds[i] = Kind.CLITIC
            elif word in _CLOSERS and not (word in _QUOTES and faces_left):
                kinds[i] = Kind.OPEN
                unclosed.append(i)
            else:
                kinds[i] = Kind.CLOSE
    for i in range(len(words) - 2, 0, -1):
        if _ENDING.fullmatch(words[i]):
            kinds[i] = Kind.STOP
            break
        if kinds[i] not in (Kind.OPEN, Kind.CLOSE):
            break
    return kinds, pairs


def _belongs_to(word: str, mark: str, touching: bool, writing: Writing) -> bool:
    """Is an unpaired mark part of a word? As in boys' toys, a 12" pizza, or b) in a list."""
    if mark in ("'", "’"):
        return writing.owns_apostrophe(word) or word[-1:].isdigit()
    return touching and (word[-1:].isdigit() if mark == '"' else mark == ")" and len(word) <= 2)
