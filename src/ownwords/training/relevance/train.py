"""Training the gate against several rivals, and the reader against the closest."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ownwords.arrays import Floats
from ownwords.errors import BadInputError
from ownwords.formats.questions import Question
from ownwords.score.answers.model import GATE
from ownwords.score.answers.windows import Window, Windows
from ownwords.score.manifest import write_manifest
from ownwords.score.pretrained import RERANKER
from ownwords.text.language import DEFAULT_LANGUAGE
from ownwords.training.neural.export import FILES, load_weights, save_network
from ownwords.training.neural.loop import Schedule, batches, fit
from ownwords.training.relevance.examples import Example, StoredInputs, example_of
from ownwords.training.relevance.network import Gate, Reader, log_total
from ownwords.training.reporting import Reporter

_BATCH = 2000  # the pieces of each example's longest window, summed
_MOST_FOR_GATE = 1600  # examples: it is small, and each has several windows
_ABSOLUTE = 0.3  # the weight of getting each chance right, beside that of the ranking
_SPANS = 0.5
_NEVER = -1e4


def train_relevance(
    questions: Sequence[Question],
    dev: Sequence[Question],
    *,
    start: Path | None,
    encoder: Path | None,
    cache: Path,
    output: Path,
    schedule: Schedule,
    corpora: list[str],
    reporter: Reporter,
) -> None:
    windows = Windows(encoder)
    examples, held_out = (
        [x for q in reporter.track(each, "Reading", len(each)) if (x := example_of(q, windows))]
        for each in (questions, dev)
    )
    reporter.say(
        f"{len(examples)} of {len(questions)} questions have an answer in their documents."
    )
    if not examples:
        raise BadInputError("No question's answer stands in its documents, word for word.")
    torch.manual_seed(schedule.seed)
    stored = StoredInputs(encoder, cache)
    gate, reader = Learner(Gate(), stored.for_gate), Learner(Reader(), stored.for_reader)
    if start:
        load_weights(gate.network, start / GATE)
        load_weights(reader.network, start)
    gate.fit(_sample(examples, schedule.seed), held_out, schedule, reporter)
    score = reader.fit(_narrowed(examples), _narrowed(held_out), schedule, reporter)
    gate.save(examples[0], output / GATE)
    reader.save(examples[0], output)
    details = {
        "reranker": {"name": RERANKER.name, "sha256": RERANKER.sha256},
        "corpora": corpora,
        "schedule": vars(schedule),
        "dev": score and round(score, 4),
    }
    files = [*FILES, *(f"{GATE}/{name}" for name in FILES)]
    write_manifest(output, "relevance", DEFAULT_LANGUAGE, files, details)


def _sample(examples: list[Example], seed: int) -> list[Example]:
    return random.Random(seed).sample(examples, min(len(examples), _MOST_FOR_GATE))


def _narrowed(examples: list[Example]) -> list[Example]:
    return [replace(example, rivals=example.rivals[:1]) for example in examples]


class Learner:
    def __init__(
        self, network: Gate | Reader, inputs_of: Callable[[Window], dict[str, Floats]]
    ) -> None:
        self.network, self._inputs_of = network, inputs_of

    def fit(
        self, examples: list[Example], dev: list[Example], schedule: Schedule, reporter: Reporter
    ) -> float | None:
        def dev_score() -> float:
            """The geometric mean of the chance that it gives to the right sentence."""
            misses = [self._losses(batch)[0] for batch in batches(dev, _BATCH)]
            return float(torch.exp(-torch.stack(misses).sum() / len(dev)))

        def loss(batch: list[Example]) -> Tensor:
            ranking, absolute, spans = self._losses(batch)
            return ranking + _ABSOLUTE * absolute + _SPANS * spans

        reporter.say(f"The {type(self.network).__name__.lower()}:")
        scorer: Callable[[], float] | None = dev_score if dev else None
        return fit(self.network, examples, loss, scorer, schedule, reporter, _BATCH)

    def save(self, example: Example, folder: Path) -> None:
        outputs = ["odds"] if isinstance(self.network, Gate) else ["odds", "edges"]
        save_network(self.network, self._inputs(example.windows[:1]), outputs, folder)

    def _losses(self, batch: list[Example]) -> tuple[Tensor, Tensor, Tensor]:
        """Of the ranking of the sentences, of each one's own chance, and of the answer's edges."""
        odds, edges, membership = self._run([w for example in batch for w in example.windows])
        first = 0
        ranking = absolute = spans = torch.zeros(())
        totals = None if edges is None else log_total(edges, membership)
        for example in batch:
            places = [(first + k, *p) for k, (_, own) in enumerate(example.answering) for p in own]
            window, stretch, start, end = torch.tensor(places).T
            is_gold = torch.zeros(odds.shape, dtype=torch.bool)
            is_gold[window, stretch] = True
            own = slice(first, first := first + len(example.windows))
            right = odds[own][is_gold[own]].logsumexp(0)
            ranking = ranking + odds[own].flatten().logsumexp(0) - right
            if edges is not None and totals is not None:
                span = edges[window, start, 0] + edges[window, end, 1] - totals[window, stretch]
                spans = spans + right - (span + odds[window, stretch]).logsumexp(0)
            # Of several sentences with the answer's words, only one need be the answer.
            wrong = torch.cat([odds[own][~is_gold[own]], -right[None]])
            absolute = absolute + nn.functional.softplus(wrong).sum()
        return ranking, absolute, spans

    def _run(self, windows: list[Window]) -> tuple[Tensor, Tensor | None, Tensor]:
        inputs = self._inputs(windows)
        outputs = self.network(**inputs)
        odds, edges = (outputs, None) if isinstance(self.network, Gate) else outputs
        counts = _padded([np.array([not s.is_title for s in w.stretches]) for w in windows])
        return odds.masked_fill(~counts, _NEVER), edges, inputs["membership"]

    def _inputs(self, windows: list[Window]) -> dict[str, Tensor]:
        each = list(map(self._inputs_of, windows))
        return {name: _padded([inputs[name] for inputs in each]) for name in each[0]}


def _padded(arrays: list[Floats]) -> Tensor:
    whole = np.zeros((len(arrays), *np.max([a.shape for a in arrays], axis=0)), arrays[0].dtype)
    for k, array in enumerate(arrays):
        whole[k : k + 1][:, *(slice(size) for size in array.shape)] = array
    return torch.from_numpy(whole)
