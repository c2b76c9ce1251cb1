"""A first capital: the only change ever made to a word, but for its language's articles."""

import re

from ownwords.text.parse import Parse
from ownwords.text.tokens import Kind, Sentence


def capitalised_as_first(sentence: Sentence, parse: Parse) -> list[int]:
    """The first word, if it has a capital for no other reason."""
    firsts = [token for token, kind in enumerate(sentence.kinds) if kind == Kind.WORD][:1]
    has_own_capital = sentence.language.writing.has_own_capital
    return [
        token
        for token in firsts
        for word in [sentence.words[token]]
        if word == capitalised(word.lower())
        and not has_own_capital(word, parse.tags[token], parse.names[token][2:])
    ]


def capitalised(word: str) -> str:
    """An ordinary word with its first letter raised. iPhone, @name and a URL stay as they are."""
    raised = word[0].upper() + word[1:]
    ordinary = word.split("-")[0].islower() and not re.search(r"[@/_\\]|\.\w\w", word)
    return (
        raised if ordinary and len(raised) == len(word) and raised.lower() == word.lower() else word
    )
