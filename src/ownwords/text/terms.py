"""Words as the terms that are counted and matched, with no need of a parse."""

from functools import lru_cache

from ownwords.text.tokens import Sentence

FUNCTION_WORDS = frozenset(
    """a about above after again against all also am an and any are as at be because been before
    being below between both but by can could did do does doing down during each either even few
    for from further had has have having he her here hers herself him himself his how however i if
    in into is it its itself just may me might more most much must my myself no nor not now of off
    on once only or other our ours out over own really same shall she should so some such than that
    the their theirs them themselves then there these they this those though through to too under
    until up upon us very was we were what when where whether which while who whom whose why will
    with would yet you your yours n't 's 're 've 'll 'd 'm ca wo many""".split()  # noqa: SIM905
)


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    import snowballstemmer

    # A stemmer holds its word as state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word.replace(".", "")[:40])) or word


def terms(sentence: Sentence) -> list[str]:
    """For each token: a content word's stem, a function word itself, or nothing for a mark."""
    return [
        word if word in FUNCTION_WORDS else stem(word) if any(map(str.isalnum, word)) else ""
        for word in sentence.lower
    ]


def is_content(term: str) -> bool:
    return bool(term) and term not in FUNCTION_WORDS
