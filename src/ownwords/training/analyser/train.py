"""Distilling the analyser from a spaCy pipeline, and teaching it treebanks."""

import random
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ownwords.score.encoder import Encoder
from ownwords.score.manifest import Manifest, read_manifest, write_manifest
from ownwords.score.neural.shapes import shapes, without_case
from ownwords.text.language import DEFAULT_LANGUAGE, Language
from ownwords.text.parse import UNATTACHED, Parse
from ownwords.text.tokens import Sentence, tokenize
from ownwords.training.analyser.network import AnalyserNetwork
from ownwords.training.analyser.spacy_labels import TeacherToken, teacher_parses
from ownwords.training.neural import export
from ownwords.training.neural.features import FeatureStore
from ownwords.training.neural.loop import Schedule, batches, fit
from ownwords.training.reporting import Reporter
from ownwords.workers import in_order

_INVENTORIES = ("tags", "labels", "names")
_CASELESS_SHARE = 0.15
_NO_STOP_EVERY = 12
_LONGEST = 200  # tokens
_IGNORED = -100


@dataclass(frozen=True)
class Labelled:
    sentence: Sentence
    parse: Parse

    def __len__(self) -> int:
        return len(self.sentence)


def project(sentence: Sentence, taught: Sequence[TeacherToken]) -> Parse:
    """The teacher's parse on our tokens. Where we keep `state-of-the-art` whole, its top speaks."""
    starts = [start for start, _ in sentence.spans[:-1]]
    owners = [bisect_right(starts, token.start) - 1 for token in taught]

    def depth(index: int) -> int:
        return 0 if taught[index].head == index else 1 + depth(taught[index].head)

    size = len(sentence) + 2
    parse = Parse([""] * size, [0] * size, [""] * size, [""] * size)
    for index in sorted(range(len(taught)), key=depth, reverse=True):
        token, owner = taught[index], owners[index]
        parse.tags[owner], parse.labels[owner] = token.tag, token.label
        parse.heads[owner] = 0 if token.head == index else owners[token.head]
    for token, owner in reversed(list(zip(taught, owners, strict=True))):
        parse.names[owner] = token.name
    return parse


def label(
    texts: Sequence[str], language: Language, teacher: str, cache: Path, reporter: Reporter
) -> list[Labelled]:
    parses = dict(reporter.track(teacher_parses(texts, teacher, cache), "Teacher", len(texts)))
    labelled = []
    for number, text in enumerate(texts, 1):
        taught = parses[text]
        last = taught[-1]
        if (
            number % _NO_STOP_EVERY == 0
            and last.tag in language.tags.STOP
            and last.head != len(taught) - 1
        ):
            text, taught = text[: last.start], taught[:-1]
        sentence = tokenize(text, language=language)
        if all(token.head < len(taught) for token in taught):
            labelled.append(Labelled(sentence, project(sentence, taught)))
    return labelled


def from_treebank(
    rows: Iterable[tuple[str, list[TeacherToken]]], language: Language = DEFAULT_LANGUAGE
) -> list[Labelled]:
    sentences = ((tokenize(text, language=language), taught) for text, taught in rows)
    labelled = (Labelled(sentence, project(sentence, taught)) for sentence, taught in sentences)
    return [example for example in labelled if len(example) <= _LONGEST]


def known_heads(parse: Parse) -> list[bool]:
    return [bool(tag) and c != UNATTACHED for tag, c in zip(parse.tags, parse.labels, strict=True)]


def train_analyser(
    texts: Sequence[str],
    dev_texts: Sequence[str],
    *,
    teacher: str,
    treebank: Sequence[Labelled] = (),
    language: Language = DEFAULT_LANGUAGE,
    start: Path | None,
    output: Path,
    encoder: Encoder,
    cache: Path,
    schedule: Schedule,
    corpora: list[str],
    reporter: Reporter,
) -> None:
    torch.manual_seed(schedule.seed)
    chance = random.Random(schedule.seed)
    examples, dev = (label(part, language, teacher, cache, reporter) for part in (texts, dev_texts))
    examples += treebank
    store = FeatureStore(cache, encoder)
    encoded = in_order(lambda example: store.layers(example.sentence).size, examples)
    for _ in reporter.track(encoded, "Encoding", len(examples)):
        pass

    earlier: Manifest = read_manifest(start, "analyse") if start else {}
    classes = {
        name: earlier.get(name)
        or sorted({c for e in examples for c in getattr(e.parse, name)} - {"", UNATTACHED})
        for name in _INVENTORIES
    }
    numbers = {name: {c: i for i, c in enumerate(classes[name])} for name in _INVENTORIES}
    network = AnalyserNetwork(*(len(classes[name]) for name in _INVENTORIES))
    if start:
        export.load_weights(network, start)

    def inputs(batch: list[Labelled]) -> dict[str, Tensor]:
        token_shapes = [shapes(example.sentence) for example in batch]
        if network.training:
            token_shapes = [
                without_case(s) if chance.random() < _CASELESS_SHARE else s for s in token_shapes
            ]
        layers = np.stack([store.layers(example.sentence) for example in batch])
        return {"layers": torch.from_numpy(layers), "shapes": torch.tensor(np.stack(token_shapes))}

    def gold_heads(batch: list[Labelled]) -> Tensor:
        known = torch.tensor([known_heads(example.parse) for example in batch])
        return torch.tensor([example.parse.heads for example in batch]).where(known, _IGNORED)

    def name_tokens(batch: list[Labelled]) -> None:
        best = network(**inputs(batch))[-1].argmax(-1)[:, 1:-1].tolist()
        for example, row in zip(batch, best, strict=True):
            example.parse.names[1:-1] = [classes["names"][number] for number in row]

    def loss(batch: list[Labelled]) -> Tensor:
        attachment, _, *predictions = network(**inputs(batch))
        total = _cross_entropy(attachment, gold_heads(batch))
        for name, scores in zip(_INVENTORIES, predictions, strict=True):
            gold = [[numbers[name].get(c, _IGNORED) for c in getattr(e.parse, name)] for e in batch]
            total = total + 0.5 * _cross_entropy(scores, torch.tensor(gold))
        return total

    def agreement() -> float:
        agreed = tokens = 0
        for batch in batches(dev):
            gold = gold_heads(batch)
            agreed += int((network(**inputs(batch))[0].argmax(-1) == gold).sum())
            tokens += int((gold != _IGNORED).sum())
        return agreed / tokens

    if start and treebank:
        # A treebank has no names. Learning its own keeps the network from forgetting them.
        network.eval()
        groups = batches(treebank)
        with torch.no_grad():
            for batch in reporter.track(groups, "Names", len(groups)):
                name_tokens(batch)
    score = fit(network, examples, loss, agreement if dev else None, schedule, reporter)
    outputs = ["attachment", "syntax", *_INVENTORIES]
    export.save_network(network, inputs(examples[:1]), outputs, output)
    stage = {"corpora": corpora, "teacher": Path(teacher).name, **vars(schedule), "dev": score}
    details = {"training": [*earlier.get("training", []), stage], **classes}
    write_manifest(output, "analyse", language, export.FILES, details)


def _cross_entropy(scores: Tensor, gold: Tensor) -> Tensor:
    return torch.nn.functional.cross_entropy(scores.flatten(0, 1), gold.flatten(), reduction="sum")
