"""Fitting the reader to labels."""

import math
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ownwords.arrays import Ints
from ownwords.score.reader.questions import RELATIONS, WORD_LABELS, Role
from ownwords.training.reader.network import Answers, ReaderNetwork

UNKNOWN = -1
_BATCH, _RATE, _WARM_UP = 32, 1.2e-4, 0.06
_FIXED_LAYERS = 4  # the lowest, whose matrices stay as they are
_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


class Example(NamedTuple):
    pieces: Ints
    roles: Ints
    label: int  # a relation's number or a verdict's, as the question has it
    words: Ints  # [piece, word label]: 0, 1 or `UNKNOWN`


class _Batch(NamedTuple):
    pieces: Tensor
    roles: Tensor
    labels: Tensor
    words: Tensor


def teach(network: ReaderNetwork, examples: Sequence[Example], epochs: int) -> None:
    network.to(_DEVICE).train()
    for each in network.layers[:_FIXED_LAYERS].parameters():
        each.requires_grad_(each.ndim == 1)
    trained = [each for each in network.parameters() if each.requires_grad]
    steps = epochs * math.ceil(len(examples) / _BATCH)
    optimiser = torch.optim.AdamW(trained, _RATE, betas=(0.9, 0.98), eps=1e-6, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
    )
    for batch in (each for _ in range(epochs) for each in _batches(examples)):
        optimiser.zero_grad()
        _loss(network(batch.pieces, batch.roles), batch).backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        schedule.step()


def _loss(answers: Answers, batch: _Batch) -> Tensor:
    relations, verdicts = answers.whole.split(len(RELATIONS), dim=1)
    asked = torch.where(batch.roles[:, :1] == Role.PAIR, relations, verdicts)
    is_known = batch.words != UNKNOWN
    words = functional.binary_cross_entropy_with_logits(
        answers.words, batch.words.clamp(min=0).float(), is_known.float(), reduction="sum"
    )
    return functional.cross_entropy(asked, batch.labels) + 0.1 * words / len(batch.labels)


def _batches(examples: Sequence[Example]) -> Iterator[_Batch]:
    """Each of about one length."""
    ordered = sorted(examples, key=lambda each: len(each.pieces) + 4 * random.random())
    starts = range(0, len(ordered), _BATCH)
    return (_batch(ordered[k : k + _BATCH]) for k in random.sample(starts, len(starts)))


def _batch(examples: Sequence[Example]) -> _Batch:
    size = 8 * math.ceil(max(len(each.pieces) for each in examples) / 8)
    pieces, roles = np.zeros((2, len(examples), size), np.int64)
    words = np.full((len(examples), size, len(WORD_LABELS)), UNKNOWN)
    for row, each in enumerate(examples):
        used = row, slice(len(each.pieces))
        pieces[used], roles[used], words[used] = each.pieces, each.roles, each.words
    labels = np.array([each.label for each in examples])
    arrays = pieces, roles, labels, words
    return _Batch(*(torch.from_numpy(x).to(_DEVICE, non_blocking=True) for x in arrays))
