"""Training the linear alignment scorer, without PyTorch."""

import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.alignment.phrase_ilp import best_phrases
from ownwords.decode.alignment.problem import Matching, PhraseScores, block_sums, candidates
from ownwords.errors import BadInputError
from ownwords.formats.alignments import AlignmentRow, Links
from ownwords.formats.wordnet import read_wordnet
from ownwords.score.alignment_model import ALIGNMENT_PARTS, find_aligner
from ownwords.score.analyser import Analyser
from ownwords.score.linear import alignment as linear
from ownwords.score.linear.alignment_features import label_groups, phrase_features
from ownwords.score.linear.wordnet import WordNet
from ownwords.score.manifest import write_manifest
from ownwords.score.side import Side
from ownwords.training.alignment.rows import parse_rows
from ownwords.training.linear.perceptron import CHECKPOINT, Lesson, Mistake, fingerprint_of, learn
from ownwords.training.reporting import Reporter
from ownwords.workers import in_order


@dataclass
class AlignmentInstance:
    features: Floats
    heads: tuple[Ints, Ints]
    groups: tuple[Ints, Ints] | None
    links: Links

    def __post_init__(self) -> None:
        """The reference, as the nearest alignment that phrases can make."""
        self._rightness = np.full(self.features.shape[:2], -1, np.float32)
        for link in self.links:
            self._rightness[link] = 1
        edge = None if self.groups is None else 0.01 * (self._rightness > 0).astype(np.float32)
        self.gold = self._decode(self._phrase_sums(self._rightness), edge)

    def __len__(self) -> int:
        return int(self._rightness.size)

    def mistake(self, weights: Floats, margin: bool) -> Mistake | None:
        found = self.predict(weights, margin)
        if (found.phrases, found.edges) == (self.gold.phrases, self.gold.edges):
            return None
        change = np.zeros((linear.WEIGHTS, 2), np.float32)
        change[:, 0] = self._vector(self.gold) - self._vector(found)
        return Mistake((np.arange(len(change)), change), len({*found.links} ^ {*self.gold.links}))

    def predict(self, weights: Floats, margin: bool = False) -> Matching:
        grid = linear.linear_grid(weights[: linear.WEIGHTS, 0], self.features, self.groups)
        assert grid.phrase is not None
        if margin:
            return self._decode(grid.phrase + self._phrase_sums(-self._rightness), grid.edge)
        return self._decode(grid.phrase, grid.edge)

    def f1(self, weights: Floats) -> float:
        ours = set(self.predict(weights).links)
        return 2 * len(ours & self.links) / max(len(ours) + len(self.links), 1)

    def _phrase_sums(self, link: Floats) -> Floats:
        return block_sums(link, self.features.shape[2])

    def _decode(self, phrase: Floats, edge: Floats | None) -> Matching:
        scores = PhraseScores(*candidates(phrase, edge, *self.heads), *self.heads, edge)
        return best_phrases(scores, exact=False)  # half-trained weights make very hard programs

    def _vector(self, found: Matching) -> Floats:
        """Less the features of aligning nothing."""
        vector = np.zeros(linear.WEIGHTS, np.float32)
        for i, k, j, m in found.phrases:
            vector[: linear.UNALIGNED_TOKEN] += self.features[i, j, k - i - 1, m - j - 1]
            vector[linear.UNALIGNED_TOKEN] -= k - i + m - j
        if self.groups and found.edges:
            groups = [
                each[list(ends)]
                for each, ends in zip(self.groups, zip(*found.edges, strict=True), strict=True)
            ]
            np.add.at(vector, linear.edge_slots(*groups), 1)
            np.subtract.at(vector, linear.UNALIGNED_EDGE + np.concatenate(groups), 1)
        return vector


def train_linear_alignment(
    rows: Sequence[AlignmentRow],
    dev_rows: Sequence[AlignmentRow],
    *,
    analyser: Analyser,
    output: Path,
    lesson: Lesson,
    decoder: str = "ilp-phr-edg",
    possible: bool = False,
    max_phrase: int = 3,
    wordnet: Path | None = None,
    corpora: Sequence[str] = (),
    reporter: Reporter | None = None,
) -> None:
    """Write a model to `output`. A WordNet is copied into it."""
    reporter, decoder = reporter or Reporter(), find_aligner(decoder)
    parts = ALIGNMENT_PARTS[decoder]
    if "phrase" not in parts:
        raise BadInputError("A linear model scores phrases: choose ilp-phr or ilp-phr-edg.")
    lexicon = WordNet(read_wordnet(wordnet)) if wordnet else None

    def instance(row: AlignmentRow, source: Side, target: Side) -> AlignmentInstance:
        features = phrase_features(source, target, max_phrase, lexicon)
        groups = (label_groups(source), label_groups(target)) if "edge" in parts else None
        return AlignmentInstance(
            features, (source.heads, target.heads), groups, row.links(possible)
        )

    examples, checks = (
        [instance(*each) for each in parse_rows(part, analyser, reporter)]
        for part in (rows, dev_rows)
    )
    if not examples:
        raise BadInputError("There is nothing to learn from: no row is usable.")
    inexact = sum(set(each.gold.links) != each.links for each in examples)
    reporter.say(
        f"In {inexact}, phrases cannot reach the links, and the nearest alignment stands in."
    )

    def dev_score(weights: Floats) -> list[float]:
        return list(in_order(lambda check: check.f1(weights), checks, lesson.jobs))

    output.mkdir(parents=True, exist_ok=True)
    run = fingerprint_of(
        lesson, analyser, None, rows, dev_rows, decoder, possible, max_phrase, wordnet
    )
    weights, score = learn(
        examples, dev_score if checks else None, lesson, output / CHECKPOINT, run, reporter
    )
    if lexicon:
        (output / linear.WORDNET_FILE).write_bytes(
            gzip.compress(json.dumps(lexicon.tables).encode(), 6, mtime=0)
        )
    analyser.copy_to(output / "analyser")
    settings = {name: getattr(lesson, name) for name in ("learner", "epochs", "seed")}
    details = {
        "scorer": "linear",
        "decoder": decoder,
        "parts": parts,
        "possible": possible,
        "max_phrase": max_phrase,
        "training": {"corpora": corpora, **settings, "dev": score},
        "weights": weights[: linear.WEIGHTS, 0].tolist(),
    }
    write_manifest(
        output, "align", analyser.language, [linear.WORDNET_FILE] if lexicon else [], details
    )
    (output / CHECKPOINT).unlink(missing_ok=True)
