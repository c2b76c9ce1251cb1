"""Where a fusion may pass from one sentence to another, and what each sentence's rules then ask."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol, cast

import numpy as np

from ownwords.arrays import Flags
from ownwords.constraints.guards.reading import Reading
from ownwords.decode.problem import Clause, Constraints
from ownwords.score.group import Group
from ownwords.text.tokens import Kind

Pairs = Sequence[tuple[int, int]]


class Events(NamedTuple):
    """What the sentences of a group tell of the same events. Each pair is there both ways round."""

    verbs: Pairs = ()
    coreferents: Pairs = ()  # words that stand for the same thing, the verbs too
    # From the end of a verb's adjunct to the start of one that only its coreferent has.
    adjunct_joins: Pairs = ()


class Coreference(Protocol):
    """A language's `coreference`."""

    def find_events(self, group: Group) -> Events: ...


def find_events(group: Group) -> Events:
    return cast(Coreference, group.sentence.language.part("coreference")).find_events(group)


def merge_rules(
    group: Group, own: Sequence[Constraints], joinable: Flags, events: Events | None, splice: bool
) -> Constraints:
    """`own` has each sentence's rules, and `joinable` says which tokens can stand side by side.

    With guards, which give `events`, a path goes forwards, and crosses only between two tellings of
    one event. Otherwise it can go anywhere, but never between sentences with nothing in common.
    """
    allowed = np.zeros((group.size,) * 2, np.bool_)
    clauses: list[Clause] = []
    for block, rules in zip(group.blocks, own, strict=True):
        nodes = [0, *block, group.size - 1]
        allowed[np.ix_(nodes, nodes)] |= rules.steps
        clauses += [tuple(nodes[t] if t > 0 else -nodes[-t] for t in c) for c in rules.clauses]
    sentence, owner = group.sentence, group.owner
    is_open = np.zeros(group.size, np.bool_)  # before its full stop
    for block in group.blocks:
        ending = next((t for t in block if sentence.kinds[t] == Kind.STOP), block.stop)
        is_open[block.start : ending] = True
    joinable = joinable & is_open[:, None] & is_open & (sentence.kind_array != Kind.CLITIC)
    joinable[:-1] &= (sentence.kind_array[1:] != Kind.CLITIC)[:, None]
    related = group.related[np.ix_(owner.clip(0), owner.clip(0))] & splice
    if events:
        allowed |= joinable & related & _crossings(group, events)
        clauses = [
            *_with_stand_ins(clauses, events.coreferents),
            *_frames_stay_apart(group, events.verbs),
        ]
    else:
        backwards = (owner[:, None] == owner) & np.tri(group.size, dtype=np.bool_)
        allowed |= joinable & (related | backwards)
    pairs = sentence.pairs
    return Constraints(allowed, clauses, reorder=True, precedences=pairs, blocks=group.blocks)


def _crossings(group: Group, events: Events) -> Flags:
    """From a word to what follows its coreferent, and between adjuncts."""
    crossings = np.zeros((group.size,) * 2, np.bool_)
    r = Reading(group.sentence, group.parse)
    for end, start in events.adjunct_joins:
        crossings[end, start] = True
    for token, other in events.coreferents:
        block = group.blocks[group.owner[other]]
        if r.words[token] == r.words[other]:
            crossings[token, other + 1 : block.stop] = True
        elif not any(child > token for child in r.parse.children[token]):
            crossings[token, max(r.subtree(other)) + 1 : block.stop] = True
    return crossings


def _with_stand_ins(clauses: list[Clause], coreferents: Pairs) -> Iterator[Clause]:
    """A needed word may be there as its coreferent. Where words clash, so do their coreferents."""
    others = defaultdict(list)
    for token, other in coreferents:
        others[token].append(other)
    for clause in clauses:
        widened = (*clause, *(other for t in clause if t > 0 for other in others[t]))
        yield widened
        going = [-t for t in clause if t < 0]
        for token in going if len(going) > 1 else ():
            yield from (
                tuple(-other if t == -token else t for t in widened) for other in others[token]
            )


def _frames_stay_apart(group: Group, verbs: Pairs) -> Iterator[Clause]:
    """`Police said` must not be put before words that only another sentence has."""
    parse = group.parse
    for verb, other in verbs:
        for frame in parse.ancestors(verb)[1:]:
            yield from ((-frame, -token) for token in group.blocks[group.owner[other]])
