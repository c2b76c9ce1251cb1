"""Where two sentences may be at odds, though no list says that their words exclude each other."""

from itertools import product
from typing import NamedTuple

from ownwords.english.joins import clauses
from ownwords.english.joins.events import Events
from ownwords.english.joins.senses import has_sort
from ownwords.english.joins.things import Level
from ownwords.english.joins.wording import AGREEING, Kin, Words
from ownwords.english.reading import Reading

_ROLES = ("doer", "undergoer", "recipient")


class Slot(NamedTuple):
    """A part in a shared event, which each sentence fills with a word that the other lacks."""

    asked: str  # a role, `why`, `when`, `where` or a preposition
    verbs: tuple[int, int]
    words: tuple[int, int]

    @property
    def is_role(self) -> bool:
        return self.asked in _ROLES


def unlike_slots(events: Events) -> list[Slot]:
    w, found = events.wording, []
    for a, b in (verbs for verbs in events.verdicts if w.kin(*verbs) in AGREEING):
        ours, theirs = _fillers(w.ours, a), _fillers(w.theirs, b)
        for asked in (each for each in ours if each in theirs):
            pairs = list(product(ours[asked], theirs[asked]))
            if all(_are_unlike(events, asked, *pair) for pair in pairs):
                found.append(Slot(asked, (a, b), pairs[0]))
    return found


def _fillers(words: Words, verb: int) -> dict[str, list[int]]:
    r, lemma = words.r, words.lemmas[verb]
    found = {role: [t] for role, t in clauses.participants(r, verb).items()}
    found |= clauses.circumstances(r, verb)
    if names := r.children(verb, "oprd"):  # named Ann
        found["as"] = names
    causes = ["because", "due", "owing"]
    causes += ["doer"] * has_sort(lemma, "causing") + ["of", "from"] * has_sort(lemma, "caused")
    merged: dict[str, list[int]] = {}
    for asked, nouns in found.items():
        merged.setdefault("why" if asked in causes else asked, []).extend(nouns)
    return merged


def _are_unlike(events: Events, asked: str, a: int, b: int) -> bool:
    """Not the same, nor synonyms, nor a name and what may be its general noun."""
    w, host, donor = events.wording, events.host, events.donor
    if a not in w.lone_ours or b not in w.lone_theirs or events.things.heads(a, b) is Level.SAME:
        return False
    if asked == "when":  # Monday and noon can both be true
        return host.words[a - 1] == donor.words[b - 1] == "at"
    if w.ours.is_name(a) != w.theirs.is_name(b):
        return False
    within = product(host.subtree(a), donor.subtree(b))
    return not any(y in w.theirs.content and w.kin(x, y) in AGREEING for x, y in within)


def may_be_at_odds(events: Events) -> bool:
    """Too little for a warning, but enough to forbid a join."""
    return not events.wording.are_long and (_have_rivals(events) or _predicate_otherwise(events))


def _have_rivals(events: Events) -> bool:
    """Whatever the parse: words in one place that exclude each other, or two bare figures."""
    w = events.wording
    linked = [(a, b) for b, a in w.twins.items() if a in w.lone_ours or b in w.lone_theirs]
    lone = product(w.lone_ours, w.lone_theirs)
    for a, b in [*linked, *((a, b) for a, b in lone if w.twins.get(b - 1) == a - 1)]:
        if a not in w.ours.figure_at and w.kin(a, b) in (Kin.RIVAL, Kin.OPPOSITE):
            return True
    return all(
        any(x.tokens.start in lone and not (x.unit or x.noun) for x in words.figures)
        for words, lone in ((w.ours, w.lone_ours), (w.theirs, w.lone_theirs))
    )


def _predicate_otherwise(events: Events) -> bool:
    """They share no event, yet may tell of one: she attended the party; she stayed away from it.

    One subject is set in relation to one other thing, or given two times, or only one denies.
    """
    host, donor, w = events.host, events.donor, events.wording
    if any(map(events.holds, events.verdicts.values())):
        return False
    if bool(host.negations) != bool(donor.negations) and w.shared > 1:
        return True
    for a, b in product(host.parse.children[0], donor.parse.children[0]):
        x, y = clauses.subject(host, a), clauses.subject(donor, b)
        if x and y and events.things.heads(x, y) is Level.SAME:
            rest = set(w.theirs.content) - w.lone_theirs - {b, *donor.subtree(y)}
            return any(map(donor.is_noun, rest)) or (_is_dated(host, a) and _is_dated(donor, b))
    return False


def _is_dated(r: Reading, verb: int) -> bool:
    return any(r.name_type(t) in clauses.TIMES for t in r.tokens if t > verb)
