"""What the join model knows of a graft before the joined sentence is parsed.

A stored model has a weight for each name here, so a feature that changes needs a new name.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from math import log1p

from ownwords.constraints.grafts import Features, Graft
from ownwords.english import lexicon
from ownwords.english.features import coarse_tag
from ownwords.english.joins import clauses
from ownwords.english.joins.disputes import rival_figures
from ownwords.english.joins.events import Events
from ownwords.english.joins.fitting import extent
from ownwords.english.joins.grafter import Proposal
from ownwords.english.joins.things import Level
from ownwords.english.joins.wording import Kin
from ownwords.english.reading import AUXILIARIES, Reading

_ODDS = 5.0  # a sure link's


def described(
    events: Events, news: dict[int, float], proposals: Iterable[Proposal]
) -> Iterator[Graft]:
    common: Features = {}
    for p in proposals:
        common = common or _matter(events)
        parts = [part(events, p) for part in (_anchor, _phrase, _site, _stances)]
        parts += [common, _overlap(events, news, p)]
        features = {name: float(x) for part in parts for name, x in part.items() if x}
        yield Graft(p.kind, p.place, p.tokens, p.head, features)


def _anchor(events: Events, p: Proposal) -> Features:
    """Are the two words that it hangs from really one?"""
    host, donor, w = events.host, events.donor, events.wording
    a, b = p.anchor, p.twin
    verbs = clauses.clause_of(host, a), clauses.clause_of(donor, b)
    event = events.verdicts.get(verbs)
    return {
        f"kind={p.kind}": 1,
        f"kin={w.kin(a, b).name}": 1,
        f"kind,kin={p.kind},{w.kin(a, b).name}": 1,
        "odds": max(w.pair.odds[a, b], -_ODDS) / _ODDS,
        "likeness": w.pair.likeness[a, b],
        f"anchor={host.tags[a]}": 1,
        f"twin={donor.tags[b]}": 1,
        f"anchor label={host.labels[a]}": 1,
        f"anchor name={host.name_type(a)}": 1,
        "one label": host.labels[a] == donor.labels[b],
        "one tag": host.tags[a] == donor.tags[b],
        f"determiners={_determiner(host, a)},{_determiner(donor, b)}": 1,
        f"event={event.level.name if event else ''}": 1,
        f"verbs={w.kin(*verbs).name if all(verbs) else ''}": 1,
        "verbs' likeness": w.pair.likeness[verbs] if all(verbs) else 0,
        "one event": events.is_one(*verbs),
        f"kind,event={p.kind},{events.is_one(*verbs)}": 1,
        "one voice": clauses.is_passive(host, verbs[0]) == clauses.is_passive(donor, verbs[1]),
        "one tense": _tense(host, verbs[0]) == _tense(donor, clauses.clause_of(donor, p.head)),
        f"things={events.things.compare(a, b).level.name if host.is_noun(a) else ''}": 1,
    }


def _phrase(events: Events, p: Proposal) -> Features:
    donor, head, phrase = events.donor, p.head, p.phrase
    first, words = donor.words[phrase.start], donor.words[phrase.start : phrase.stop]
    return {
        f"label={donor.labels[head]}": 1,
        f"kind,label={p.kind},{donor.labels[head]}": 1,
        f"head={donor.tags[head]}": 1,
        f"first={first if first in lexicon.FUNCTION_WORD else donor.tags[phrase.start]}": 1,
        f"last={coarse_tag(donor.tags[phrase[-1]])}": 1,
        f"name={donor.name_type(phrase[-1])}": 1,
        f"question={clauses.question(donor, head) in ('when', 'where')}": 1,
        "length": log1p(len(phrase)) / 2,
        "one word": len(phrase) == 1,
        "shortened": phrase.stop < extent(donor, head).stop,
        "cut from a run": not donor.sentence.is_mark[phrase.stop] and phrase.stop < donor.end,
        f"followed by={donor.labels[phrase.stop]}": 1,
        "fronted": head < p.twin,
        "rival heads": len(donor.parse.rival_heads.get(head, ())),
        "doubtful inside": sum(t in donor.parse.rival_heads for t in phrase) / len(phrase),
        "borrowed": sum(not phrase.start - 1 <= t <= phrase.stop for t in p.tokens),
        "marks added": len(p.tokens) - len(phrase),
        "inner commas": words.count(","),
        "pronouns": sum(donor.tags[t].startswith("PRP") for t in phrase),
        "points": any(word in lexicon.DEMONSTRATIVE - {"that"} for word in words),
        "first person": any(word in lexicon.FIRST_PERSON for word in words),
        "has verb": any(map(donor.is_verb, phrase)),
        "has number": any(map(donor.is_number, phrase)),
        "limits": any(word in lexicon.PRIVATIVE | lexicon.RANKING for word in words),
        "untensed": p.kind == "predicate" and not donor.is_tensed(head),
        "says": donor.words[head] in lexicon.ATTRIBUTION,
        "bound": donor.words[p.twin] in lexicon.NEEDS_PREPOSITION and head == p.twin + 1,
        "donor's twin in a list": len(donor.conjuncts(p.twin)) > 1
        or donor.labels[p.twin] == "conj",
        "next to twin": phrase.start == p.twin + 1,
    }


def _overlap(events: Events, news: dict[int, float], p: Proposal) -> Features:
    """Would it say something twice?"""
    host, donor, w = events.host, events.donor, events.wording
    content = [t for t in p.phrase if t in news]
    fresh = [t for t in content if news[t]]
    kept = [x for x in w.ours.content if x not in p.place]
    unmatched = [x for x in kept if x in w.lone_ours] or [0]
    again = [y for y in content if not news[y] and w.twins.get(y) not in p.place]
    asked = clauses.question(donor, p.head)
    verb = clauses.clause_of(host, p.anchor)
    types = {donor.name_type(t) for t in fresh} - {""}
    own = [t for t in host.parse.children[p.anchor] if t not in p.place]
    likeness = w.pair.likeness[unmatched][:, fresh].max(axis=0)
    odds = w.pair.odds[kept or [0]][:, fresh].max(axis=0).clip(-_ODDS, _ODDS) / _ODDS
    return {
        "repeats": min(len(again), 3),
        "repeats any": bool(again),
        "repeated share": len(again) / len(content),
        "reworded": sum(0 < news[t] < 1 for t in content),
        "most alike": likeness.max(),
        "mean alike": likeness.mean(),
        "most linked": odds.max(),
        "mean linked": odds.mean(),
        "head linked": p.head in w.twins,
        "answered": bool(asked) and asked in clauses.circumstances(host, p.anchor),
        "answered in clause": bool(asked)
        and any(clauses.question(host, t) == asked for t in host.subtree(verb) if t),
        "has such a name": any(host.name_type(x) in types for x in unmatched),
        "has such a name at all": any(host.name_type(x) in types for x in kept),
        "has such a part": sum(host.labels[t] == donor.labels[p.head] for t in own),
        "same first word": any(host.words[t] == donor.words[p.phrase.start] for t in own),
    }


def _site(events: Events, p: Proposal) -> Features:
    """Will it be read as hanging from its anchor, and leave the words round it as they were?"""
    host, donor, w = events.host, events.donor, events.wording
    before, after = p.place.start - 1, p.place.stop
    between = range(p.anchor + 1, p.place.start) or range(after, p.anchor)
    above = host.parse.ancestors(before)
    closed = above[: above.index(p.anchor)] if p.anchor in above else []
    following = host.words[after]
    is_closed_class = following in lexicon.FUNCTION_WORD or host.sentence.is_mark[after]
    return {
        f"before={coarse_tag(host.tags[before])}": 1,
        f"after={coarse_tag(host.tags[after])}": 1,
        f"next word={following if is_closed_class else ''}": 1,
        f"kind,after={p.kind},{host.labels[after]}": 1,
        f"kind,before={p.kind},{host.labels[before]}": 1,
        "distance": log1p(len(between)) / 2,
        "adjacent": not between,
        "verbs between": min(sum(map(host.is_verb, between)), 2),
        "open verbs": min(sum(map(host.is_verb, closed)), 2),
        "open nouns": min(sum(map(host.is_noun, closed)), 3),
        "commas between": min(sum(host.words[t] == "," for t in between), 2),
        "parts a phrase": after > p.anchor and p.anchor in host.parse.ancestors(after),
        "parts a name": host.parse.names[after].startswith("I-"),
        "parts of": following == "of",
        "repeats a neighbour": donor.words[p.phrase.start] in (following, host.words[before]),
        "same left": w.twins.get(p.phrase.start - 1) == before,
        "same right": w.twins.get(p.phrase.stop) == after,
        "same left tag": host.tags[before] == donor.tags[p.phrase.start - 1],
        "same right tag": host.tags[after] == donor.tags[p.phrase.stop],
        "replaced": log1p(len(p.place)),
        "anchor has list": bool(host.children(p.anchor, "conj")),
        "anchor has aside": bool(host.children(p.anchor, "appos", "relcl", "acl")),
        "anchor has clause": bool(host.children(p.anchor, "ccomp", "xcomp")),
        "anchor's modifiers": len(host.children(p.anchor, "amod", "compound", "nmod", "poss")) / 2,
        "host opens with adjunct": any(
            t < p.anchor for t in host.children(p.anchor, "prep", "advcl", "npadvmod")
        ),
    }


def _stances(events: Events, p: Proposal) -> Features:
    ours, theirs = (
        clauses.stance(r, clauses.clause_of(r, t))
        for r, t in ((events.host, p.anchor), (events.donor, p.twin))
    )
    return {
        "host framed": bool(ours.frames),
        "donor framed": bool(theirs.frames),
        "doubted": ours.is_doubted or theirs.is_doubted,
        "one mood": ours.mood == theirs.mood,
    }


def _matter(events: Events) -> Features:
    """Are the sentences about one thing, or do the words that only one has look like rivals?"""
    host, donor, w = events.host, events.donor, events.wording
    lone = list(product(w.lone_ours, w.lone_theirs))
    kins = [w.kin(a, b) for a, b in lone if a not in w.ours.figure_at]
    linked = [(a, b) for a, b in lone if w.twins.get(b) == a]
    names = [
        {r.name_type(t) for t in tokens}
        for r, tokens in ((host, w.lone_ours), (donor, w.lone_theirs))
    ]
    roots = [next(iter(r.parse.children[0])) for r in (host, donor)]
    levels = [each.level for each in events.verdicts.values()]
    return {
        "shared": log1p(w.shared) / 2,
        "overlap": w.overlap,
        "close": w.are_close,
        "share of host": w.shared / (len(w.ours.content) + 1),
        "share of donor": w.shared / (len(w.theirs.content) + 1),
        "host length": host.end / 40,
        "any one event": any(events.is_one(*verbs) for verbs in events.verdicts),
        "any same event": Level.SAME in levels,
        "any other event": Level.DIFFERENT in levels,
        "shares a figure": any(each.tokens.start not in w.lone_theirs for each in w.theirs.figures),
        "rival figures": any(rival_figures(events)),
        "rival words": Kin.RIVAL in kins,
        "opposite words": Kin.OPPOSITE in kins,
        "linked but unlike": min(sum(w.pair.likeness[pair] < 0.25 for pair in linked), 3),
        "linked and alike": min(sum(w.pair.likeness[pair] >= 0.25 for pair in linked), 3),
        "one denies": bool(host.negations) != bool(donor.negations),
        "both give a time": bool(names[0] & names[1] & {*clauses.TIMES}),
        "both give a place": bool(names[0] & names[1] & {*clauses.PLACES}),
        "both give a name": bool(names[0] & names[1] & {"PERSON", "ORG"}),
        f"roots={w.kin(*roots).name}": 1,
        "roots' likeness": w.pair.likeness[*roots],
    }


def _determiner(r: Reading, noun: int) -> str:
    words = [r.words[t] for t in r.children(noun, "det")]
    return "a" if {"a", "an"} & {*words} else "the" if words or r.children(noun, "poss") else ""


def _tense(r: Reading, verb: int) -> str:
    return r.tags[min([verb, *r.children(verb, *AUXILIARIES)])]
