"""Training the alignment head on pairs of texts and their links."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
import torch
from torch import Tensor

from ownwords.arrays import Floats
from ownwords.decode.alignment.problem import projected_edges
from ownwords.errors import BadInputError
from ownwords.formats.alignments import AlignmentRow
from ownwords.score.analyser import Analyser
from ownwords.score.manifest import read_manifest, write_manifest
from ownwords.score.neural.alignment import CALIBRATION, POSSIBLE, SURE, SURE_EDGE, alignment_inputs
from ownwords.score.side import Side
from ownwords.training.alignment.network import AlignmentNetwork
from ownwords.training.alignment.rows import parse_rows
from ownwords.training.alignment.variants import variants
from ownwords.training.neural import export
from ownwords.training.neural.loop import Schedule, fit
from ownwords.training.reporting import Reporter

_UNKNOWN = -1
_KIND_WEIGHTS = (1.0, 1.0, 0.25, 0.25)
_ROUNDED_TO = 4  # tokens; pairs of about one size share a batch


@dataclass(frozen=True)
class Example:
    source: Side
    target: Side
    gold: Floats  # [kind, i, j]

    def __len__(self) -> int:
        return 3 * _ROUNDED_TO * -(-max(len(self.source), len(self.target)) // _ROUNDED_TO)


def _example(row: AlignmentRow, source: Side, target: Side, is_loose: bool) -> Example:
    gold = np.zeros((4, len(source), len(target)), np.float32)
    for kind in (SURE, POSSIBLE):
        links = row.links(possible=kind == POSSIBLE)
        edges = projected_edges(links, source.heads, target.heads)
        for channel, cells in ((kind, links), (kind + SURE_EDGE, edges)):
            for cell in cells:
                gold[channel][cell] = _UNKNOWN if is_loose and kind == SURE else 1
    source, target = (
        replace(side, layers=side.layers.astype(np.float16)) for side in (source, target)
    )
    return Example(source, target, gold)


def _stacked(arrays: Sequence[Floats], padding: float = 0) -> Tensor:
    batch = np.full(
        (len(arrays), *np.max([array.shape for array in arrays], axis=0)), padding, np.float32
    )
    for row, array in zip(batch, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(batch)


def _tensors(batch: Sequence[Example]) -> dict[str, Tensor]:
    inputs = [alignment_inputs(each.source, each.target) for each in batch]
    return {name: _stacked([each[name] for each in inputs]) for name in inputs[0]}


def _loss(network: AlignmentNetwork, batch: list[Example]) -> Tensor:
    """Half of the batches have the longer side first, and half the shorter."""
    longer_first = bool(torch.rand(()) < 0.5)
    batch = [
        each
        if (len(each.source) > len(each.target)) == longer_first
        else Example(each.target, each.source, each.gold.swapaxes(1, 2))
        for each in batch
    ]
    gold = _stacked([each.gold for each in batch], _UNKNOWN)
    weight = (gold >= 0) * torch.tensor(_KIND_WEIGHTS)[:, None, None]
    return torch.nn.functional.binary_cross_entropy_with_logits(
        network(*_tensors(batch).values()), gold.clamp(min=0), weight, reduction="sum"
    )


def _dev_score(network: AlignmentNetwork, dev: list[Example]) -> float:
    """F1 for each pair, of its sure links and of all its links."""
    scores = []
    for example in dev:
        odds = network(*_tensors([example]).values())[0].numpy()
        for ours, gold in zip(odds[:SURE_EDGE] > 0, example.gold > 0, strict=False):
            scores.append(2 * (ours & gold).sum() / max(ours.sum() + gold.sum(), 1))
    return fmean(scores)


def train_alignment(
    rows: Sequence[AlignmentRow],
    loose_rows: Sequence[AlignmentRow],
    dev_rows: Sequence[AlignmentRow],
    *,
    start: Path | None,
    analyser: Analyser,
    output: Path,
    schedule: Schedule,
    corpora: list[str],
    reporter: Reporter,
) -> None:
    """Write a model to `output`. In `loose_rows`, sure and possible links are not told apart."""
    torch.manual_seed(schedule.seed)
    network, earlier = AlignmentNetwork(), [read_manifest(start, "align")] if start else []
    if start and earlier[0]["scorer"] != "neural":
        raise BadInputError(f"--from needs a neural model, and {start} is not one.")
    if start:
        export.load_weights(network, start)

    def prepared(part: Sequence[AlignmentRow], is_loose: bool = False) -> list[Example]:
        return [_example(*parsed, is_loose) for parsed in parse_rows(part, analyser, reporter)]

    examples, dev = prepared(rows) + prepared(loose_rows, is_loose=True), prepared(dev_rows)
    if not examples:
        raise BadInputError("There is nothing to learn from: no row is usable.")
    for part, is_loose in ((rows, False), (loose_rows, True)):
        made_up = parse_rows(list(variants(part, schedule.seed)), analyser, Reporter())
        examples += [_example(*parsed, is_loose) for parsed in made_up]
    dev_score = partial(_dev_score, network, dev) if dev else None
    score = fit(network, examples, partial(_loss, network), dev_score, schedule, reporter)
    export.save_network(network, _tensors(examples[:1]), ["odds"], output)
    analyser.copy_to(output / "analyser")
    stage = {"corpora": corpora, **vars(schedule), "dev": score}
    details = {
        "scorer": "neural",
        "calibration": CALIBRATION,
        "training": {**stage, "from": [manifest["training"] for manifest in earlier]},
    }
    write_manifest(output, "align", analyser.language, export.FILES, details)
