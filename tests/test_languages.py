"""A second language needs a folder and a model, and no change elsewhere."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import write_rows

import ownwords
from ownwords.score.encoder import Encoder
from ownwords.score.manifest import SHIPPED
from ownwords.score.model import analyser_of
from ownwords.training.analyser import spacy_labels
from ownwords.training.analyser.spacy_labels import TeacherToken

PACKAGE = Path(ownwords.__file__).parent
EVERY_VERB = r"""
import sys
from pathlib import Path

import ownwords
from ownwords.cli.app import main

ownwords.__path__.append(".")
mill = "The old mill on the river burned down on Friday. It had stood empty for a very long time."
cue = "1\n00:00:01,000 --> 00:00:03,000\nKen, I really must go to the old ferry at nine.\n"
groups = ["Acme sued Borden in April.", "The firm sued Borden for patent theft."]
assert "old" in ownwords.compress(mill, words=5, keep="mill", query="mill", model="compress").text
assert ownwords.summarize(mill, words=8, query="What burned?", model="compress").text
assert ownwords.fuse(groups, words=6, model="fuse").text
assert ownwords.align(*groups, model="align").links
assert "Ken" not in ownwords.subtitles(cue, model="compress", keep="ferry").text
Path("in.srt").write_text(cue)
sys.argv = ["ownwords", "subtitles", "in.srt", "--model", "compress", "--cps", "21"]
try:
    main()
finally:
    print([name for name in sys.modules if name.startswith("ownwords.english")])
"""
OWN_RULE = """
@register_rule("truth", "The [old] mill burned.")
def age(r):
    return [needs(word + 1, word) for word in r.spelled("old")]
"""


def model_for(language, task, folder):
    shutil.copytree(SHIPPED / task, folder / task)
    shutil.copytree(analyser_of(SHIPPED / task), folder / task / "analyser", dirs_exist_ok=True)
    for path in (folder / task).rglob("manifest.json"):
        path.write_text(json.dumps({**json.loads(path.read_bytes()), "language": language}))
    return folder / task


def scots_in(folder):
    scots = folder / "scots"
    shutil.copytree(PACKAGE / "english", scots, ignore=shutil.ignore_patterns("__pycache__"))
    for path in scots.rglob("*.py"):
        source = path.read_text("utf-8").replace("ownwords.english", "ownwords.scots")
        path.write_text(source + OWN_RULE * (path == scots / "guards/__init__.py"), "utf-8")
    return scots


def test_every_verb_runs_on_another_folder_and_imports_no_english(tmp_path):
    scots = scots_in(tmp_path)
    with (scots / "lexicon.txt").open("a", encoding="utf-8") as lexicon:
        lexicon.write("ken: opening_filler\n")
    for task in ("compress", "fuse", "align"):
        model_for("scots", task, tmp_path)
    command = [sys.executable, "-c", EVERY_VERB]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith("ferry at nine.\n[]\n") and "Ken" not in done.stdout


def test_an_analyser_and_a_model_over_it_learn_in_another_language(run, tmp_path, monkeypatch):
    monkeypatch.setattr(ownwords, "__path__", [*ownwords.__path__, str(scots_in(tmp_path).parent)])
    taught = [TeacherToken(0, 4, "VB", 0, "ROOT", "O"), TeacherToken(5, 9, "RB", 0, "advmod", "O")]
    monkeypatch.setattr(spacy_labels, "_label", lambda texts, _: ((text, taught) for text in texts))
    read, encode = set(), Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda e, s: read.add(s.language.name) or encode(e, s))
    rows = write_rows(Path("rows.jsonl"), [{"text": "Gang hame", "references": ["Gang"]}])

    distil = ["train", "analyser", rows, "--teacher", "none", "--epochs", 1, "--cache", "cache"]
    assert run(*distil, "--language", "scots", "-o", "parser")[0] == 0
    linear = ["--scorer", "linear", "--decoder", "dp-2gr", "--epochs", 1, "--jobs", 1]
    assert run("train", "compress", rows, *linear, "--analyser", "parser", "-o", "mine")[0] == 0
    assert read == {"scots"} == {ownwords.load("mine").model.language.name}

    assert "no folder for welsh" in run(*distil, "--language", "welsh", "-o", "new")[2]
    assert "for scots" in run(*distil, "--language", "english", "--from", "parser", "-o", "new")[2]


@pytest.mark.parametrize("language", ["welsh", "cli", "../english", 7])
def test_a_model_for_a_language_that_is_not_installed_is_refused(language, tmp_path):
    with pytest.raises(ownwords.ModelError, match="which this ownwords lacks"):
        ownwords.load(model_for(language, "align", tmp_path))
