"""Which target sentences share rare terms with a source sentence, in time linear in the texts."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from math import log

import numpy as np

from ownwords.tasks.align.version import Version, backbone

_REACH = 6  # sentences with a term that count, on each side of the expected place


class Lookup:
    def __init__(
        self, source: Version, target: Version, terms: Mapping[int, Iterable[Hashable]]
    ) -> None:
        """`terms` are by target sentence, in order."""
        self._having: dict[Hashable, list[int]] = defaultdict(list)
        for sentence, its_terms in terms.items():
            for term in set(its_terms):
                self._having[term].append(sentence)
        self._count = len(terms)
        middles = [(tokens.start + tokens.stop - 1) / 2 for tokens in source.tokens_of]
        anchors = np.array(backbone(source, target))
        places = np.interp(middles, anchors[:, 0], anchors[:, 1])
        # For each source sentence: where the anchors round it say that its counterpart stands.
        self.expected = [target.sentence_of[j] for j in places.astype(int).clip(0, len(target) - 1)]

    def weight(self, term: Hashable) -> float:
        return log(1 + self._count / len(self._having.get(term) or [0]))

    def sharing(self, sentence: int, terms: Iterable[Hashable], most: int) -> list[int]:
        """Best first, and of equals the nearest."""
        place, shared = self.expected[sentence], defaultdict[int, float](float)
        for term in dict.fromkeys(terms):
            having, weight = self._having.get(term, []), self.weight(term)
            middle = bisect_left(having, place)
            for other in having[max(middle - _REACH, 0) : middle + _REACH]:
                shared[other] += weight
        return sorted(shared, key=lambda other: (-shared[other], abs(other - place)))[:most]
