"""The guards on a noun phrase: whether the host's and the donor's stand for one thing."""

from enum import IntEnum
from itertools import product
from typing import NamedTuple

from ownwords.english import lexicon
from ownwords.english.joins import clauses
from ownwords.english.joins.senses import are_rivals, has_sort
from ownwords.english.joins.wording import AGREEING, Kin, Wording, Words
from ownwords.english.reading import Reading

DESCRIBING = ("amod", "compound", "nmod")
_LIMITING = frozenset(["another", "every", "each", "all", "few", "no"]).union(
    lexicon.PRIVATIVE, lexicon.QUANTIFIER
)
_PERSONAL, _IMPERSONAL = ("he", "she", "him", "her"), ("it", "they", "them")
_ENDINGS_OF_PEOPLE = ("ist", "ian", "man", "year-old")
_ENOUGH_FOR_A_ROLE = 3  # shared words, for `the teacher` to be `Ann Lee`
_RESEMBLING = 0.25  # the cosine under which two words are no paraphrase of each other


class Level(IntEnum):
    SAME = 0
    LOOSE = 1  # other words, perhaps for the same thing
    DIFFERENT = 2
    CLASHING = 3


class Verdict(NamedTuple):
    level: Level
    words: tuple[int, int] = (0, 0)  # of the host and the donor, that it rests on


SAME = Verdict(Level.SAME)


