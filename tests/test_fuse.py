import itertools
import re
from pathlib import Path

import pytest
from conftest import COUNCIL, records, write_rows

import ownwords
from ownwords.decode import FUSION_DECODERS
from ownwords.score.analyser import Analyser
from ownwords.score.encoder import Encoder
from ownwords.score.group import Group
from ownwords.score.model import CompressionModel
from ownwords.score.neural.alignment import NeuralAligner
from ownwords.score.neural.fusion import NeuralFusionScorer
from ownwords.text.tokens import tokenize

ACME = ["Acme sued Borden in April", "The firm sued Borden for patent theft"]
STORM = [
    "A fierce storm closed the airport on Monday, stranding thousands.",
    "The airport (the island's only one) was shut by the storm.",
    "On Monday an awful storm closed the island's airport and flooded “three roads”.",
]
CASES = [
    ([x for x in lines if x[0] != "!"], [x[2:] for x in lines if x[0] == "!"])
    for block in (Path(__file__).parent / "splices.txt").read_text().split("\n\n")[1:]
    for lines in [block.splitlines()]
]


def taken(sentences, result):
    return "".join(sentences[k][start:end] for k, start, end in result.spans).replace(" ", "")


def test_it_joins_two_sentences(engine):
    result = engine.fuse(ACME, words=6)
    assert result.text == "Acme sued Borden for patent theft"
    assert {span[0] for span in result.spans} == {0, 1}
    both = engine.fuse(ACME, keep=["April", "theft"], drop="firm")
    assert both.text == "Acme sued Borden in April for patent theft"


@pytest.fixture
def remembering(monkeypatch):
    """The networks run once for each sentence, or group, that a test fuses again and again."""

    def remember(owner, name, key):
        known, method = {}, getattr(owner, name)

        def remembered(self, *given):
            if (found := (id(self), key(*given))) not in known:
                known[found] = method(self, *given)
            return known[found]

        monkeypatch.setattr(owner, name, remembered)

    remember(Encoder, "encode", lambda sentence: sentence.text)
    remember(Analyser, "analyse", lambda sentence, *_: sentence.text)
    remember(CompressionModel, "assess", lambda analysis, *_: analysis.sentence.text)
    remember(NeuralFusionScorer, "score", lambda group, by: (group.sentence.text, by.name))
    remember(NeuralAligner, "score", lambda a, b, *_: (tuple(a.words), tuple(b.words)))


@pytest.mark.usefixtures("remembering")
@pytest.mark.parametrize(("sentences", "forbidden"), CASES)
def test_a_splice_never_states_what_no_input_states(engine, sentences, forbidden):
    results = [*engine.fuse(sentences, ladder=True, words=14).ladder]
    results += engine.fuse(sentences, alternatives=50, decoder="beam-2gr-dep").alternatives
    results += engine.fuse(sentences, alternatives=50).alternatives
    for ends in itertools.product(*(re.findall(r"\w+", s)[::-1][::2] for s in sentences)):
        results += [
            r for r in engine.fuse_many([sentences], jobs=1, keep=ends) if hasattr(r, "text")
        ]
    assert [r.text for r in results if any(re.search(p, r.text) for p in forbidden)] == []


def test_without_guards_the_same_splice_is_open(engine):
    result = engine.fuse(CASES[0][0], words=3, keep=["Ann", "sued", "Bob"], guards=False)
    assert result.text == "Ann sued Bob"


@pytest.mark.parametrize("guards", [True, False])
@pytest.mark.parametrize("budget", [{"words": 6}, {"chars": 38}, {"words": 12, "chars": 60}, {}])
def test_the_promises_hold_in_any_order_of_the_inputs(engine, guards, budget):
    texts = set()
    for sentences in itertools.permutations(STORM):
        result = engine.fuse(sentences, guards=guards, verbatim=True, **budget)
        assert taken(sentences, result) == result.text.replace(" ", "")
        assert len(result.text.split()) <= budget.get("words", 99)
        assert len(result.text) <= budget.get("chars", 999)
        texts.add((result.text, result.score))
    assert len(texts) == 1


@pytest.mark.parametrize("decoder", FUSION_DECODERS)
def test_no_decoder_repeats_a_shared_word(engine, decoder):
    result = engine.fuse(ACME, words=9, exact=True, guards=False, decoder=decoder)
    words = result.text.split()
    assert len(words) == 9 and max(words.count("sued"), words.count("Borden")) <= 1


def test_the_beam_and_the_ilp_agree(engine):
    beam, ilp = (engine.fuse(STORM, words=9, decoder=d) for d in ("beam-2gr-dep", "ilp-2gr-dep"))
    assert ilp.optimal and beam.score == pytest.approx(ilp.score, abs=1e-3)


