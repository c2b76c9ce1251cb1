"""Telling a line of another language from one of English."""

import re
import unicodedata

from ownwords.english import lexicon
from ownwords.english.lemmas import is_in_dictionary

_WORD = re.compile(r"(?<![\w@/.-])[^\W\d_]+(?:['’][^\W\d_]+)?(?![\w@/-])")
_CONTRACTION = re.compile(r"n['’]t\b|['’](?:ll|re|ve|m|d|s)\b", re.IGNORECASE)
_CERTAIN = 9.0


def foreignness(line: str) -> float:
    """About how many more of its words are foreign than English."""
    if not line.isascii():
        letters = [character for character in line if character.isalpha()]
        latin = sum(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)
        if 2 * latin < len(letters) or "¿" in line or "¡" in line:
            return _CERTAIN
    # A capital after the first word may be a name's, in any language.
    words = [w for k, w in enumerate(_WORD.findall(line)) if not (k and w.istitle())]
    common = {word.lower() for word in words} & lexicon.FUNCTION_WORD
    # Many languages have a, in, no and me.
    english = sum(2 if len(word) > 2 else 0.5 for word in common)
    english += 2 * len(_CONTRACTION.findall(line))
    others = {word.lower() for word in words if len(word) > 1} - common
    if english >= len(others):  # the dictionary is slow to open
        return len(others) - english
    unknown = sum(not is_in_dictionary(word) for word in others)
    return unknown - english - sum(len(word) > 3 and is_in_dictionary(word) for word in others)
