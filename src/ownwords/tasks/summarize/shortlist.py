"""The passages that are worth parsing and cutting: a few times what the budget can hold."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain, zip_longest

import numpy as np

from ownwords.constraints.phrases import occurrences
from ownwords.constraints.pronouns import REACH, may_point_back
from ownwords.decode.selection.coverage import Choice, Coverage
from ownwords.tasks.summarize.focus import Focus
from ownwords.tasks.summarize.options import SummarizeOptions
from ownwords.tasks.summarize.passages import Passage
from ownwords.tasks.summarize.salience import Salience

_LEAST_WORDS, _TIMES_THE_BUDGET = 2500, 2.5
_LEAST_ASKED, _TIMES_WHEN_ASKED = 60, 1.5
_WORTH_CUTTING = 0.02  # the chance of holding the answer
_HOLDERS = 4  # for each phrase to keep: so many of the best, and of the shortest


def shortlist(
    passages: Sequence[Passage],
    salience: Salience,
    focus: Focus | None,
    options: SummarizeOptions,
    budget: int,
    is_thorough: bool,
) -> dict[Passage, bool]:
    """The most promising first, each after what it may depend on, and whether to cut it.

    A query leaves few that matter, so the rest come whole or not at all, unless `is_thorough`.
    """
    room = max(_LEAST_WORDS, int(_TIMES_THE_BUDGET * budget))
    if focus:
        ranked = [passages[k] for k in np.argsort(-focus.odds, kind="stable")]
        room = room if is_thorough else _LEAST_ASKED + int(_TIMES_WHEN_ASKED * budget)
    else:
        ranked = _by_salience(passages, salience, room // 2)
    holders = [passage for passage in passages if passage.ties.required]
    for phrase in options["keep"]:
        found = [passage for passage in ranked if occurrences(passage.sentence, phrase)]
        holders += found[:_HOLDERS] + sorted(found, key=lambda p: p.size)[:_HOLDERS]
    chosen = {each: True for passage in holders for each in _with_context(passages, passage)}
    said = set()
    for passage in ranked:
        if room <= 0 or (focus and not focus.is_wanted(passage)):
            break
        may_cut = (
            not focus
            or is_thorough
            or passage is ranked[0]
            or focus.chances[passage.number] >= _WORTH_CUTTING
            or any(occurrences(passage.sentence, phrase) for phrase in options["drop"])
        )
        if (words := tuple(passage.terms)) not in said and (may_cut or passage.size <= budget):
            said.add(words)
            fresh = [each for each in _with_context(passages, passage) if each not in chosen]
            chosen |= dict.fromkeys(fresh, may_cut)
            room -= sum(min(each.size, 100) for each in ([passage] if focus else fresh))
    return dict.fromkeys(chosen, False) if options["whole_sentences"] else chosen


def _by_salience(passages: Sequence[Passage], salience: Salience, room: int) -> list[Passage]:
    """By turns: whole passages that together cover most, and those that alone say most."""
    numbers: dict[Hashable, int] = {concept: k for k, concept in enumerate(salience.weight)}
    weight = np.array(list(salience.weight.values()))
    covers = [[numbers[c] for c in salience.covered(passage.terms)] for passage in passages]
    merit = [weight[own].sum() / (p.size + 8) for p, own in zip(passages, covers, strict=True)]
    densest = np.argsort(-np.array(merit), kind="stable").tolist()
    widest: list[int] = []
    if sum(passage.size for passage in passages) > 2 * room:
        choices = [Choice(p.number, [p.size], 0, covers[p.number]) for p in passages]
        widest = sorted(Coverage(choices, weight, [], [room]).best() or [], key=lambda k: -merit[k])
    order = dict.fromkeys(chain.from_iterable(zip_longest(widest, densest)))
    return [passages[k] for k in order if k is not None]


def _with_context(passages: Sequence[Passage], passage: Passage) -> Iterable[Passage]:
    points_back = passage.is_prose and may_point_back(passage.sentence)
    first = passage.number - points_back * min(REACH, passage.place)
    parents = [passages[k] for k in (passage.heading, passage.header) if k is not None]
    context = dict.fromkeys([*parents, *passages[first : passage.number + 1]])
    waiting = [passage]
    while waiting:
        tied = [passages[k] for k in waiting.pop().ties.passages if passages[k] not in context]
        context |= dict.fromkeys(tied)
        waiting += tied
    return context
