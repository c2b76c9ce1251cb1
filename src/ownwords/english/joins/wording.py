"""Which words of two sentences answer to each other, and how they are related."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from typing import cast

import numpy as np

from ownwords.constraints.grafts import Pair
from ownwords.english import lexicon
from ownwords.english.features import NOT_CONTENT, NOT_IN_INITIALS, OPEN_CLASS
from ownwords.english.joins import senses
from ownwords.english.joins.figures import VALUES, Figure, figures
from ownwords.english.lemmas import lemma
from ownwords.english.reading import Reading
from ownwords.text.terms import stem

_ALIKE = 0.56  # the cosine past which unlisted words count as synonyms
_MOVED = -7.0  # the least odds at which a word is the same one, moved
# Shared words, from which two sentences are taken to be about one thing, and surely are.
_CLOSE, _VERY_CLOSE = 4, 7
_LONG = 28  # content words in the two


class Kin(Enum):
    SAME = auto()
    SYNONYM = auto()
    UNKNOWN = auto()
    RIVAL = auto()  # red and blue, 5 and 9, Monday and Friday
    OPPOSITE = auto()


AGREEING = (Kin.SAME, Kin.SYNONYM)


class Words:
    """One sentence's words, in the forms by which they are matched."""

    def __init__(self, r: Reading) -> None:
        self.r = r
        self.content = [t for t in r.tokens if self._is_content(t)]
        self.lemmas = [lemma(word, tag) for word, tag in zip(r.words, r.tags, strict=True)]
        self.keys = [self._keys(t) for t in range(r.end)]
        # The same for `up-market` and `upmarket`, `apologise` and `apologize`.
        self.spellings = [word.replace("-", "").replace("iz", "is") for word in r.words]
        self.figures = list(figures(r))
        self.figure_at: dict[int, Figure] = {t: x for x in self.figures for t in x.tokens}

    def _is_content(self, token: int) -> bool:
        r, word = self.r, self.r.words[token]
        if r.labels[token] in ("aux", "auxpass") or word in NOT_CONTENT:
            return False
        if r.tags[token] == "RB" and senses.has_sort(word, "connective"):
            return False
        is_open = r.tags[token].startswith(OPEN_CLASS) or r.is_number(token)
        return is_open and (word not in lexicon.FUNCTION_WORD or self.is_name(token))

    def _keys(self, token: int) -> list[set[str]]:
        """For each part of a hyphenated word, its spellings."""
        word, language = self.r.words[token].rstrip("®™"), self.r.sentence.language
        parts = [part for part in re.split(r"[-–/]", word) if part] or [word]
        keys = [{str(VALUES.get(part, stem(part, language)))} for part in parts]
        if len(parts) == 1 and word not in VALUES:
            keys[0].add(stem(self.lemmas[token], language))
        return keys

    def is_name(self, token: int) -> bool:
        return self.r.tags[token].startswith("NNP")

    def senses(self, token: int) -> list[str]:
        """Its lemma, first with its particle. A parser may take that for a preposition."""
        r, plain = self.r, self.lemmas[token].rstrip(".")
        if particles := r.children(token, "prt"):
            return [f"{plain}_{r.words[particles[0]]}", plain]
        return [plain, f"{plain}_{r.words[token + 1]}"] if r.is_verb(token) else [plain]

    @cached_property
    def initials(self) -> dict[str, list[int]]:
        """What each run of capitalised words may be shortened to."""
        found: dict[str, list[int]] = {}
        written = self.r.sentence.words
        for first in (t for t in self.content if written[t][0].isupper()):
            run: list[int] = []
            for token in range(first, self.r.end):
                if written[token][0].isupper():
                    run = [*run, token]
                    found["".join(self.r.words[t][0] for t in run)] = run
                elif written[token] not in NOT_IN_INITIALS:
                    break
        return {letters: run for letters, run in found.items() if len(run) > 1}

    def spells_out(self, token: int, short: str) -> bool:
        """`World` for `WHO`; `September` for `Sept.`"""
        letters = short.replace(".", "").lower()
        if short.isupper():
            return token in self.initials.get(letters, ())
        is_clipped = short.endswith(".") and len(letters) > 2
        return is_clipped and self.r.words[token].startswith(letters)


