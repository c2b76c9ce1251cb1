"""Training the head for news and headlines on pairs of sentences and their references."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ownwords.arrays import Ints
from ownwords.decode.problem import Budget, Constraints, Scores
from ownwords.decode.trees.search import best_structure
from ownwords.errors import BadInputError
from ownwords.formats.pairs import Pair
from ownwords.score.analyser import Analyser, Analysis
from ownwords.score.manifest import Manifest, read_manifest, write_manifest
from ownwords.score.neural.compression import CALIBRATION, style_number
from ownwords.score.neural.shapes import without_case
from ownwords.text.tokens import Kind, Sentence
from ownwords.training.derivation import Derivation, derive
from ownwords.training.neural import export
from ownwords.training.neural.features import FeatureStore
from ownwords.training.neural.layers import Committee
from ownwords.training.neural.loop import Schedule, batches, fit
from ownwords.training.neural.path_crf import path_loss
from ownwords.training.news.network import CompressionNetwork
from ownwords.training.reporting import Reporter
from ownwords.workers import in_order

LONGEST = 200  # tokens; a longer training row is skipped
_CASELESS_SHARE = 0.1
_NO_STOP_EVERY = 15
_ARC_WEIGHT, _KEEP_WEIGHT = 0.5, 0.5


@dataclass(frozen=True)
class Example:
    sentence: Sentence
    style: int
    shapes: Ints
    syntax: NDArray[np.int8]
    attachment: NDArray[np.float16]
    references: list[Derivation]

    def __len__(self) -> int:
        return len(self.sentence)


def prepare(
    pairs: Sequence[Pair], analyser: Analyser, store: FeatureStore, reporter: Reporter
) -> list[Example]:
    def analyse(text: str) -> Analysis:
        sentence = analyser.tokenize(text)
        return analyser.analyse(sentence, store.layers(sentence))

    def example(numbered: tuple[int, Pair]) -> Example | None:
        number, pair = numbered
        texts = [pair.text, *pair.references]
        if number % _NO_STOP_EVERY == 0:
            texts = [text.rstrip(" .") or text for text in texts]
        if len(analyser.tokenize(texts[0])) > LONGEST:
            return None
        source, *references = map(analyse, texts)
        derivations = [d for d in (derive(source, r) for r in references) if d.tokens]
        syntax = np.rint(source.syntax * 127).astype(np.int8)
        attachment = source.attachment.astype(np.float16)
        style = style_number(pair.style)
        return Example(source.sentence, style, source.shapes, syntax, attachment, derivations)

    made = list(reporter.track(in_order(example, enumerate(pairs, 1)), "Encoding", len(pairs)))
    examples = [e for e in made if e and e.references]
    inexact = sum(not all(reference.exact for reference in e.references) for e in examples)
    reporter.rows(len(pairs), len(examples), inexact, sum(e is None for e in made))
    return examples


class Objective:
    """The loss and the dev score of one network."""

    def __init__(self, network: Committee, store: FeatureStore, seed: int) -> None:
        self._network, self._store, self._chance = network, store, random.Random(seed)

    def inputs(self, batch: list[Example]) -> dict[str, Tensor]:
        caseless = _CASELESS_SHARE * self._network.training
        arrays = {
            "layers": np.stack([self._store.layers(e.sentence) for e in batch]),
            "shapes": np.stack(
                [
                    without_case(e.shapes) if self._chance.random() < caseless else e.shapes
                    for e in batch
                ]
            ),
            "syntax": np.stack([e.syntax for e in batch]) / np.float32(127),
            "attachment": np.stack([e.attachment for e in batch]).astype(np.float32),
            "style": np.array([e.style for e in batch], dtype=np.int64),
        }
        return {name: torch.from_numpy(array) for name, array in arrays.items()}

    def loss(self, batch: list[Example]) -> Tensor:
        bigrams, arcs, keep = self._network(**self.inputs(batch))
        path_gradient = np.zeros(bigrams.shape, np.float32)
        gold_arcs, gold_keep = np.zeros(arcs.shape, np.float32), np.zeros(keep.shape, np.float32)
        path_value = 0.0
        for row, (example, scores) in enumerate(zip(batch, bigrams.detach().numpy(), strict=True)):
            share = 1 / len(example.references)
            for reference in example.references:
                gold = np.array(reference.tokens, dtype=np.int64)
                value, gradient = path_loss(scores, _word_counts(example.sentence), gold)
                path_value += share * value
                path_gradient[row] += share * gradient
                gold_arcs[row, gold, reference.heads] += share * ~example.sentence.is_mark[gold]
                gold_keep[row, gold] += share
        path = (bigrams * torch.from_numpy(path_gradient)).sum()
        tree = -(arcs * torch.from_numpy(gold_arcs)).sum()
        tokens = torch.nn.functional.binary_cross_entropy_with_logits(
            keep[:, 1:-1], torch.from_numpy(gold_keep)[:, 1:-1], reduction="sum"
        )
        total: Tensor = path - path.detach() + path_value + _ARC_WEIGHT * tree
        return total + _KEEP_WEIGHT * tokens

    def bigram_agreement(self, dev: list[Example]) -> float:
        """The share of the references' bigrams that the best path of the same length has."""
        shares = []
        for batch in batches(dev):
            for example, scores in zip(batch, self._network(**self.inputs(batch))[0], strict=True):
                for reference in example.references:
                    budget = Budget.exactly(len(reference.tokens), of=len(example))
                    constraints = Constraints.none(len(example), budget)
                    found = best_structure(Scores(scores.numpy()), constraints)
                    gold = _bigrams(reference.tokens)
                    shares.append(len(gold & _bigrams(found.tokens if found else [])) / len(gold))
        return float(np.mean(shares))


