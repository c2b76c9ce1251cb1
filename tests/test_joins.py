"""The guards on a graft, with no model to refuse what they let through; and `--union`."""

import itertools
import re

import numpy as np
import pytest
from conftest import records
from test_fuse import ACME, CASES, STORM, taken

import ownwords
from ownwords.english.joins.figures import figures
from ownwords.score.consensus import Consensus
from ownwords.score.group import Group
from ownwords.tasks.fuse.drafts import with_graft, written
from ownwords.tasks.fuse.joiner import Joiner
from ownwords.tasks.fuse.pairs import Pairs

DAIRY = [
    "Inspectors closed the dairy on Friday.",
    "The council closed the dairy for selling raw milk.",
]
APART = [
    (
        "The city council approved the new bridge on Monday.",
        "The city council inspected the new bridge for cracks.",
    ),
    (
        "The cellist Arun Patek gave a recital in Leeds.",
        "Arun Patek's teacher gave a recital in Leeds at ninety.",
    ),
    (
        "A humpback whale was stranded at Carrick Sands on Monday.",
        "A minke whale was stranded at Carrick Sands during a storm.",
    ),
    (
        "The river flooded the high street in 1998, ruining shops.",
        "The river flooded the high street last week after a storm.",
    ),
    (
        "According to a neighbour, the driver hit the wall at speed.",
        "The driver hit the wall near the mill.",
    ),
]
CONTRADICTIONS = [
    ("The fire killed five people on Monday.", "The fire killed nine people at the mill."),
    ("Acme paid $3 million for the site.", "The site was bought by Acme in May for $30m."),
    ("The court approved the merger on Monday.", "The court did not approve the merger."),
    ("Shares in Acme rose on Monday.", "Shares in Acme fell after the report."),
    ("The ferry sank on Monday in a storm.", "The ferry sank on Friday with its cargo."),
    ("Ann Lee beat Sue Park in the final.", "Sue Park beat Ann Lee in straight sets."),
    ("The senator voted for the bill on Monday.", "The senator voted against the bill."),
    ("The watch is waterproof and light.", "For all its price, the watch is not waterproof."),
    ("Clara Venn has died at her home, aged 87.", "Clara Venn has died at the age of 78."),
    ("The vote passed.", "The vote failed."),
    ("Five died", "Nine died"),
    ("She won.", "She lost."),
    ("No one was injured.", "Two people were injured."),
    ("The plant will close in May.", "The plant will stay open."),
    ("All the staff got a raise in May.", "Only some of the staff got a raise."),
    ("Sergio Lamm died of a stroke.", "Sergio Lamm, a driver, died of leukaemia in hospital."),
    ("The boy was found by a farmer.", "The boy, aged six, was found by his mother."),
    ("The fire was caused by a candle.", "The fire at the mill was caused by faulty wiring."),
]


@pytest.fixture(scope="module")
def joiner(engine):
    return Joiner(engine.fusion_model.joins)


def drafts(joiner, texts):
    analyser = joiner.model.editor.analyser
    return [joiner.draft(k, analyser.analyse(analyser.tokenize(x))) for k, x in enumerate(texts)]


def allowed(joiner, texts):
    inputs = drafts(joiner, texts)
    pairs = Pairs(joiner, inputs)
    return [
        written(with_graft(host, donor, graft), host, verbatim=False).text
        for host, donor in itertools.permutations(inputs, 2)
        for graft in pairs.start(host, donor).comparison.grafts
    ]


@pytest.mark.parametrize(("sentences", "forbidden"), CASES)
def test_the_guards_alone_forbid_each_false_splice(joiner, sentences, forbidden):
    for text in allowed(joiner, sentences):
        new = [x for x in forbidden if not any(re.search(x, each) for each in sentences)]
        assert not any(re.search(pattern, text) for pattern in new), text


@pytest.mark.parametrize("sentences", APART)
def test_other_events_and_other_speakers_stay_apart(engine, joiner, sentences):
    assert allowed(joiner, sentences) == []
    assert engine.fuse(sentences, union=True).unused == ()


@pytest.mark.parametrize(
    ("host", "donor", "ending"),
    [
        ("A storm shut the port.", "The port was closed on Monday.", "port on Monday."),
        ("Acme will close its mill.", "The firm is shutting its mill in May.", "mill in May."),
        ("A jury cleared Owen Prell.", "Prell, a farmer, wept.", "Prell, a farmer."),
        ("A bus hit a wall.", "The bus hit a wall, but nobody died.", "wall, but nobody died."),
        ("Ann Lee won a race.", "Ann Lee is shy and hates fuss.", "race and hates fuss."),
        ("Men robbed a bank.", "Men robbed a bank on Friday, police said.", "bank on Friday."),
    ],
)
def test_voices_tenses_and_paraphrases_can_meet(joiner, host, donor, ending):
    assert f"{host.rpartition(' ')[0]} {ending}" in allowed(joiner, [host, donor])


