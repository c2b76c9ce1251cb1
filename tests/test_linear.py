"""The linear scorer: its features, its learner and its model folder."""

import hashlib
import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from conftest import COUNCIL, TRIMMED, records, start, trimmed, write_rows

import ownwords
from ownwords.score.linear.features import WEIGHTS_SHAPE
from ownwords.score.linear.parts import contributions, parts_of, score_parts, sentence_features
from ownwords.text.tokens import tokenize
from ownwords.training.derivation import derive_all
from ownwords.training.linear import perceptron
from ownwords.training.linear.kneser_ney import kneser_ney
from ownwords.training.linear.perceptron import Lesson, Mistake, learn
from ownwords.training.reporting import Reporter

UNSEEN = trimmed("goat", "the church", "Tuesday")
LINEAR = ["train", "compress", "pairs.jsonl", "--scorer", "linear"]


@pytest.fixture
def features(engine):
    analysis = engine.model.analyser.analyse(tokenize("Mary Smith bought a red house."))
    model = kneser_ney([["she", "bought", "a", "house", "."]])
    parts = ["bigram", "trigram", "arc", "sibling"]
    return sentence_features(analysis.sentence, analysis.parse, model, parts)


def test_scores_vectors_and_explanations_are_one_sum(features):
    weights = np.random.default_rng(0).normal(size=WEIGHTS_SHAPE).astype(np.float32)
    tokens, heads = [2, 3, 4, 6, 7], [3, 0, 6, 3, 3]
    score = score_parts(features, weights, 9).of(tokens, heads)
    total = 0.0
    for part, each in features.items():
        rows = parts_of(part, tokens, heads, 9)
        slots, values = each.vector(rows, np.ones(len(rows), np.float32))
        total += np.vdot(weights[slots], values)
    assert total == pytest.approx(score, abs=1e-2)
    named = contributions(features, weights, tokens, heads, 9)
    assert sum(named.values()) == pytest.approx(score, abs=1e-2)
    assert {
        "token: token place among capitals = last",
        "token: token coarse tag and label group = N subj",
        "token: token tag -1 0 1 = NNP VBD DT",
        "bigram: first function word = a",
        "bigram: probability under the language model",
        "trigram: first pair in the input; second pair in the input",
        "arc: dependent tag = NN; over JJ, in the input's tree, rightward",
        "arc: dependent label = dobj; in the input's tree",
        "sibling: head tag = VBD; sibling tag = NN; dependent tag = .; rightward",
    } <= named.keys()
    assert not any("dependent tag = NN; over NNP" in name for name in named)


def test_the_hash_that_stored_models_depend_on_is_unchanged(features):
    slots = [
        np.unique(each.vector(rows, np.ones(len(rows), np.float32))[0]).sum()
        for part, each in features.items()
        for rows in [parts_of(part, [2, 3, 6], [3, 0, 3], 9)]
    ]
    assert slots == [46740992, 10591232, 14713823, 26206010, 9406178]


@pytest.mark.parametrize(
    "decoder", ["dp-2gr", "dp-2gr-dep", "dp-dep2", "ilp-3gr", "ilp-3gr-dep", "ilp-2gr-sub"]
)
def test_each_objective_learns_an_editors_taste(linear_model, decoder):
    engine = ownwords.load(linear_model(decoder))
    assert engine.compress(UNSEEN["text"], words=7, exact=True).text == UNSEEN["references"][0]
    assert len(engine.compress(UNSEEN["text"]).text.split()) in range(5, 10)


@pytest.mark.parametrize(
    "flags",
    [
        ["--learner", "mira"],
        ["--inference", "relaxed"],
        ["--decoder", "ilp-dep", "--inference", "exact"],
    ],
)
def test_other_learners_and_inference(run, flags):
    write_rows(Path("pairs.jsonl"), [*TRIMMED, {"text": "A b c", "references": ["A z"]}])
    status, _, err = run(*LINEAR, *flags, "--epochs", 3, "-o", "mine")
    assert status == 0
    assert "In 1, deletion cannot reach" in err
    result = ownwords.load("mine").compress(UNSEEN["text"], words=7, exact=True)
    assert result.text == UNSEEN["references"][0]


def test_training_needs_no_pytorch(tmp_path):
    (tmp_path / "torch.py").write_text("raise ImportError")  # `python -m` looks here first
    write_rows(tmp_path / "pairs.jsonl", TRIMMED[:2])
    process = start(*LINEAR, "--epochs", 1, "-o", "mine", cwd=tmp_path)
    assert "Wrote mine" in process.communicate()[1]