def train_compression(
    pairs: Sequence[Pair],
    dev_pairs: Sequence[Pair],
    *,
    analyser: Analyser,
    starts: Sequence[Path],
    output: Path,
    cache: Path,
    schedule: Schedule,
    corpora: list[str],
    reporter: Reporter,
) -> None:
    """Write a model to `output`: a new head, or the heads of `starts` together, trained further."""
    torch.manual_seed(schedule.seed)
    earlier = [read_manifest(start, "compress") for start in starts]
    members = [
        member
        for start, manifest in zip(starts, earlier, strict=True)
        for member in compression_members(start, manifest)
    ]
    network = Committee(members or [CompressionNetwork()])
    store = FeatureStore(cache, analyser.encoder)
    examples = prepare(pairs, analyser, store, reporter)
    if not examples:
        raise BadInputError(
            "There is nothing to learn from: no reference shares a word with its text."
        )
    dev = prepare(dev_pairs, analyser, store, reporter) if dev_pairs else []
    objective = Objective(network, store, schedule.seed)
    dev_score = (lambda: objective.bigram_agreement(dev)) if dev else None
    score = fit(network, examples, objective.loss, dev_score, schedule, reporter)

    export.save_network(
        network, objective.inputs(examples[:1]), ["bigrams", "arcs", "keep"], output
    )
    analyser.copy_to(output / "analyser")
    stage = {"corpora": corpora, **vars(schedule), "dev": score}
    details = {
        "scorer": "neural",
        "calibration": CALIBRATION,
        "members": len(network.members),
        "training": {**stage, "from": [manifest["training"] for manifest in earlier]},
    }
    write_manifest(output, "compress", analyser.language, export.FILES, details)


def compression_members(folder: Path, manifest: Manifest) -> list[CompressionNetwork]:
    members = [CompressionNetwork() for _ in range(manifest["members"])]
    export.load_weights(Committee(members), folder)
    return members


def _word_counts(sentence: Sentence) -> Ints:
    counts: Ints = (sentence.kind_array == Kind.WORD).astype(np.int64)
    return counts


def _bigrams(tokens: list[int]) -> set[tuple[int, int]]:
    return set(zip([0, *tokens], [*tokens, -1], strict=True))
