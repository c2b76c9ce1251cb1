"""How English is written: its clitics and capitals, and a or an."""

import re
from functools import lru_cache

from ownwords.english.lemmas import lemma as lemma
from ownwords.english.tags import PROPER_NOUN

ISO_CODE, STEMMER = "en", "english"  # as sentencex and Snowball know it
ARTICLES = frozenset(["a", "an", "A", "An", "AN"])  # their spelling depends on the next word
CLITIC = re.compile(r"(?:n['’]t|['’](?:s|re|ve|ll|d|m))$", re.IGNORECASE)
ELIDED_START = re.compile(r"['‘](?:\d\ds?|em|til|tis)\b(?!['’])")  # '90s, 'em
FULL_FORMS = {"n't": "not"}  # as the encoder reads them
FULL_FORMS_BEFORE = {"n't": {"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}}
VARIANTS = {"an": "a"}  # one word, when a reference is matched to its input
_SILENT_H = re.compile(r"hour|honest|hono[u]?r|heir")
_CONSONANT_SOUND = re.compile(
    r"eu|ewe|once|one(?!r)|ouija|uk|uni(?![dmn])|unid?[im]+(?:rec|en|od)|unanim|u[bcfglrstv][aeiou]"
)
_LETTERS_WITH_A_VOWEL_NAME = "AEFHILMNORSX"
# Capitals that are said as a word: NATO, FIFA, SWAT; not FBI, SUV or MRI.
_SAYABLE = re.compile(
    r"(?:[^AEIOU]|S[CHKLMNPTW]|F[LR])?[AEIOU][^AEIOU]{1,2}(?:[AEIOU].*|S)|S[CHKLMNPTW][AEIOU].+"
)


def owns_apostrophe(word: str) -> bool:
    """Can one after it be part of it? As in boys' toys, or goin'."""
    return word.lower().endswith(("s", "x", "z", "in"))


def has_own_capital(word: str, tag: str, name_type: str) -> bool:
    return word == "I" or tag in PROPER_NOUN or name_type in ("NORP", "LANGUAGE", "PERSON", "GPE")


def is_article(word: str, follows_a_word: bool, shouting: bool) -> bool:
    """Of one of `ARTICLES`. The A of `Plan A` is none."""
    return word != "A" or shouting or not follows_a_word


@lru_cache(maxsize=40_000)
def article_before(article: str, word: str, shouting: bool) -> str:
    ending = "N" if shouting or article == "AN" else "n"
    return article[0] + ending * takes_an(word, shouting)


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
