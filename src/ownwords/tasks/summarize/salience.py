"""What matters: a weight for each word and pair of words, by how often it is said."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

import numpy as np

from ownwords.arrays import Floats
from ownwords.tasks.summarize.passages import Passage

Concept = str | tuple[str, str | int]
_LEAD = 2.0  # a document's first sentence counts this much more, and the nth 1/n of that
_PULL, _MOST_PULL = 1.5, 3.0


@dataclass(frozen=True)
class Weights:
    """Prices are in units of the average content word."""

    centrality: float = 0.4  # a sentence counts e^this more for each deviation nearer the centre
    function_word: float = 0.5
    pair: float = 1.5
    predicate: float = 3.5  # for an adjective that several sentences assert of something
    damage: float = 0.5  # for the root of the score that a cut loses
    doubt: float = 12.0  # for the square of the chance that a cut cannot be published
    sentence: float = 0.2  # for one more sentence, against a string of stubs
    aside: float = 4.0  # for a question, a fragment, or talk of the writer


class Salience:
    """`vectors` has a row for each passage, where there are few enough to encode them all."""

    def __init__(
        self, passages: Sequence[Passage], vectors: Floats | None, weights: Weights
    ) -> None:
        self.weights, self._lexicon = weights, passages[0].sentence.language.lexicon
        function_words = self._lexicon.FUNCTION_WORD
        say = np.array(
            [0.3 if p.block.kind == "code" else 1 + _LEAD / (1 + p.place) for p in passages]
        )
        if vectors is not None:
            nearness = vectors @ vectors.mean(axis=0)
            deviations = (nearness - nearness.mean()) / (nearness.std() + 1e-3)
            say *= np.exp(weights.centrality * deviations.clip(-2, 2))
        mass: dict[Concept, float] = {}
        seen: Counter[Concept] = Counter()
        for passage, share in zip(passages, (say / say.sum()).tolist(), strict=True):
            own = concepts(passage.terms, function_words)
            seen.update(own)
            for concept in own:
                mass[concept] = mass.get(concept, 0) + share
        said = [mass[stem] for passage in passages for stem in passage.stems] or [1.0]
        unit = fmean(said)
        # How things are put matters only as far as the sentences all speak of one thing.
        wording = weights.function_word * max(said) ** 2
        self.weight: dict[Hashable, float] = {}
        for concept, share in mass.items():
            if isinstance(concept, str):
                self.weight[concept] = share / unit
            elif isinstance(concept[1], int):
                self.weight[concept] = wording * share / unit
            elif seen[concept] > 1:
                scale = weights.pair * (wording if function_words.issuperset(concept) else 1)
                self.weight[concept] = scale * (1 - 1 / seen[concept]) * share / unit

    def stress(self, predicates: Iterable[str]) -> None:
        for stem, count in Counter(predicates).items():
            if count > 1 and stem in self.weight:
                self.weight[stem] *= self.weights.predicate

    def covered(self, terms: Iterable[str]) -> list[Hashable]:
        found = concepts(terms, self._lexicon.FUNCTION_WORD)
        return [concept for concept in found if concept in self.weight]

    def pull(self, passage: Passage) -> Floats:
        """[i, j]: what the decoder gains by putting token j after token i."""
        terms, weight = passage.terms, self.weight
        words = np.array([weight.get(term, 0) for term in terms], np.float32)
        bonus = np.tile(words, (len(terms), 1))
        steps = np.arange(len(terms) - 1)
        bonus[steps, steps + 1] += [weight.get(pair, 0) for pair in pairwise(terms)]
        return np.asarray(_PULL * bonus.clip(0, _MOST_PULL), np.float32)

    def price(self, terms: Sequence[str], damage: float, is_statement: bool) -> float:
        asides = (not is_statement) + (not self._lexicon.FIRST_PERSON.isdisjoint(terms))
        weights = self.weights
        return float(weights.damage * damage**0.5 + weights.sentence + weights.aside * asides)


def concepts(terms: Iterable[str], function_words: frozenset[str]) -> list[Concept]:
    """Stems; a function word with its count so far, as each use adds less; and pairs of words."""
    words = [term for term in terms if term]
    found: dict[Concept, None] = {}
    uses: dict[str, int] = {}
    for word in words:
        if word not in function_words:
            found[word] = None
        else:
            uses[word] = uses.get(word, 0) + 1
            found[word, uses[word]] = None
    found.update(dict.fromkeys(pairwise(words)))
    return list(found)
