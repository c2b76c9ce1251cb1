"""The averaged minibatch perceptron (Thadani 2015, 3.5.1), and MIRA (9.1.4), for any task."""

import hashlib
import random
import time
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np

from ownwords.arrays import Doubles, Floats, Ints
from ownwords.score.analyser import Analyser
from ownwords.score.linear.features import WEIGHTS_SHAPE
from ownwords.training.reporting import Reporter
from ownwords.workers import in_order

CHECKPOINT = "checkpoint.npz"
_MINIBATCH = 4
_PATIENCE = 3  # epochs with no better dev score
_LONGEST_MIRA_STEP = 0.01
_CHECKPOINT_SECONDS = 20

# Rows of the weights, which may repeat, and the values for each.
Vector = tuple[Ints, Floats]


@dataclass(frozen=True)
class Mistake:
    difference: Vector  # the reference's features less the output's
    loss: float


class Instance(Protocol):
    def __len__(self) -> int: ...

    def mistake(self, weights: Floats, margin: bool) -> Mistake | None:
        """Decode. With `margin`, an output's loss counts in its favour."""


@dataclass(frozen=True)
class Lesson:
    epochs: int
    seed: int = 0
    learner: str = "perceptron"
    jobs: int | None = None

    def summary(
        self, corpora: Sequence[str], inference: str, arpa: Path | None, dev: float | None
    ) -> dict[str, object]:
        """For a model's manifest."""
        return {
            "corpora": corpora,
            **{name: getattr(self, name) for name in ("learner", "epochs", "seed")},
            "inference": inference,
            "language_model": arpa.name if arpa else "Kneser-Ney",
            "dev": dev,
        }


def fingerprint_of(lesson: Lesson, analyser: Analyser, arpa: Path | None, *settings: object) -> str:
    """Of all that decides a run's course. More epochs only continue it."""
    run = lesson.seed, lesson.learner, analyser.manifest["files"], arpa and arpa.stat().st_size
    return hashlib.sha256(ascii((run, settings)).encode()).hexdigest()


@dataclass
class _Progress:
    weights: Floats = field(default_factory=lambda: np.zeros(WEIGHTS_SHAPE, np.float32))
    # Each update times its step, from which the average follows without touching every weight.
    weighted: Doubles = field(default_factory=lambda: np.zeros(WEIGHTS_SHAPE))
    best: Floats = field(default_factory=lambda: np.zeros(WEIGHTS_SHAPE, np.float32))
    steps: int = 0
    loss: float = 0.0  # so far in this epoch
    dev_scores: list[list[float]] = field(default_factory=list)

    def averaged(self) -> Floats:
        return np.asarray(self.weights - self.weighted / max(self.steps, 1), dtype=np.float32)

    def save(self, path: Path, fingerprint: str) -> None:
        slots = np.flatnonzero(self.weights[:, 0].astype(bool) | self.weighted[:, 0].astype(bool))
        draft = path.with_suffix(".part")
        with draft.open("wb") as file:
            np.savez(
                file,
                fingerprint=fingerprint,
                slots=slots,
                weights=self.weights[slots],
                weighted=self.weighted[slots],
                best=self.best[slots],
                steps=self.steps,
                loss=self.loss,
                dev_scores=self.dev_scores,
            )
        draft.replace(path)

    @classmethod
    def load(cls, path: Path, fingerprint: str) -> "_Progress":
        """A fresh start, unless the checkpoint is whole and of this very run."""
        progress = cls()
        try:
            with np.load(path, allow_pickle=False) as saved:
                if saved["fingerprint"] == fingerprint:
                    for name in ("weights", "weighted", "best"):
                        getattr(progress, name)[saved["slots"]] = saved[name]
                    progress.steps, progress.loss = int(saved["steps"]), float(saved["loss"])
                    progress.dev_scores = saved["dev_scores"].tolist()
        except (OSError, ValueError, LookupError, EOFError, zipfile.BadZipFile):
            return cls()
        return progress


