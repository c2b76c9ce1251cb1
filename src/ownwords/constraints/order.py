"""What keeps its order when the path may leave the input's."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from ownwords.decode.problem import Constraints
from ownwords.text.parse import Parse
from ownwords.text.tokens import Kind, Sentence

_ADJUNCTS = ("prep", "advcl", "npadvmod")


def reorderable(rules: Constraints, sentence: Sentence, parse: Parse, guards: bool) -> Constraints:
    """Marks keep their order, and the full stop its place. With guards only adjuncts move."""
    allowed = rules.allowed.copy()
    pairs = [
        pair
        for opener, closer in sentence.pairs
        for inside in range(opener + 1, closer)
        for pair in [(opener, inside), (inside, closer)]
    ]
    for token, kind in enumerate(sentence.kinds):
        if kind == Kind.STOP:
            allowed[token:, : token + 1] = False
        elif kind == Kind.CLITIC:
            allowed[token + 1 :, token] = False
    if guards:
        pairs += _fixed_pairs(sentence, parse)
    return replace(rules, allowed=allowed, reorder=True, precedences=pairs)


def _fixed_pairs(sentence: Sentence, parse: Parse) -> Iterator[tuple[int, int]]:
    """Words keep their order within each adjunct of the main verb, and outside them all."""
    groups: dict[int, list[int]] = {}
    for token in range(1, len(sentence) + 1):
        if not sentence.is_mark[token]:
            top = parse.ancestors(token)[-2:][0]
            groups.setdefault(top if parse.labels[top] in _ADJUNCTS else 0, []).append(token)
    for group in groups.values():
        yield from combinations(group, 2)
