import gzip
from pathlib import Path

import numpy as np
import pytest
from conftest import TRIMMED, write_rows

import ownwords
from ownwords.formats.arpa import read_arpa
from ownwords.score.linear.language_model import LanguageModel
from ownwords.score.linear.store import load_linear
from ownwords.training.linear.kneser_ney import held_out_models, kneser_ney

ARPA = """\\data\\
ngram 1=5
ngram 2=2
ngram 3=1

\\1-grams:
-99\t<s>\t-0.5
-1.0\t</s>
-2.0\t<unk>
-0.7\tthe\t-0.3
-0.9\tdog\t-0.2

\\2-grams:
-0.1\t<s> the\t-0.05
-0.4\tthe dog\t-0.6

\\3-grams:
-0.02\t<s> the dog

\\end\\
"""


@pytest.mark.parametrize(
    "text", [ARPA, ARPA.replace("\t", " "), "\ufeffMade by SRILM\r\n" + ARPA.replace("\n", "\r\n")]
)
def test_an_arpa_model_backs_off(tmp_path, text):
    (tmp_path / "lm.gz").write_bytes(gzip.compress(text.encode()))
    model = LanguageModel(*read_arpa(tmp_path / "lm.gz"))
    trigrams = model.log_probabilities(["The", "dog", "barks"], 3)
    assert trigrams[0, 1, 2] == pytest.approx(-0.02)
    assert trigrams[3, 1, 2] == pytest.approx(-0.4)
    assert trigrams[1, 2, 4] == pytest.approx(-0.6 - 0.2 - 1.0)
    assert trigrams[0, 1, 3] == pytest.approx(-0.05 - 0.3 - 2.0)


@pytest.mark.parametrize(
    ("text", "message"),
    [("hello", "no .1-grams"), (ARPA[:-8], "cut short"), (ARPA.replace("-0.9", "x"), "lm:11")],
)
def test_a_broken_arpa_file_is_named(tmp_path, text, message):
    (tmp_path / "lm").write_text(text)
    with pytest.raises(ownwords.BadInputError, match=message):
        read_arpa(tmp_path / "lm")


def test_a_model_keeps_its_arpa_file_inside_it(run):
    Path("lm.arpa").write_text(ARPA)
    pairs = write_rows(Path("pairs.jsonl"), TRIMMED[:2])
    run(
        "train",
        "compress",
        pairs,
        "--scorer",
        "linear",
        "--arpa",
        "lm.arpa",
        "--epochs",
        1,
        "-o",
        "m",
    )
    assert load_linear(Path("m"))[1].log_probabilities(["dog"], 1)[1] == pytest.approx(-0.9)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_kneser_ney_sums_to_one_after_every_history(order):
    rng = np.random.default_rng(0)
    model = kneser_ney(rng.choice(list("abcde"), rng.integers(1, 6)).tolist() for _ in range(30))
    chances = 10 ** model.log_probabilities([*"abcde", "unknown"], order)
    assert chances[..., 1:].sum(axis=-1) == pytest.approx(1, abs=1e-4)


def test_kneser_ney_prefers_a_word_that_follows_many_others():
    model = kneser_ney([["san", "francisco"]] * 9 + [[word, "glasses"] for word in "abc"])
    _, francisco, glasses, _ = model.log_probabilities(["francisco", "glasses"], 1)
    assert glasses > francisco


def test_a_held_out_model_has_not_seen_its_sentence():
    sentences = [[word] for word in "abcde"]
    for [word], model in zip(sentences, held_out_models(sentences), strict=True):
        _, own, unknown, _ = model.log_probabilities([word, "z"], 1)
        assert own == unknown
