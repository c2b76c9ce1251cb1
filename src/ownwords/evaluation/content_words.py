"""Precision and recall of nouns, verbs, adjectives and adverbs (Thadani 2015, 3.6.2)."""

import math
from collections.abc import Sequence

from ownwords.evaluation.overlap import overlap
from ownwords.score.analyser import Analysis


def content_measures(
    output: Analysis | None, references: Sequence[Analysis], sources: Sequence[Analysis]
) -> dict[str, float]:
    """NaN where there is no such word to count.

    A word has the tag that it has in the source, so that a garbled output is not tagged anew.
    """
    in_source = {
        word: tag
        for source in sources
        for word, tag in zip(source.sentence.lower, source.parse.tags, strict=True)
    }

    def words(text: Analysis | None, tags: tuple[str, ...]) -> list[str]:
        tagged = zip(text.sentence.lower, text.parse.tags, strict=True) if text else ()
        return [word for word, tag in tagged if in_source.get(word, tag).startswith(tags)]

    features = sources[0].sentence.language.features
    classes = {
        "noun": features.NOUN,
        "verb": features.VERB,
        "adjective": features.ADJECTIVE,
        "adverb": features.ADVERB,
    }
    classes["content"] = sum(classes.values(), ())
    measures = {}
    for name, tags in classes.items():
        ours, theirs = words(output, tags), [words(reference, tags) for reference in references]
        having = list(filter(None, theirs))
        measures[f"{name}_precision"] = overlap(ours, theirs).precision if ours else math.nan
        measures[f"{name}_recall"] = overlap(ours, having).recall if having else math.nan
    return measures
