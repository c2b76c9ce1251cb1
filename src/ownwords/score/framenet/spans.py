"""Elements: the spans that are offered to each target, their features, and the choice of some."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.score.framenet.constituents import constituents
from ownwords.score.framenet.senses import code
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

SLOTS = 4093  # of hashed features
_MOST_UP = 5  # steps in the tree from a target to a span's head; three more may lead down
_DOWN = 8  # what a step down adds to the count of steps
_DEEP = ("pobj", "pcomp", "nsubj", "nsubjpass", "poss", "compound", "conj", "dobj", "prep")
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_BUCKETS = np.array([1, 2, 3, 4, 6, 9, 14, 22])
_HOPELESS = -12  # a score so low that it does not even compete
_MIX = 1_000_003
_TEMPLATES = [
    ("path", "side"),
    ("plain_path", "side", "voice"),
    ("steps", "label", "side"),
    ("steps", "opener", "side"),
    ("before", "steps", "side", "touches"),
    ("after", "steps", "side", "touches"),
    ("before", "after", "label"),
    ("gap", "side", "target_tag"),
    ("length", "tag"),
]
# A template's hash is a polynomial in its facts that wraps round, so one product gives them all.
_FACTS = sorted({fact for template in _TEMPLATES for fact in template})
_POWERS = _MIX ** np.arange(5)
_FACTORS = np.array(
    [[_POWERS[t[::-1].index(f)] if f in t else 0 for t in _TEMPLATES] for f in _FACTS]
)
_OFFSETS = np.arange(len(_TEMPLATES)) * _POWERS[list(map(len, _TEMPLATES))]

Filled = list[tuple[int, int, int]]  # a role's number in its frame, its first token and its last


class Offer(NamedTuple):
    """A row for each target with each of its spans, in the targets' order."""

    owners: Ints  # the target's number
    tokens: Ints  # [row, 6]: first, last, head, content word, next token, and the target's head
    features: Ints  # [row, template]


def offer(targets: Sequence[Sequence[int]], sentence: Sentence, parse: Parse) -> Offer:
    codes = list(map(code, parse.labels))
    spans = constituents(sentence, parse, codes)
    heads, labels, tags = np.array([parse.heads, codes, list(map(code, parse.tags))])
    centres = [next(t for t in tokens if parse.heads[t] not in tokens) for tokens in targets]
    paths = _paths(centres, parse, heads, labels)
    own = np.array(
        [(t[0], t[-1], c, _voice(c, parse)) for t, c in zip(targets, centres, strict=True)]
    )

    first, last, head, centre = *spans[:3], own[:, 2:3]
    owners, rows = np.nonzero(
        (paths[0][:, head] >= 0) & ((last < centre) | (first > centre) | (head == centre))
    )
    first, last, head, content, before, after, opener = spans[:, rows]
    steps, path, plain_path = paths[:, owners, head]
    left, right, centre, voice = own[owners].T
    gap = _BUCKETS.searchsorted(np.maximum(first - right, left - last), "right")
    facts = {
        **{"path": path, "plain_path": plain_path, "steps": steps, "voice": voice},
        **{"before": before, "after": after, "opener": opener, "gap": gap, "touches": gap <= 1},
        **{"label": labels[head], "tag": tags[head], "target_tag": tags[centre]},
        "side": np.sign(first - left) * 3 + np.sign(last - right),
        "length": _BUCKETS.searchsorted(last - first + 1, "right"),
    }
    features = (np.array([facts[name] for name in _FACTS]).T @ _FACTORS + _OFFSETS) % SLOTS
    return Offer(owners, np.array([first, last, head, content, last + 1, centre]).T, features)


def _voice(token: int, parse: Parse) -> int:
    labels = {parse.labels[child] for child in parse.children[token]}
    is_passive = "auxpass" in labels or (parse.tags[token] == "VBN" and "aux" not in labels)
    return code(f"{parse.tags[token][:2]} {is_passive} {labels.isdisjoint(_SUBJECTS)}")


def _paths(centres: list[int], parse: Parse, heads: Ints, labels: Ints) -> Ints:
    """[3, target, token]: the steps up and down to the token, or -1 if it is too far; a hash of
    their labels; and one that ignores conjuncts and what lies between the ends of the way up."""
    upward: list[int] = []
    for k, token in enumerate(centres):
        way: tuple[str, ...] = ()
        while token and len(way) <= _MOST_UP:
            upward += k, token, len(way), *_hashes(way)
            way, token = (*way, parse.labels[token]), parse.heads[token]
    paths, known = np.full((3, len(centres), len(heads)), -1), np.array(upward).reshape(-1, 5).T
    paths[:, known[0], known[1]] = known[2:]
    is_deep = np.array([label in _DEEP for label in parse.labels])
    factors = np.array([1, _MIX, _MIX])[:, None, None]
    step = np.array([np.full(len(heads), _DOWN), labels, labels])[:, None]
    for down in range(3):  # the second and third steps are rarer, and the third only from a target
        above = paths[:, :, heads]
        is_next = (paths[0] < 0) & (above[0] >= 0)
        if down:
            is_next &= is_deep if down == 1 else is_deep & (above[0] % _DOWN == 0)
        np.copyto(paths, above * factors + step, where=is_next)
    return paths


@lru_cache(maxsize=20_000)
def _hashes(way: tuple[str, ...]) -> tuple[int, int]:
    plain = [label for label in way if label != "conj"]
    return code(" ".join(way[:3])), code(" ".join(plain[:1] + plain[1:][-1:]))


def fill(offered: Offer, scores: Floats, role_counts: Sequence[int], least: float) -> list[Filled]:
    """Each target's elements. `scores[row, role]` has the roles of one target after another's, and
    a score of 0 is as good as no element.

    Roles compete for each span, and spans for each role. The surest pairs go first.
    """
    role_owners = np.repeat(np.arange(len(role_counts)), role_counts)
    rows, roles = np.nonzero((scores > _HOPELESS) & (offered.owners[:, None] == role_owners))
    odds = np.exp(scores[rows, roles].clip(max=50))
    rivals = (1 + np.bincount(rows, odds)[rows]) * (1 + np.bincount(roles, odds)[roles])
    chances = odds / np.sqrt(rivals)
    surest = np.argsort(-chances)[: np.count_nonzero(chances > least)]
    rows, roles = rows[surest], roles[surest]
    owners = role_owners[roles]
    pairs = np.array(
        [owners, roles - role_owners.searchsorted(owners), *offered.tokens[rows, :2].T]
    )
    found: list[Filled] = [[] for _ in role_counts]
    for owner, role, first, last in pairs.T.tolist():
        if all(last < start or end < first for _, start, end in found[owner]):
            found[owner].append((role, first, last))
    return [sorted(own, key=lambda element: element[1]) for own in found]
