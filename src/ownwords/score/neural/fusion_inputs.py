"""What the fusion head reads: the sentences end to end, and how they echo one another.

In these arrays each sentence keeps its own START and END.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ownwords.arrays import Floats, Ints
from ownwords.score.group import Group
from ownwords.score.support import is_content

LIKENESSES, ECHOES = 8, 32


def positions(group: Group) -> Ints:
    """Where tokens 1 to n of the group stand in the head's arrays."""
    return np.arange(1, group.size - 1) + 2 * group.owner[1:-1]


def fusion_inputs(group: Group) -> dict[str, NDArray[Any]]:
    analyses, at = group.analyses, positions(group)
    owner = np.concatenate([np.full(len(each.shapes), k) for k, each in enumerate(analyses)])
    attachment = np.full((len(owner),) * 2, -60, np.float32)
    for k, each in enumerate(analyses):
        attachment[np.ix_(owner == k, owner == k)] = each.attachment
    inner = _likeness(group)
    likeness = np.zeros((len(owner), len(owner), LIKENESSES), np.float32)
    likeness[np.ix_(at, at)] = inner
    by_token, by_sentence = _echoes(group, inner)
    echoes = np.zeros((len(owner), ECHOES), np.float32)
    echoes[at, : by_token.shape[1]] = by_token
    echoes[:, by_token.shape[1] :] = by_sentence[owner]
    return {
        "layers": np.concatenate([each.layers for each in analyses], axis=1),
        "shapes": np.concatenate([each.shapes for each in analyses]),
        "syntax": np.concatenate([each.syntax for each in analyses]),
        "attachment": attachment,
        "owner": owner,
        "likeness": likeness,
        "echoes": echoes,
    }


def _likeness(group: Group) -> Floats:
    """[i, j, kind] over tokens 1 to n."""
    words, stems = (
        np.unique(keys, return_inverse=True)[1] for keys in (group.sentence.lower, group.stems)
    )
    same_word, same_stem = words[:, None] == words, stems[:, None] == stems
    supported = same_stem.copy()
    for tokens in group.supports:
        supported[np.ix_(tokens, tokens)] = True
    heads = group.parse.heads
    kinds = [
        same_word,
        supported,
        supported & np.roll(supported, (1, 1), (0, 1)),
        supported & np.roll(supported, (-1, -1), (0, 1)),
        supported & supported[np.ix_(heads, heads)],
        *group.cosines,
    ]
    return np.stack(kinds, axis=-1, dtype=np.float32)[1:-1, 1:-1]


def _echoes(group: Group, likeness: Floats) -> tuple[Floats, Floats]:
    """For each token and each sentence, how well the other sentences repeat it."""
    owner, count = group.owner[1:-1], len(group.blocks)
    best = np.maximum.reduceat(likeness, [block[0] - 1 for block in group.blocks], axis=1)
    others = (owner[:, None] != np.arange(count))[..., None]
    mean = (best * others).sum(axis=1) / max(count - 1, 1)
    most = best.max(axis=1, where=others, initial=0)
    content = np.array(
        [is_content(group.sentence, group.parse, t) for t in range(1, group.size - 1)]
    )
    by_token = np.concatenate([mean, most, mean[:, [1, 5, 6, 7]] * content[:, None]], axis=1)

    lengths = np.array([len(block) for block in group.blocks])
    weights = (content + 0.1)[:, None]
    repeated = np.array(
        [np.average(mean[owner == k], 0, weights[owner == k, 0]) for k in range(count)]
    )
    covers = np.array(
        [np.average(best[:, k], 0, weights[:, 0] * (owner != k) + 1e-6) for k in range(count)]
    )
    shares = np.concatenate([repeated[:, [1, 6]], covers[:, [1, 6]]], axis=1)
    sizes = [
        np.log(lengths / 20),
        np.log(lengths / lengths.mean()),
        lengths == lengths.min(),
        lengths * 0 + 2 / count,
    ]
    by_sentence = np.column_stack([shares, 3 * (shares - shares.mean(axis=0)), *sizes])
    return by_token.astype(np.float32), by_sentence.astype(np.float32)
