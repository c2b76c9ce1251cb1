"""The only two changes ever made to a word: a first capital, and a or an."""

import re
from functools import lru_cache

from ownwords.text.parse import Parse
from ownwords.text.tokens import Kind, Sentence

_SILENT_H = re.compile(r"hour|honest|hono[u]?r|heir")
_CONSONANT_SOUND = re.compile(
    r"eu|ewe|once|one(?!r)|ouija|uk|uni(?![dmn])|unid?[im]+(?:rec|en|od)|unanim|u[bcfglrstv][aeiou]"
)
_LETTERS_WITH_A_VOWEL_NAME = "AEFHILMNORSX"
# Capitals that are said as a word: NATO, FIFA, SWAT; not FBI, SUV or MRI.
_SAYABLE = re.compile(
    r"(?:[^AEIOU]|S[CHKLMNPTW]|F[LR])?[AEIOU][^AEIOU]{1,2}(?:[AEIOU].*|S)|S[CHKLMNPTW][AEIOU].+"
)


@lru_cache(maxsize=20_000)
def takes_an(word: str, shouting: bool = False) -> bool:
    """Does the word start with a vowel sound? `shouting` says that all the text is in capitals."""
    start = re.search(r"\d+|[^\W\d_]+", word)
    if not start:
        return False
    first = start.group()
    if first.isdigit():
        return first[0] == "8" or (first[:2] in ("11", "18") and len(first) in (2, 4, 5))
    if len(first) == 1 or (
        first.isupper() and not shouting and len(first) <= 5 and not _SAYABLE.fullmatch(first)
    ):
        return first[0].upper() in _LETTERS_WITH_A_VOWEL_NAME
    first = first.lower()
    if _SILENT_H.match(first):
        return True
    return first[0] in "aeiouàáâäåèéêíîóôö" and not _CONSONANT_SOUND.match(first)


def article(old: str, an: bool, shouting: bool) -> str:
    """`old`, which is a or an, made to suit the next word."""
    return old[0] + (("N" if shouting or old == "AN" else "n") if an else "")


def capitalised_as_first(sentence: Sentence, parse: Parse) -> list[int]:
    """The first word, if it has a capital for no other reason."""
    firsts = [token for token, kind in enumerate(sentence.kinds) if kind == Kind.WORD][:1]
    return [
        token
        for token in firsts
        for word in [sentence.words[token]]
        if word != "I"
        and word == capitalised(word.lower())
        and not parse.tags[token].startswith("NNP")
        and parse.names[token][2:] not in ("NORP", "LANGUAGE", "PERSON", "GPE")
    ]


def capitalised(word: str) -> str:
    """An ordinary word with its first letter raised. iPhone, @name and a URL stay as they are."""
    raised = word[0].upper() + word[1:]
    ordinary = word.split("-")[0].islower() and not re.search(r"[@/_\\]|\.\w\w", word)
    return (
        raised if ordinary and len(raised) == len(word) and raised.lower() == word.lower() else word
    )
