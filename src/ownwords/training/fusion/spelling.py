"""Mapping a reference on to several inputs, in any order (Thadani 2015, 7.3.3)."""

from dataclasses import dataclass

import numpy as np

from ownwords.arrays import Flags
from ownwords.score.analyser import Analysis
from ownwords.score.group import Group
from ownwords.text.tokens import Kind
from ownwords.training.derivation import match_keys


@dataclass(frozen=True)
class Spelling:
    """The reference's tokens that the inputs have, without its full stop."""

    matches: Flags  # [place, token of the group]
    heads: list[int]  # for each place, another, or -1 for the root
    exact: bool  # no word was left out


def spell(group: Group, reference: Analysis) -> Spelling:
    sentence = reference.sentence
    ours, theirs = (np.array(match_keys(s.lower, s.language)) for s in (group.sentence, sentence))
    matches = theirs[:, None] == ours
    by_stem = np.array(Group([reference]).stems)[:, None] == group.stems
    matches[~matches.any(axis=1)] = by_stem[~matches.any(axis=1)]
    matches[:, np.isin(group.sentence.kind_array, [Kind.STOP, Kind.EDGE])] = False
    places = [t for t in range(1, len(sentence) + 1) if matches[t].any()]
    heads = [
        next((places.index(a) for a in reference.parse.ancestors(t)[1:] if a in places), -1)
        for t in places
    ]
    return Spelling(matches[places], heads, bool(np.isin(theirs[~sentence.is_mark], ours).all()))