class Things:
    """In each method, `a` is a token of the host and `b` one of the donor."""

    def __init__(self, wording: Wording) -> None:
        self.wording, self.host, self.donor = wording, wording.host, wording.donor

    def compare(self, a: int, b: int) -> Verdict:
        """Do two noun phrases, or two qualities, stand for the same?"""
        host, donor, level = self.host, self.donor, self.heads(a, b)
        if level >= Level.DIFFERENT or "PRP" in (host.tags[a], donor.tags[b]):
            return Verdict(level, (a, b))
        verdicts = [Verdict(level, (a, b)), self._numbers(a, b), self._modifiers(a, b)]
        if not (self.wording.ours.is_name(a) or self.wording.theirs.is_name(b)):
            verdicts += self.circumstances(a, b)
            if _limits(host, a) != _limits(donor, b):
                verdicts.append(Verdict(Level.DIFFERENT, (a, b)))
            elif (host.tags[a] == "NNS") != (donor.tags[b] == "NNS") and not self.officials(a, b):
                verdicts.append(Verdict(Level.LOOSE, (a, b)))
        worst = max(*verdicts, Verdict(self._lists(a, b), (a, b)))
        return worst if level is Level.SAME else min(worst, worst._replace(level=Level.DIFFERENT))

    def heads(self, a: int, b: int) -> Level:
        w, kin = self.wording, self.wording.kin(a, b)
        if self._have_two_names(a, b):
            return Level.DIFFERENT
        if self.share_a_name(a, b) or self.stands_for(a, b) or self.officials(a, b):
            return Level.SAME
        is_thing = self.host.is_noun(a) and not self.host.is_number(a)
        if kin is Kin.OPPOSITE or (kin is Kin.RIVAL and not is_thing):
            return Level.CLASHING
        if kin is Kin.RIVAL or (w.ours.is_name(a) and w.theirs.is_name(b)):
            return Level.DIFFERENT
        # The sister of the mayor is not the mayor.
        is_owned = any(self.share_a_name(x, b) for x in _owners(self.host, a)) or any(
            self.share_a_name(a, y) for y in _owners(self.donor, b)
        )
        return Level.LOOSE if self._may_be_one(a, b) and not is_owned else Level.DIFFERENT

    def _may_be_one(self, a: int, b: int) -> bool:
        """Of two unlike nouns: `Ann` may be `the teacher`, but she is not `the bank`."""
        host, donor, w = self.host, self.donor, self.wording
        if w.ours.is_name(a) or w.theirs.is_name(b):
            return w.are_very_close or is_a_person(w.ours, a) == is_a_person(w.theirs, b)
        within = [*product([a], donor.subtree(b)), *product(host.subtree(a), [b])]
        return (
            w.are_very_close
            or "PRP" in (host.tags[a], donor.tags[b])
            or w.pair.likeness[a, b] > _RESEMBLING
            or any(w.kin(x, y) in AGREEING for x, y in within)
        )

    def _have_two_names(self, a: int, b: int) -> bool:
        """The charity Open Hand and the charity Bright Well."""
        w = self.wording
        ours = [t for t in _aliases(w.ours, a) if w.ours.is_name(t)]
        theirs = [t for t in _aliases(w.theirs, b) if w.theirs.is_name(t)]
        is_shared = any(w.kin(x, y) is Kin.SAME for x, y in product(ours, theirs))
        return bool(ours and theirs) and not is_shared

    def share_a_name(self, a: int, b: int) -> bool:
        """Their heads, or any of the names that either goes by."""
        ours, theirs = _aliases(self.wording.ours, a), _aliases(self.wording.theirs, b)
        return any(self.wording.kin(x, y) in AGREEING for x, y in product(ours, theirs))

    def officials(self, a: int, b: int) -> bool:
        """What inspectors do, their council does."""
        one, other = self.wording.ours.lemmas[a], self.wording.theirs.lemmas[b]
        return any(
            has_sort(body, "authority") and has_sort(member, "official")
            for body, member in ((one, other), (other, one))
        )

    def stands_for(self, a: int, b: int) -> bool:
        """Is either a pronoun or a general noun that can take the other's place?

        A sentence with both `it` and `Acme` may mean two things, unless Acme is its subject.
        """
        host, donor, w = self.host, self.donor, self.wording
        knows_roles = w.shared >= _ENOUGH_FOR_A_ROLE
        if stands_for(w.theirs, b, w.ours, a, knows_roles):
            same = (y for y in w.theirs.content if w.kin(a, y) is Kin.SAME)
            return all(donor.labels[y].startswith("nsubj") for y in same)
        same = (x for x in w.ours.content if w.kin(x, b) is Kin.SAME)
        return stands_for(w.ours, a, w.theirs, b, knows_roles) and all(
            host.labels[x].startswith("nsubj") for x in same
        )

    def circumstances(self, a: int, b: int) -> list[Verdict]:
        """Two answers to one question must agree."""
        ours, theirs = clauses.circumstances(self.host, a), clauses.circumstances(self.donor, b)
        for asked in ("when", "where") if self.host.is_verb(a) else ():
            ours[asked] = clauses.setting(self.host, a, asked)
            theirs[asked] = clauses.setting(self.donor, b, asked)
        ways = {"when": self._dates, "where": self._places}
        return [
            ways.get(asked, self._closest)(nouns, theirs[asked])
            for asked, nouns in ours.items()
            if nouns and theirs.get(asked)
        ]

    def _closest(self, ours: list[int], theirs: list[int]) -> Verdict:
        return min(self.compare(x, y) for x, y in product(ours, theirs))

    def _places(self, ours: list[int], theirs: list[int]) -> Verdict:
        """Palmer may be in Alaska, and a hospital in Palmer, but Palmer is not in Juneau."""
        host, donor, w = self.host, self.donor, self.wording
        best = self._closest(ours, theirs)
        if best.level is not Level.DIFFERENT:
            return best
        if not (set(ours) <= w.lone_ours and set(theirs) <= w.lone_theirs):
            return best._replace(level=Level.LOOSE)
        x, y = best.words
        may_nest = host.name_type(x) != donor.name_type(y) or self.is_one_a_region(x, y)
        return best._replace(level=Level.LOOSE) if may_nest and w.are_very_close else best

    def is_one_a_region(self, a: int, b: int) -> bool:
        words = self.host.words[a], self.donor.words[b]
        return sum(has_sort(word.rstrip("."), "region") for word in words) == 1

    def _dates(self, ours: list[int], theirs: list[int]) -> Verdict:
        """Monday and Friday clash. Monday and yesterday may be one day, but not a year ago."""
        host, donor, w = self.host, self.donor, self.wording
        xs, ys = (
            [t for noun in nouns for t in r.subtree(noun) if r.name_type(t) in clauses.TIMES]
            for r, nouns in ((host, ours), (donor, theirs))
        )
        for x, y in product(xs, ys):
            is_met = any(w.kin(x, t) in AGREEING for t in ys) or any(
                w.kin(t, y) in AGREEING for t in xs
            )
            units = {
                each.unit for each in (w.ours.figure_at.get(x), w.theirs.figure_at.get(y)) if each
            }
            if w.kin(x, y) is Kin.RIVAL and len(units) < 2 and not is_met:
                return Verdict(Level.CLASHING, (x, y))
        words = [{r.words[t] for t in tokens} for r, tokens in ((host, xs), (donor, ys))]
        pointers = [each & {"ago", "last", "next", "this"} for each in words]
        if pointers[0] != pointers[1] and (all(pointers) or "ago" in pointers[0] | pointers[1]):
            return Verdict(Level.DIFFERENT, (ours[0], theirs[0]))
        pairs = product(xs, (y for y in ys if y in w.theirs.content))
        is_shared = any(w.kin(x, y) in AGREEING for x, y in pairs)
        grains = {_grain(host, xs), _grain(donor, ys)}
        may_be_one = len(grains) > 1 and ("clock" in grains or "" not in grains)
        level = Level.LOOSE if may_be_one else Level.DIFFERENT
        return SAME if is_shared else Verdict(level, (ours[0], theirs[0]))

    def _lists(self, a: int, b: int) -> Level:
        host, donor = self.host, self.donor
        ours, theirs = host.conjuncts(a), donor.conjuncts(b)
        if len(ours) == len(theirs) == 1:
            return Level.SAME
        either = [any(r.words[t] == "or" for t in r.subtree(x)) for r, x in ((host, a), (donor, b))]
        if either[0] != either[1]:
            return Level.DIFFERENT
        is_met = all(any(self.heads(x, y) is Level.SAME for y in theirs) for x in ours)
        return Level.SAME if is_met and len(ours) == len(theirs) else Level.LOOSE

    def _numbers(self, a: int, b: int) -> Verdict:
        host, donor, w = self.host, self.donor, self.wording
        ours, theirs = _counts(w.ours, a), _counts(w.theirs, b)
        if not ours or not theirs:  # five people are not all people, but may be `the people`
            r, bare = (donor, b) if ours else (host, a)
            is_open = (ours or theirs) and not r.children(bare, "det", "poss")
            return Verdict(Level.LOOSE, (a, b)) if is_open else SAME
        kins = {w.kin(x, y) for x, y in product(ours, theirs)}
        level = Level.LOOSE if Kin.UNKNOWN in kins else Level.CLASHING
        return SAME if Kin.SAME in kins else Verdict(level, (ours[0], theirs[0]))

    def _modifiers(self, a: int, b: int) -> Verdict:
        """The red car and the blue car; Ann Lee and Bob Lee; sales figures and travel figures."""
        host, donor, w = self.host, self.donor, self.wording
        ours = w.lone_ours.intersection(host.children(a, *DESCRIBING))
        theirs = w.lone_theirs.intersection(donor.children(b, *DESCRIBING))
        verdicts = [SAME]
        for x, y in product(ours, theirs):
            if x in w.ours.figure_at or y in w.theirs.figure_at:
                continue
            are_alike = host.labels[x] == donor.labels[y] and host.name_type(x) == donor.name_type(
                y
            )
            are_ranks = host.words[x] in lexicon.RANKING and donor.words[y] in lexicon.RANKING
            if w.kin(x, y) in (Kin.RIVAL, Kin.OPPOSITE):
                verdicts.append(Verdict(Level.CLASHING, (x, y)))
            elif are_ranks or (are_alike and host.name_type(x)):
                verdicts.append(Verdict(Level.DIFFERENT, (x, y)))
            elif are_alike and not w.ours.is_name(a):
                are_kinds = host.labels[x] == "compound" and not w.are_very_close
                verdicts.append(Verdict(Level.DIFFERENT if are_kinds else Level.LOOSE, (x, y)))
        return max(verdicts)


