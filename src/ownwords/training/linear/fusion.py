"""Training the linear fusion scorer, without PyTorch."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from ownwords.arrays import Floats, Ints
from ownwords.decode.catalogue import DEFAULT_FUSION, FUSION_DECODERS, Decoder, find_decoder
from ownwords.decode.fusion.search import WIDTHS, solve_by_beam, solve_pruned_ilp
from ownwords.decode.problem import Budget, Constraints, Scores, Structure
from ownwords.errors import BadInputError
from ownwords.formats.arpa import read_arpa
from ownwords.formats.fusions import FusionRow
from ownwords.score.analyser import Analyser
from ownwords.score.linear import store
from ownwords.score.linear.fusion import group_features
from ownwords.score.linear.language_model import LanguageModel
from ownwords.score.linear.parts import PartFeatures, score_parts
from ownwords.score.manifest import write_manifest
from ownwords.text.tokens import Kind
from ownwords.training.fusion.rows import Derived, derive_rows
from ownwords.training.linear import calibration
from ownwords.training.linear.fusion_amounts import gold_amounts
from ownwords.training.linear.instances import (
    Amounts,
    Inference,
    amounts_of,
    bigram_agreement,
    difference,
    relaxed_inference,
    with_margin,
)
from ownwords.training.linear.kneser_ney import held_out_models, kneser_ney
from ownwords.training.linear.perceptron import CHECKPOINT, Lesson, Mistake, fingerprint_of, learn
from ownwords.training.reporting import Reporter
from ownwords.workers import in_order


@dataclass(frozen=True)
class FusionInstance:
    features: PartFeatures
    constraints: Constraints
    words: Ints  # a token for each that is spelled alike
    gold: Amounts
    infer: Inference

    def __len__(self) -> int:
        return len(self.words)

    def problem(self, weights: Floats) -> tuple[Scores, Constraints]:
        return score_parts(self.features, weights, len(self), reorder=True), self.constraints

    def mistake(self, weights: Floats, margin: bool) -> Mistake | None:
        scores, constraints = self.problem(weights)
        found = self.infer(with_margin(scores, self.gold) if margin else scores, constraints)
        if found is None or self._agreement(found) > 0.999:  # the reference, by another derivation
            return None
        return difference(self.features, self.gold, found, len(self))

    def agreement(self, weights: Floats) -> float:
        found = self.infer(*self.problem(weights))
        return self._agreement(found) if found else 0.0

    def _agreement(self, found: Amounts) -> float:
        part = "bigram" if "bigram" in self.features else "arc"
        gold, ours = ({"bigram": (self.words[a[part][0]], a[part][1])} for a in (self.gold, found))
        return bigram_agreement(gold, ours, len(self))


def train_linear_fusion(
    rows: Sequence[FusionRow],
    dev_rows: Sequence[FusionRow],
    *,
    analyser: Analyser,
    output: Path,
    lesson: Lesson,
    decoder: str = DEFAULT_FUSION,
    inference: str = "auto",
    arpa: Path | None = None,
    support: bool = True,
    corpora: Sequence[str] = (),
    reporter: Reporter | None = None,
) -> None:
    """Write a model to `output`. Without `support` it has no support features and no quotas."""
    reporter, chosen = reporter or Reporter(), find_decoder(decoder, among=FUSION_DECODERS)
    infer = _inference(chosen, inference)
    given = LanguageModel(*read_arpa(arpa)) if arpa else None
    # Rows of one topic share sentences, so sorting keeps a topic out of its own language model.
    rows = sorted(rows, key=lambda row: str(row.id))
    texts = sorted(
        {s: k for k, row in enumerate(rows) for s in row.sentences}.items(), key=lambda e: e[1]
    )
    words = [analyser.tokenize(text).lower[1:-1] for text, _ in texts]
    language_model = given or kneser_ney(words)
    unseen = (
        {} if given else dict(zip((text for text, _ in texts), held_out_models(words), strict=True))
    )

    def instances(
        part: Sequence[FusionRow], models: dict[str, LanguageModel]
    ) -> list[FusionInstance]:
        return [
            instance
            for each in (derive_rows(part, analyser, reporter) if part else ())
            for model in [models.get(each.group.analyses[0].sentence.text, language_model)]
            for instance in _instances(each, model, chosen, infer, support)
        ]

    examples, checks = instances(rows, unseen), instances(dev_rows, {})
    if not examples:
        raise BadInputError("There is nothing to learn from: no row is usable.")

    def dev_score(weights: Floats) -> list[float]:
        return list(in_order(lambda check: check.agreement(weights), checks, lesson.jobs))

    output.mkdir(parents=True, exist_ok=True)
    run = fingerprint_of(lesson, analyser, arpa, rows, dev_rows, chosen.name, inference, support)
    weights, score = learn(
        examples, dev_score if checks else None, lesson, output / CHECKPOINT, run, reporter
    )
    some = random.Random(lesson.seed).sample(examples, min(len(examples), calibration.SAMPLE // 2))
    lengths = [each.constraints.budgets[0].high for each in some]
    free, spending = calibration.length_bonuses(
        [each.problem(weights) for each in some], lengths, _narrow_beam, longer=1.6 * sum(lengths)
    )
    bonuses = calibration.rescale(weights, free, spending)

    store.save_linear(output, weights, language_model)
    analyser.copy_to(output / "analyser")
    details = {
        "scorer": "linear",
        "decoder": chosen.name,
        "parts": chosen.parts,
        "support": support,
        "bonuses": bonuses,
        "training": lesson.summary(corpora, inference, arpa, score),
    }
    write_manifest(output, "fuse", analyser.language, [store.FILE], details)
    (output / CHECKPOINT).unlink(missing_ok=True)


def _narrow_beam(scores: Scores, constraints: Constraints) -> Structure | None:
    return solve_by_beam(scores, constraints, widths=WIDTHS[:1])


def _inference(decoder: Decoder, inference: str) -> Inference:
    """`auto` is the beam, which needs a path to follow, and so for a tree alone the relaxation."""
    if inference == "relaxed" or (inference == "auto" and "bigram" not in decoder.parts):
        return relaxed_inference

    def infer(scores: Scores, constraints: Constraints) -> Amounts | None:
        found = (solve_pruned_ilp if inference == "exact" else _narrow_beam)(scores, constraints)
        return amounts_of([found], decoder.parts, len(constraints.allowed)) if found else None

    return infer


def _instances(
    derived: Derived,
    language_model: LanguageModel,
    decoder: Decoder,
    infer: Inference,
    support: bool,
) -> list[FusionInstance]:
    group = derived.group
    features = group_features(group, language_model, decoder.parts, support)
    _, first, spelled = np.unique(group.sentence.lower, return_index=True, return_inverse=True)
    # The full stop is forced on an output, so it is no part of what is learned.
    is_word = group.sentence.kind_array != Kind.STOP
    rules = Constraints(
        is_word[:, None] & is_word,
        reorder="bigram" in decoder.parts,
        quotas=group.quotas if support else (),
        blocks=group.blocks,
    )
    return [
        FusionInstance(
            features,
            replace(rules, budgets=[Budget.exactly(len(spelling.heads), group.size - 2)]),
            first[spelled],
            gold_amounts(group, spelling),
            infer,
        )
        for spelling in derived.spellings
    ]
