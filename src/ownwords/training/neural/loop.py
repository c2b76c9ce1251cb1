"""The optimiser loop that every network shares."""

import copy
import math
import random
from collections import defaultdict
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor, nn

from ownwords.training.reporting import Reporter

Example = TypeVar("Example", bound=Sized)
_BATCH_TOKENS = 800


@dataclass(frozen=True)
class Schedule:
    epochs: int
    learning_rate: float
    seed: int


def fit(
    network: nn.Module,
    examples: Sequence[Example],
    loss: Callable[[list[Example]], Tensor],
    dev_score: Callable[[], float] | None,
    schedule: Schedule,
    reporter: Reporter,
    batch_tokens: int = _BATCH_TOKENS,
) -> float | None:
    """Train with a summed `loss`; end on the epoch with the best `dev_score`, and return that."""
    if not schedule.epochs:
        return None
    shuffler = random.Random(schedule.seed)
    torch.set_flush_denormal(True)
    steps = schedule.epochs * len(batches(examples, batch_tokens))
    optimiser = torch.optim.AdamW(
        network.parameters(), schedule.learning_rate, (0.9, 0.98), weight_decay=0.03, fused=True
    )
    warm_up = min(150, math.ceil(steps / 10))
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, 1) * (1 - step / steps)
    )
    best: tuple[float, dict[str, Tensor]] | None = None
    for epoch in range(1, schedule.epochs + 1):
        network.train()
        order = batches(shuffler.sample(list(examples), len(examples)), batch_tokens)
        shuffler.shuffle(order)
        total = 0.0
        for batch in reporter.track(order, f"Epoch {epoch}", len(order)):
            value = loss(batch)
            (value / batch_tokens).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
            rates.step()
            optimiser.zero_grad()
            total += value.item()
        network.eval()
        line = f"Epoch {epoch} of {schedule.epochs}: loss {total / len(examples):.3f}"
        if dev_score:
            with torch.no_grad():
                score = dev_score()
            line += f", dev {100 * score:.2f}"
            if best is None or score >= best[0]:
                best = score, copy.deepcopy(network.state_dict())
        reporter.say(line)
    if best is None:
        return None
    network.load_state_dict(best[1])
    return best[0]


def batches(examples: Sequence[Example], tokens: int = _BATCH_TOKENS) -> list[list[Example]]:
    """Groups of equally long examples, of about `tokens` tokens at most."""
    by_length = defaultdict(list)
    for example in examples:
        by_length[len(example)].append(example)
    groups = []
    for length, group in by_length.items():
        count = min(math.ceil(len(group) * length / tokens), len(group))
        groups += [group[start::count] for start in range(count)]
    return groups
