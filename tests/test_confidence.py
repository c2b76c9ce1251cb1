import shutil
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from conftest import COUNCIL, records

import ownwords
from ownwords import BadInputError, InfeasibleError
from ownwords.cli.show import struck_out
from ownwords.decode.problem import Budget, Constraints, along
from ownwords.pipeline.risk_guards import guarded_by_risk, unwaived
from ownwords.pipeline.scoring import Scoring
from ownwords.score.confidence import DOUBTFUL, Curve, Risk
from ownwords.score.model import NEWS_MODEL
from ownwords.text.tokens import tokenize

NOTE = "It is important to note that these results should be interpreted with some caution."
PARAGRAPH = f"{COUNCIL} {NOTE} Basically, the very old ferry will keep running until the spring."
CUE = f"1\n00:00:01,000 --> 00:00:04,000\n{NOTE}\n\n2\n00:00:09,000 --> 00:00:12,000\nHello.\n"


@pytest.fixture(scope="module")
def accurate():
    return ownwords.load("accurate")


def test_unchanged_text_is_certain_and_a_cut_is_not(engine):
    assert engine.compress(NOTE, words=50).confidence == 1
    assert engine.summarize(NOTE, words=50).confidence == 1
    assert 0 < engine.compress(NOTE, words=8).confidence < 1
    assert 0 < engine.summarize(PARAGRAPH, words=8).confidence < 1
    cut, whole = engine.subtitles(CUE).cues
    assert cut.status == "cut" and 0 < cut.confidence < whole.confidence == 1


def test_a_sound_cut_is_surer_than_a_forced_one(engine):
    sound = engine.compress(NOTE, words=8)
    forced = engine.compress(NOTE, words=8, drop="should be", guards=False, keep="interpreted")
    assert forced.confidence < DOUBTFUL < sound.confidence
    assert sound.doubts is None
    assert any("should be" in NOTE[start:end] for start, end in forced.doubts)


@pytest.mark.parametrize("least", [0.2, 0.6, 0.85])
def test_the_least_confidence_gives_the_best_output_that_has_it(engine, least):
    text, model = "The very old dog slowly crossed the busy road today.", engine.model
    options = {"guards": False, "keep_attribution": False, "verbatim": False, "min_confidence": 0}
    analysis = model.analyser.analyse(tokenize(text))
    problem = Scoring(model, model.decoder(None), options).problem(analysis)
    outputs = (list(kept) for size in range(1, 12) for kept in combinations(range(1, 12), size))
    valid = [x for x in outputs if problem.rules.admits(x) and problem.confidence(x) >= least]
    for words in range(2, 10):
        fitting = [x for x in valid if along(problem.renderer.word_costs, x) == words]
        asked = {"words": words, "exact": True, "guards": False, "min_confidence": least}
        [made] = engine.compress_many([text], **asked)
        if fitting:
            best = max(fitting, key=lambda tokens: problem.scores.of(tokens, None))
            assert (made.text, made.optimal) == (problem.renderer.text(best), True)
        else:
            assert isinstance(made, InfeasibleError)


@pytest.mark.parametrize("decoder", ["dp-2gr", "dp-2gr-dep", "dp-dep+m", "ilp-2gr", "dual-lp"])
def test_an_output_meets_its_own_confidence_and_no_more(engine, decoder):
    options = {"words": 7, "decoder": decoder}
    free = engine.compress(COUNCIL, **options)
    assert engine.compress(COUNCIL, min_confidence=free.confidence, **options).text == free.text
    [surer] = engine.compress_many([COUNCIL], min_confidence=free.confidence + 1e-3, **options)
    assert isinstance(surer, InfeasibleError) or surer.confidence > free.confidence


def test_infeasible_names_the_confidence_and_a_budget_that_works(engine):
    with pytest.raises(InfeasibleError, match=r"confidence of 0\.8 needs") as caught:
        engine.compress(NOTE, words=3, min_confidence=0.8)
    assert engine.compress(NOTE, words=caught.value.minimum, min_confidence=0.8).confidence >= 0.8


@pytest.mark.parametrize("verb", ["compress", "summarize"])
def test_with_certainty_sentences_stay_whole_or_go(engine, verb):
    made = getattr(engine, verb)(PARAGRAPH, words=30, min_confidence=1)
    assert made.confidence == 1
    assert all(f"{sentence.rstrip('.')}." in PARAGRAPH for sentence in made.text.split(". "))
    assert getattr(engine, verb)(PARAGRAPH, words=20, min_confidence=0.7).confidence >= 0.7


