"""An interpolated Kneser-Ney trigram model (Chen and Goodman 1998), in backoff form."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from ownwords.formats.arpa import END, ORDER, START, UNKNOWN, WORD_BITS, Ngrams
from ownwords.score.linear.language_model import LanguageModel


def kneser_ney(sentences: Iterable[Sequence[str]]) -> LanguageModel:
    numbers = {UNKNOWN: 0, END: 1, START: 2}
    counts: list[Counter[int]] = [Counter() for _ in range(ORDER)]
    for words in sentences:
        key = numbers[START]
        for place, word in enumerate([*words, END]):
            key = (key & (1 << 2 * WORD_BITS) - 1) << WORD_BITS
            key |= numbers.setdefault(word, len(numbers))
            counts[min(place + 1, ORDER - 1)][key] += 1
    for index in range(ORDER - 1, 0, -1):  # a shorter n-gram counts the words that precede it
        counts[index - 1].update(key & (1 << index * WORD_BITS) - 1 for key in counts[index])
    counts[0].update(dict.fromkeys(numbers.values(), 0))

    tables: list[Ngrams] = []
    for index, counted in enumerate(counts):
        keys = np.array(sorted(counted), dtype=np.int64)
        count = np.array([counted[key] for key in keys.tolist()])
        once, twice = np.count_nonzero(count == 1), np.count_nonzero(count == 2)
        discount = (once + 1) / (once + 2 * twice + 2)
        histories, history = np.unique(keys >> WORD_BITS, return_inverse=True)
        total = np.maximum(np.bincount(history, count), 1)
        spare = discount * np.maximum(np.bincount(history, count > 0), 1) / total
        lower = np.full(len(keys), 1 / (len(numbers) - 1), np.float32)
        if tables:
            shorter, suffixes = tables[-1], keys & (1 << index * WORD_BITS) - 1
            lower = 10 ** shorter.probability[np.searchsorted(shorter.keys, suffixes)]
            shorter.backoff[np.searchsorted(shorter.keys, histories)] = np.log10(spare)
        chance = (count - discount).clip(0) / total[history] + spare[history] * lower
        tables.append(
            Ngrams(keys, np.log10(chance).astype(np.float32), np.zeros(len(keys), np.float32))
        )
    return LanguageModel(list(numbers), tables)


def held_out_models(sentences: Sequence[Sequence[str]], folds: int = 5) -> list[LanguageModel]:
    """For each sentence, a model that never saw it or its neighbours.

    A model of the training text itself would seem far better to the learner than it is.
    """
    fold_of = [folds * k // len(sentences) for k in range(len(sentences))]
    models = [
        kneser_ney(words for words, own in zip(sentences, fold_of, strict=True) if own != fold)
        for fold in range(folds)
    ]
    return [models[fold] for fold in fold_of]
