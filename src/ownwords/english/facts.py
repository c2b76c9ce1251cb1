"""The words whose change is a change of meaning: numbers, names, denials and modals."""

import re

from ownwords.english.lexicon import CURRENCY, FUNCTION_WORD, MODAL, NEGATION, SCALE, UNIT
from ownwords.english.tags import NUMERAL, PROPER_NOUN
from ownwords.tasks.align.notes import Fact
from ownwords.text.parse import Parse
from ownwords.text.tokens import Kind, Sentence

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
    "twice": 2,
}
_AMOUNTS = {"half", "quarter", "double", "triple", *(word for word in SCALE if len(word) > 3)}
_SIGNS = {"percent": "%", "dollar": "$", "usd": "$", "euro": "€", "eur": "€", "gbp": "£"}
_FIGURES = re.compile(r"(?:(?<!\w)[-−])?\.?\d(?:[\d.,:/–-]*\d)?|[%$£€¥<>≤≥]|(?<=\d)[a-zµ]+")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_PLAIN_DENIAL = re.compile(r"no|non|not|without|\w*n'?t|cannot")
_DENYING_PREFIX = re.compile(r"(?:un|non-?|dis|in|im|il|ir)(\w{4,})")
_MODAL_STEMS = {"ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "'d": "would"}
_WITH_DENIAL = re.compile(r"(?:n'?t|not)$")
_OBLIGES = frozenset(["have", "has", "had", "need", "needs", "needed"])  # before "to"
_PARTICIPLES = {  # before "to"
    **dict.fromkeys(["required", "obliged", "obligated"], "must"),
    **dict.fromkeys(["allowed", "permitted", "entitled"], "may"),
}
_BOUNDS = {
    **dict.fromkeys(["more", "over", "above"], ">"),
    **dict.fromkeys(["less", "fewer", "under", "below"], "<"),
    **dict.fromkeys(["least", "minimum"], "≥"),
    **dict.fromkeys(["most", "maximum"], "≤"),
}


def facts(sentence: Sentence, parse: Parse, token: int) -> list[Fact]:
    word = sentence.lower[token]
    found = [Fact("number", value) for value in _numbers(sentence, parse, token)]
    if not found and _is_name(sentence, parse, token):
        return [Fact("name", word.replace(".", ""))]
    if (word in NEGATION and not found) or word == "without":
        found.append(Fact("denial", "not" if _PLAIN_DENIAL.fullmatch(word) else word))
    elif denied := _DENYING_PREFIX.fullmatch(word):
        found.append(Fact("denial", "not", against=denied[1]))
    stem = _WITH_DENIAL.sub("", word)
    stem = _MODAL_STEMS.get(stem, stem)
    if stem in MODAL and not parse.tags[token].startswith("NN"):
        found.append(Fact("modal", stem))
    elif word in _OBLIGES and sentence.lower[token + 1] == "to":
        found.append(Fact("modal", "must"))
    elif word in _PARTICIPLES and sentence.lower[token + 1] == "to":
        found.append(Fact("modal", _PARTICIPLES[word]))
    return found


def _numbers(sentence: Sentence, parse: Parse, token: int) -> list[str]:
    """With the sign, bound or unit that says what is counted."""
    word, tag = sentence.lower[token], parse.tags[token]
    if figures := _FIGURES.findall(_THOUSANDS.sub("", word)):
        return [each for each in figures if each not in _ORDINAL_ENDINGS]
    if word in CURRENCY or (word in UNIT and parse.tags[token - 1] in NUMERAL):
        unit = word.removesuffix("s")
        return [_SIGNS.get(unit, unit)]
    if word in _BOUNDS:
        after = token + 1 + (sentence.lower[token + 1] in ("than", "of"))
        return [_BOUNDS[word]] if _numbers(sentence, parse, after) else []
    parts = word.split("-")
    if values := [_VALUES[part] for part in parts if part in _VALUES]:
        return [str(sum(values))] if word != "one" or tag in NUMERAL else []
    return [word] if word.removesuffix("s") in _AMOUNTS else []


def _is_name(sentence: Sentence, parse: Parse, token: int) -> bool:
    """A capital within a sentence makes one, as in a contract's Tenant."""
    word, is_tagged = sentence.words[token], parse.tags[token] in PROPER_NOUN
    if word.islower():
        return is_tagged and all(each == each.lower() for each in sentence.words)
    lower = sentence.lower[token]
    if word == word.lower():  # a mark, or a script with no capitals
        return False
    if lower in FUNCTION_WORD or lower in NEGATION or lower in MODAL:
        return is_tagged
    is_within = sentence.kinds[token - 1] == Kind.WORD and "\n" not in sentence.gap_before(token)
    return is_tagged or (is_within and word.istitle())