class Wording:
    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.host, self.donor = cast(Reading, pair.host), cast(Reading, pair.donor)
        self.ours, self.theirs = Words(self.host), Words(self.donor)
        self._kin: dict[tuple[int, int], Kin] = {}

    def kin(self, a: int, b: int) -> Kin:
        """Of a word of the host and a word of the donor."""
        if (a, b) not in self._kin:
            self._kin[a, b] = self._find_kin(a, b)
        return self._kin[a, b]

    def _find_kin(self, a: int, b: int) -> Kin:
        ours, theirs = self.ours, self.theirs
        one, other = ours.senses(a), theirs.senses(b)
        x, y = ours.figure_at.get(a), theirs.figure_at.get(b)
        if x and y:
            may_be_one = x.allows(y) and x.unit == y.unit
            return Kin.SAME if x.value == y.value else Kin.UNKNOWN if may_be_one else Kin.RIVAL
        are_qualities = self.host.tags[a][:2] == self.donor.tags[b][:2] in ("JJ", "RB")
        if senses.are_opposites(one[0], other[0], are_qualities):
            return Kin.OPPOSITE
        first, second = ours.keys[a], theirs.keys[b]
        if len(first) == len(second) and all(p & q for p, q in zip(first, second, strict=True)):
            return Kin.SAME
        if ours.spellings[a] == theirs.spellings[b]:
            return Kin.SAME
        if ours.spells_out(a, self.donor.sentence.words[b]) or theirs.spells_out(
            b, self.host.sentence.words[a]
        ):
            return Kin.SAME
        if _is_of_a_place(self.host, a, self.donor, b) or _is_of_a_place(
            self.donor, b, self.host, a
        ):
            return Kin.SYNONYM
        are_names = ours.is_name(a) and theirs.is_name(b)
        if not are_names and any(senses.are_synonyms(p, q) for p in one for q in other):
            return Kin.SYNONYM
        if senses.are_rivals(one[0], other[0]):
            return Kin.RIVAL
        is_specific = ours.is_name(a) or theirs.is_name(b) or x or y
        is_alike = self.pair.likeness[a, b] > _ALIKE and not is_specific
        return Kin.SYNONYM if is_alike else Kin.UNKNOWN

    @cached_property
    def twins(self) -> dict[int, int]:
        """For the donor's words, the host's: one to one, the surest first."""
        merit = self.pair.odds.copy()
        for b in self.theirs.content:
            for a in self.ours.content:
                if merit[a, b] > _MOVED and self.kin(a, b) in AGREEING:
                    merit[a, b] += -_MOVED + 3 * (self.kin(a, b) is Kin.SAME)
        twins = dict(self.pair.taken)
        used = set(twins.values())
        for a, b in sorted(np.argwhere(merit > 0).tolist(), key=lambda link: -merit[*link]):
            if a not in used and b not in twins:
                twins[b] = a
                used.add(a)
        return twins

    @cached_property
    def shared(self) -> int:
        """How many content words the two have in common, a name counting once."""
        return sum(
            b in self.twins
            and self.kin(self.twins[b], b) in AGREEING
            and b not in self.pair.taken
            and not (self.theirs.is_name(b) and self.donor.labels[b] == "compound")
            for b in self.theirs.content
        )

    @cached_property
    def overlap(self) -> float:
        """The share of its content words that one has in the other, whichever is greater."""
        counts = (self.ours.content, self.lone_ours), (self.theirs.content, self.lone_theirs)
        return max(1 - len(lone) / len(content) if content else 0 for content, lone in counts)

    @property
    def are_close(self) -> bool:
        """Then two words that the aligner links are likely to be a paraphrase, though unlisted."""
        return self.shared >= _CLOSE or (self.shared == _CLOSE - 1 and self.overlap >= 0.6)

    @property
    def are_very_close(self) -> bool:
        return self.shared >= _VERY_CLOSE

    @property
    def are_long(self) -> bool:
        """Then they tell of several things, and always differ somewhere."""
        return len(self.ours.content) + len(self.theirs.content) > _LONG

    @cached_property
    def lone_ours(self) -> set[int]:
        """The host's content words that the donor has nowhere, and has no synonym of."""
        return _lone(self.ours, self.theirs, self.kin)

    @cached_property
    def lone_theirs(self) -> set[int]:
        return _lone(self.theirs, self.ours, lambda b, a: self.kin(a, b))


def _is_of_a_place(r: Reading, adjective: int, other: Reading, place: int) -> bool:
    """`Italian`, and `Italy`."""
    is_place = r.name_type(adjective) == "NORP" and other.name_type(place) in ("GPE", "LOC")
    return is_place and r.words[adjective].startswith(other.words[place][:-1])


def _lone(words: Words, others: Words, kin: Callable[[int, int], Kin]) -> set[int]:
    keys = {key for other in others.content for part in others.keys[other] for key in part}
    return {
        token
        for token in words.content
        if not all(part & keys for part in words.keys[token])
        and not any(kin(token, other) in AGREEING for other in others.content)
    }
