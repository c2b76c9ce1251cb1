"""Where a fusion may pass from one sentence to another, and what each sentence's rules then ask."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ownwords.arrays import Flags
from ownwords.constraints.twins import Events, Twins
from ownwords.decode.problem import Clause, Constraints
from ownwords.english.reading import Reading
from ownwords.score.group import Group
from ownwords.text.tokens import Kind

_ADJUNCTS = ("prep", "npadvmod", "advcl", "agent")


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
        crossings = _twin_crossings(group, events.twins) | adjunct_crossings(group, events)
        allowed |= joinable & related & crossings
        clauses = [
            *_with_stand_ins(clauses, events.twins),
            *_frames_stay_apart(group, events.verbs),
        ]
    else:
        backwards = (owner[:, None] == owner) & np.tri(group.size, dtype=np.bool_)
        allowed |= joinable & (related | backwards)
    pairs = sentence.pairs
    return Constraints(allowed, clauses, reorder=True, precedences=pairs, blocks=group.blocks)


def _twin_crossings(group: Group, twins: Twins) -> Flags:
    """From a word to what follows its twin."""
    crossings = np.zeros((group.size,) * 2, np.bool_)
    r = Reading(group.sentence, group.parse, keep_attribution=False)
    for token, twin in twins:
        block = group.blocks[group.owner[twin]]
        if r.words[token] == r.words[twin]:
            crossings[token, twin + 1 : block.stop] = True
        elif not any(child > token for child in r.parse.children[token]):
            crossings[token, max(r.subtree(twin)) + 1 : block.stop] = True
    return crossings


def adjunct_crossings(group: Group, events: Events) -> Flags:
    """From the end of a verb's adjunct to the start of one that only its twin has."""
    crossings = np.zeros((group.size,) * 2, np.bool_)
    r = Reading(group.sentence, group.parse, keep_attribution=False)
    shared = dict(events.twins)
    for verb, twin in events.verbs:
        core = [
            t
            for t in r.parse.children[verb]
            if t > verb and r.labels[t] in ("dobj", "attr", "acomp")
        ]
        ends = [
            max(r.subtree(phrase))
            for phrase in r.children(verb, "prep", "npadvmod", "advmod", "agent")
            # A phrase with a clause inside would take the adjunct for its own.
            if phrase > max([verb, *core]) and not any(map(r.is_verb, r.subtree(phrase)))
        ]
        starts = [
            min(r.subtree(t)) for t in r.children(twin, *_ADJUNCTS) if t > twin and t not in shared
        ]
        crossings[np.ix_(np.array(ends, np.int64), np.array(starts, np.int64))] = True
    return crossings


def _with_stand_ins(clauses: list[Clause], twins: Twins) -> Iterator[Clause]:
    """A word that is needed may be there as its twin. Where words clash, so do their twins."""
    twins_of = defaultdict(list)
    for token, twin in twins:
        twins_of[token].append(twin)
    for clause in clauses:
        widened = (*clause, *(twin for t in clause if t > 0 for twin in twins_of[t]))
        yield widened
        going = [-t for t in clause if t < 0]
        for token in going if len(going) > 1 else ():
            yield from (
                tuple(-twin if t == -token else t for t in widened) for twin in twins_of[token]
            )


def _frames_stay_apart(group: Group, verbs: Twins) -> Iterator[Clause]:
    """`Police said` must not be put before words that only another sentence has."""
    parse = group.parse
    for verb, twin in verbs:
        for frame in parse.ancestors(verb)[1:]:
            yield from ((-frame, -token) for token in group.blocks[group.owner[twin]])