@pytest.mark.parametrize("sentences", CONTRADICTIONS)
def test_contradictions_are_never_joined_and_both_stay_in_a_union(engine, joiner, sentences):
    assert allowed(joiner, sentences) == []
    union = engine.fuse(sentences, union=True)
    assert all(each in union.text for each in sentences) and "disagree" in union.warning


@pytest.mark.parametrize(
    "sentences",
    [
        ("Singer Jude Amory hosted the gala.", "Jude Amory, who is ill, snubbed the gala."),
        ("Acme hopes to hire 500 drivers.", "Acme, a haulier, hired 80 drivers."),
        ("Five died.", "Nine were hurt."),
    ],
)
def test_sentences_that_only_may_be_at_odds_stay_apart_with_no_warning(engine, joiner, sentences):
    assert allowed(joiner, sentences) == []
    union = engine.fuse(sentences, union=True)
    assert (union.unused, union.warning) == ((), None)


@pytest.mark.parametrize(
    "sentences",
    [
        ("The jury found Tom Reed guilty of fraud.", "Tom Reed, a banker, was acquitted of fraud."),
        ("The king died childless in 1603.", "The king was succeeded by his son in 1603."),
    ],
)
def test_a_contradiction_in_other_words_is_seen_in_either_order(engine, sentences):
    for each in (sentences, sentences[::-1]):
        union = engine.fuse(each, union=True)
        assert all(text in union.text for text in each) and "disagree" in union.warning
        assert len(engine.fuse(each).unused) == 1


@pytest.mark.parametrize(
    ("sentences", "forbidden"),
    [
        (
            (
                "The court heard on Monday that officer Luis Ortiz was shot near the depot.",
                "The court heard that Jose Luis Orozco had fired at the officer near the depot.",
            ),
            "Jose Luis Ortiz",
        ),
        (
            (
                "A quake hit the island on Sunday, injuring five people, a local radio said.",
                "A strong quake hit the island on Sunday morning, state television said.",
            ),
            "injuring.*television",
        ),
    ],
)
def test_one_story_does_not_mix_names_or_speakers(joiner, sentences, forbidden):
    assert not any(re.search(forbidden, text) for text in allowed(joiner, sentences))


def test_a_union_loses_no_name_however_long_the_sentences(engine):
    sentences = [
        "A judge on Saturday sentenced the man who killed four people during a brazen escape "
        "from a courthouse to several life sentences with no chance of parole.",
        "A judge sentenced Brian Hale to life on Saturday.",
    ]
    assert "Hale" in engine.fuse(sentences, union=True).text


def test_a_sentence_that_says_it_all_is_not_rebuilt_from_a_shorter_one(engine):
    assert engine.fuse([DAIRY[0], "The dairy was closed."]).text == DAIRY[0]


def test_a_contradiction_is_reported_and_survives_a_budget(engine):
    sentences = CONTRADICTIONS[0]
    one = engine.fuse(sentences)
    assert len(one.unused) == 1 and '1 ("five") and 2 ("nine")' in one.warning
    assert re.search("five.*nine|nine.*five", engine.fuse(sentences, union=True, words=12).text)
    with pytest.raises(ownwords.InfeasibleError) as caught:
        engine.fuse(sentences, union=True, words=5)
    assert engine.fuse(sentences, union=True, words=caught.value.minimum).unused == ()


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("four hundred trees", "400 trees", True),
        ("£1.2m", "£1.2 million", True),
        ("at least 60 homes", "63 homes", True),
        ("about 2,000 homes", "1,980 homes", True),
        ("about 2,000 homes", "twenty-five homes", False),
        ("at most 60 homes", "63 homes", False),
    ],
)
def test_figures_are_compared_by_value(joiner, one, other, agree):
    texts = [f"The plan covers {each}." for each in (one, other)]
    [x], [y] = (figures(each.reading) for each in drafts(joiner, texts))
    assert x.allows(y) == y.allows(x) == agree


def test_phrases_to_keep_are_brought_into_one_sentence(engine):
    result = engine.fuse(DAIRY, keep=["Friday", "milk"])
    assert re.fullmatch(r"[^.]*Friday[^.]*milk\.", result.text) and result.unused == ()


def test_spare_budget_takes_a_fact_from_another_input(engine):
    assert engine.fuse(DAIRY, words=4).unused != ()
    for budget in ({"words": 14}, {}):
        assert engine.fuse(DAIRY, **budget).unused == ()


def test_a_least_confidence_refuses_a_join(engine):
    joined = engine.fuse(DAIRY)
    assert 0.6 < joined.confidence < 1
    sure = engine.fuse(DAIRY, min_confidence=1)
    assert sure.text in DAIRY and (sure.confidence, len(sure.unused)) == (1, 1)
    both = engine.fuse(DAIRY, min_confidence=1, union=True)
    assert both.confidence == 1 and all(each in both.text for each in DAIRY)


@pytest.mark.parametrize("markers", [("1. ", "2. "), ("- ", "- "), ("(b) ", "(a) ")])
def test_the_markers_of_a_list_are_no_words(engine, markers):
    listed = [marker + text for marker, text in zip(markers, DAIRY, strict=True)]
    result = engine.fuse(listed, rate=0.9, verbatim=True)
    assert result.text == engine.fuse(DAIRY, rate=0.9, verbatim=True).text
    assert taken(listed, result) == result.text.replace(" ", "")


