"""Sentences of different reports that tell of one event in different words."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from ownwords.arrays import Floats
from ownwords.tasks.summarize.cuts import Candidate
from ownwords.tasks.summarize.passages import Passage, need

_ALIKE, _EACH_OTHERS_NEAREST, _LEAST_COSINE = 0.66, 0.54, 0.48
_LEAD_PLACE = 1  # after a title
_STEMS = 0.15  # added to the cosine, where all the stems are shared
_MOST_GROUPS = 1000


def join_retellings(
    groups: list[list[Candidate]], vector: Callable[[Passage], Floats]
) -> list[list[Candidate]]:
    """The most alike first. A report tells an event once, so a group takes one from each."""
    prose = [k for k, group in enumerate(groups) if group[0].parse and group[0].passage.may_merge]
    if len(prose) > _MOST_GROUPS or len({groups[k][0].passage.source for k in prose}) < 2:
        return groups
    joined, home = dict(enumerate(groups)), list(range(len(groups)))
    for _, i, j in sorted(_alike([groups[k][0].passage for k in prose], vector), reverse=True):
        first, second = sorted([home[prose[i]], home[prose[j]]])
        if all(_may_retell(*pair) for pair in product(joined[first], joined[second])):
            joined[first] = joined[first] + joined.pop(second)
            home = [first if k == second else k for k in home]
    return list(joined.values())


def _alike(
    passages: list[Passage], vector: Callable[[Passage], Floats]
) -> Iterator[tuple[float, int, int]]:
    """Less likeness will do where neither report has a sentence nearer to the other's."""
    vectors = np.array([vector(passage) for passage in passages])
    cosines, sources = vectors @ vectors.T, np.array([passage.source for passage in passages])
    for i, j in np.argwhere(np.triu(cosines >= _LEAST_COSINE) & (sources[:, None] != sources)):
        ours, theirs = passages[i].stems, passages[j].stems
        likeness = cosines[i, j] + _STEMS * 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)
        nearest = max(cosines[a, sources == sources[b]].max() for a, b in ((i, j), (j, i)))
        if likeness >= (_EACH_OTHERS_NEAREST if cosines[i, j] >= nearest - 1e-5 else _ALIKE):
            yield likeness, i, j


def put_leads_first(groups: list[list[Candidate]], words: int) -> None:
    """Where others tell a report's opening too, its details come only after one such telling."""
    leads: dict[int, tuple[Passage, list[Candidate]]] = {}
    prose = ((each.passage, group) for group in groups for each in group if each.parse)
    for passage, group in sorted(prose, key=lambda pair: pair[0].number):
        lead, tellings = leads.setdefault(passage.source, (passage, group))
        if lead.place <= _LEAD_PLACE and tellings is not group and len(tellings) > 1:
            earlier = [each for each in tellings if each.passage.number <= lead.number]
            if any(2 * len(cut.text.split()) <= words for each in earlier for cut in each.cuts):
                need([passage], [each.passage for each in earlier], ("told", lead.number))


def _may_retell(one: Candidate, other: Candidate) -> bool:
    """Neither denies what the other says, or has only other people, places, days or numbers."""
    if one.passage.source == other.passage.source:
        return False
    negation = one.passage.sentence.language.lexicon.NEGATION
    denies = [not negation.isdisjoint(each.passage.sentence.lower) for each in (one, other)]
    ours, theirs = _particulars(one), _particulars(other)
    return denies[0] == denies[1] and not any(
        ours[kind].isdisjoint(other.passage.terms) and theirs[kind].isdisjoint(one.passage.terms)
        for kind in ours.keys() & theirs.keys()
    )


def _particulars(candidate: Candidate) -> dict[str, set[str]]:
    """Its names and numbers, by kind. Digits are a kind apart, since 12 may be twelve."""
    found: dict[str, set[str]] = defaultdict(set)
    tags, parse = candidate.passage.sentence.language.tags, candidate.parse
    for token, tag in enumerate(parse.tags if parse else ()):
        term = candidate.passage.terms[token]
        if tag in tags.NUMERAL:
            found["digits" if any(map(str.isdigit, term)) else "number"].add(term)
        elif parse and tag in tags.PROPER_NOUN:
            found[parse.names[token][2:]].add(term)
    return found
