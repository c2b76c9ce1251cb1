"""What the head that edits is trained to do: take an editor's path, and foresee a verdict."""

import numpy as np
import torch
from torch import Tensor

from ownwords.arrays import Doubles, Floats
from ownwords.formats.verdicts import FAULTS
from ownwords.training.editing.examples import Example
from ownwords.training.neural.path_crf import expected_steps, steps_of

_KEEP_WEIGHT = 0.3
_UNCUT = 0.3  # of a version
_VERDICT_WEIGHT = 0.8
_FAULT_WEIGHTS = torch.tensor([2.0, 1.0, 1.0])  # a false output is the rarest, and the worst
_VERSION_AS_VERDICT = 0.4  # a version is a good output, but no model chose it
_TEACHER_WEIGHT, _TEACHER_HARM_WEIGHT = 1.5, 3.0
_SHORTEST, _LONGEST = 0.3, 0.9  # the shares of a sentence at which a teacher is imitated


def edit_loss(batch: list[Example], bigrams: Tensor, harm: Tensor, keep: Tensor) -> Tensor:
    """The sum over the batch."""
    gradient, value = np.zeros(bigrams.shape, np.float32), 0.0
    kept, has_path = np.zeros(keep.shape, np.float32), np.zeros((len(batch), 1), np.float32)
    taught_harm, visits = np.zeros(harm.shape, np.float32), np.zeros(bigrams.shape, np.float32)
    for row, (example, scores) in enumerate(zip(batch, bigrams.detach().numpy(), strict=True)):
        targets = [(1.0, *_of_versions(example))] if example.versions else []
        if example.taught:
            targets.append((_TEACHER_WEIGHT, *_of_teacher(example, example.taught.bigram)))
        for weight, lengths, wanted in targets:
            normaliser, expected = expected_steps(scores, example.counts, lengths)
            value += weight * (normaliser - float((scores * wanted).sum()))
            gradient[row] += weight * (expected - wanted)
            kept[row], has_path[row] = wanted.sum(axis=0), 1
        if example.taught:  # its harm matters on the steps that either model would take
            taught_harm[row], visits[row] = example.taught.harm, (expected + wanted) / 2

    path = (bigrams * torch.from_numpy(gradient)).sum()
    tokens = torch.nn.functional.binary_cross_entropy_with_logits(
        keep, torch.from_numpy(kept.clip(0, 1)), torch.from_numpy(has_path), reduction="sum"
    )
    total = path - path.detach() + value + _KEEP_WEIGHT * tokens
    if visits.any():
        faulty = torch.from_numpy(1 - np.exp(-taught_harm))
        imitation = _surprise(harm, faulty, 1 - faulty) * torch.from_numpy(visits)
        total = total + _TEACHER_HARM_WEIGHT * imitation.sum()
    return total + _VERDICT_WEIGHT * _verdict_loss(batch, harm)


def _of_versions(example: Example) -> tuple[Doubles, Floats]:
    """The share of the versions that has each length, and that takes each step. The whole sentence
    counts too, or leaving it alone would look like the least likely thing to do."""
    outputs = [*example.versions, list(range(1, len(example) + 1))]
    shares = np.array([1.0] * len(example.versions) + [_UNCUT])
    shares /= shares.sum()
    lengths = np.bincount([example.counts[tokens].sum() for tokens in outputs], shares)
    steps = np.stack([steps_of(tokens, len(example) + 2) for tokens in outputs], axis=-1)
    return np.asarray(lengths, np.float64), steps @ shares.astype(np.float32)


def _of_teacher(example: Example, bigram: np.ndarray) -> tuple[Doubles, Floats]:
    words = example.counts.sum()
    lengths = np.zeros(int(_LONGEST * words) + 1)
    lengths[int(_SHORTEST * words) :] = 1
    lengths /= lengths.sum()
    return lengths, expected_steps(bigram.astype(np.float32), example.counts, lengths)[1]


def _verdict_loss(batch: list[Example], harm: Tensor) -> Tensor:
    """An output's label says that it has that fault and no worse one, and nothing of the rest."""
    outputs = [
        (row, tokens, label, weight)
        for row, example in enumerate(batch)
        for tokens, label, weight in [
            *((tokens, label, 1.0) for tokens, label in example.verdicts),
            *((tokens, 0, _VERSION_AS_VERDICT) for tokens in example.versions),
        ]
    ]
    if not outputs:
        return torch.zeros(())
    size = harm.shape[1]
    steps = [
        (number, (row * size + left) * size + right)
        for number, (row, tokens, _, _) in enumerate(outputs)
        for left, right in zip([0, *tokens], [*tokens, size - 1], strict=True)
        if right > left + 1
    ]
    owner, place = torch.tensor(steps, dtype=torch.int64).reshape(-1, 2).T
    totals = torch.zeros(len(outputs), len(FAULTS)).index_add(0, owner, harm.flatten(0, 2)[place])
    worst = torch.tensor([(label - 1) % (len(FAULTS) + 1) for _, _, label, _ in outputs])[:, None]
    faults = torch.arange(len(FAULTS))
    losses = _surprise(totals, (faults == worst).float(), (faults < worst).float())
    return losses @ torch.tensor([weight for *_, weight in outputs])


def _surprise(harm: Tensor, faulty: Tensor, sound: Tensor) -> Tensor:
    """Cross-entropy over the faults, where the chance of no fault is exp(-harm)."""
    return (sound * harm - faulty * (1e-5 - torch.expm1(-harm)).log()) @ _FAULT_WEIGHTS
