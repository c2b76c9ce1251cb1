"""The spans that a parse offers as elements: nine in ten of FrameNet's are among them."""

from itertools import pairwise

import numpy as np

from ownwords.arrays import Ints
from ownwords.score.framenet.senses import code
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

_MOST_CUTS = 5  # on each side of a head: a long list would otherwise give a square of spans
_OPENERS = ("IN", "TO", "WRB", "WDT", "WP")
_PAIRING = ("amod", "compound", "dobj")  # with the next dependent, they can be an element


def constituents(sentence: Sentence, parse: Parse, codes: list[int]) -> Ints:
    """A head with its nearest dependents on each side, and two neighbouring dependents alone.

    [7, span]: its first and last token, head and content word; the label that it leaves out before
    and after; and the word that opens it, if that is a connective. `codes` are the labels'.
    """
    labels, heads, is_mark = parse.labels, parse.heads, sentence.is_mark.tolist()
    children = [[t for t in each if not is_mark[t]] if each else each for each in parse.children]
    order = list(children[0])
    for token in order:
        order += children[token]
    starts, ends = list(range(len(labels))), list(range(len(labels)))
    for token in reversed(order):
        head = heads[token]
        starts[head], ends[head] = min(starts[head], starts[token]), max(ends[head], ends[token])
    openers = [
        code(word[:12]) if tag in _OPENERS else 0
        for word, tag in zip(sentence.lower, parse.tags, strict=True)
    ]
    found: list[int] = []
    for head in order:
        if not (own := children[head]):
            found += head, head, head, head, 0, 0, openers[head]
            continue
        firsts = _stops([t for t in own if t < head], head, starts, codes)
        lasts = _stops([t for t in own[::-1] if t > head], head, ends, codes)
        content = next((t for t in own if labels[t] in ("pobj", "pcomp")), head)
        if content != head:  # the parser may have hung too much on a preposition's object
            inner = [t for t in children[content][::-1] if t > content]
            lasts += [(t, label + 1) for t, label in _stops(inner, content, ends, codes)[1:]]
        for first, before in firsts:
            for last, after in lasts:
                found += _with_partners(first, last, sentence) if sentence.pairs else (first, last)
                found += head, content, before, after, openers[first]
        for one, other in pairwise(own):
            if ends[one] + 1 == starts[other] and labels[one] in _PAIRING:
                found += starts[one], ends[other], other, other, codes[one] + 1, 1, 0
    return np.array(found, np.int64).reshape(-1, 7).T


def _stops(
    dependents: list[int], head: int, edges: list[int], codes: list[int]
) -> list[tuple[int, int]]:
    """Where a span may stop on one side, from the outside in, with the nearest label left out."""
    stops, left_out = [], 0
    for token in dependents:
        stops.append((edges[token], left_out))
        left_out = codes[token]
    stops.append((head, left_out))
    return stops if len(stops) <= _MOST_CUTS else [*stops[:2], *stops[2 - _MOST_CUTS :]]


def _with_partners(first: int, last: int, sentence: Sentence) -> tuple[int, int]:
    """A span with one bracket or quote of a pair takes in the other, if only marks lie between."""
    for opening, close in sentence.pairs:
        if first <= opening < last < close and sentence.is_mark[last + 1 : close].all():
            last = close
        elif opening + 1 == first < close < last:
            first = opening
    return first, last