def _grain(r: Reading, date: list[int]) -> str:
    """How a day or a time within it is named. A longer time has no grain."""
    words = [r.words[t] for t in date]
    if any(are_rivals(word, "monday") for word in words):
        return "weekday"
    if any(has_sort(word, "near") for word in words):
        return "near"
    if any(are_rivals(word, "january") for word in words) and any(map(r.is_number, date)):
        return "date"
    return "clock" if all(r.name_type(t) == "TIME" for t in date) else ""


def _owners(r: Reading, head: int) -> list[int]:
    return clauses.circumstances(r, head).get("of", [])


def _aliases(words: Words, head: int) -> list[int]:
    r, word = words.r, words.r.words[head]
    heads = [head, *(t for t in r.children(head, "appos") if not r.is_number(t))]
    if word in lexicon.TRANSPARENT | lexicon.AMOUNT or has_sort(word, "settlement"):
        heads += [
            t
            for of in r.children(head, "prep")
            if r.words[of] == "of"
            for t in r.children(of, "pobj")
        ]
    # A person goes by a last name or a title, and a firm by its first word.
    parts = [t for each in heads if words.is_name(each) for t in r.children(each, "compound")]
    is_suffixed = word.rstrip(".") in ("jr", "sr", "ii", "iii")
    return heads + [t for t in parts if r.name_type(t) != "PERSON" or is_suffixed]