def test_a_union_says_everything_once(engine):
    sentences = [*DAIRY, "The dairy was closed.", "A bakery sells rye bread."]
    result = engine.fuse(sentences, union=True)
    assert [result.text.count(x) for x in ("closed", "Friday", "milk", "bread")] == [1] * 4
    assert result.unused == (2,) and result.text.count(".") == 2 and not result.optimal


@pytest.mark.parametrize("budget", [{}, {"words": 22}, {"chars": 120}])
def test_a_union_keeps_the_promises_in_any_order(engine, budget):
    texts = set()
    for sentences in (STORM, STORM[::-1], [*STORM[1:], STORM[0]]):
        result = engine.fuse(sentences, union=True, verbatim=True, tree=True, **budget)
        assert taken(sentences, result) == result.text.replace(" ", "")
        assert len({token[:3] for token in result.tree}) == len(result.tree)
        assert len(result.text.split()) <= budget.get("words", 99)
        assert len(result.text) <= budget.get("chars", 999)
        texts.add(result.text)
    assert len(texts) == 1


def test_a_sentence_is_weighed_against_several_earlier_ones(engine):
    sentences = [
        "The old bridge was never safe for lorries.",
        "The bridge has a long span.",
        "The bridge was safe.",
    ]
    assert engine.fuse([*sentences, "The bridge was a toll road."], union=True).unused == ()


def test_another_event_in_the_group_does_not_keep_two_tellings_apart(engine):
    sentences = [
        "A second storm closed the airport at Kirkby last winter, for almost a whole week.",
        "A storm closed the port of Arden on Monday.",
        "The port of Arden was closed until noon.",
    ]
    union = engine.fuse(sentences, union=True)
    assert (union.text.count("Arden"), union.unused, union.warning) == (1, (), None)


@pytest.mark.parametrize(
    "sentences",
    [
        ("Ann will visit Rome.", "Ann visited Rome."),
        ("The shop is open.", "The shop was open."),
        ("A bomb exploded in Kabul.", "Another bomb exploded in Kabul."),
    ],
)
def test_a_union_keeps_the_same_words_said_of_another_time(engine, sentences):
    assert engine.fuse(sentences, union=True).unused == ()


def test_a_cut_union_keeps_what_each_sentence_adds(engine):
    start = "A powerful earthquake struck the northern coast early on Tuesday"
    sentences = [f"{start}, killing five people.", f"{start}, killing nine goats in Arica."]
    text = engine.fuse(sentences, union=True, splice=False, words=20).text
    assert re.search("five|people", text) and re.search("nine|goats|Arica", text)


def test_capitals_make_no_contradiction(engine):
    sentences = ["A STORM CLOSED THE PORT ON MONDAY.", "THE PORT WAS CLOSED UNTIL NOON."]
    assert engine.fuse(sentences, union=True).warning is None


def test_a_summary_joins_repeats_with_a_confidence(engine):
    documents = ["Acme sued Borden in April.", "Acme sued Borden for patent theft."]
    summary = engine.summarize(documents, words=9, min_confidence=0.6)
    assert {span[0] for span in summary.spans} == {0, 1} and 0.6 <= summary.confidence < 1


def test_the_command_names_the_inputs_that_are_left_out(run):
    group = ["-t", ACME[0], "-t", "Acme sued Borden", "--union"]
    assert run("fuse", *group)[1:] == (f"{ACME[0]}\n", "-t:1: no word is from sentence 2.\n")
    _, out, err = run("fuse", *group, "--json")
    assert (records(out)[0]["unused"], err) == ([1], "")
    assert run("fuse", *group, "--decoder", "ilp-2gr")[0] == 2


def test_the_consensus_is_the_expectation_over_every_walk(joiner):
    group = Group([each.analysis for each in drafts(joiner, ["Ann ran, fast", "Ann left"])])
    words, size = group.sentence.lower, group.size
    scores = np.random.default_rng(0).normal(size=(size, size))
    costs = np.tile([int(word.isalpha()) for word in words], (size, 1))
    steps = (costs > 0) | np.triu(np.ones((size, size), bool), 1)
    counts, total = dict.fromkeys(itertools.product(words, words), 0.0), 0.0
    for walk in (x for n in range(2, 6) for x in itertools.product(range(1, size - 1), repeat=n)):
        path = list(itertools.pairwise([0, *walk, size - 1]))
        if sum(costs[step] for step in path) == 2 and all(steps[step] for step in path):
            total += (weight := np.exp(sum(scores[step] for step in path)))
            for left, right in path:
                counts[words[left], words[right]] += weight
    distinct = sorted(set(words))
    expected = [[min(counts[left, right] / total, 1) for right in distinct] for left in distinct]
    assert Consensus(group, scores, steps, costs).worth(distinct, 2)[1] == pytest.approx(
        np.array(expected)
    )
