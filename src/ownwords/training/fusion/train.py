"""Training the fusion head on groups of sentences and their references."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ownwords.arrays import Flags, Floats, Ints
from ownwords.errors import BadInputError
from ownwords.formats.fusions import FusionRow
from ownwords.score.analyser import Analyser
from ownwords.score.manifest import Manifest, read_manifest, write_manifest
from ownwords.score.neural.fusion import CALIBRATION, path_over_group
from ownwords.score.neural.fusion_inputs import fusion_inputs, positions
from ownwords.text.tokens import Kind
from ownwords.training.derivation import derive
from ownwords.training.fusion.network import FusionCommittee, FusionNetwork
from ownwords.training.fusion.rows import Derived, derive_rows
from ownwords.training.fusion.walk_crf import walk_loss
from ownwords.training.neural import export
from ownwords.training.neural.loop import Schedule, batches, fit
from ownwords.training.news.network import CompressionNetwork
from ownwords.training.news.train import compression_members
from ownwords.training.reporting import Reporter

_ROUNDED_TO = 12  # tokens; groups are padded to a multiple, so that they can be batched
_ARC_WEIGHT, _KEEP_WEIGHT = 0.3, 0.3
_CONTRIBUTOR_WEIGHT = 0.3
_JOINED_WEIGHT = 2.5
_UNKNOWN = -1.0


@dataclass(frozen=True)
class Example:
    inputs: dict[str, NDArray[Any]]  # padded, and in half precision
    steps: Ints  # [i, j] over the group: where that step is in the flattened scores
    closed: Flags
    spellings: list[Flags]
    contributions: list[tuple[Ints, Flags]]  # a sentence's nodes, and its contributor over them
    arcs: Ints  # rows of (dependent, head)
    keep: Floats
    firsts: list[int]  # of each sentence, in the group

    def __len__(self) -> int:
        return len(self.keep)

    @cached_property
    def weight(self) -> float:
        """References that no single sentence can give are few, and all that teaches joining."""
        spelling, firsts = self.spellings[0], self.firsts
        has = np.logical_or.reduceat(spelling, firsts, axis=1)
        return 1.0 if has.all(axis=0).any() else _JOINED_WEIGHT


def _example(derived: Derived, analyser: Analyser) -> Example:
    group, at = derived.group, positions(derived.group)
    inputs = fusion_inputs(group)
    real = len(inputs["owner"])
    size = math.ceil(real / _ROUNDED_TO) * _ROUNDED_TO
    for name, array in inputs.items():
        padding = [
            (0, (size - real) * (axis in export.TOKEN_AXES[name]))
            for axis in range(1, array.ndim + 1)
        ]
        array = np.pad(
            array, padding, constant_values={"owner": -1, "attachment": -60}.get(name, 0)
        )
        inputs[name] = array.astype(np.float16) if array.dtype == np.float32 else array
    steps = path_over_group(np.arange(size * size, dtype=np.float32).reshape(size, size), group)

    # The full stop is forced on an output, so it is no part of the walk.
    closed = np.eye(group.size, dtype=np.bool_)
    closed[:, 0] = closed[-1] = closed[0, -1] = True
    is_stop = group.sentence.kind_array == Kind.STOP
    closed[is_stop] = closed[:, is_stop] = True

    keep = np.full((size, 2), _UNKNOWN, np.float32)
    keep[at, 0] = np.mean([each.matches.any(axis=0) for each in derived.spellings], axis=0)[1:-1]
    arcs, contributions = [], []
    for k, (analysis, block) in enumerate(zip(group.analyses, group.blocks, strict=True)):
        start = at[block[0] - 1] - 1
        wordings = list(derived.references)
        if derived.contributors and derived.contributors[k].strip(" ."):
            wording = analyser.tokenize(derived.contributors[k].replace("...", " "))
            wordings.append(analyser.analyse(wording))
            keep[start + 1 : start + 1 + len(block), 1] = 0
            said = np.array(derive(analysis, wordings[-1]).tokens, np.int64)
            keep[start + said, 1] = 1
            if len(said := said[analysis.sentence.kind_array[said] != Kind.STOP]):
                nodes = np.array([0, *block, group.size - 1])
                contributions.append((nodes, said[:, None] == np.arange(len(nodes))))
        for found in (derive(analysis, wording) for wording in wordings):
            pairs = zip(found.tokens, found.heads, strict=True) if found.exact else ()
            arcs += [(start + d, start + h) for d, h in pairs if not analysis.sentence.is_mark[d]]
    spellings = [each.matches for each in derived.spellings]
    return Example(
        inputs,
        steps.astype(np.int64),
        closed,
        spellings,
        contributions,
        np.array(arcs, np.int64).reshape(-1, 2),
        keep,
        [block[0] for block in group.blocks],
    )


def _tensors(batch: Sequence[Example]) -> dict[str, Tensor]:
    stacked = {
        name: torch.from_numpy(np.stack([e.inputs[name] for e in batch]))
        for name in batch[0].inputs
    }
    return {name: v.float() if v.is_floating_point() else v for name, v in stacked.items()}


def _path_loss(steps: Tensor, batch: Sequence[Example], contributor_weight: float) -> Tensor:
    """A contributor, within its own sentence, is one more example of what to keep."""
    gradient, value = np.zeros((len(batch), steps[0].numel()), np.float32), 0.0
    for row, (example, scores) in enumerate(zip(batch, steps.detach().numpy(), strict=True)):
        bigram = np.where(example.closed, -np.inf, scores.ravel()[example.steps])
        every = np.arange(len(bigram))
        targets = [
            (every, spelling, example.weight / len(example.spellings))
            for spelling in example.spellings
        ]
        targets += [(*each, contributor_weight) for each in example.contributions]
        for nodes, spelling, weight in targets:
            loss, change = walk_loss(bigram[np.ix_(nodes, nodes)], spelling)
            if loss < 300:  # past that, only a token twice running could spell it
                value += weight * loss
                np.add.at(gradient[row], example.steps[np.ix_(nodes, nodes)], weight * change)
    path = (steps.flatten(1) * torch.from_numpy(gradient)).sum()
    return path - path.detach() + value


def _loss(network: FusionNetwork, batch: list[Example]) -> Tensor:
    steps, heads, keep = network(*_tensors(batch).values())
    tree = -sum(heads[row][e.arcs[:, 0], e.arcs[:, 1]].sum() for row, e in enumerate(batch))
    gold = torch.from_numpy(np.stack([example.keep for example in batch]))
    tokens = torch.nn.functional.binary_cross_entropy_with_logits(
        keep, gold.clamp(min=0), (gold >= 0).float(), reduction="sum"
    )
    return (
        _path_loss(steps, batch, _CONTRIBUTOR_WEIGHT) + _ARC_WEIGHT * tree + _KEEP_WEIGHT * tokens
    )


def _dev_score(network: FusionNetwork, dev: list[Example]) -> float:
    """The references' probability, for each of their tokens."""
    loss = sum(_path_loss(network(*_tensors(b).values())[0], b, 0).item() for b in batches(dev))
    return math.exp(-loss / sum(len(example.spellings[0]) for example in dev))


