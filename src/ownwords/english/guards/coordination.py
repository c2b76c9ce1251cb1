"""`and` stays exactly when it joins two things. Alternatives stay or go together."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from ownwords.constraints.guards.reading import needs, once_a_sentence, together
from ownwords.decode.problem import Clause
from ownwords.english import lexicon
from ownwords.english.guards.registry import register_rule
from ownwords.english.reading import AUXILIARIES, SUBJECTS, Reading

_LONGEST_PAIRED = 6  # a longer list would take too many clauses


class _List(NamedTuple):
    first: int
    members: list[int]
    joiners: list[int]


@register_rule("grammar", "She bought apples and [pears].", fallback=True)
def joiner_between_two(r: Reading) -> Iterator[Clause]:
    for _, members, joiners in _lists(r):
        for joiner in joiners:
            yield needs(joiner, *(m for m in members if m < joiner))
            yield needs(joiner, *(m for m in members if m > joiner))


@register_rule("grammar", "She bought apples [and] pears.", fallback=True)
def joiner_of_a_list(r: Reading) -> Iterator[Clause]:
    for _, members, joiners in _lists(r):
        if len(members) <= _LONGEST_PAIRED:
            for left, right in combinations(members, 2):
                if later := [joiner for joiner in joiners if joiner > left]:
                    yield (-left, -right, *([j for j in later if j < right] or later[:1]))
        elif joiners:
            yield needs(members[-1], joiners[-1])


@register_rule("grammar", "You may either stay [or leave].")
def correlative(r: Reading) -> Iterator[Clause]:
    for first, members, _ in _lists(r):
        yield from (needs(opener, members[-1]) for opener in r.children(first, "preconj"))


@register_rule("truth", "It is a bug [or a feature].", fallback=True)
def alternatives(r: Reading) -> Iterator[Clause]:
    for each in _lists(r):
        if _offers_a_choice(r, each):
            yield from together(each.members)


@register_rule("truth", "The cause is a bug [or a faulty cable].")
def open_question(r: Reading) -> Iterator[Clause]:
    """To say that it is one or the other is not to say which."""
    for each in _lists(r):
        is_claimed = r.labels[each.first] in ("attr", "acomp") or r.children(each.first, "preconj")
        verb = r.heads[each.first]
        is_an_event = r.tags[verb] == "VBD" and verb not in r.qualified  # Ann or Bo took it
        are_names = all(r.tags[member] == "NNP" for member in each.members)
        if (is_claimed or (is_an_event and are_names)) and _offers_a_choice(r, each):
            yield from together(each.members)


@register_rule("grammar", "The road runs between Leeds [and York].")
def needs_two(r: Reading) -> Iterator[Clause]:
    """between A and B; A and B are."""
    for each in _lists(r):
        first, head = each.first, r.heads[each.first]
        is_singular_subject = r.labels[first] in SUBJECTS and r.tags[first] not in ("NNS", "NNPS")
        disagrees = is_singular_subject and any(
            r.words[verb] in lexicon.PLURAL_VERB or r.tags[verb] == "VBP"
            for verb in [head, *r.children(head, *AUXILIARIES)]
        )
        if (r.words[head] in lexicon.NEEDS_TWO or disagrees) and not _offers_a_choice(r, each):
            yield needs(first, *each.members[1:])


@once_a_sentence
def _lists(r: Reading) -> list[_List]:
    found = []
    for first in r.tokens:
        if r.labels[first] != "conj" and r.children(first, "conj"):
            members = r.conjuncts(first)
            joiners = [cc for member in members for cc in r.children(member, "cc") if cc > first]
            found.append(_List(first, members, sorted(joiners)))
    return found


def _offers_a_choice(r: Reading, coordinated: _List) -> bool:
    """Across a semicolon, an `or` belongs to one of the statements."""
    if ";" in r.words[coordinated.first : coordinated.members[-1]]:
        return False
    return any(r.words[joiner] in lexicon.ALTERNATIVE for joiner in coordinated.joiners)
