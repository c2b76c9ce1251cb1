import json
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
import torch
from conftest import COUNCIL, TRIMMED, write_rows

import ownwords
from ownwords.decode.problem import along
from ownwords.score.model import ACCURATE_MODEL
from ownwords.score.roberta.encoder import UPDATES, RobertaEncoder, spaced_forms
from ownwords.text.tokens import tokenize
from ownwords.training.editing.network import _severed
from ownwords.training.editing.roberta import TunedRoberta
from ownwords.training.neural import export
from ownwords.training.neural.path_crf import LENGTH_WEIGHT, expected_steps, steps_of

ANIMALS = ["dog", "cat", "fox", "hen", "goat", "cow", "pig", "duck", "horse", "mouse"]
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


def judged(animal, day):
    """From a judge who cannot do without the day."""
    return {
        "text": f"The old {animal} crossed the road on {day}.",
        "outputs": [
            {"text": f"The {animal} crossed the road on {day}.", "label": "good"},
            {"text": f"The old {animal} crossed the road.", "label": "False"},
            {"text": f"The {animal} crossed the road.", "label": "false"},
        ],
    }


def train(run, rows, *options):
    arguments = [write_rows(Path("rows.jsonl"), rows), "--cache", "cache", "-o", "mine", *options]
    return run("train", "compress", *arguments)


def test_expected_steps_at_several_lengths_match_enumeration():
    bigram = np.random.default_rng(0).normal(size=(7, 7)).astype(np.float32)
    counts, lengths = np.array([0, 1, 1, 0, 1, 1, 0]), np.array([0, 0.2, 0.5, 0.3])
    paths = [list(c) for size in range(6) for c in combinations(range(1, 6), size)]
    weights = np.exp([along(bigram, path) for path in paths])
    sizes = np.array([counts[path].sum() for path in paths])
    given_length = weights / np.bincount(sizes, weights)[sizes] * np.append(lengths, 0)[sizes]
    chances = (1 - LENGTH_WEIGHT) * given_length + LENGTH_WEIGHT * weights / weights.sum()
    expected = sum(chance * steps_of(path, 7) for chance, path in zip(chances, paths, strict=True))
    assert expected_steps(bigram, counts, lengths)[1] == pytest.approx(expected, abs=1e-5)


def test_severed_arcs_match_enumeration():
    torch.manual_seed(0)
    parent, costs = torch.rand(1, 7, 7).softmax(-1), torch.randn(1, 7, 8)
    severed = _severed(parent, costs)[0]
    for i, j in combinations(range(7), 2):
        inside = torch.tensor([i < token < j for token in range(7)]).float()
        leaving = (parent[0] @ (1 - inside) * inside) @ costs[0, :, :4]
        entering = (parent[0] @ inside * (1 - inside)) @ costs[0, :, 4:]
        assert torch.allclose(severed[i, j], torch.cat([leaving, entering]), atol=1e-5)


def test_verdicts_alone_teach_a_judges_taste_and_its_confidence(run, engine):
    dev = write_rows(Path("dev.jsonl"), [judged(*each) for each in product(ANIMALS, DAYS)])
    rows = [judged(*each) for each in product(["wolf", "bear", "deer", "boar"], DAYS)]
    assert train(run, rows, "--dev", dev, "--epochs", 12)[0] == 0
    text, options = (
        judged("lion", "Friday")["text"],
        {"words": 6, "drop": "Friday", "guards": False},
    )
    assert engine.compress(text, **options).confidence > 0.5
    assert ownwords.load("mine").compress(text, **options).confidence < 0.3
    assert ownwords.load("mine").compress(text, words=7).confidence > 0.7


def test_without_held_out_verdicts_a_model_claims_no_confidence(run):
    status, _, err = train(run, TRIMMED, "--epochs", 1)
    assert status == 0 and "gives no confidence" in err
    assert ownwords.load("mine").compress(COUNCIL, words=7).confidence is None


def test_a_new_head_learns_from_a_teacher_and_bare_text(run, engine):
    rows = [{"text": judged(*each)["text"]} for each in product(ANIMALS[:3], DAYS)]
    options = ["--analyser", engine.model.analyser.folder, "--learning-rate", 2e-3]
    assert train(run, rows, *options, "--teacher", engine.model.folder, "--epochs", 25)[0] == 0
    text, options = judged("goat", "Friday")["text"], {"exact": True, "guards": False}
    for words in (5, 7):
        taught = ownwords.load("mine").compress(text, words=words, **options)
        assert taught.text == engine.compress(text, words=words, **options).text


def test_rows_of_two_styles_train_both_heads(run, engine):
    headlines = write_rows(Path("headlines.jsonl"), TRIMMED)
    assert train(run, TRIMMED, "--headline", headlines, "--epochs", 1)[0] == 0
    for style in ("edit", "headline"):
        mine, shipped = (e.compress(COUNCIL, style=style) for e in (ownwords.load("mine"), engine))
        assert mine.score != shipped.score


def test_two_heads_vote(run, engine):
    assert train(run, TRIMMED, "--epochs", 1)[0] == 0
    starts = ["--from", engine.model.folder, "--from", Path("mine").rename("other")]
    assert train(run, TRIMMED, *starts, "--epochs", 0)[0] == 0
    assert json.loads(Path("mine/manifest.json").read_text())["members"] == 2
    assert "not approve" in ownwords.load("mine").compress(COUNCIL, words=7).text


@pytest.mark.parametrize(
    ("outputs", "message"),
    [("A", '"outputs" must be a list'), ([{"text": "A", "label": "fine"}], '"label" must be one')],
)
def test_a_bad_verdict_is_named(run, outputs, message):
    status, _, err = train(run, [{"text": "A b", "outputs": outputs}])
    assert status == 2 and f"rows.jsonl:1: {message}" in err


def test_raw_and_tokenized_text_read_alike():
    raw = tokenize("She said “I can’t” (twice) — then left.")
    spaced = tokenize("She said `` I ca n't '' ( twice ) --- then left .", pretokenized=True)
    assert spaced_forms(raw) == spaced_forms(spaced)
    assert "".join(spaced_forms(raw)) == ' She said "I can\'t" (twice) - then left.'


def test_the_encoder_that_runs_is_the_one_that_was_trained():
    tuned = TunedRoberta(None)
    export.load_weights(tuned, ACCURATE_MODEL, UPDATES)
    sentences = [tokenize("Unbelievably, it rained."), tokenize("We saw the dog.")]
    trained = tuned(sentences)
    running = RobertaEncoder(ACCURATE_MODEL, None)
    for sentence, layers in zip(sentences, trained.detach().numpy(), strict=True):
        difference = running.encode(sentence) - layers
        assert np.linalg.norm(difference) < 0.25 * np.linalg.norm(layers)  # two int8 roundings
    trained.sum().backward()
    assert all(weights.grad.any() for weights in tuned.parameters())
