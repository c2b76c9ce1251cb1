"""How alike WordNet finds two lemmas."""

import math
from functools import lru_cache

from ownwords.formats.wordnet import WordNetTables


class WordNet:
    def __init__(self, tables: WordNetTables) -> None:
        self.tables = tables
        self._above = lru_cache(maxsize=None)(self._ancestors)
        self._lineage = lru_cache(maxsize=50_000)(self._nearest)
        # Every synset counts once more than it was seen, and counts for all that are above it.
        totals = [0] * len(tables["counts"])
        for synset, count in enumerate(tables["counts"]):
            for ancestor in self._above(synset):
                totals[ancestor] += count + 1
        everything = math.log(sum(tables["counts"]) + len(totals))
        self._information = [everything - math.log(total) for total in totals]

    def knows(self, lemma: str) -> bool:
        return lemma in self.tables["synsets"]

    def are_synonyms(self, first: str, second: str) -> bool:
        """Does either share a third of its synsets with the other?"""
        ours, theirs = set(self.tables["synsets"][first]), set(self.tables["synsets"][second])
        return 3 * len(ours & theirs) >= min(len(ours), len(theirs))

    def similarities(self, first: str, second: str) -> tuple[float, float]:
        """The best path similarity and Jiang-Conrath similarity of any two senses, from 0 to 1."""
        ours, theirs = self._lineage(first), self._lineage(second)
        shared = ours.keys() & theirs.keys()
        steps = min((ours[s][0] + theirs[s][0] for s in shared), default=math.inf)
        distance = min((ours[s][1] + theirs[s][1] for s in shared), default=math.inf)
        return 1 / (1 + steps), 1 / (1 + distance)

    def _ancestors(self, synset: int) -> dict[int, int]:
        """With the steps up to each, from the synset itself."""
        steps, queue = {synset: 0}, [synset]
        for lower in queue:
            for higher in self.tables["hypernyms"][lower]:
                if higher not in steps:
                    steps[higher] = steps[lower] + 1
                    queue.append(higher)
        return steps

    def _nearest(self, lemma: str) -> dict[int, tuple[int, float]]:
        """For each ancestor of any sense: the fewest steps to it, and the least IC lost."""
        nearest: dict[int, tuple[int, float]] = {}
        for synset in self.tables["synsets"][lemma]:
            for ancestor, steps in self._above(synset).items():
                lost = self._information[synset] - self._information[ancestor]
                best = nearest.get(ancestor, (steps, lost))
                nearest[ancestor] = min(steps, best[0]), min(lost, best[1])
        return nearest
