"""Made-up rows for what users bring and the corpora lack: large moves, and unrelated texts."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ownwords.formats.alignments import AlignmentRow, Links

_MOVED_EVERY, _UNRELATED_EVERY = 8, 8


def variants(rows: Sequence[AlignmentRow], seed: int) -> Iterator[AlignmentRow]:
    chance = random.Random(seed)
    for row in chance.sample(rows, len(rows) // _MOVED_EVERY):
        if len(row.target.split()) > 3:
            yield _with_a_move(row, chance)
    for _ in range(len(rows) // _UNRELATED_EVERY):
        ours, theirs = chance.choice(rows).source.split(), chance.choice(rows).target.split()
        if chance.random() < 0.6:  # short, and of about one length, which tempts most
            length = chance.randint(3, 12)
            ours, theirs = ([*w[: length + chance.randint(0, 1)], "."] for w in (ours, theirs))
        if not any(len(word) > 4 for word in {*map(str.lower, ours)} & {*map(str.lower, theirs)}):
            yield AlignmentRow(" ".join(ours), " ".join(theirs), frozenset())


def _with_a_move(row: AlignmentRow, chance: random.Random) -> AlignmentRow:
    """Two stretches of the target change places, round a third that may be empty."""
    words = row.target.split()
    a, b, d = sorted(chance.sample(range(len(words)), 3))
    c = chance.choice([b, chance.randrange(b, d)])
    order = [*range(a), *range(c, d), *range(b, c), *range(a, b), *range(d, len(words))]

    def moved(links: Links) -> Links:
        return frozenset((i, order.index(j)) for i, j in links)

    target = " ".join(words[j] for j in order)
    return replace(row, target=target, sure=moved(row.sure), possible=moved(row.possible))