def test_an_interrupted_run_resumes_to_the_same_weights(run, monkeypatch):
    write_rows(Path("pairs.jsonl"), TRIMMED)
    command = [*LINEAR, "--dev", "pairs.jsonl", "--epochs", 3, "--learner", "mira"]
    run(*command, "-o", "whole")
    update, steps = perceptron._update, []

    def interrupted(progress, *arguments):
        steps.append(progress.steps)
        if len(steps) == 5:
            raise KeyboardInterrupt
        update(progress, *arguments)

    monkeypatch.setattr(perceptron, "_update", interrupted)
    monkeypatch.setattr(perceptron, "_CHECKPOINT_SECONDS", 0)
    assert run(*command, "-o", "broken")[0] == 130
    assert "Resuming in epoch 2" in run(*command, "-o", "broken")[2]
    assert steps == [0, 1, 2, 3, 4, 4, 5, 6, 7, 8]
    whole, broken = (np.load(f"{name}/weights.npz")["weights"] for name in ("whole", "broken"))
    assert np.array_equal(whole, broken)


class AlwaysWrong:
    def __len__(self):
        return 1

    def mistake(self, weights, margin):
        return Mistake((np.array([7]), np.ones((1, 2), np.float32)), 1.0)


def test_weights_are_averaged_and_the_dev_set_stops_training(tmp_path):
    dev = iter([0.1, 0.5, 0.4, 0.3, 0.2, 0.9])
    weights, score = learn(
        [AlwaysWrong()], lambda _: [next(dev)], Lesson(9), tmp_path / "saved", "", Reporter()
    )
    assert (weights[7, 0], score) == (1.5, 0.5)  # the mean of 1 and 2
    assert next(dev) == 0.9


def test_a_comma_that_could_be_either_has_two_derivations(engine):
    source, reference = (
        engine.model.analyser.analyse(tokenize(text))
        for text in ("Ann , a nurse , left .", "Ann , left .")
    )
    assert sorted(d.tokens for d in derive_all(source, reference)) == [[1, 2, 6, 7], [1, 5, 6, 7]]
    assert len(derive_all(source, source)) == 1


def test_explain_lists_the_weightiest_features(run, linear_model):
    command = ["compress", "-t", UNSEEN["text"], "--words", 7, "--explain"]
    [record] = records(run(*command, "--model", linear_model("dp-2gr-dep"))[1])
    sizes = [abs(entry["weight"]) for entry in record["explanation"]]
    assert sizes == sorted(sizes, reverse=True) and sizes[-1] > 0
    assert all(e["feature"].startswith(("token", "bigram", "arc")) for e in record["explanation"])
    status, _, err = run(*command)
    assert (status, "only a linear model" in err) == (2, True)


def test_the_baseline_obeys_its_constraints(linear_model):
    engine = ownwords.load(linear_model("lm-3gr"))
    text = "She did not sell the farm (a big one) to Tom and Ann because it was dear."
    for result in engine.compress(text, guards=False, ladder=True, words=13).ladder:
        words = set(result.text.lower().rstrip(".").split())
        assert {"she", "not", "sell", "farm", "it", "was", "because"} <= words
        assert "big" not in words
        assert ("to" in words) == bool({"tom", "ann", "and"} & words)
        assert not {"tom", "ann"} <= words or "and" in words


def test_a_decoder_whose_parts_are_not_scored_lists_those_that_work(linear_model):
    with pytest.raises(
        ownwords.BadInputError, match=r"arc scores.*from: dp-2gr, ilp-2gr, lm-3gr\."
    ):
        ownwords.load(linear_model("dp-2gr")).compress(COUNCIL, decoder="dual-lp")


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


@pytest.mark.parametrize("damage", ["pickle", "objects", "cut", "entry", "scorer"])
def test_a_damaged_model_is_refused_and_runs_no_code(run, linear_model, damage):
    folder = Path(shutil.copytree(linear_model("dp-2gr"), "mine"))
    weights, manifest = folder / "weights.npz", json.loads((folder / "manifest.json").read_text())
    if damage == "objects":
        np.savez(weights, slots=np.array([Trap()]), weights=np.array([Trap()]))
    elif damage in ("pickle", "cut"):
        weights.write_bytes(
            pickle.dumps(Trap()) if damage == "pickle" else weights.read_bytes()[:99]
        )
    else:
        manifest |= {"bonuses": None} if damage == "entry" else {"scorer": "quantum"}
    manifest["files"]["weights.npz"] = hashlib.sha256(weights.read_bytes()).hexdigest()
    (folder / "manifest.json").write_text(json.dumps(manifest))
    status, _, err = run("compress", "-t", COUNCIL, "--model", folder)
    assert (status, "The model mine" in err) == (2, True)
    assert not Path("sprung").exists()
