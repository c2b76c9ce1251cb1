"""Rows of versions and verdicts as tokens, with the arrays that a head reads."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ownwords.arrays import Ints
from ownwords.formats.verdicts import LABELS, Edited, Verdict
from ownwords.score.analyser import Analyser
from ownwords.text.parse import Parse
from ownwords.text.tokens import Kind, Sentence, tokenize
from ownwords.training.derivation import kept_tokens
from ownwords.training.editing.teacher import Teacher, TeacherScores
from ownwords.training.neural.features import FeatureStore
from ownwords.training.reporting import Reporter
from ownwords.workers import in_order

LONGEST = 200  # tokens; a longer row is skipped


def _without_stop(text: str) -> str:
    return text.rstrip(" .") or text


def _as_headline(text: str) -> str:
    return " ".join(w[0].upper() + w[1:] if len(w) > 3 else w for w in _without_stop(text).split())


# Other ways in which people type, each with the share of rows that is made so.
_TYPINGS: dict[Callable[[str], str], float] = {
    str.lower: 0.03,
    _without_stop: 0.05,
    lambda text: _without_stop(text).lower(): 0.04,
    _as_headline: 0.01,
    str: 0.87,
}


@dataclass(frozen=True)
class Example:
    sentence: Sentence
    shapes: Ints
    syntax: NDArray[np.int8]
    attachment: NDArray[np.float16]
    versions: list[list[int]]
    verdicts: list[tuple[list[int], int]]  # kept tokens, and an index into LABELS
    taught: TeacherScores | None
    exact: bool  # deletion reaches every version

    def __len__(self) -> int:
        return len(self.sentence)

    @property
    def counts(self) -> Ints:
        """1 for each token that adds to an output's length."""
        counts: Ints = (self.sentence.kind_array == Kind.WORD).astype(np.int64)
        return counts


def merged(rows: Iterable[Edited]) -> list[Edited]:
    """One row a text, so that all its labels share a pass through the network."""
    by_text: dict[str, Edited] = {}
    for row in rows:
        known = by_text.get(row.text, Edited(row.text))
        by_text[row.text] = Edited(
            row.text, known.versions + row.versions, known.verdicts + row.verdicts
        )
    return list(by_text.values())


def retyped(row: Edited) -> Edited:
    """By the text alone, so that what is cached of a row stays good."""
    (retype,) = random.Random(row.text).choices(list(_TYPINGS), list(_TYPINGS.values()))
    verdicts = tuple(replace(verdict, text=retype(verdict.text)) for verdict in row.verdicts)
    return Edited(retype(row.text), tuple(map(retype, row.versions)), verdicts)


def prepare(
    rows: Sequence[Edited],
    analyser: Analyser,
    store: FeatureStore,
    teacher: Teacher | None,
    reporter: Reporter,
) -> list[Example]:
    def example(row: Edited) -> Example | None:
        sentence = analyser.tokenize(row.text)
        if len(sentence) > LONGEST:
            return None
        analysis = analyser.analyse(sentence, store.layers(sentence))
        versions = list(map(analyser.tokenize, row.versions))
        kept = [kept_tokens(sentence, version, analysis.parse) for version in versions]
        return Example(
            sentence,
            analysis.shapes,
            np.rint(analysis.syntax * 127).astype(np.int8),
            analysis.attachment.astype(np.float16),
            [tokens for tokens in kept if tokens],
            _judged(sentence, analysis.parse, row.verdicts),
            teacher.scores(analysis) if teacher else None,
            list(map(len, kept)) == list(map(len, versions)),
        )

    made = list(reporter.track(in_order(example, rows), "Encoding", len(rows)))
    examples = [e for e in made if e and (e.versions or e.verdicts or e.taught)]
    inexact = sum(not example.exact for example in examples)
    reporter.rows(len(rows), len(examples), inexact, sum(e is None for e in made))
    return examples


def _judged(
    sentence: Sentence, parse: Parse, verdicts: Sequence[Verdict]
) -> list[tuple[list[int], int]]:
    """A verdict on a text that is no cut of the sentence says nothing of any cut."""
    outputs = (
        (tokenize(v.text, language=sentence.language), LABELS.index(v.label)) for v in verdicts
    )
    return [
        (tokens, label)
        for output, label in outputs
        if len(tokens := kept_tokens(sentence, output, parse)) == len(output) < len(sentence)
    ]
