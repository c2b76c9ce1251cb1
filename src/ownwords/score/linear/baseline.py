"""The scores of Clarke and Lapata (2008): a trigram model, and the significance of each word."""

from collections import Counter

import numpy as np

from ownwords.arrays import Floats
from ownwords.decode.problem import Scores
from ownwords.score.linear.language_model import LanguageModel
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

SIGNIFICANCE_WEIGHT = 2.0  # until it is tuned
_CLAUSES = ("ROOT", "ccomp", "xcomp", "advcl", "relcl", "acl", "csubj", "csubjpass", "pcomp")


def baseline_scores(
    sentence: Sentence, parse: Parse, language_model: LanguageModel, weight: float
) -> Scores:
    words = sentence.words[1:-1]
    trigram = language_model.log_probabilities(words, 3).copy()
    trigram[0] += language_model.log_probabilities(words, 2)[0, :, None]  # the first word's own
    return Scores(token=weight * significance(sentence, parse, language_model), trigram=trigram)


def significance(sentence: Sentence, parse: Parse, language_model: LanguageModel) -> Floats:
    """For a noun or verb: its depth in clauses over the greatest, times tf times rarity.

    A sentence comes without its document, so tf is counted in the sentence, and rarity is the
    word's negative log probability under the language model.
    """
    depth = np.array(
        [
            sum(parse.labels[above] in _CLAUSES or not parse.heads[above] for above in line)
            for line in map(parse.ancestors, range(len(parse.heads)))
        ]
    )
    counts, features = Counter(sentence.lower), sentence.language.features
    frequency = [
        counts[word] * tag.startswith(features.NOUN + features.VERB)
        for word, tag in zip(sentence.lower, parse.tags, strict=True)
    ]
    rarity = -language_model.log_probabilities(sentence.words[1:-1], 1)
    return np.asarray(depth / depth.max() * frequency * rarity, dtype=np.float32)