def train_fusion(
    rows: Sequence[FusionRow],
    dev_rows: Sequence[FusionRow],
    *,
    start: Path,
    analyser: Analyser,
    output: Path,
    schedule: Schedule,
    corpora: list[str],
    reporter: Reporter,
) -> None:
    """Write a model to `output`, trained on from `start`: a fusion or a compression model."""
    torch.manual_seed(schedule.seed)
    earlier = read_manifest(start, "fuse", "compress")
    network = _starting_network(start, earlier)
    examples, dev = (
        [_example(each, analyser) for each in derive_rows(part, analyser, reporter)] if part else []
        for part in (rows, dev_rows)
    )
    if not examples:
        raise BadInputError("There is nothing to learn from: no row is usable.")
    scores = [
        fit(
            member,
            examples,
            partial(_loss, member),
            partial(_dev_score, member, dev) if dev else None,
            replace(schedule, seed=schedule.seed + k),
            reporter,
        )
        for k, member in enumerate(cast(list[FusionNetwork], network.members))
    ]
    export.save_network(network, _tensors(examples[:1]), ["steps", "heads", "keep"], output)
    analyser.copy_to(output / "analyser")
    details = {
        "scorer": "neural",
        "calibration": CALIBRATION,
        "members": len(network.members),
        "training": {
            "corpora": corpora,
            **vars(schedule),
            "dev": scores,
            "from": [earlier["training"]],
        },
    }
    write_manifest(output, "fuse", analyser.language, export.FILES, details)


def _starting_network(folder: Path, manifest: Manifest) -> FusionCommittee:
    if manifest["scorer"] != "neural":
        raise BadInputError(f"--from needs a neural model, and {folder} is not one.")
    if manifest["task"] == "compress":
        return FusionCommittee(list(map(FusionNetwork, compression_members(folder, manifest))))
    network = FusionCommittee(
        [FusionNetwork(CompressionNetwork()) for _ in range(manifest["members"])]
    )
    export.load_weights(network, folder)
    return network