def test_a_cue_with_no_sure_cut_keeps_its_words(engine):
    cue = engine.subtitles(CUE, min_confidence=1).cues[0]
    assert (cue.status, cue.text.split(), cue.confidence) == ("over", NOTE.split(), 1)
    assert "least confidence" in cue.reason
    cue = engine.subtitles(CUE, min_confidence=0.5).cues[0]
    assert cue.status == "cut" and cue.confidence >= 0.5


def test_a_mild_trim_keeps_every_sentence_and_takes_safe_cuts(engine):
    made = engine.compress(PARAGRAPH, rate=0.85)
    assert made.text.count(".") == 3 and made.confidence > DOUBTFUL
    assert len(made.text.split()) >= 0.95 * int(0.85 * len(PARAGRAPH.split()))


@pytest.mark.parametrize(
    "arguments",
    [
        ["compress", "--min-confidence", 1.5],
        ["compress", "--min-confidence", -0.1],
        ["compress", "--min-confidence", 0.5, "--style", "headline"],
        ["compress", "--min-confidence", 0.5, "--model", NEWS_MODEL],
        ["compress", "--min-confidence", 0.5, "--reorder"],
        ["summarize", "--min-confidence", 0.5, "--model", NEWS_MODEL],
        ["fuse", "--min-confidence", 0.5, "--no-guards"],
    ],
)
def test_a_least_confidence_that_cannot_be_met_is_refused_in_one_line(run, arguments):
    status, out, err = run(*arguments, "-t", NOTE)
    assert (status, out, err.count("\n")) == (2, "", 1) and "confidence" in err


def test_a_model_that_cannot_estimate_it_gives_none(engine):
    news = ownwords.load(NEWS_MODEL)
    assert "confidence" not in news.compress(NOTE, words=10).to_record()
    assert news.subtitles(CUE).cues[0].confidence is None
    assert engine.compress(NOTE, words=10, style="news") == news.compress(NOTE, words=10)
    with pytest.raises(BadInputError, match="no confidence"):
        news.subtitles(CUE, min_confidence=0.5)


def test_show_marks_only_the_doubtful_cuts():
    shown = struck_out("a b c d", [(0, 1), (4, 5)], False, [(6, 7)])
    assert shown == "a [-b-] c [-d-](?)"


def test_a_fallback_gives_way_only_to_a_sure_output():
    bigram = np.zeros((5, 5), np.float32)
    cost, rules = Budget.exactly(1, 3).cost * 2, Constraints.none(3).with_clauses([(1,), (3,)])
    for harm, left in [(10, [(-2, 1)]), (300, [(-3, 2), (-2, 1)])]:
        risk = Risk(np.triu(np.full((5, 5), harm), 2), Curve(0, 1), bigram > 0, bigram)
        assert unwaived([(-3, 2), (-2, 1)], rules, bigram, cost, risk) == left


def test_accurate_serves_every_verb_that_cuts(accurate, engine):
    made = accurate.compress(NOTE, words=8)
    assert (
        made.text.startswith("These results should be interpreted with")
        and made.confidence > DOUBTFUL
    )
    assert made.score != engine.compress(NOTE, words=8).score
    assert accurate.summarize(PARAGRAPH, words=15).confidence > 0
    assert accurate.subtitles(CUE).cues[0].status == "cut"
    assert len(accurate.compress("The dog ran, and " * 60 + "sat.", words=40).text.split()) <= 40


def test_a_folder_named_accurate_wins(run):
    shutil.copytree(NEWS_MODEL, Path("accurate"))
    _, out, _ = run("compress", "--model", "accurate", "--words", 8, "--json", "-t", NOTE)
    assert "confidence" not in records(out)[0]


def test_the_model_vetoes_no_cut_that_was_asked_for():
    ruinous, size = np.triu(np.ones((6, 6), np.bool_), 2), (6, 6)
    risk = Risk(np.ones(size, np.int64), Curve(0, 1), ruinous, np.ones(size, np.float32))
    rules = Constraints.none(4).with_clauses([(-2,)])
    guarded = guarded_by_risk(rules, [], np.zeros(size, np.float32), risk.steps, risk)
    assert guarded.admits([1, 3, 4]) and not guarded.admits([1, 4])
