from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import torch
from conftest import write_rows

import ownwords
from ownwords.decode.problem import along
from ownwords.score.analyser import Analyser
from ownwords.text.tokens import tokenize
from ownwords.training.analyser import spacy_labels
from ownwords.training.analyser.spacy_labels import TeacherToken
from ownwords.training.analyser.train import project, train_analyser
from ownwords.training.derivation import derive
from ownwords.training.neural.loop import Schedule
from ownwords.training.neural.path_crf import LENGTH_WEIGHT, path_loss
from ownwords.training.news.network import _cut_features
from ownwords.training.reporting import Reporter


def test_the_path_loss_and_its_gradient_match_enumeration():
    bigram = np.random.default_rng(0).normal(size=(7, 7)).astype(np.float32)
    counts, gold = np.array([0, 1, 1, 0, 1, 1, 0]), np.array([1, 3, 5])

    def enumerated(scores):
        paths = [list(c) for size in range(6) for c in combinations(range(1, 6), size)]
        weights = np.exp([along(scores, path) for path in paths])
        same_length = weights[[counts[path].sum() == 2 for path in paths]].sum()
        total = (1 - LENGTH_WEIGHT) * np.log(same_length) + LENGTH_WEIGHT * np.log(weights.sum())
        return total - along(scores, gold.tolist())

    loss, gradient = path_loss(bigram, counts, gold)
    assert loss == pytest.approx(enumerated(bigram), abs=1e-5)
    for index in np.ndindex(7, 7):
        nudged = bigram.astype(np.float64)
        nudged[index] += 1e-5
        assert gradient[index] == pytest.approx(
            (enumerated(nudged) - enumerated(bigram)) / 1e-5, abs=1e-3
        )


def test_cut_features_count_what_a_cut_does_to_a_tree():
    heads = [0, 2, 3, 0, 6, 6, 3, 7]
    orphans, subtrees, _ = _cut_features(torch.eye(8)[heads][None])
    for i, j in combinations(range(8), 2):
        cut = range(i + 1, j)
        assert orphans[0, i, j] == min(
            sum(h in cut and d not in cut for d, h in enumerate(heads)), 2
        )
        assert 2 * subtrees[0, i, j] == min(sum(heads[d] not in cut for d in cut), 4)


def test_a_derivation_takes_the_article_that_belongs_to_the_noun(engine):
    def analyse(text):
        return engine.model.analyser.analyse(tokenize(text))

    source = analyse("The man took the bus and the train home.")
    found = derive(source, analyse("The man took the train."))
    assert (found.tokens, found.heads, found.exact) == (
        [1, 2, 3, 7, 8, 10],
        [2, 3, 0, 8, 3, 3],
        True,
    )
    assert not derive(source, analyse("The man took the tram.")).exact


TAUGHT = [
    TeacherToken(0, 1, "NN", 2, "compound", "B-PRODUCT"),
    TeacherToken(1, 2, "HYPH", 2, "punct", "I-PRODUCT"),
    TeacherToken(2, 7, "NNS", 3, "nsubj", "I-PRODUCT"),
    TeacherToken(8, 12, "VBP", 3, "ROOT", "O"),
]


def test_the_teachers_pieces_of_one_word_become_one_token():
    parse = project(tokenize("E-bikes sell"), TAUGHT)
    assert (parse.heads[1:3], parse.labels[1:3]) == ([2, 0], ["nsubj", "ROOT"])
    assert parse.names[1:3] == ["B-PRODUCT", "O"]


def test_an_analyser_learns_its_teachers_labels(engine, tmp_path, monkeypatch):
    monkeypatch.setattr(spacy_labels, "_label", lambda texts, _: ((text, TAUGHT) for text in texts))
    encoder = engine.model.analyser.encoder
    train_analyser(
        ["E-bikes sell"],
        [],
        teacher="made-up",
        start=None,
        output=tmp_path / "analyser",
        encoder=encoder,
        cache=tmp_path,
        schedule=Schedule(20, 2e-3, 0),
        corpora=[],
        reporter=Reporter(),
    )
    sentence = tokenize("E-bikes sell")
    assert Analyser(tmp_path / "analyser", encoder).analyse(sentence).parse == project(
        sentence, TAUGHT
    )


def test_training_teaches_the_shipped_head_a_new_taste(run, engine):
    def row(animal, day):
        text = f"The {animal} crossed the road on {day}."
        return {"text": text, "references": [f"The {animal} crossed on {day}."]}

    rows = [row(a, d) for a in ["dog", "cat", "fox", "hen"] for d in ["Monday", "Friday"]]
    pairs = write_rows(Path("pairs.jsonl"), [*rows, {"text": "A b c", "references": ["A z"]}])
    status, _, err = run(
        "train", "compress", pairs, "--epochs", 12, "--cache", "cache", "-o", "mine"
    )
    assert status == 0
    assert "In 1, deletion cannot reach" in err
    unseen = row("goat", "Sunday")
    options = {"words": 5, "guards": False}
    assert engine.compress(unseen["text"], **options).text != unseen["references"][0]
    assert ownwords.load("mine").compress(unseen["text"], **options).text == unseen["references"][0]


def test_a_bad_training_row_is_named(run):
    pairs = write_rows(Path("pairs.jsonl"), [{"text": "A b", "references": ["A"]}, {"text": "A b"}])
    status, _, err = run("train", "compress", pairs, "-o", "mine")
    assert status == 2
    assert 'pairs.jsonl:2: "references"' in err
