"""Words as the terms that are counted and matched, with no need of a parse."""

from collections.abc import Iterable
from functools import lru_cache

from ownwords.text.language import Language
from ownwords.text.tokens import Sentence


@lru_cache(maxsize=50_000)
def stem(word: str, language: Language) -> str:
    import snowballstemmer

    # A stemmer holds its word as state, so threads cannot share one.
    stemmer = snowballstemmer.stemmer(language.writing.STEMMER)
    return str(stemmer.stemWord(word.replace(".", "")[:40])) or word


def terms(sentence: Sentence) -> list[str]:
    """For each token: a content word's stem, a function word itself, or nothing for a mark."""
    language, unstemmed = sentence.language, sentence.language.lexicon.FUNCTION_WORD
    return [
        word if word in unstemmed else stem(word, language) if any(map(str.isalnum, word)) else ""
        for word in sentence.lower
    ]


def content_terms(terms: Iterable[str], language: Language) -> frozenset[str]:
    return frozenset(filter(None, terms)) - language.lexicon.FUNCTION_WORD
