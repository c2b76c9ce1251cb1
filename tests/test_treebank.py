import gzip

import pytest

from ownwords.errors import BadInputError
from ownwords.score.analyser import Analyser
from ownwords.text.tokens import tokenize
from ownwords.training.analyser import spacy_labels
from ownwords.training.analyser.spacy_labels import TeacherToken
from ownwords.training.analyser.train import from_treebank, known_heads
from ownwords.training.analyser.treebank import read_treebank

COPULA = (
    "Ann/PROPN/NNP/6/nsubj Lee/PROPN/NNP/1/flat is/AUX/VBZ/6/cop not/PART/RB/6/advmod "
    "in/ADP/IN/6/case Oslo/PROPN/NNP/0/root ./PUNCT/./6/punct"
)
LIST = (
    "Buy/VERB/VB/0/root tea/NOUN/NN/1/obj ,/PUNCT/,/4/punct jam/NOUN/NN/2/conj "
    "and/CCONJ/CC/6/cc figs/NOUN/NNS/2/conj"
)
SMALL_CLAUSE = "Let/VERB/VB/0/root us/PRON/PRP/1/obj go/VERB/VB/1/xcomp"
GERUND = "Win/VERB/VB/0/root by/SCONJ/IN/3/mark waiting/VERB/VBG/1/advcl"
RUN_ON = "Stop/VERB/VB/0/root it/PRON/PRP/3/nsubj rains/VERB/VBZ/1/parataxis"


def conllu(sentence):
    words = enumerate((word.split("/") for word in sentence.split()), 1)
    return "".join(
        f"{number}\t{form}\t_\t{kind}\t{tag}\t_\t{head}\t{relation}\t_\t_\n"
        for number, (form, kind, tag, head, relation) in words
    )


def converted(folder, block):
    path = folder / "trees.conllu"
    path.write_text(block)
    return from_treebank(read_treebank(path))[0].parse


@pytest.mark.parametrize(
    ("sentence", "heads", "labels"),
    [
        (COPULA, [2, 3, 0, 3, 3, 5, 3], "compound nsubj ROOT neg prep pobj punct"),
        (LIST, [0, 1, 2, 2, 4, 4], "ROOT dobj punct conj cc conj"),
        (SMALL_CLAUSE, [0, 3, 1], "ROOT nsubj ccomp"),
        (GERUND, [0, 1, 2], "ROOT prep pcomp"),
    ],
)
def test_a_tree_takes_the_analysers_scheme(tmp_path, sentence, heads, labels):
    parse = converted(tmp_path, conllu(sentence))
    assert (parse.heads[1:-1], parse.labels[1:-1]) == (heads, labels.split())


def test_what_the_schemes_dispute_is_left_open(tmp_path):
    assert known_heads(converted(tmp_path, conllu(RUN_ON)))[1:-1] == [False, True, False]


def test_a_bad_sentence_is_named_by_its_line(tmp_path):
    with pytest.raises(BadInputError, match=r"trees\.conllu:5: .* Penn tags"):
        converted(tmp_path, conllu(GERUND) + "\n" + conllu("Go/VERB/_/0/root"))


def test_an_analyser_learns_a_treebank_and_keeps_its_names(run, engine, tmp_path, monkeypatch):
    taught = [TeacherToken(0, 2, "VB", 0, "ROOT", "O")]
    monkeypatch.setattr(spacy_labels, "_label", lambda texts, _: ((text, taught) for text in texts))
    texts, trees, output = (tmp_path / name for name in ("a.jsonl", "b.conllu.gz", "analyser"))
    texts.write_text('{"text": "Go"}\n')
    trees.write_bytes(gzip.compress(conllu(COPULA.replace("/RB/", "/UH/")).encode()))
    shipped = engine.model.analyser
    options = ["--treebank", trees, "--from", shipped.folder, "--cache", tmp_path, "-o", output]
    run("train", "analyser", texts, *options, "--teacher", "none", "--epochs", "20")
    sentence = tokenize("Ann Lee is not in Oslo .")
    before, after = (
        a.analyse(sentence).parse for a in (shipped, Analyser(output, shipped.encoder))
    )
    assert (before.tags[4], after.tags[4]) == ("RB", "UH")
    assert after.names == before.names
