"""What the donor says that the host does not."""

import numpy as np

from ownwords.english import lexicon
from ownwords.english.joins import clauses
from ownwords.english.joins.events import Events
from ownwords.english.joins.things import Level, stands_for
from ownwords.english.joins.wording import AGREEING, Kin
from ownwords.english.reading import Reading

# How new a word is that the host seems to paraphrase, and one that names an impartial source.
_REWORDED, _SOURCE = 0.3, 0.2
_SHORT, _LONG = 15, 21  # words in the host
_LEEWAY, _NAME = 5.0, 2.0  # the new words that two long ones may differ in; what a name counts as
_FIGURE = 0.6  # enough with any word that it counts
_NO_LINK = -6.0  # log odds


def news(events: Events) -> dict[int, float]:
    w, host, donor = events.wording, events.host, events.donor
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
        is_other = verdict.level >= Level.DIFFERENT and not w.are_close
        is_unlike = verdict.level >= Level.DIFFERENT and w.kin(a, b) not in AGREEING
        if is_other or is_unlike or not _implies(host, a, donor, b):
            found[b] = 1.0
    return found | dict.fromkeys(found.keys() & w.pair.taken.keys(), 0.0)


def worth(events: Events, news: dict[int, float]) -> dict[int, float]:
    """Two long tellings of one thing always differ in a few words, which are no new facts."""
    w, donor = events.wording, events.donor
    size = len(w.host.tokens)
    if not w.shared or size <= _SHORT or (size < _LONG and _may_differ(events)):
        return news
    leeway = np.interp(size, [_SHORT, _LONG], [1, _LEEWAY])
    unlinked = np.interp(w.pair.odds.max(axis=0), [_NO_LINK, 0], [1, _REWORDED])

    def weight(token: int) -> float:
        if token not in w.lone_theirs:  # a verb that both have, but assert otherwise
            return 1.0
        if token in w.theirs.figure_at:
            return float(max(_FIGURE, 1 / leeway))
        is_name = w.theirs.is_name(token) and donor.name_type(token) != ""
        return float(unlinked[token] * (_NAME if is_name else 1) / leeway)

    return {token: sureness * weight(token) for token, sureness in news.items()}


def _may_differ(events: Events) -> bool:
    """In sentences of middling length, these are signs of two events or a contradiction."""
    w, donor = events.wording, events.donor
    is_other = any(x.level >= Level.DIFFERENT for x in events.verdicts.values())
    is_someone = any(donor.name_type(t) == "PERSON" for t in w.lone_theirs)
    return is_other or is_someone or bool(events.host.negations) != bool(donor.negations)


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
