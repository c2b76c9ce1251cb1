"""Training the linear compression scorer, without PyTorch."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from ownwords.arrays import Floats
from ownwords.constraints.baseline import baseline_clauses
from ownwords.decode.catalogue import BASELINE, DEFAULT, Decoder, find_decoder
from ownwords.decode.problem import Budget, Constraints, Scores
from ownwords.decode.trees.search import best_structure
from ownwords.errors import BadInputError
from ownwords.formats.arpa import read_arpa
from ownwords.formats.framenet import read_taxonomy
from ownwords.formats.pairs import Pair
from ownwords.score.analyser import Analyser
from ownwords.score.framenet.parser import FrameParser
from ownwords.score.linear import store
from ownwords.score.linear.baseline import SIGNIFICANCE_WEIGHT, baseline_scores
from ownwords.score.linear.features import WEIGHTS_SHAPE
from ownwords.score.linear.graph_features import GraphFeatures, Taxonomy
from ownwords.score.linear.language_model import LanguageModel
from ownwords.score.linear.parts import sentence_features
from ownwords.score.manifest import write_manifest
from ownwords.training.linear import calibration
from ownwords.training.linear.instances import (
    CompressionInstance,
    Inference,
    amounts_of,
    bigram_agreement,
    choose_inference,
    graph_amounts,
)
from ownwords.training.linear.kneser_ney import held_out_models, kneser_ney
from ownwords.training.linear.perceptron import CHECKPOINT, Lesson, fingerprint_of, learn
from ownwords.training.linear.rows import Row, prepare
from ownwords.training.reporting import Reporter
from ownwords.workers import in_order

_SIGNIFICANCE_WEIGHTS = (0.0, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_TUNING_SAMPLE = 200


def train_linear(
    pairs: Sequence[Pair],
    dev_pairs: Sequence[Pair],
    *,
    analyser: Analyser,
    output: Path,
    lesson: Lesson,
    decoder: str = DEFAULT,
    inference: str = "auto",
    arpa: Path | None = None,
    framenet: Path | None = None,
    frame_source: str | None = None,
    pretokenized: bool = False,
    corpora: Sequence[str] = (),
    reporter: Reporter | None = None,
) -> None:
    """Write a model for `decoder`, and every decoder of its parts, to the folder `output`."""
    reporter, chosen = reporter or Reporter(), find_decoder(decoder)
    infer = choose_inference(chosen, inference)
    given = LanguageModel(*read_arpa(arpa)) if arpa else None
    semantic, taxonomy = "graph" in chosen.parts, read_taxonomy(framenet) if framenet else {}
    if frame_source == "framenet" and not semantic:
        raise BadInputError(f"{chosen.name} scores no frames, so it has no use for --frame-source.")
    parser = FrameParser() if frame_source == "framenet" else None
    taxonomy = taxonomy or (parser.lexicon.parents if parser else {})
    rows = prepare(pairs, analyser, pretokenized, reporter, semantic, parser)
    if not rows:
        raise BadInputError("There is nothing to learn from: no row is usable.")
    dev = (
        prepare(dev_pairs, analyser, pretokenized, reporter, semantic, parser) if dev_pairs else []
    )
    texts = [row.sentence.lower[1:-1] for row in rows]
    language_model = given or kneser_ney(texts)
    unseen = list(zip(rows, [given] * len(rows) if given else held_out_models(texts), strict=True))
    sample = random.Random(lesson.seed).sample(unseen, min(len(rows), _TUNING_SAMPLE))
    output.mkdir(parents=True, exist_ok=True)

    weights, significance, score = np.zeros(WEIGHTS_SHAPE, np.float32), SIGNIFICANCE_WEIGHT, None
    bonuses = {}
    if chosen.name == BASELINE:
        tuning = [(row, language_model) for row in dev] or sample
        score, significance = max((_baseline_score(tuning, w), w) for w in _SIGNIFICANCE_WEIGHTS)
        reporter.say(f"Significance weighs {significance}: agreement {100 * score:.2f}")
    else:
        instances = _instances(unseen, chosen, infer, taxonomy)
        checks = _instances([(row, language_model) for row in dev], chosen, infer, taxonomy)

        def dev_score(weights: Floats) -> list[float]:
            return list(in_order(lambda check: check.agreement(weights), checks, lesson.jobs))

        settings = chosen.name, inference, pretokenized, taxonomy, frame_source
        fingerprint = fingerprint_of(lesson, analyser, arpa, pairs, dev_pairs, *settings)
        weights, score = learn(
            instances,
            dev_score if dev else None,
            lesson,
            output / CHECKPOINT,
            fingerprint,
            reporter,
        )
        some = _instances(sample[: calibration.SAMPLE], chosen, infer, taxonomy)[
            : calibration.SAMPLE
        ]
        free, spending = calibration.length_bonuses(
            [instance.problem(weights) for instance in some], [each.length for each in some]
        )
        bonuses["learned"] = calibration.rescale(weights, free, spending)
    problems = [
        _baseline_problem(*each, significance) for each in sample[: calibration.SAMPLE // 3]
    ]
    free, spending = calibration.length_bonuses(problems, [r.budgets[0].high for _, r in problems])
    bonuses[BASELINE] = {"free": free, "spending": spending}

    store.save_linear(output, weights, language_model)
    analyser.copy_to(output / "analyser")
    details = {
        "scorer": "linear",
        "decoder": chosen.name,
        "parts": [] if chosen.name == BASELINE else chosen.parts,
        "bonuses": bonuses,
        "taxonomy": taxonomy,
        "frame_source": frame_source,
        "significance_weight": significance,
        "training": lesson.summary(corpora, inference, arpa, score),
    }
    write_manifest(output, "compress", analyser.language, [store.FILE], details)
    (output / CHECKPOINT).unlink(missing_ok=True)


def _instances(
    rows: Sequence[tuple[Row, LanguageModel]],
    decoder: Decoder,
    infer: Inference,
    taxonomy: Taxonomy,
) -> list[CompressionInstance]:
    """One for each reference."""
    instances = []
    for row, language_model in rows:
        features = sentence_features(row.sentence, row.parse, language_model, decoder.parts)
        size, heads = len(row.sentence) + 2, row.parse.heads if decoder.subtree else None
        graph = GraphFeatures(row.grounded, taxonomy) if row.grounded else None
        for k, tied in enumerate(row.references):
            if heads:  # no other arc is ever scored
                tied = [replace(each, heads=[heads[t] for t in each.tokens]) for each in tied]
            gold, length = amounts_of(tied, decoder.parts, size), len(tied[0].tokens)
            if graph:
                gold["graph"] = graph_amounts(row.graphs[k])
            instances.append(CompressionInstance(features, size, length, gold, infer, heads, graph))
    return instances


def _baseline_problem(
    row: Row, language_model: LanguageModel, weight: float
) -> tuple[Scores, Constraints]:
    budget = Budget.exactly(len(row.references[0][0].tokens), of=len(row.sentence))
    clauses = list(baseline_clauses(row.sentence, row.parse))
    rules = Constraints.none(len(row.sentence), budget).with_clauses(clauses)
    return baseline_scores(row.sentence, row.parse, language_model, weight), rules


def _baseline_score(rows: Sequence[tuple[Row, LanguageModel]], weight: float) -> float:
    shares = []
    for row, language_model in rows:
        size = len(row.sentence) + 2
        found = best_structure(*_baseline_problem(row, language_model, weight))
        gold = amounts_of(row.references[0], (), size)
        shares.append(
            bigram_agreement(gold, amounts_of([found], (), size) if found else None, size)
        )
    return fmean(shares)
