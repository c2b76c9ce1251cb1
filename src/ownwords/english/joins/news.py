"""What the donor says that the host does not."""

from ownwords.english import lexicon
from ownwords.english.joins import clauses
from ownwords.english.joins.events import Events
from ownwords.english.joins.things import Level, stands_for
from ownwords.english.joins.wording import AGREEING, Kin
from ownwords.english.reading import Reading

# How new a word is that the host seems to paraphrase, and one that names an impartial source.
_REWORDED, _SOURCE = 0.3, 0.2


def news(events: Events) -> dict[int, float]:
    w, donor = events.wording, events.donor
    found = {b: float(b in w.lone_theirs) for b in w.theirs.content}
    for b, a in w.twins.items():
        is_specific = w.theirs.is_name(b) or donor.is_number(b)
        is_reworded = w.kin(a, b) is Kin.UNKNOWN and a in w.lone_ours and not is_specific
        if found.get(b) and w.are_close and is_reworded and not _differ(events, a, b):
            found[b] = _REWORDED
    for a, b in events.referents:
        if stands_for(w.theirs, b, w.ours, a, False) or events.things.officials(a, b):
            found[b] = 0.0
    for token in _sources(donor):
        found |= {token: _SOURCE} if found.get(token) else {}
    for (a, b), verdict in events.verdicts.items():
        is_unlike = verdict.level >= Level.DIFFERENT and w.kin(a, b) not in AGREEING
        if is_unlike or _is_told_otherwise(events, a, b):
            found[b] = 1.0
    return found | dict.fromkeys(found.keys() & w.pair.taken.keys(), 0.0)


def told_otherwise(events: Events) -> set[int]:
    """The donor's verbs that the host has too, but of another event or time, or less firmly."""
    w = events.wording
    shared = [(a, b) for a, b in events.verdicts if w.kin(a, b) in AGREEING]
    alike = {
        b for a, b in shared if not _is_told_otherwise(events, a, b) and _is_then(events, a, b)
    }
    return {b for _, b in shared} - alike


def _is_told_otherwise(events: Events, a: int, b: int) -> bool:
    is_other = events.verdicts[a, b].level >= Level.DIFFERENT and not events.wording.are_close
    return is_other or not _implies(events.host, a, events.donor, b)


def _is_then(events: Events, a: int, b: int) -> bool:
    """Not `will go` and `went`, `is` and `was`, or `a` and `another`."""
    sides = (events.host, a), (events.donor, b)
    is_past = [r.tags[verb] == "VBD" for r, verb in sides]
    is_not = [clauses.stance(r, t).mood == "will" or r.words[t] in ("is", "are") for r, t in sides]
    is_further = [any(r.words[t] == "another" for t in r.subtree(verb)) for r, verb in sides]
    return not (any(is_past) and any(is_not)) and is_further[0] == is_further[1]


def _differ(events: Events, a: int, b: int) -> bool:
    return events.host.is_noun(a) and events.things.heads(a, b) >= Level.DIFFERENT


def _sources(r: Reading) -> list[int]:
    frames = [*r.parse.children[0], *r.spelled("according")]
    return [
        token
        for frame in frames
        if clauses.is_vouched(r, frame) and (speaker := clauses.speaker(r, frame))
        if r.words[speaker] in lexicon.IMPARTIAL_SOURCE
        for token in (frame, speaker)
    ]


def _implies(host: Reading, a: int, donor: Reading, b: int) -> bool:
    """A host that denies, doubts or only plans a thing does not say that it happened."""
    ours, theirs = clauses.stance(host, a), clauses.stance(donor, b)
    unsure = [
        each.is_doubted
        or each.mood not in ("", "to", clauses.UNDER_WAY)
        or any(r.words[frame] in lexicon.NON_ASSERTING for frame in each.frames)
        for r, each in ((host, ours), (donor, theirs))
    ]
    is_weaker = unsure[0] and not unsure[1] and theirs.mood == ""
    return bool(ours.denial) == bool(theirs.denial) and not is_weaker
