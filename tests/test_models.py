import json
import os
import shutil

import huggingface_hub
import numpy as np
import pytest
from conftest import COUNCIL, start

import ownwords
from ownwords.cache import cache_folder
from ownwords.score.model import DEFAULT_MODEL
from ownwords.score.pretrained import MINILM, VOCABULARY
from ownwords.text.tokens import tokenize


@pytest.fixture
def hub_copy(tmp_path):
    folder = tmp_path / "encoder"
    folder.mkdir()
    for file in (MINILM.weights, VOCABULARY):
        shutil.copy(MINILM.fetch(file), folder)
    return folder


@pytest.fixture
def offline(hub_copy, monkeypatch, tmp_path):
    def refuse(*_, **__):
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    monkeypatch.setenv("OWNWORDS_CACHE", str(tmp_path / "cache"))


def test_offline_the_message_names_the_remedy_and_the_remedy_works(engine, hub_copy, offline):
    with pytest.raises(ownwords.ModelError, match="--encoder DIR"):
        ownwords.load()
    expected = engine.compress(COUNCIL, words=7)
    assert ownwords.load(encoder=hub_copy).compress(COUNCIL, words=7) == expected
    assert ownwords.load().compress(COUNCIL, words=7) == expected


def test_another_encoder_is_refused(hub_copy):
    (hub_copy / "model_quantized.onnx").write_bytes(b"something else")
    with pytest.raises(ownwords.ModelError, match="is not the encoder"):
        ownwords.load(encoder=hub_copy)


def test_a_wrong_vocabulary_is_refused_and_leaves_no_trace(engine, hub_copy, offline):
    vocabulary = hub_copy / VOCABULARY
    right = vocabulary.read_bytes()
    vocabulary.write_bytes(right.replace(b'"council"', b'"counsil"'))
    with pytest.raises(ownwords.ModelError, match="is not the encoder"):
        ownwords.load(encoder=hub_copy)
    vocabulary.write_bytes(right)
    assert ownwords.load(encoder=hub_copy).compress(COUNCIL) == engine.compress(COUNCIL)


@pytest.mark.parametrize("name", ["layers.onnx", "layers.onnx.sha256", VOCABULARY])
def test_a_damaged_cache_is_built_again(engine, tmp_path, monkeypatch, name):
    monkeypatch.setenv("OWNWORDS_CACHE", str(tmp_path))
    ownwords.load()
    [path] = tmp_path.glob(f"encoder-*/{name}")
    whole = path.read_bytes()
    middle = len(whole) // 2
    path.write_bytes(whole[:middle] + bytes(middle // 2) + whole[middle + middle // 2 :])
    assert ownwords.load().compress(COUNCIL, words=7) == engine.compress(COUNCIL, words=7)
    assert path.read_bytes() == whole


def test_a_download_that_was_cut_off_is_not_kept(hub_copy, monkeypatch, tmp_path):
    half = tmp_path / "half"
    half.write_bytes((hub_copy / "model_quantized.onnx").read_bytes()[:1000])
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_, **__: half)
    monkeypatch.setenv("OWNWORDS_CACHE", str(tmp_path / "cache"))
    with pytest.raises(ownwords.ModelError, match="is not the encoder"):
        ownwords.load()
    assert not list(tmp_path.glob("cache/*/*"))


def test_offline_accurate_says_which_files_to_put_where(hub_copy, offline):
    wanted = r"model.safetensors and tokenizer.json .*FacebookAI/roberta-base into DIR/roberta-base"
    with pytest.raises(ownwords.ModelError, match=wanted):
        ownwords.load("accurate", encoder=hub_copy)


def test_a_run_writes_nothing_under_the_home(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "ORT_")) and k != "CI"}
    ownwords.load()
    environment = kept | {"HOME": str(home), "OWNWORDS_CACHE": str(cache_folder())}
    with start("compress", "--words", 7, "-t", COUNCIL, env=environment) as process:
        assert "not approve" in process.communicate()[0]
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 99}, "format version 99"),
        ({"task": "translate"}, "is for translate"),
        ({"encoder": {"name": "other", "sha256": "0"}}, "another encoder"),
        ({"files": {"network.onnx": "0"}}, "damaged"),
        ({"encoder": None}, "damaged"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused_by_name(tmp_path, change, message):
    folder = shutil.copytree(DEFAULT_MODEL, tmp_path / "mine")
    manifest = folder / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | change))
    with pytest.raises(ownwords.ModelError, match=f"mine .*{message}"):
        ownwords.load(folder)


def test_windows_give_each_token_its_own_vector(engine):
    words = ["river", "unbelievably", "seven", "purple", "quickly", "doctor", "because"] * 70
    embeddings = engine.model.analyser.encoder.encode(tokenize(" ".join(words)))[0, 1:-1]
    nearest = np.argmax(
        embeddings @ embeddings[7:14].T / np.linalg.norm(embeddings[7:14], axis=1), 1
    )
    assert nearest.tolist() == list(range(7)) * 70


def test_the_analyser_reads_a_plain_sentence(engine):
    parse = engine.model.analyser.analyse(tokenize("Mary Smith bought a house in Paris.")).parse
    assert parse.heads[1:6] == [2, 3, 0, 5, 3]
    assert parse.labels[1:6] == ["compound", "nsubj", "ROOT", "det", "dobj"]
    assert parse.tags[1:6] == ["NNP", "NNP", "VBD", "DT", "NN"]
    assert parse.names[1:4] == ["B-PERSON", "I-PERSON", "O"]
