"""How much of each part a fusion's reference has (Thadani 2015, 7.3.3)."""

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.score.group import Group
from ownwords.training.fusion.spelling import Spelling
from ownwords.training.linear.instances import Amounts


def gold_amounts(group: Group, spelling: Spelling) -> Amounts:
    """The reference's parts, each shared evenly among the derivations that remain.

    Like words match. Of those derivations, the ones that keep the most of the inputs' own arcs
    and neighbours remain. The sharing is exact for the path, and arcs follow its tokens.
    """
    size, heads = group.size, np.array(group.parse.heads)
    places = len(spelling.heads)
    root = np.eye(size, dtype=np.bool_)[:1]
    governors = np.concatenate([spelling.matches, root])[spelling.heads]
    merit = np.where(spelling.matches, governors[:, heads].astype(np.float64), -np.inf)
    step = np.eye(size, k=1) + 0.25 * (group.owner[:, None] == group.owner)
    np.fill_diagonal(step, -np.inf)

    # So sharp that only the best derivations have any weight.
    weight, moves = np.exp(20 * merit), np.exp(20 * step) + 1e-30
    forward, backward = weight.copy(), np.ones((places, size))
    for place in range(1, places):
        forward[place] *= forward[place - 1] / forward[place - 1].sum() @ moves
        onward = moves @ (backward[-place] * weight[-place])
        backward[-place - 1] = onward / onward.sum()
    present = forward * backward / (forward * backward).sum(axis=1, keepdims=True)

    bigram, arc, leftward = (np.zeros((size, size)) for _ in range(3))
    bigram[0], bigram[:, -1] = present[0], present[-1]
    for place in range(1, places):
        pairs = np.outer(forward[place - 1], weight[place] * backward[place]) * moves
        bigram += pairs / pairs.sum()
    own = np.arange(size)[:, None] == heads
    for place, head in enumerate(spelling.heads):
        governor = present[head] if head >= 0 else root[0]
        pairs = governor[:, None] * (1 + 1e3 * own)
        pairs = pairs / pairs.sum(axis=0) * present[place]
        arc += pairs
        leftward += pairs * (head > place)
    tables = {"token": present.sum(axis=0), "bigram": bigram, "arc": arc, "leftward": leftward}
    return {part: _nonzero(table) for part, table in tables.items()}


def _nonzero(table: np.typing.NDArray[np.float64]) -> tuple[Ints, Floats]:
    return np.ascontiguousarray(np.argwhere(table > 1e-3)), table[table > 1e-3].astype(np.float32)