def learn(
    instances: Sequence[Instance],
    dev_score: Callable[[Floats], list[float]] | None,
    lesson: Lesson,
    checkpoint: Path,
    fingerprint: str,
    reporter: Reporter,
) -> tuple[Floats, float | None]:
    """The averaged weights of the last epoch that `dev_score` cannot tell from the best.

    Also the best mean dev score. `dev_score` gives one for each instance, and a dev set is often
    so small that its best epoch is luck, so only a fall past the standard error counts.
    A run that finds a `checkpoint` with its own `fingerprint` goes on from it, to the same result.
    """
    progress = _Progress.load(checkpoint, fingerprint)
    per_epoch = -(-len(instances) // _MINIBATCH)
    if progress.steps:
        reporter.say(f"Resuming in epoch {progress.steps // per_epoch + 1}.")
    scores, saved_at = progress.dev_scores, time.monotonic()
    for epoch in range(progress.steps // per_epoch + 1, lesson.epochs + 1):
        if scores and len(scores) - 1 - _peak(scores) >= _PATIENCE:
            reporter.say(f"The dev score has not risen since epoch {_peak(scores) + 1}.")
            break
        batches = _minibatches(instances, f"{lesson.seed} {epoch}")[progress.steps % per_epoch :]
        for batch in reporter.track(batches, f"Epoch {epoch}", len(batches)):
            _update(progress, batch, lesson)
            if time.monotonic() - saved_at > _CHECKPOINT_SECONDS and progress.steps % per_epoch:
                progress.save(checkpoint, fingerprint)
                saved_at = time.monotonic()
        line = f"Epoch {epoch} of {lesson.epochs}: loss {progress.loss / len(instances):.3f}"
        averaged, progress.loss = progress.averaged(), 0.0
        if dev_score:
            scores.append(dev_score(averaged))
            line += f", dev {100 * np.mean(scores[-1]):.2f}"
        fall = np.subtract(scores[_peak(scores)], scores[-1]) if scores else np.zeros(1)
        if fall.mean() <= fall.std() / np.sqrt(len(fall)):
            progress.best = averaged
        progress.save(checkpoint, fingerprint)
        reporter.say(line)
    return progress.best, float(np.mean(scores[_peak(scores)])) if scores else None


def _peak(scores: list[list[float]]) -> int:
    return int(np.mean(scores, axis=1).argmax())


def _minibatches(instances: Sequence[Instance], seed: str) -> list[list[Instance]]:
    """Each of instances of like size, so that no worker waits long for another."""
    shuffler = random.Random(seed)
    by_size = sorted(shuffler.sample(list(instances), len(instances)), key=len)
    batches = [by_size[first : first + _MINIBATCH] for first in range(0, len(by_size), _MINIBATCH)]
    shuffler.shuffle(batches)
    return batches


def _update(progress: _Progress, batch: list[Instance], lesson: Lesson) -> None:
    weights, is_mira = progress.weights, lesson.learner == "mira"
    mistakes = list(
        filter(None, in_order(lambda i: i.mistake(weights, is_mira), batch, lesson.jobs))
    )
    if mistakes:
        slots, slot_of = np.unique(
            np.concatenate([mistake.difference[0] for mistake in mistakes]), return_inverse=True
        )
        values = np.concatenate([mistake.difference[1] for mistake in mistakes])
        change = np.stack([np.bincount(slot_of, column) for column in values.T], axis=1)
        loss = sum(mistake.loss for mistake in mistakes)
        rate = 1 / len(mistakes)
        if is_mira:  # the least change that puts the references ahead by the loss
            shortfall = max(loss - float(np.vdot(weights[slots], change)), 0)
            rate = min(shortfall / max(float(np.vdot(change, change)), 1e-9), _LONGEST_MIRA_STEP)
        weights[slots] += rate * change
        progress.weighted[slots] += progress.steps * rate * change
        progress.loss += loss
    progress.steps += 1
