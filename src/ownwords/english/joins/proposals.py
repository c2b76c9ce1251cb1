"""Which words of two sentences may stand for one event or thing, and so exchange their phrases."""

from collections.abc import Iterator
from itertools import chain, product, takewhile

import numpy as np

from ownwords.english.joins import clauses
from ownwords.english.joins.events import Events, heads_a_phrase
from ownwords.english.joins.gaps import after_twins, before_twins, between_twins
from ownwords.english.joins.grafter import Grafter, Proposal
from ownwords.english.joins.things import Level
from ownwords.english.joins.wording import AGREEING, Kin
from ownwords.english.reading import Reading

_FAINT_LINK = -4.0  # log odds
_RESEMBLING = 0.25  # the cosine of two words


def proposals(events: Events, news: dict[int, float]) -> Iterator[Proposal]:
    grafter, seen = Grafter(events, news), set()
    is_one_story = events.wording.pair.is_one_story
    for each in chain(_by_the_words(grafter), _within_a_story(grafter) if is_one_story else ()):
        key = each.place.start, each.place.stop, each.tokens
        if key not in seen and not _spoils_a_name(events, each):
            seen.add(key)
            yield each


def _spoils_a_name(events: Events, p: Proposal) -> bool:
    """The start of a person's name goes only before its own end, and not from `Ann and Bob Lee`."""
    host, donor = events.host, events.donor
    if donor.parse.names[p.phrase.stop] != "I-PERSON":
        return False
    ours, theirs = _rest_of_name(host, p.place.stop), _rest_of_name(donor, p.phrase.stop)
    is_shared = donor.words[p.phrase.start - 1] == "and" and donor.name_type(p.phrase.start - 2)
    return ours != theirs or bool(is_shared)


def _rest_of_name(r: Reading, token: int) -> list[str]:
    later = takewhile(lambda t: r.parse.names[t] == "I-PERSON", range(token + 1, r.end))
    return [r.words[t] for t in (token, *later)]


def _by_the_words(grafter: Grafter) -> Iterator[Proposal]:
    """Where the words alone show that an event or a thing is shared."""
    events, w = grafter.events, grafter.wording
    for a, b in events.verdicts:
        if events.is_one(a, b):
            yield from grafter.adjuncts(a, b)
            yield from grafter.conjuncts(a, b)
    # With no event in common, `the goal` in two sentences may be in two rival accounts of it.
    shares_an_event = w.pair.is_one_story or any(
        events.holds(verdict) and w.kin(*verbs) in AGREEING
        for verbs, verdict in events.verdicts.items()
    )
    for a, b in events.referents:
        if shares_an_event or w.are_long or w.ours.is_name(a) or w.theirs.is_name(b):
            yield from grafter.descriptions(a, b)
            yield from grafter.predicates(a, b)


def _within_a_story(grafter: Grafter) -> Iterator[Proposal]:
    """Two tellings of one story may name its events and things in quite other words."""
    events = grafter.events
    verbs = list(_like_events(events))
    for a, b in verbs:
        yield from grafter.adjuncts(a, b)
        yield from grafter.conjuncts(a, b)
    for a, b in dict.fromkeys(_like_things(events, verbs)):
        yield from grafter.descriptions(a, b)
        yield from grafter.predicates(a, b)
    for by_order in (before_twins, after_twins, between_twins):
        yield from by_order(grafter)


def _like_events(events: Events) -> Iterator[tuple[int, int]]:
    host, donor, w = events.host, events.donor, events.wording
    for a, b in product(clauses.verbs(host), clauses.verbs(donor)):
        if b in w.pair.taken or w.kin(a, b) is Kin.OPPOSITE or not events.are_asserted_alike(a, b):
            continue
        is_linked = w.twins.get(b) == a or w.pair.odds[a, b] > _FAINT_LINK
        are_free = not any(w.kin(x, y) in AGREEING for x, y in events.verdicts if x == a or y == b)
        if is_linked or (are_free and _is_main(host, a) and _is_main(donor, b)):
            yield a, b


def _is_main(r: Reading, verb: int) -> bool:
    """It tells the sentence's news, and not who gave it."""
    is_reported = r.labels[verb] == "ccomp" and not r.heads[r.heads[verb]]
    return is_reported or not (r.heads[verb] or r.children(verb, "ccomp"))


def _like_things(events: Events, verbs: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    host, donor, w = events.host, events.donor, events.wording
    pairs = [(a, b) for b, a in w.twins.items()]
    for x, y in verbs:
        ours, theirs = clauses.participants(host, x), clauses.participants(donor, y)
        pairs += [(ours[role], theirs[role]) for role in ours if role in theirs]
    faint = np.argwhere(w.pair.odds > _FAINT_LINK).tolist()
    pairs += [(a, b) for a, b in faint if w.pair.likeness[a, b] > _RESEMBLING]
    for a, b in pairs:
        are_phrases = heads_a_phrase(host, a) and heads_a_phrase(donor, b)
        are_two_names = w.ours.is_name(a) and w.theirs.is_name(b) and w.kin(a, b) not in AGREEING
        may_be_one = are_phrases and not are_two_names and b not in w.pair.taken
        if may_be_one and events.things.compare(a, b).level < Level.CLASHING:
            yield a, b
