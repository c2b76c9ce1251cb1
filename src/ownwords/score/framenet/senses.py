"""Targets and their frames: what the network reads of each match, and the choice among them."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.score.framenet.lexicon import Lexicon, Match
from ownwords.text.parse import Parse

SYMBOLS, NEIGHBOURS, FACTS = 1024, 6, 12
_OBJECTS = ("dobj", "pobj", "attr", "acomp", "ccomp", "xcomp", "pcomp", "nsubjpass", "compound")


class Choice(NamedTuple):
    match: Match  # the likeliest at its first token
    chance: float  # that the token starts a target at all


@lru_cache(maxsize=20_000)
def code(symbol: str) -> int:
    """Tags and labels are hashed, so that the parse may be any analyser's."""
    return zlib.crc32(symbol.encode(errors="replace"))


def symbols(parse: Parse) -> Ints:
    """[token, 3]: its tag, label and type of name."""
    return np.array(list(map(_symbols, parse.tags, parse.labels, parse.names)), np.int64)


@lru_cache(maxsize=20_000)
def _symbols(tag: str, label: str, name: str) -> tuple[int, ...]:
    return tuple(code(each) % SYMBOLS for each in (tag, label, f"{name[2:].lower()} name"))


def neighbours(parse: Parse) -> Ints:
    """[token, NEIGHBOURS]: itself, the two beside it, its head, object and first preposition."""
    last = len(parse.heads) - 1
    objects, prepositions = [0] * (last + 1), [0] * (last + 1)
    for token, (head, label) in enumerate(zip(parse.heads, parse.labels, strict=True)):
        if label in _OBJECTS:
            objects[head] = token
        elif label in ("prep", "prt") and not prepositions[head]:
            prepositions[head] = token
    objects = [own or objects[other] for own, other in zip(objects, prepositions, strict=True)]
    beside = [0, *range(last)], [*range(1, last + 1), last]
    return np.array([range(last + 1), *beside, parse.heads, objects, prepositions], np.int64).T


def places(matches: Sequence[Match], lexicon: Lexicon, parse: Parse) -> Ints:
    """[4, match]: its sense, first token and length, and 1 if a token has the sense's tag."""
    tags, wanted = [tag[:2] for tag in parse.tags], lexicon.sense_tags
    rows = [
        (sense, tokens[0], len(tokens), wanted[sense] in (tags[tokens[0]], tags[tokens[-1]]))
        for sense, tokens in matches
    ]
    return np.array(rows, np.int64).reshape(-1, 4).T


def facts(found: Ints, counts: Floats) -> Floats:
    """[match, FACTS]. `counts` says for each how often its sense matched in training, how often
    that was a target, how often in this sense, and how often its frame was evoked by any word."""
    _, first, length, agrees = found
    seen, evoked, chosen, _ = counts.T
    rivals = np.bincount(first)[first]
    shares = [(chosen + 1 / rivals) / (evoked + 1), (evoked + 0.3) / (seen + 1)]
    others = [agrees, length > 1, 1 / rivals, np.bincount(first, length > 1)[first] > 0]
    columns = [*np.log1p(counts.T) / 2, *shares, *np.log(shares) / 2, *others]
    return np.array(columns, np.float32).T


def choices(matches: Sequence[Match], fits: Floats, evokes: Floats) -> list[Choice]:
    """One for each token at which matches start. `fits` rank those, and `evokes` are the chances
    that each, if it is the right one, is a target."""
    odds, chances, found = np.exp(fits.clip(-50, 50)).tolist(), evokes.tolist(), []
    for _, numbers in groupby(range(len(matches)), lambda k: matches[k].tokens[0]):
        group = list(numbers)
        chance = sum(odds[k] * chances[k] for k in group) / sum(odds[k] for k in group)
        found.append(Choice(matches[max(group, key=odds.__getitem__)], chance))
    return found


def without_overlap(chosen: Sequence[Choice]) -> list[Match]:
    """The surest first, so that `give up` leaves no `up` to evoke a frame of its own."""
    taken: set[int] = set()
    kept = []
    for match, _ in sorted(chosen, key=lambda choice: -choice.chance):
        if taken.isdisjoint(match.tokens):
            taken.update(match.tokens)
            kept.append(match)
    return sorted(kept, key=lambda match: match.tokens)
