"""Training and running the thesis's systems on one corpus. Each finished step is kept on disk."""

import math
import time
from dataclasses import replace
from functools import cache
from statistics import fmean

import numpy as np
from common import RememberingAnalyser, Stderr, corpus, news_engine, resumable, sample

import ownwords
from ownwords.constraints.units import WORDS
from ownwords.decode import DECODERS, Budget, Constraints, decode, relax
from ownwords.decode.catalogue import find_decoder
from ownwords.decode.deadline import Deadline
from ownwords.evaluation.compression import measure, reference_length
from ownwords.pipeline.declaration import checked
from ownwords.pipeline.options import GuardOptions
from ownwords.pipeline.rewards import Rewards
from ownwords.pipeline.scoring import Scoring
from ownwords.text.tokens import tokenize
from ownwords.training.linear.compression import train_linear
from ownwords.training.linear.perceptron import Lesson
from ownwords.training.linear.rows import prepare
from ownwords.training.reporting import Reporter

EPOCHS = 5
TIME_LIMIT = 20  # seconds a sentence
# The rows and epochs of a model that is trained on its LP relaxation.
TRAINING_SAMPLES = {"ilp-3gr-dep": ({"broadcast": 300, "written": 600}, 2)}
TEST_SAMPLES = {
    **dict.fromkeys(["ilp-dep", "ilp-2gr-dep", "ilp-3gr", "ilp-3gr-dep", "lm-3gr"], 100),
    **dict.fromkeys(["ilp-2gr", "dual-lp", "dual-mst"], 200),
}


def model_of(system):
    """Decoders of one objective share the model of the first in the catalogue."""
    objective = DECODERS[system].parts, DECODERS[system].subtree
    alike = (name for name, other in DECODERS.items() if (other.parts, other.subtree) == objective)
    return system if system == "lm-3gr" else next(alike)


class Runs:
    def __init__(self, args, name):
        self.args, self.name, self.folder = args, name, args.work / name
        self.shipped = news_engine()
        self.analyser = self.shipped.model.analyser = RememberingAnalyser(
            self.shipped.model.analyser
        )
        self.model = cache(self._model)

    def pairs(self, split=None):
        return corpus(self.args, self.name, split)

    def _model(self, decoder, inference="auto"):
        folder = self.folder / "models" / (decoder + f"-{inference}" * (inference != "auto"))
        if not (folder / "manifest.json").exists():
            rows, epochs = TRAINING_SAMPLES.get(decoder, ({}, EPOCHS))
            if inference == "relaxed":
                rows, epochs = TRAINING_SAMPLES["ilp-3gr-dep"]
            train_linear(
                sample(self.pairs("train"), rows.get(self.name)),
                self.pairs("dev"),
                analyser=self.analyser,
                output=folder,
                lesson=Lesson(epochs, jobs=1),
                decoder=decoder,
                inference=inference,
                pretokenized=True,
                reporter=Stderr(f"{self.name} {decoder}"),
            )
        return ownwords.load(folder).model

    def piece(self, system, pair, unit=WORDS, inference="auto"):
        """A row as one sentence, scored and constrained as `compress --no-guards` does it."""
        analysis = self.analyser.analyse(tokenize(pair.text, pretokenized=True))
        model, decoder = self.model(model_of(system), inference), DECODERS[system]
        decoder.check_length(len(analysis.sentence))
        scoring = Scoring(model, decoder, checked(GuardOptions, {"guards": False}))
        return Rewards(scoring, unit).add(scoring.problem(analysis), analysis)

    def run(self, system, split=None, *, rate=None, psi=None, rows=None, solver=None):
        """The measures of each row, with how its decoding went."""
        pairs = sample(self.pairs(split), rows)
        title = "-".join(str(x) for x in (system, split or self.args.split, rate, psi, rows))

        def one(pair, time_limit=TIME_LIMIT):
            piece = self.piece(system, pair)
            words = len(pair.text.split())
            length = (
                max(math.floor(rate * words), 1) if rate else min(reference_length(pair), words)
            )
            rules = replace(piece.rules, budgets=[Budget(piece.prices(WORDS), length, length)])
            solve = find_decoder(solver or system, psi).solve
            started = time.perf_counter()
            found = solve(piece.scores, rules, Deadline.after(time_limit))
            seconds = time.perf_counter() - started
            [measures] = measure(
                self.shipped, [pair], [_record(piece, found)], pretokenized=True, jobs=1
            )
            facts = vars(found) if found else {"optimal": False, "converged_after": None}
            return {"id": pair.id, "seconds": seconds, "measures": measures, **facts}

        def warm_up():
            one(max(pairs[:10], key=lambda pair: len(pair.text)), time_limit=1)

        return resumable(self.folder / f"{title}.jsonl", pairs, one, warm_up)

    def test(self, system):
        return self.run(system, rows=TEST_SAMPLES.get(system))

    def relaxations(self, inference="auto"):
        """The tree's LP on the dev set with no other rule, and its rounding beside the ILP."""

        def one(pair):
            scores = self.piece("ilp-dep", pair, None, inference).scores
            words = len(pair.text.split())
            length = Budget.exactly(min(reference_length(pair), words), of=words)
            rules = {"free": Constraints.none(words), "reference": Constraints.none(words, length)}
            row = {}
            for name, constraints in rules.items():
                parts = relax("ilp-dep", scores, constraints).parts
                whole = [float(np.mean(parts[part][1] > 1 - 1e-6)) for part in ("token", "arc")]
                row[name] = [min(whole) == 1, *whole]
            rounded, exact = (
                decode(name, scores, rules["reference"], time_limit=TIME_LIMIT)
                for name in ("lp-dep-mst", "ilp-dep")
            )
            tokens = len(set(rounded.tokens) & set(exact.tokens)) / len(exact.tokens)
            arcs = len(_arcs(rounded) & _arcs(exact)) / len(exact.tokens)
            projective = is_projective(exact.heads, exact.tokens)
            return {**row, "rounding": [tokens == 1, arcs == 1, tokens, arcs, projective]}

        return resumable(self.folder / f"relaxations-{inference}.jsonl", self.pairs("dev"), one)

    def reachability(self):
        """For each training reference, the share of its arcs that the input's tree has."""

        def one(pair):
            [row] = prepare([pair], self.analyser, True, Reporter()) or [None]
            return [
                fmean(row.parse.heads[t] == h for h, t in zip(each.heads, each.tokens, strict=True))
                for each, *_ in (row.references if row else [])
            ]

        shares = resumable(self.folder / "reachability.jsonl", self.pairs("train"), one)
        return [share for row in shares for share in row]


def is_projective(heads, tokens):
    arcs = [sorted(arc) for arc in zip(heads, tokens, strict=True)]
    return not any(a < c < b < d for a, b in arcs for c, d in arcs)


def _arcs(structure):
    return set(zip(structure.heads, structure.tokens, strict=True))


def _record(piece, found):
    if found is None:
        return {"error": "infeasible"}
    record = {"text": piece.renderer.text(found.tokens)}
    if found.heads:
        spans, places = piece.renderer.sentence.spans, [0, *found.tokens]
        record["tree"] = [
            (*spans[t], places.index(h) - 1) for h, t in zip(found.heads, found.tokens, strict=True)
        ]
    return record