def test_a_first_word_that_is_moved_loses_its_capital(engine):
    sentences = ["On Monday the airport closed.", "Storms closed the airport."]
    result = engine.fuse(sentences, guards=False, alternatives=50, keep=["on Monday", "storms"])
    assert not any(re.search(" (On|Storms)", each.text) for each in result.alternatives)
    assert any(" on Monday" in each.text for each in result.alternatives)


def test_options_steer_it(engine):
    assert "three roads" in engine.fuse(STORM, keep="three roads").text
    assert "storm" not in engine.fuse(STORM, drop="storm").text
    assert "thousands" in engine.fuse(STORM, words=10, query="How many were stranded?").text
    assert len({span[0] for span in engine.fuse(ACME, words=6, splice=False).spans}) == 1
    scores = [each.score for each in engine.fuse(STORM, words=8, alternatives=4).alternatives]
    assert len(scores) == 4 and scores == sorted(scores, reverse=True)


def test_the_tree_names_each_words_sentence(engine):
    tree = engine.fuse(ACME, words=6, tree=True).tree
    words = [ACME[k][start:end] for k, start, end, _ in tree]
    assert (words[tree[0][3]], tree[1][3]) == ("sued", -1)


def test_an_infeasible_budget_gives_the_smallest_that_works(engine):
    with pytest.raises(ownwords.InfeasibleError) as caught:
        engine.fuse(STORM, words=2, keep="three roads")
    least = caught.value.minimum
    assert len(engine.fuse(STORM, words=least, keep="three roads").text.split()) == least
    with pytest.raises(ownwords.InfeasibleError):
        engine.fuse(STORM, words=least - 1, keep="three roads")


def test_one_sentence_is_compressed_and_identical_ones_are_kept(engine):
    assert engine.fuse(["", COUNCIL], words=7).text == engine.compress(COUNCIL, words=7).text
    assert engine.fuse(["", COUNCIL], words=7).spans[0][0] == 1
    assert engine.fuse([COUNCIL, COUNCIL + " "]).text == COUNCIL
    assert engine.fuse([]).text == ""


@pytest.mark.parametrize("guards", ["--guards", "--no-guards"])
def test_sentences_with_nothing_in_common_are_never_spliced(run, guards):
    unrelated = ["-t", "The ferry left at dawn.", "-t", "The bakery sells rye bread."]
    status, out, err = run("fuse", *unrelated, guards, "--alternatives", 30)
    [record] = records(out)
    assert (status, "nothing in common" in err, "warning" in record) == (0, True, True)
    assert all(len({span[0] for span in each["spans"]}) == 1 for each in record["alternatives"])


def test_many_sentences_are_fused_from_the_most_central(engine):
    sentences = [f"The storm closed the airport for {k} hours on Monday." for k in range(50)]
    result = engine.fuse([*sentences, "A bakery sells rye bread."], words=5)
    assert "closed" in result.text and not result.optimal
    assert "bread" in engine.fuse([*sentences, "A bakery sells rye bread."], keep="bread").text
    with pytest.raises(ownwords.TooLargeError, match="limit is 500"):
        engine.fuse([f"It rained {k} times." for k in range(501)])


def test_support_groups_join_stems_abbreviations_and_synonyms(engine):
    texts = "The World Health Organization warned doctors.", "A WHO warning reached physicians."
    group = Group([engine.model.analyser.analyse(tokenize(text)) for text in texts])
    assert [[group.sentence.words[t] for t in tokens] for tokens in group.supports] == [
        ["World", "Health", "Organization", "WHO"],
        ["warned", "warning"],
        ["doctors", "physicians"],
    ]
    assert [most for _, most in group.quotas] == [3, 1, 1]


def test_text_is_a_group_between_blank_lines(run):
    Path("in.txt").write_bytes(("\ufeff\r\n" + "\r\n".join([*ACME, " ", "", *ACME[::-1]])).encode())
    assert run("fuse", "in.txt", "--words", 6)[1] == "Acme sued Borden for patent theft\n" * 2
    shown = run("fuse", "-t", ACME[0], "-t", ACME[1], "--words", 6, "--show")[1]
    assert re.search(r"\[1: Acme.*\] \[2: .*theft\]", shown)


def test_a_bad_row_fails_alone(run):
    rows = [{"id": 1, "sentences": ACME, "words": 3}, {"sentences": "Acme"}, {"text": "Acme"}]
    status, out, _ = run("fuse", write_rows(Path("in.jsonl"), rows))
    good, *bad = records(out)
    assert (status, good["id"], good["text"]) == (1, 1, "Acme sued Borden")
    assert [record["error"]["code"] for record in bad] == ["bad_input"] * 2


def test_a_model_for_another_verb_is_refused(run, linear_model):
    status, _, err = run("fuse", "-t", "A b", "--model", linear_model("dp-2gr"))
    assert (status, "is for compress, not for fuse" in err) == (2, True)
    assert ownwords.load(linear_model("dp-2gr")).fuse(ACME, words=3).text == "Acme sued Borden"
