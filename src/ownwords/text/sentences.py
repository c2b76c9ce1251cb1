"""A text as sentences, each short enough to decode."""

import re
from collections.abc import Iterator

import sentencex

from ownwords.text.language import DEFAULT_LANGUAGE, Language
from ownwords.text.tokens import Kind, Sentence, tokenize

MOST_TOKENS = 600
_LONGEST_UNPUNCTUATED = 100
_PART = (30, 70)  # the tokens in each part of a run that is too long
_BLOCK = 5000  # characters given to the splitter at once, which keeps it linear
_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*+")
_TOKENIZED_END = re.compile(r" [.?!](?: '')?(?= (?:`` )?[A-Z])")


def split_sentences(
    text: str,
    *,
    pretokenized: bool = False,
    longest: int = MOST_TOKENS,
    language: Language = DEFAULT_LANGUAGE,
) -> Iterator[Sentence]:
    for paragraph in _PARAGRAPH.finditer(text):
        start, stop = paragraph.span()
        ends = (
            _tokenized_ends(text, start, stop)
            if pretokenized
            else _ends(text, start, stop, language.writing.ISO_CODE)
        )
        for end in ends:
            sentence = tokenize(text, start, end, pretokenized=pretokenized, language=language)
            start = end
            if len(sentence):
                yield from _parts(sentence, longest)


def _tokenized_ends(text: str, start: int, end: int) -> Iterator[int]:
    yield from (match.end() for match in _TOKENIZED_END.finditer(text, start, end))
    yield end


def _ends(text: str, start: int, end: int, code: str) -> Iterator[int]:
    while start < end:
        stop = min(start + _BLOCK, end)
        # One character for one, so that offsets hold: wrapped lines and lone surrogates.
        block = re.sub("[\r\n]", " ", text[start:stop]).encode(errors="replace").decode()
        ends = [
            start + found["end_index"] for found in sentencex.get_sentence_boundaries(code, block)
        ]
        ends = [e for e in ends[:-1] if e > start and _is_a_break(text, e)]
        yield from ends
        start = ends[-1] if ends and stop < end else stop
    yield end


def _is_a_break(text: str, position: int) -> bool:
    """Never inside a word, and in cased text never before a small letter: Yahoo! said."""
    if not (text[position - 1].isspace() or text[position - 1] in "。！？"):
        return False
    before = text[max(position - 200, 0) : position]
    return not text[position : position + 1].islower() or before.islower()


def _parts(sentence: Sentence, longest: int) -> Iterator[Sentence]:
    size = len(sentence)
    punctuated = Kind.PAUSE in sentence.kinds
    if size <= (longest if punctuated else _LONGEST_UNPUNCTUATED):
        yield sentence
        return

    openers = sentence.language.lexicon.CLAUSE_START

    def merit(token: int) -> tuple[bool, ...]:
        """Of starting a new part at this token."""
        before = sentence.words[token - 1]
        return (
            bool(sentence.gap_before(token)),
            sentence.kinds[token] == Kind.WORD,
            before[-1] in ".?!",
            before == ";",
            sentence.kinds[token - 1] == Kind.PAUSE,
            sentence.lower[token] in openers and sentence.lower[token - 1] not in openers,
        )

    first = 1
    while first <= size:
        following = size + 1
        if size - first >= sum(_PART):
            following = max(range(first + _PART[0], first + _PART[1]), key=merit)
        start, end = sentence.spans[first][0], sentence.spans[following - 1][1]
        yield tokenize(
            sentence.text,
            start,
            end,
            pretokenized=sentence.pretokenized,
            language=sentence.language,
        )
        first = following
