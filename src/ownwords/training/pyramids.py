"""A fusion corpus from pyramids, by the six filters of Thadani 2015, 7.1."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ownwords.errors import BadInputError, TooLargeError
from ownwords.formats.pyramids import Contributor, Unit, read_pyramid
from ownwords.score.analyser import Analyser
from ownwords.score.encoder import Encoder
from ownwords.score.model import NEWS_MODEL
from ownwords.text.tokens import tokenize

FILTERS = {
    1: "every contributor spans too many sentences",
    2: "too few input sentences",
    3: "too many input sentences",
    4: "a short or verbless label, or a long sentence",
    5: "short contributors, or a label short beside them",
    6: "a word in the label that no input has",
}


@dataclass(frozen=True)
class Filters:
    contributor_sentences: int = 1  # 1
    min_inputs: int = 2  # 2
    max_inputs: int = 4  # 3
    min_label_words: int = 5  # 4
    needs_verb: bool = True
    max_tokens: int = 100
    contributor_share: float = 0.5  # 5
    label_share: float = 0.5
    new_words: int = 0  # 6


@dataclass
class Corpus:
    rows: list[dict[str, Any]] = field(default_factory=list)
    units: int = 0
    removed: Counter[int] = field(default_factory=Counter)  # SCUs, by filter
    trimmed: Counter[int] = field(default_factory=Counter)  # contributors, by filter
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # one for each file that could not be read


def build_corpus(
    files: Iterable[str | os.PathLike[str]],
    filters: Filters | None = None,
    encoder: Path | None = None,
) -> Corpus:
    filters, corpus = filters or Filters(), Corpus()
    if filters.max_inputs < filters.min_inputs:
        raise BadInputError("max_inputs must be at least min_inputs.")
    analyser = Analyser(NEWS_MODEL / "analyser", Encoder(encoder)) if filters.needs_verb else None

    def has_verb(label: str) -> bool:
        if analyser is None:
            return True
        tags = analyser.analyse(analyser.tokenize(label[:1000])).parse.tags
        return any(tag.startswith(analyser.language.features.VERB) for tag in tags[2:])

    for path in map(Path, files):
        try:
            units = read_pyramid(path, corpus.warnings.append)
        except (BadInputError, TooLargeError) as error:
            corpus.errors.append(str(error))
            continue
        corpus.units += len(units)
        for unit in units:
            if failed := _add(unit, filters, has_verb, corpus):
                corpus.removed[failed] += 1
    return corpus


def _add(unit: Unit, filters: Filters, has_verb: Callable[[str], bool], corpus: Corpus) -> int:
    """Add a row, or return the number of the filter that removes the unit."""
    short = [c for c in unit.contributors if len(c.lines) <= filters.contributor_sentences]
    corpus.trimmed[1] += len(unit.contributors) - len(short)
    if unit.contributors and not short:
        return 1
    inputs: dict[tuple[int, ...], Contributor] = {}
    for each in short:  # two contributors of one sentence are one input
        earlier = inputs.get(tuple(each.lines))
        inputs[tuple(each.lines)] = (
            Contributor(f"{earlier.text}...{each.text}", each.lines) if earlier else each
        )
    if len(inputs) < max(filters.min_inputs, 1):
        return 2
    label = _words(unit.label)
    ranked = sorted(inputs.values(), key=lambda c: -len(set(label) & set(_words(c.text))))
    kept = [c for c in inputs.values() if c in ranked[: filters.max_inputs]]
    corpus.trimmed[3] += len(inputs) - len(kept)
    sentences = [" ".join(filter(None, c.lines.values())) for c in kept]
    if (
        len(label) < max(filters.min_label_words, 1)
        or max(len(tokenize(sentence)) for sentence in sentences) > filters.max_tokens
        or not has_verb(unit.label)
    ):
        return 4
    lengths = [len(_words(c.text)) for c in kept]
    covering = (
        length >= filters.contributor_share * len(_words(sentence))
        for length, sentence in zip(lengths, sentences, strict=True)
    )
    if not any(covering) or len(label) < filters.label_share * min(lengths):
        return 5
    if len(set(label) - set(_words(" ".join(sentences)))) > filters.new_words:
        return 6
    corpus.rows.append(
        {
            "id": unit.id,
            "sentences": sentences,
            "references": [unit.label],
            "contributors": [c.text for c in kept],
        }
    )
    return 0


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())