def _limits(r: Reading, head: int) -> set[str]:
    """The words that change what a phrase refers to, so both must have them."""
    words = {r.words[t] for t in r.parse.children[head] if t < head}
    return (words & _LIMITING) | ({"only"} if words & {"only", "sole"} else set())


def _counts(words: Words, head: int) -> list[int]:
    return [t for t in [head, *words.r.children(head, "nummod")] if t in words.figure_at]


def stands_for(words: Words, token: int, named: Words, name: int, knows_roles: bool) -> bool:
    r, other = words.r, named.r
    kind = other.name_type(name) or ("ORG" if named.is_name(name) else "")
    is_person = is_a_person(named, name)
    is_plural = other.tags[name] in ("NNS", "NNPS") or bool(other.children(name, "conj"))
    word = r.words[token]
    if word in _PERSONAL:
        return (is_person or (named.is_name(name) and not other.name_type(name))) and not is_plural
    if word in _IMPERSONAL:
        is_thing = other.is_noun(name) and not is_person and not is_plural
        return is_thing if word == "it" else is_plural or kind == "ORG"
    if other.children(name, "conj") or words.is_name(token) or r.tags[token] != "NN":
        return False
    if kind == "ORG":
        is_a_body = word in lexicon.ORGANISATION or (knows_roles and has_sort(word, "body"))
        return is_a_body and not any(r.words[t] in ("a", "an") for t in r.children(token, "det"))
    if kind == "GPE":
        return word in lexicon.POLITY
    if kind == "PERSON" and not is_plural:
        return knows_roles and is_a_person(words, token) and not has_sort(word, "relative")
    return has_sort(word, "anyone") and is_person and not is_plural and knows_roles


def is_a_person(words: Words, token: int) -> bool:
    if kind := words.r.name_type(token):
        return kind == "PERSON"
    word = words.lemmas[token]
    is_listed = word in lexicon.PERSON or any(
        has_sort(word, x) for x in ("person", "anyone", "relative")
    )
    return is_listed or word in _PERSONAL or word.endswith(_ENDINGS_OF_PEOPLE)
