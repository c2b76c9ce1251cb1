"""An abbreviation that a text goes on to use keeps its definition."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ownwords.decode.problem import Clause
from ownwords.text.tokens import Sentence

_MOST_LETTERS = 10
_MOST_BEFORE = 4  # tokens in its bracket


class Definition(NamedTuple):
    sentence: int
    short: int  # the token that is the abbreviation
    opener: int  # the bracket; if it stays, all of the definition does
    term: range
    uses: list[tuple[int, int]]  # sentence and token

    def clauses(self) -> Iterator[Clause]:
        """Within its own sentence."""
        yield from ((-self.opener, token) for token in (self.short, *self.term))
        yield (1 - self.opener, self.opener)
        yield from ((-token, self.opener) for k, token in self.uses if k == self.sentence)


def definitions(sentences: Sequence[Sentence]) -> list[Definition]:
    """The first of each abbreviation that is used again: `growth factor (GF)`, or the reverse."""
    found: dict[str, Definition] = {}
    for k, sentence in enumerate(sentences):
        for opener, closer in sentence.pairs:
            if sentence.words[opener] in ("(", "[") and (own := _defined(sentence, opener, closer)):
                short = _key(sentence.words[own[0]])
                found.setdefault(short, Definition(k, own[0], opener, own[1], []))
    for k, sentence in enumerate(sentences if found else ()):
        for token, word in enumerate(sentence.words):
            for part in {_key(word), *map(_key, word.split("-"))} & found.keys():
                if (k, token) != found[part][:2]:
                    found[part].uses.append((k, token))
    return [definition for definition in found.values() if definition.uses]


def clauses_by_sentence(found: Sequence[Definition]) -> dict[int, list[Clause]]:
    clauses: dict[int, list[Clause]] = defaultdict(list)
    for definition in found:
        clauses[definition.sentence] += definition.clauses()
    return clauses


def _defined(sentence: Sentence, opener: int, closer: int) -> tuple[int, range] | None:
    words = sentence.words
    if opener > 1 and closer == opener + 2 and _is_short(short := words[opener + 1]):
        return opener + 1, range(_start(short, words, opener) or opener - 1, opener)
    if _is_short(words[opener - 1]) and _spells(words[opener - 1], words[opener + 1 : closer]):
        return opener - 1, range(opener + 1, closer)
    for token in range(opener + 1, min(closer, opener + _MOST_BEFORE + 2)):
        if _is_short(words[token]) and (start := _start(words[token], words, opener)):
            return token, range(start, opener)  # (hereafter "GF"), (GF; Ames 2020)
    return None


def _start(short: str, words: Sequence[str], opener: int) -> int | None:
    """Of the term that spells it, just before its bracket."""
    letters = sum(map(str.isalnum, short))
    earlier = range(opener - 1, max(opener - 2 * letters - 1, 0), -1)
    return next((t for t in earlier if _spells(short, words[t:opener])), None)


def _is_short(word: str) -> bool:
    return sum(map(str.isupper, word)) > 1 and len(word) <= _MOST_LETTERS


def _spells(short: str, term: Sequence[str]) -> bool:
    """Does the term start with its first letter, and have the others in order?"""
    wanted, letters = _key(short).lower(), " ".join(term).lower()
    rest = iter(letters)
    return letters[:1] == wanted[0] and all(x in rest for x in wanted if x.isalnum())


def _key(word: str) -> str:
    return word.removesuffix("s")
