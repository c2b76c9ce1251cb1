from itertools import product
from pathlib import Path

import numpy as np
import pytest
from conftest import records, write_rows

import ownwords
from ownwords.decode.problem import along
from ownwords.score.group import Group
from ownwords.text.tokens import tokenize
from ownwords.training.fusion import walk_crf
from ownwords.training.fusion.spelling import spell
from ownwords.training.linear.fusion_amounts import gold_amounts
from ownwords.training.neural.path_crf import LENGTH_WEIGHT


def row(animal, day):
    """An editor who always takes the day from one sentence and the rest from the other."""
    return {
        "sentences": [f"A {animal} crossed the road slowly.", f"The {animal} was seen on {day}."],
        "references": [f"A {animal} crossed on {day}"],
    }


ROWS = [row(a, d) for a in ["dog", "cat", "fox", "hen"] for d in ["Monday", "Friday"]]
UNSEEN = row("goat", "Sunday")


def test_the_walk_loss_and_its_gradient_match_enumeration():
    bigram = np.random.default_rng(0).normal(size=(5, 5)).astype(np.float32)
    spelling = np.array([[0, 1, 0, 1, 0], [0, 0, 1, 0, 0]], dtype=bool)

    def enumerated(scores):
        def log_total(walks, sharpness=1):
            return np.log(sum(np.exp(sharpness * along(scores, w)) for w in walks)) / sharpness

        by_length = [list(product([1, 2, 3], repeat=length)) for length in (1, 2, 3)]
        return (
            (1 - LENGTH_WEIGHT) * log_total(by_length[1])
            + LENGTH_WEIGHT * log_total(walk for walks in by_length for walk in walks)
            - log_total([(1, 2), (3, 2)], walk_crf._SHARPNESS)
        )

    loss, gradient = walk_crf.walk_loss(bigram, spelling)
    assert loss == pytest.approx(enumerated(bigram), abs=1e-5)
    for index in np.ndindex(5, 5):
        nudged = bigram.astype(np.float64)
        nudged[index] += 1e-5
        slope = (enumerated(nudged) - enumerated(bigram)) / 1e-5
        assert gradient[index] == pytest.approx(slope, abs=1e-3)


def test_a_derivation_follows_the_syntax_and_shares_what_stays_ambiguous(engine):
    def present(*texts):
        *sources, reference = (engine.model.analyser.analyse(tokenize(text)) for text in texts)
        group = Group(sources)
        tokens, amounts = gold_amounts(group, spell(group, reference))["token"]
        return dict(zip(tokens[:, 0].tolist(), amounts.round(2).tolist(), strict=True))

    assert present("The cat ate fish", "The dog barked", "The dog ate") == {3: 1, 5: 1, 6: 1}
    assert present("Dogs bark", "Dogs bark", "Dogs bark") == dict.fromkeys([1, 2, 3, 4], 0.5)


@pytest.mark.parametrize(
    "flags",
    [
        ["--epochs", 14, "--learning-rate", 0.002],
        ["--scorer", "linear"],
        ["--scorer", "linear", "--decoder", "ilp-2gr-dep-oriented", "--learner", "mira"],
        ["--scorer", "linear", "--decoder", "ilp-2gr", "--inference", "relaxed"],
    ],
)
def test_training_teaches_a_new_taste(run, engine, flags):
    rows = write_rows(
        Path("rows.jsonl"), [*ROWS, {"sentences": ["A b", "A c"], "references": ["A z"]}]
    )
    status, _, err = run("train", "fuse", rows, *flags, "-o", "mine")
    assert (status, "In 1, the inputs cannot reach" in err) == (0, True)
    options, wanted = {"words": 5, "exact": True, "guards": False}, UNSEEN["references"][0] + "."
    assert engine.fuse(UNSEEN["sentences"], **options).text != wanted
    result = ownwords.fuse(
        UNSEEN["sentences"], model=Path("mine").resolve(), explain="linear" in flags, **options
    )
    assert result.text == wanted
    assert "linear" not in flags or result.explanation


def test_evaluate_scores_saved_records_as_it_scores_the_model(run):
    rows = write_rows(Path("rows.jsonl"), ROWS[:2])
    [ran] = records(run("evaluate", "fuse", rows, "--json", "-o", "out.jsonl")[1])
    [read] = records(run("evaluate", "fuse", rows, "--json", "--predictions", "out.jsonl")[1])
    assert {**ran, "signature": ""} == {**read, "signature": ""}
    assert 0 < ran["tree_f1"] < 100 and ran["failed"] == 0
