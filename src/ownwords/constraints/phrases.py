"""Phrases that must stay or must go."""

import unicodedata
from collections.abc import Iterator

from ownwords.decode.problem import Clause
from ownwords.text.tokens import Sentence, tokenize


def occurrences(sentence: Sentence, phrase: str) -> list[range]:
    """Where a phrase stands as whole words, in any letter case."""
    wanted = _keys(tokenize(phrase, pretokenized=sentence.pretokenized, language=sentence.language))
    keys = _keys(sentence)
    words, places = list(wanted.values()), list(keys)
    have = list(keys.values())
    return [
        range(places[k], places[k + len(words) - 1] + 1)
        for k in range(len(have) if words else 0)
        if have[k] == words[0] and have[k : k + len(words)] == words
    ]


def keep_clauses(places: list[range]) -> Iterator[Clause]:
    """One occurrence stays, and none is left in part."""
    yield tuple(place[0] for place in places)
    for place in places:
        for token in place[1:]:
            yield from [(-place[0], token), (place[0], -token)]


def drop_clauses(places: list[range]) -> Iterator[Clause]:
    return ((-token,) for place in places for token in place)


def _keys(sentence: Sentence) -> dict[int, str]:
    """The words by position. Marks are passed over, so `Paris Texas` finds `Paris, Texas`."""
    return {
        token: unicodedata.normalize("NFC", sentence.lower[token]).casefold().rstrip(".!?")
        for token in range(1, len(sentence) + 1)
        if not sentence.is_mark[token]
    }
