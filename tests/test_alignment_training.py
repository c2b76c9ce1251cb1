from pathlib import Path

import pytest
from conftest import write_rows

import ownwords
from ownwords.formats.wordnet import read_wordnet
from ownwords.score.linear.alignment_features import PHRASE_FEATURES, phrase_features
from ownwords.score.linear.wordnet import WordNet
from ownwords.score.side import Side
from ownwords.text.tokens import tokenize

SYNSETS = {"animal": None, "dog": "animal", "cat": "animal", "puppy": "dog", "stone": None}


def row(noun, verb):
    """An annotator who never links an article."""
    text = f"the {noun} {verb} the ball"
    return {
        "source": text,
        "target": f"today {text}",
        "sure": [[1, 2], [2, 3], [4, 5]],
        "possible": [[3, 4]],
    }


ROWS = [
    row(noun, verb)
    for noun in ("dog", "cat", "boy", "girl")
    for verb in ("took", "kicked", "found")
]


@pytest.fixture
def wordnet(tmp_path):
    folder = tmp_path / "wordnet"
    folder.mkdir()
    offset = {name: f"{k:08}" for k, name in enumerate(SYNSETS)}
    for name in ("verb", "adj", "adv"):
        for kind in ("data", "index"):
            (folder / f"{kind}.{name}").write_text("  1 licence\n")
    (folder / "data.noun").write_text(
        "".join(
            f"{offset[name]} 05 n 01 {name} 0 "
            + (f"001 @ {offset[above]} n 0000" if above else "000")
            + " | a @ gloss\n"
            for name, above in SYNSETS.items()
        )
    )
    lemmas = {**offset, "hound": offset["dog"]}
    (folder / "index.noun").write_text(
        "".join(f"{w} n 1 1 @ 1 0 {o}  \n" for w, o in lemmas.items())
    )
    (folder / "cntlist.rev").write_text("dog%1:05:00:: 1 3\n")
    return folder


def test_wordnet_similarities_follow_their_definitions(wordnet):
    from math import log

    lexicon = WordNet(read_wordnet(wordnet))
    # Counts with one added: animal 7 in all, dog 5, cat 1.
    assert lexicon.similarities("dog", "cat") == pytest.approx(
        (1 / 3, 1 / (1 + log(7 / 5) + log(7)))
    )
    assert lexicon.similarities("dog", "stone") == (0, 0)
    assert lexicon.are_synonyms("dog", "hound") and not lexicon.are_synonyms("dog", "puppy")


def test_phrase_features(engine, wordnet):
    texts = "The big dogs left the United Nations.", "A hound left the UN."
    sides = [Side.of([engine.model.analyser.analyse(tokenize(text))]) for text in texts]
    table = phrase_features(*sides, 3, WordNet(read_wordnet(wordnet)))

    def features(i, length, j, other):
        return dict(zip(PHRASE_FEATURES, table[i, j, length - 1, other - 1].tolist(), strict=True))

    assert (
        features(2, 1, 1, 1)["near-identical words"]
        == features(2, 1, 1, 1)["similarity after"]
        == 1
    )
    chunks = features(0, 3, 0, 2)
    assert (chunks["source is a chunk"], chunks["target is a chunk"], chunks["mean size"]) == (
        1,
        1,
        2.5,
    )
    assert features(1, 3, 0, 1)["source is a chunk"] == features(1, 3, 0, 1)["same words"] == 0
    assert features(4, 3, 4, 1)["similarity"] == 1


def test_the_neural_head_learns_an_annotators_habit(run, engine):
    rows = write_rows(Path("rows.jsonl"), ROWS)
    assert (
        run("train", "align", rows, "--epochs", 10, "--learning-rate", 0.002, "-o", "mine")[0] == 0
    )
    unseen = row("goat", "ate")
    pair = unseen["source"], unseen["target"]
    assert len(engine.align(*pair).links) == 5
    assert ownwords.load("mine").align(*pair).links == ((1, 2), (2, 3), (4, 5))
    assert (3, 4) in ownwords.load("mine").align(*pair, possible=True).links


@pytest.mark.parametrize(
    "flags",
    [["--decoder", "ilp-phr", "--learner", "mira"], ["--possible"], ["--wordnet", "wordnet"]],
)
def test_a_linear_model_learns_to_link_like_words(run, wordnet, flags):
    every = [{**each, "sure": [[k, k + 1] for k in range(5)]} for each in ROWS]
    assert (
        run(
            "train",
            "align",
            write_rows(Path("rows.jsonl"), every),
            "--scorer",
            "linear",
            *flags,
            "-o",
            "mine",
        )[0]
        == 0
    )
    wordnet.rename("elsewhere")
    command = [
        "align",
        "--model",
        "mine",
        "-t",
        "the goat ate the hat ||| today the goat ate the hat",
    ]
    assert run(*command)[1] == "0-1 1-2 2-3 3-4 4-5\n"
    assert run(*command, "--possible")[0] == (0 if "--possible" in flags else 2)
    assert "Choose from: ilp-phr" in run(*command, "--decoder", "links")[2]
