"""A sentence's figures: what each counts or measures, and the values that it allows."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from ownwords.english import lexicon
from ownwords.english.joins.senses import are_rivals
from ownwords.english.reading import Reading

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
VALUES = {word: k for k, word in enumerate(_UNITS.split())}
VALUES |= {word: 10 * k for k, word in enumerate(_TENS.split(), 2)}
_TIMES = {"once": 1, "twice": 2}
_SCALES = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALES |= {"trillion": 1e12}
_MONEY_SCALES = {"k": 1e3, "m": 1e6, "bn": 1e9}
_SIGNS = {"dollar": "$", "dollars": "$", "euro": "€", "euros": "€", "percent": "%", "%": "%"}
_WRITTEN = re.compile(r"[a-z]{0,3}?([$£€¥₹]?)(\d[\d,]*(?:\.\d+)?)(.*)")
_CLOCK = re.compile(r"(\d\d?)(?:[:.](\d\d))?([ap]\.?m\.?)?")
_AT_LEAST = ("at least", "more than", "over", "above", "upwards of", "in excess of")
_AT_MOST = ("at most", "up to", "under", "below", "less than", "fewer than", "within")
_NEARLY = ("nearly", "almost", "close to", "just over", "just under", "as many as", "as much as")
_ROUGHLY = ("about", "around", "roughly", "approximately", "some", "estimated", *_NEARLY)
_LEEWAY = 0.15


class Figure(NamedTuple):
    tokens: range
    value: float
    low: float
    high: float
    unit: str  # a sign, a measure, `age`, `time`, `score`, a kind of date, or nothing
    noun: int  # that it counts, or 0

    def allows(self, other: "Figure") -> bool:
        return self.low <= other.high and other.low <= self.high


def figures(r: Reading) -> Iterator[Figure]:
    stop = 0
    for token in r.tokens:
        if token >= stop and (found := _figure(r, token)):
            stop = found.tokens.stop
            yield found


def _figure(r: Reading, first: int) -> Figure | None:
    if not (opening := _opening(r, first)):
        return None
    (value, unit), stop = opening, first + 1
    while r.words[stop] in _SCALES or (value % 10 == 0 < VALUES.get(r.words[stop], 0) < value):
        word = r.words[stop]
        value, stop = value * _SCALES[word] if word in _SCALES else value + VALUES[word], stop + 1
    head = r.heads[stop - 1]
    noun = head if head >= stop and r.is_noun(head) else stop if r.is_noun(stop) else 0
    unit = unit or _unit(r, range(first, stop), value)
    before = " " + " ".join(r.words[max(first - 4, 0) : first]).rstrip(" $£€¥₹")

    def follows(phrases: tuple[str, ...]) -> bool:
        return before.endswith(tuple(f" {phrase}" for phrase in phrases))

    low = high = value
    if follows(_ROUGHLY):
        low, high = value * (1 - _LEEWAY), value * (1 + _LEEWAY)
    elif follows(_AT_LEAST):
        high = math.inf
    elif follows(_AT_MOST):
        low = 0
    return Figure(range(first, stop), value, low, high, unit, 0 if unit else noun)


def _opening(r: Reading, token: int) -> tuple[float, str] | None:
    """The value of a figure's first token, and any unit that is written into it."""
    word = r.words[token]
    clock = _CLOCK.fullmatch(word)
    if clock and (clock[3] or ":" in word or r.words[token + 1].replace(".", "") in ("am", "pm")):
        return int(clock[1]) % 12 + int(clock[2] or 0) / 60, "time"
    if score := re.fullmatch(r"(\d{1,3})[-–](\d{1,3})", word):
        fewer, more = sorted(map(int, score.groups()))
        return 1000 * more + fewer, "score"
    if written := _WRITTEN.fullmatch(word):
        sign, digits, rest = written.groups()
        value = float(digits.replace(",", ""))
        return (value * _MONEY_SCALES.get(rest, 1), sign) if sign else (value, _suffix(rest))
    if word in _TIMES and r.words[token + 1] in ("a", "daily", "per", "every"):
        return _TIMES[word], "times"
    if word == "half" and r.words[token + 1] in ("a", "an") and r.words[token + 2] in lexicon.UNIT:
        return 0.5, r.words[token + 2]
    if word in _SCALES:
        return _SCALES[word], ""
    parts = word.split("-")
    count = next((k for k, part in enumerate(parts) if part not in VALUES), len(parts))
    if not count or (word == "one" and not r.is_number(token)):
        return None
    return sum(VALUES[part] for part in parts[:count]), _suffix("-".join(parts[count:]))


def _suffix(rest: str) -> str:
    rest = rest.lstrip("-")
    return "age" if rest.endswith("year-old") else "" if rest in ("st", "nd", "rd", "th") else rest


def _unit(r: Reading, tokens: range, value: float) -> str:
    before, after = r.words[tokens.start - 1], r.words[tokens.stop]
    following = r.words[tokens.stop : tokens.stop + 2]
    if before in lexicon.CURRENCY and not before.isalpha():
        return before
    if after in _SIGNS or following == ["per", "cent"]:
        return _SIGNS.get(after, "%")
    is_an_aside = before == after == "," and r.name_type(max(tokens.start - 2, 0)) == "PERSON"
    is_aged = before in ("age", "aged") or r.words[tokens.start - 2 : tokens.start] == ["age", "of"]
    if is_an_aside or is_aged or following == ["years", "old"]:
        return "age"
    bound = f"{before} " * (before in ("since", "from", "until", "by", "before", "after"))
    if re.fullmatch(r"(1\d|20)\d\d", r.words[tokens.start]) and r.tags[tokens.stop] != "NNS":
        return f"{bound}date in years"
    if value <= 31 and any(are_rivals(word, "january") for word in (before, after)):
        return f"{bound}date in days"
    if after == "times":
        return after
    is_a_measure = after in lexicon.UNIT or are_rivals(after.removesuffix("s"), "hour")
    return after.removesuffix("s") if is_a_measure else ""
