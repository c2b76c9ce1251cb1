"""Grafts that go by the order of the words, as a merge of two versions does.

A parse of a long sentence is wrong somewhere, and these find what that hides.
"""

from collections.abc import Iterator

from ownwords.english.joins import clauses
from ownwords.english.joins.fitting import is_set_off
from ownwords.english.joins.grafter import Grafter, Proposal, at, is_presupposed
from ownwords.english.joins.wording import AGREEING, Wording
from ownwords.english.reading import Reading

_AFTER = ("prep", "relcl", "acl", "appos", "advcl", "npadvmod", "agent", "nummod")
_DESCRIBING = ("JJ", "NN", "CD", "VBG", "VBN", "RB", "POS", "HYPH", "$")
_LONGEST, _LONGEST_BESIDE = 25, 6  # tokens


def before_twins(grafter: Grafter) -> Iterator[Proposal]:
    """New words before one that the host has too: `Ann` before `Lee`."""
    host, donor, anchors = grafter.host, grafter.donor, _anchors(grafter.wording)
    for b, a in anchors.items():
        start = b
        while b - start < _LONGEST_BESIDE and _may_describe(donor, start - 1, anchors):
            start -= 1
        starts = (t for t in range(start, b) if t == start or donor.is_verb(t - 1))
        for phrase in (range(t, b) for t in starts if donor.words[t] not in (",", "and")):
            for site in sorted({a, _start_of_name(host, a)}):
                yield from _proposal(grafter, "before", a, b, phrase, at(site))


def after_twins(grafter: Grafter) -> Iterator[Proposal]:
    """A new phrase, or the rest of a name, after a word that the host has too."""
    donor, anchors = grafter.donor, _anchors(grafter.wording)
    phrases = [x for t, head in donor.arcs(*_AFTER) if t > head for x in grafter.wordings(t)]
    for b in filter(donor.is_noun, anchors):
        stop = b + 1
        while donor.is_noun(stop) and stop not in anchors:
            stop += 1
        phrases += [range(b + 1, stop)] * (stop > b + 1)
    for phrase in phrases:
        commas = "," * is_set_off(donor, phrase)
        if a := anchors.get(b := phrase.start - 1 - len(commas)):
            yield from _proposal(grafter, "after", a, b, phrase, at(a + 1), commas, commas)


def between_twins(grafter: Grafter) -> Iterator[Proposal]:
    """The donor's words between two shared ones, in place of the host's, which say less."""
    w, donor = grafter.wording, grafter.donor
    anchors = _anchors(w) | {0: 0, donor.tokens[-1] + 1: grafter.host.tokens[-1] + 1}
    ends = sorted(anchors)
    for k, left in enumerate(ends):
        for right in (t for t in ends[k + 1 :] if t - left <= _LONGEST):
            place, phrase = range(anchors[left] + 1, anchors[right]), range(left + 1, right)
            inner = {anchors[t] for t in phrase if t in anchors}
            if place.start <= place.stop and inner == set(place).intersection(anchors.values()):
                (place, phrase), b = _trimmed(w, place, phrase), left or right
                if phrase and b in donor.tokens and _says_as_much(w, place, phrase):
                    yield from _proposal(grafter, "between", anchors[b], b, phrase, place)
                break


def _proposal(
    grafter: Grafter, kind: str, a: int, b: int, phrase: range, place: range, *marks: str
) -> Iterator[Proposal]:
    """A description is true of its thing anywhere. All else needs clauses asserted alike."""
    host, donor = grafter.host, grafter.donor
    head = min(phrase, key=lambda t: (donor.sentence.is_mark[t], len(donor.parse.ancestors(t))))
    describes = host.is_noun(a) and donor.is_noun(b) and phrase.stop == b and not place
    verbs = clauses.clause_of(host, a), clauses.clause_of(donor, donor.heads[head] or head)
    if (
        describes and is_presupposed(host, a) and is_presupposed(donor, b)
    ) or grafter.events.are_asserted_alike(*verbs):
        yield from grafter.proposal(kind, a, b, head, phrase, place, *marks)


def _anchors(w: Wording) -> dict[int, int]:
    return {b: a for b, a in w.twins.items() if b in w.theirs.content and w.kin(a, b) in AGREEING}


def _may_describe(r: Reading, token: int, anchors: dict[int, int]) -> bool:
    is_in_a_list = r.words[token] in (",", "and") and r.tags[token - 1][:2] in ("JJ", "NN")
    is_a_negation = any(token in place for place in r.negations)
    is_open = r.tags[token].startswith(_DESCRIBING) and not is_a_negation
    return token not in anchors and (is_open or is_in_a_list)


def _start_of_name(r: Reading, token: int) -> int:
    while r.labels[token - 1] == "compound" and r.heads[token - 1] >= token:
        token -= 1
    return token


def _trimmed(w: Wording, place: range, phrase: range) -> tuple[range, range]:
    """Without the words at either end that both have."""
    while place and phrase and w.host.words[place[0]] == w.donor.words[phrase[0]]:
        place, phrase = range(place.start + 1, place.stop), phrase[1:]
    while place and phrase and w.host.words[place[-1]] == w.donor.words[phrase[-1]]:
        place, phrase = range(place.start, place.stop - 1), phrase[:-1]
    return place, phrase


def _says_as_much(w: Wording, place: range, phrase: range) -> bool:
    """Every word of weight that it replaces has a twin in it, and none is grafted already."""
    linked = {w.twins.get(t) for t in phrase}
    weighty = set(w.ours.content).union(*w.host.negations)
    is_lost = any(t in weighty and t not in linked for t in place)
    return not is_lost and set(place).isdisjoint(w.pair.taken.values())
