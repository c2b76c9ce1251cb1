"""A text as sentences, each short enough to decode."""

import re
from collections.abc import Iterator, Sequence

import sentencex

from ownwords.text.language import DEFAULT_LANGUAGE, Language
from ownwords.text.spans import Span, merged, overlapping, trimmed
from ownwords.text.tokens import Kind, Sentence, from_spans, tokenize

MOST_TOKENS = 600
_LONGEST_UNPUNCTUATED = 100
_PART = (30, 70)  # the tokens in each part of a run that is too long
_BLOCK = 5000  # characters given to the splitter at once, which keeps it linear
_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*+")
_TOKENIZED_END = re.compile(r" [.?!](?: '')?(?= (?:`` )?[A-Z])")
_WELDED = re.compile(
    r"[.!?](?<=[^\s].)[\"”’)]? ?(?=(?P<first>[A-Z][a-z]*)(?:['’-][a-z]+)?"
    r"(?:,?\s+\W?(?P<second>\w+)|[.!?]))"
)
_ORDINARY = re.compile(
    r"[A-Za-z][a-z]+(?:['’-][a-z]+)*|[A-Z]{2,6}s?|[$£€]?\d[\d,.:]*(?:%|[a-z]{1,2})?"
)
_CLOCK = re.compile(r"\d ?[ap]\.m\.\s+$", re.IGNORECASE)
_AFTER_CLOCK = re.compile(r"\(?(?P<first>\w+)(?P<mark>[.'’]?)\s*(?P<second>\w*)")
_DOMAINS = (".com", ".org", ".net")
_INITIALS = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]")


def split_sentences(
    text: str,
    *,
    pretokenized: bool = False,
    longest: int = MOST_TOKENS,
    language: Language = DEFAULT_LANGUAGE,
    whole: Sequence[Span] = (),
) -> Iterator[Sentence]:
    """Each span of `whole` stays within one token. They are in order, and none overlaps."""
    start = 0
    for end in sentence_ends(text, language, pretokenized):
        if not (whole and overlapping(whole, (end, end))):
            sentence = tokenize(text, start, end, pretokenized=pretokenized, language=language)
            start = end
            if len(sentence):
                yield from _parts(_with_whole(sentence, whole), longest, whole)


def sentence_ends(text: str, language: Language, pretokenized: bool = False) -> Iterator[int]:
    for paragraph in _PARAGRAPH.finditer(text):
        start, stop = paragraph.span()
        if pretokenized:
            yield from _tokenized_ends(text, start, stop)
            continue
        for end in _ends(text, start, stop, language.writing.ISO_CODE):
            if end < stop and _is_within_a_date(text, end, language):
                continue
            for stop_mark in _WELDED.finditer(text, start, end):
                if _is_a_weld(text, stop_mark, language):
                    yield stop_mark.end()
            yield (start := end)


def _is_within_a_date(text: str, position: int, language: Language) -> bool:
    """`7 p.m. Friday` and `9 a.m. Feb. 1`; but not `at 7 p.m. Friday is a holiday`."""
    lexicon, after = language.lexicon, _AFTER_CLOCK.match(text, position, position + 40)
    if not (after and _CLOCK.search(text, max(position - 20, 0), position)):
        return False
    first, second = after["first"].lower(), after["second"].lower()
    if first.isdigit():
        return second in lexicon.MONTH
    if first in lexicon.MONTH:
        return second[:1].isdigit()
    is_a_subject = after["mark"] != "." and (after["mark"] or second in lexicon.COPULA)
    return first in lexicon.AFTER_CLOCK and not is_a_subject


def _is_a_weld(text: str, stop: re.Match[str], language: Language) -> bool:
    """A lost space, as in `Monday.Staff are`; but not `Node.Js`, `use path.Join to`, `Dr.Ames`."""
    lexicon, earlier = language.lexicon, text[max(stop.start() - 100, 0) : stop.start()].split()
    word = earlier[-1].lstrip("(\"“'‘").rstrip(')"”’!?')
    if not stop["second"]:  # a sentence of one word, or else `System.Text.Json`
        return stop[0] in ("!", "?") and word.isalpha() and len(earlier) > 1
    if _INITIALS.fullmatch(word) and stop[0] == ".":
        return len(stop["first"]) > 1 and stop["first"].lower() in lexicon.SENTENCE_OPENER
    if not (_ORDINARY.fullmatch(word) or word.endswith(_DOMAINS)) or word.lower() in lexicon.TITLE:
        return False
    if stop[0].endswith(" "):  # the splitter takes some short words for abbreviations: me., us.
        is_quoted = re.search('["“(]', text[max(stop.start() - 400, 0) : stop.start()])
        opens = stop["first"].lower() in lexicon.SENTENCE_OPENER | lexicon.FIRST_PERSON
        return word in lexicon.FUNCTION_WORD and opens and not is_quoted
    if stop["first"].lower() in lexicon.SENTENCE_OPENER or stop[0][0] != ".":
        return True
    shortest = min(len(word) + word.isupper(), len(stop["first"]))  # UK is a whole word
    is_long = len(earlier) > 1 and shortest > (2 if len(earlier) > 2 else 3)
    is_address = f".{stop['first'].lower()}" in _DOMAINS
    return is_long and not is_address and stop["second"] not in lexicon.LINKING


def _with_whole(sentence: Sentence, whole: Sequence[Span]) -> Sentence:
    own = overlapping(whole, (sentence.spans[0][0], sentence.spans[-1][1])) if whole else ()
    if not own:
        return sentence
    text = sentence.text
    spans = merged([*sentence.spans, *(trimmed(text, whole[k]) for k in own)])
    return from_spans(text, spans, sentence.pretokenized, language=sentence.language)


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


def _parts(sentence: Sentence, longest: int, whole: Sequence[Span]) -> Iterator[Sentence]:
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
        part = tokenize(
            sentence.text,
            start,
            end,
            pretokenized=sentence.pretokenized,
            language=sentence.language,
        )
        yield _with_whole(part, whole)
        first = following
