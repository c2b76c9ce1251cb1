"""The join model's sieve, fitted on verdicts on grafts."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from ownwords.constraints.grafts import Features
from ownwords.formats.verdicts import LABELS
from ownwords.score.join_model import PARTS, Sieve
from ownwords.score.manifest import write_manifest
from ownwords.text.language import DEFAULT_LANGUAGE

_MEMBERS, _UNITS, _EPOCHS, _BATCH = 4, 32, 10, 128
_RAREST = 8  # examples that have a feature


def train_joins(
    features: Sequence[Features], labels: Sequence[str], output: Path, corpora: list[str]
) -> None:
    sieve = fit(features, labels)
    arrays: dict[str, Any] = {part: getattr(sieve, part).astype(np.float16) for part in PARTS}
    arrays["names"] = np.array(list(sieve.names))
    output.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(output / "weights.npz", **arrays)
    details = {"training": {"corpora": corpora, "verdicts": len(labels)}}
    write_manifest(output, "join", DEFAULT_LANGUAGE, ["weights.npz"], details)


def fit(features: Sequence[Features], labels: Sequence[str]) -> Sieve:
    """Several small networks, side by side as one that gives their mean log odds."""
    counts = Counter(name for each in features for name in each)
    names = sorted(name for name, count in counts.items() if count >= _RAREST)
    inputs = torch.tensor([[float(each.get(name, 0)) for name in names] for each in features])
    targets = torch.tensor([LABELS.index(label) for label in labels])
    torch.manual_seed(0)
    members = [_member(inputs, targets) for _ in range(_MEMBERS)]
    with torch.no_grad():
        return Sieve(
            Sieve.numbered(names),
            torch.cat([hidden.weight for hidden, _ in members]).T.numpy(),
            torch.cat([hidden.bias for hidden, _ in members]).numpy(),
            torch.cat([output.weight.T for _, output in members]).numpy() / _MEMBERS,
            torch.stack([output.bias for _, output in members]).mean(0).numpy(),
        )


def _member(inputs: torch.Tensor, targets: torch.Tensor) -> tuple[nn.Linear, nn.Linear]:
    hidden, output = nn.Linear(inputs.shape[1], _UNITS), nn.Linear(_UNITS, len(LABELS))
    network = nn.Sequential(nn.Dropout(0.1), hidden, nn.ReLU(), nn.Dropout(0.2), output)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3)
    steps = _EPOCHS * -(-len(inputs) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 6e-3, total_steps=steps)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(inputs)).split(_BATCH):
            optimiser.zero_grad()
            nn.functional.cross_entropy(network(inputs[batch]), targets[batch]).backward()
            optimiser.step()
            schedule.step()
    return hidden, output
