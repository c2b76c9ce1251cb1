"""Training the frame parser, and measuring it on the documents that it never saw."""

import gzip
import json
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ownwords.errors import BadInputError
from ownwords.evaluation import frame_parsing
from ownwords.evaluation.frame_parsing import Judged, Known, in_tokens
from ownwords.formats.framenet import Annotated, Release
from ownwords.score.analyser import Analyser, Analysis
from ownwords.score.framenet import parser
from ownwords.score.framenet.lexicon import Lexicon
from ownwords.score.framenet.parser import FrameParser
from ownwords.score.manifest import write_manifest
from ownwords.training.frames import examples, tables
from ownwords.training.frames.examples import Labelled
from ownwords.training.frames.lexicon import build_lexicon
from ownwords.training.frames.network import RoleNetwork, SenseNetwork, Table
from ownwords.training.frames.split import split
from ownwords.training.neural.export import save_graph
from ownwords.training.neural.features import FeatureStore
from ownwords.training.neural.loop import Schedule, fit
from ownwords.training.reporting import Reporter

_THRESHOLDS = (0.4, 0.35, 0.45, 0.3, 0.5)  # the first serves where there is no dev set
_FREE_AXES = {
    "layers": [2],
    **{name: [1] for name in ("shapes", "symbols")},
    **{name: [0] for name in ("tokens", "firsts", "facts", "vectors", "features")},
}
Arrays = dict[str, np.ndarray]


def train_frames(
    release: Release,
    *,
    analyser: Analyser,
    output: Path,
    cache: Path,
    schedule: Schedule,
    corpus: str,
    reporter: Reporter,
) -> None:
    parts, lexicon = split(release), build_lexicon(release)
    store, frames = FeatureStore(cache, analyser.encoder), set(lexicon.frames)

    def read(sentences: Iterable[Annotated]) -> Iterable[tuple[Analysis, list[Known]]]:
        for each in sentences:
            sentence = analyser.tokenize(each.text)
            known = [k for k in in_tokens(each, sentence) if k.frame in frames]
            if known:
                yield analyser.analyse(sentence, store.layers(sentence)), known

    documents = [
        [Labelled(*each, is_whole=True) for each in read(document)]
        for document in reporter.track(parts.training.values(), "Documents", len(parts.training))
    ]
    if not any(documents):
        raise BadInputError("There is nothing to learn from: no training document has a frame.")
    defining = reporter.track(parts.examples, "Definitions", len(parts.examples))
    others = [Labelled(*each, is_whole=False) for each in read(defining)]
    reporter.say(
        f"Learning from {sum(map(len, documents))} sentences of {len(documents)} documents, and "
        f"{len(others)} in definitions. Held out: {len(parts.dev)} dev and {len(parts.test)} test "
        "documents of open-sesame's list."
    )
    torch.manual_seed(schedule.seed)
    describe, teach = tables.describer(analyser.encoder, cache), (output, schedule, reporter)
    every = [each for group in (*documents, others) for each in group]
    annotated = {known.frame for each in every for known in each.known}
    arrays = learn_senses(documents, others, lexicon, tables.sense_table(release, describe), *teach)
    arrays |= learn_roles(every, lexicon, tables.role_table(release, describe, annotated), *teach)
    np.savez_compressed(output / parser.TABLES, allow_pickle=False, **arrays)
    packed = json.dumps(asdict(lexicon), separators=(",", ":")).encode()
    (output / parser.LEXICON).write_bytes(gzip.compress(packed, mtime=0))

    def save(target: float, element: float, **more: object) -> FrameParser:
        training = {"corpora": [corpus], **asdict(schedule), **more}
        details = {"least_target": target, "least_element": element, "training": training}
        write_manifest(output, parser.TASK, analyser.language, list(parser.FILES), details)
        return FrameParser(output)

    trained = save(_THRESHOLDS[0], _THRESHOLDS[0])
    if dev := list(read(each for document in parts.dev.values() for each in document)):
        figures = tune(trained, dev)
        save(trained.least_target, trained.least_element, dev=figures)
        reporter.say("Dev: " + ", ".join(f"{name} {100 * x:.1f}" for name, x in figures.items()))


def learn_senses(
    documents: Sequence[Sequence[Labelled]],
    others: Sequence[Labelled],
    lexicon: Lexicon,
    table: Table,
    output: Path,
    schedule: Schedule,
    reporter: Reporter,
) -> Arrays:
    rows, counts = examples.sense_examples(documents, others, lexicon)
    if not rows:
        raise BadInputError("There is nothing to learn from: no target is a word of its frame.")
    network = SenseNetwork()
    both, loss = (
        nn.ModuleList([network, table]),
        partial(examples.sense_loss, network=network, table=table),
    )
    reporter.say("Targets and frames")
    shorter = replace(schedule, epochs=math.ceil(schedule.epochs / 2))  # it has less to learn
    fit(both, rows, loss, None, shorter, reporter)
    inputs = examples.sense_inputs(rows[:1], table.eval())
    save_graph(network, inputs, ["fits", "evokes"], output / parser.SENSES, _FREE_AXES)
    return {"counts": counts.astype(np.int32), **_in_bytes("senses", table)}


def learn_roles(
    sentences: Sequence[Labelled],
    lexicon: Lexicon,
    table: Table,
    output: Path,
    schedule: Schedule,
    reporter: Reporter,
) -> Arrays:
    numbers = {name: k for k, name in enumerate(lexicon.frames)}
    offered = (examples.role_example(each, lexicon, numbers) for each in sentences)
    rows = [each for each in offered if len(each.right)]
    if not rows:
        raise BadInputError("There is nothing to learn from: no frame has an element.")
    network = RoleNetwork()
    both, loss = (
        nn.ModuleList([network, table]),
        partial(examples.role_loss, network=network, table=table),
    )
    reporter.say("Elements")
    fit(both, rows, loss, None, schedule, reporter)
    save_graph(
        network, examples.role_inputs(rows[:1]), ["spans"], output / parser.ROLES, _FREE_AXES
    )
    return _in_bytes("roles", table.eval())


def _in_bytes(name: str, table: Table) -> Arrays:
    vectors: Tensor = table(torch.arange(len(table.traits))).detach()
    scales = vectors.abs().amax(1, keepdim=True) / 63  # seven bits lose nothing, and pack better
    return {name: (vectors / scales).round().char().numpy(), f"{name}_scales": scales.numpy()}


def tune(trained: FrameParser, dev: Judged) -> dict[str, float]:
    """Set the parser's two thresholds to the best on `dev`, and give its figures there."""

    def best(name: str, score: Callable[[], float]) -> float:
        scores = {}
        for threshold in _THRESHOLDS:
            setattr(trained, name, threshold)
            scores[threshold] = score()
        setattr(trained, name, max(scores, key=scores.__getitem__))
        return max(scores.values())

    return {
        "targets": best("least_target", lambda: frame_parsing.target_overlap(trained, dev).f1),
        "frames": frame_parsing.frame_accuracy(trained, dev),
        "elements": best("least_element", lambda: frame_parsing.element_overlap(trained, dev).f1),
    }
