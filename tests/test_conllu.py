from pathlib import Path

import pytest
from conftest import records

from ownwords.formats.conllu import parse_sentence

BLOCK = """# sent_id = s1
# text = Yesterday he didn't buy a very old map.
# reference = He didn't buy a map.
1 Yesterday yesterday NOUN NN _ 5 obl:tmod _ _
2 he he PRON PRP _ 5 nsubj _ _
3-4 didn't _ _ _ _ _ _ _ _
3 did do AUX VBD _ 5 aux _ _
4 n't not PART RB _ 5 advmod _ _
5 buy buy VERB VB _ 0 root _ _
6 a a DET DT _ 9 det _ _
7 very very ADV RB _ 8 advmod _ _
8 old old ADJ JJ _ 9 amod _ _
9 map map NOUN NN _ 5 obj _ SpaceAfter=No
10 . . PUNCT . _ 5 punct _ _
"""
SENTENCE = "".join(
    line if line.startswith("#") else line.replace(" ", "\t") for line in BLOCK.splitlines(True)
)
CUT = ["--drop", "very", "--drop", "yesterday", "--keep", "old", "--no-guards"]


def test_the_output_is_conllu_of_the_kept_words(run):
    Path("in.conllu").write_text(SENTENCE)
    status, out, _ = run("compress", "in.conllu", "--words", 6, *CUT, "--decoder", "ilp-2gr-sub")
    parsed = parse_sentence(out)
    assert (status, parsed.sentence.text) == (0, "He didn't buy an old map.")
    assert parsed.parse.heads[1:-1] == [4, 4, 4, 0, 7, 7, 4, 4]
    assert [word["lemma"] for word in parsed.words[:2]] == ["he", "do"]
    assert parsed.comments["sent_id"] == "s1"


def test_the_given_tree_is_the_one_that_is_used(run):
    Path("in.conllu").write_text(SENTENCE.replace("_\t5\tobl:tmod", "_\t9\tobl:tmod"))
    options = ["--words", 5, "--keep", "yesterday", "--no-guards", "--tree", "--decoder", "ilp-sub"]
    [record] = records(run("compress", "in.conllu", *options)[1])
    assert record["id"] == "s1"
    assert record["tree"][record["tree"][0][2]][:2] == [35, 38]


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + SENTENCE.replace("\n", "\r\n"),
        "\n\n" + SENTENCE + "\n \n",
        SENTENCE.replace("\t", "   "),
        SENTENCE.replace("# text = Yesterday he didn't buy a very old map.\n", ""),
        SENTENCE + "10.1\tgone\t_\t_\t_\t_\t_\t_\t_\t_",
    ],
)
def test_a_file_as_people_save_it_gives_the_same_result(run, variant):
    Path("clean.conllu").write_text(SENTENCE)
    Path("other.CONLLU").write_bytes(variant.encode())
    clean, other = (
        run("compress", f, "--words", 7, "--json") for f in ("clean.conllu", "other.CONLLU")
    )
    assert clean == other


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        (BLOCK, "parted by tabs"),
        (SENTENCE.replace("\t0\troot", "\t2\troot"), "one tree"),
        (SENTENCE.replace("\t0\troot", "\t_\troot"), "needs a HEAD"),
        (SENTENCE.replace("7\tvery", "7\trather"), '"rather" is not next'),
        (SENTENCE + SENTENCE, "blank line"),
    ],
)
def test_a_broken_sentence_fails_alone(run, broken, message):
    Path("in.conllu").write_text(broken + "\n" + SENTENCE)
    status, out, err = run("compress", "in.conllu", "--words", 5)
    assert (status, "in.conllu:1: bad_input" in err, message in err) == (1, True, True)
    failed, done = out.strip().split("\n\n")
    assert parse_sentence(failed).comments["error"].startswith("bad_input") and "buy" in done


@pytest.mark.parametrize(
    ("block", "code"),
    [(SENTENCE, "infeasible"), (SENTENCE.replace("\t0\troot", "\t99\troot"), "bad_input")],
)
def test_a_failed_sentence_is_still_a_sentence_with_its_id(run, block, code):
    Path("in.conllu").write_text("# newdoc\n" + block)
    status, out, _ = run("compress", "in.conllu", "--words", 1)
    assert status == 1 and out.startswith("# newdoc\n# sent_id = s1\n# text = _\n")
    assert f"\n# error = {code}: " in out
    assert out.endswith("\n1\t_\t_\tX\t_\t_\t0\troot\t_\t_\n\n")
    assert records(run("compress", "in.conllu", "--words", 1, "--json")[1])[0]["id"] == "s1"


def test_a_token_that_its_words_do_not_spell_stays_whole():
    lines = ["1 fin 0", "2-3 du _", "2 de 4", "3 le 4", "4 jeu 1"]
    block = "\n".join("{}\t{}\t_\t_\t_\t_\t{}\t_\t_\t_".format(*line.split()) for line in lines)
    parsed = parse_sentence(block)
    assert (parsed.sentence.text, parsed.parse.heads[1:-1]) == ("fin du jeu", [0, 3, 1])


def test_a_linear_model_learns_from_the_given_parse(run):
    Path("in.conllu").write_text(SENTENCE)
    assert run("train", "compress", "in.conllu", "--scorer", "linear", "-o", "mine")[0] == 0
    [figures] = records(run("evaluate", "compress", "in.conllu", "--model", "mine", "--json")[1])
    assert figures["word_f1_2"] == 100
