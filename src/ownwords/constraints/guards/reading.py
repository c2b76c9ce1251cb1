"""The questions that rules ask of a parsed sentence in any language, and the clauses they give."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, wraps
from typing import Any, Self, TypeVar, cast

from ownwords.decode.problem import Clause
from ownwords.text.parse import Parse
from ownwords.text.tokens import Kind, Sentence

_WORDS = (Kind.WORD, Kind.CLITIC)


class Reading:
    """Like `pathlib.Path`, it makes a subclass: the `Reading` of the sentence's language."""

    def __new__(cls, sentence: Sentence, *_: Any, **__: Any) -> Self:
        own = sentence.language.part("reading").Reading if cls is Reading else cls
        return cast(Self, super().__new__(own))

    def __init__(self, sentence: Sentence, parse: Parse, keep_attribution: bool = False) -> None:
        self.sentence, self.parse, self.keep_attribution = sentence, parse, keep_attribution
        self.words, self.kinds = sentence.lower, sentence.kinds
        self.tags, self.heads, self.labels = parse.tags, parse.heads, parse.labels
        self.is_question = "?" in self.words
        self.end = len(sentence) + 1
        self.tokens = [t for t, kind in enumerate(self.kinds) if kind in _WORDS]
        self.known: dict[object, Any] = {}  # what several rules ask for
        # Rules ask for these hundreds of times a sentence, where a comprehension's call would show.
        self._children = parse.children
        self._places: dict[str, list[int]] = {}
        self._arcs: dict[str, list[tuple[int, int]]] = {}
        for token in self.tokens:
            self._places.setdefault(self.words[token], []).append(token)
            if head := self.heads[token]:
                self._arcs.setdefault(self.labels[token], []).append((token, head))
        self._spellings = frozenset(self._places)

    def find(self, entries: frozenset[str]) -> list[range]:
        """Each place where one of these words or phrases stands; the longest, if several start."""
        found: list[range] | None = self.known.get(entries)
        if found is None:
            phrases, firsts = _by_first_word(entries)
            found, present = [], firsts & self._spellings
            for token in sorted(self.spelled(*present)) if present else ():
                for phrase in phrases[self.words[token]]:
                    if self.words[token : token + len(phrase)] == phrase:
                        found.append(range(token, token + len(phrase)))
                        break
            self.known[entries] = found
        return found[:]

    def spelled(self, *words: str) -> list[int]:
        """The tokens that are one of these words."""
        found: list[int] = []
        for word in words:
            found += self._places.get(word, ())
        return found

    def arcs(self, *labels: str) -> list[tuple[int, int]]:
        """Each word that has one of these labels, with its head."""
        found: list[tuple[int, int]] = []
        for label in labels:
            found += self._arcs.get(label, ())
        return found

    def children(self, head: int, *labels: str) -> list[int]:
        found = []
        for child in self._children[head]:
            if self.labels[child] in labels:
                found.append(child)
        return found

    def subtree(self, head: int) -> list[int]:
        found = [head]
        for token in found:
            found += self.parse.children[token]
        return [token for token in found if self.kinds[token] in _WORDS]

    @cached_property
    def way_in(self) -> range:
        """The words of an opening formula, which nothing after it needs, whatever a rule says."""
        return range(0)

    def name_type(self, token: int) -> str:
        return self.parse.names[token][2:]


_Reading = TypeVar("_Reading", bound=Reading)
_Answer = TypeVar("_Answer")


def once_a_sentence(question: Callable[[_Reading], _Answer]) -> Callable[[_Reading], _Answer]:
    """Share an answer among the rules that ask for it."""

    @wraps(question)
    def ask(reading: _Reading) -> _Answer:
        if question not in reading.known:
            reading.known[question] = question(reading)
        return cast(_Answer, reading.known[question])

    return ask


def needs(token: int, *any_of: int) -> Clause:
    """If `token` stays, so does one of `any_of`."""
    return (-token, *any_of)


def together(tokens: range | list[int]) -> Iterator[Clause]:
    """All stay or all go."""
    for k in range(1, len(tokens)):
        yield needs(tokens[k - 1], tokens[k])
        yield needs(tokens[k], tokens[k - 1])


@cache
def _by_first_word(entries: frozenset[str]) -> tuple[dict[str, list[list[str]]], frozenset[str]]:
    phrases: dict[str, list[list[str]]] = {}
    for entry in sorted(entries, key=len, reverse=True):
        phrases.setdefault(entry.split()[0], []).append(entry.split())
    return phrases, frozenset(phrases)
