"""The questions that rules ask of a parsed sentence in any language, and the clauses they give."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property, wraps
from typing import Any, Self, TypeVar, cast

from ownwords.decode.problem import Clause
from ownwords.text.parse import Parse
from ownwords.text.tokens import Kind, Sentence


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
        self.tokens = [t for t in range(1, self.end) if self.kinds[t] <= Kind.CLITIC]
        self.known: dict[object, Any] = {}  # what several rules ask for

    def find(self, entries: frozenset[str]) -> list[range]:
        """Each place where one of these words or phrases stands; the longest, if several start."""
        found: list[range] | None = self.known.get(entries)
        if found is None:
            phrases, found = _by_first_word(entries), []
            for token in sorted(self.spelled(*phrases.keys() & self._places)):
                for phrase in phrases[self.words[token]]:
                    if self.words[token : token + len(phrase)] == phrase:
                        found.append(range(token, token + len(phrase)))
                        break
            self.known[entries] = found
        return found[:]

    def spelled(self, *words: str) -> list[int]:
        """The tokens that are one of these words."""
        return [token for word in words for token in self._places.get(word, ())]

    def arcs(self, *labels: str) -> list[tuple[int, int]]:
        """Each word that has one of these labels, with its head."""
        return [arc for label in labels for arc in self._arcs.get(label, ())]

    def children(self, head: int, *labels: str) -> list[int]:
        children = self.parse.children[head]
        return [child for child in children if self.labels[child] in labels] if children else []

    def subtree(self, head: int) -> list[int]:
        found = [head]
        for token in found:
            found += self.parse.children[token]
        return [token for token in found if self.kinds[token] <= Kind.CLITIC]

    def name_type(self, token: int) -> str:
        return self.parse.names[token][2:]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for token in self.tokens:
            places.setdefault(self.words[token], []).append(token)
        return places

    @cached_property
    def _arcs(self) -> dict[str, list[tuple[int, int]]]:
        arcs: dict[str, list[tuple[int, int]]] = {}
        for token in self.tokens:
            if head := self.heads[token]:
                arcs.setdefault(self.labels[token], []).append((token, head))
        return arcs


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
def _by_first_word(entries: frozenset[str]) -> dict[str, list[list[str]]]:
    phrases: dict[str, list[list[str]]] = {}
    for entry in sorted(entries, key=len, reverse=True):
        phrases.setdefault(entry.split()[0], []).append(entry.split())
    return phrases
