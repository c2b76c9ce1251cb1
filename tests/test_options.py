import unicodedata

import pytest
from conftest import COUNCIL

import ownwords
from ownwords.decode.deadline import Deadline
from ownwords.tasks.compress.reading import MOST_CHARACTERS

FERRY = "The regional authority will add three new ferry routes to the northern islands in June."
STORY = f"{COUNCIL} {FERRY} Local fishermen have complained about the plan for many years."


def test_characters_are_priced_exactly(engine):
    text = "Yesterday he  bought a very old map, an unusual clock and a “rare” egg."
    for chars in range(20, len(text), 3):
        for ellipsis in (False, True):
            result = engine.compress(text, chars=chars, ellipsis=ellipsis, guards=False)
            assert result.optimal
            assert len(result.text) <= chars
            again = engine.compress(text, chars=len(result.text), ellipsis=ellipsis, guards=False)
            assert again.text == result.text


def test_budgets_together_give_a_proved_best(engine):
    result = engine.compress(FERRY, words=7, chars=38)
    assert result.optimal
    assert len(result.text.split()) <= 7
    assert len(result.text) <= 38


def test_keep_and_drop(engine):
    assert (
        "long and angry debate"
        in engine.compress(COUNCIL, words=13, keep="LONG and angry debate").text
    )
    assert engine.compress(FERRY, words=99, drop=["new", "Regional"]).text == (
        "The authority will add three ferry routes to the northern islands in June."
    )
    assert engine.compress(FERRY, words=99, drop="rout", keep="absent").text == FERRY
    with pytest.raises(
        ownwords.InfeasibleError, match=r'Keeping "northern islands" needs at least \d+ words'
    ):
        engine.compress(FERRY, words=2, keep="northern islands")
    with pytest.raises(ownwords.InfeasibleError, match="any budget"):
        engine.compress("He did not go.", drop="not")


def test_a_query_chooses_the_words_and_the_sentence(engine):
    assert "June" in engine.compress(FERRY, words=8, query="When will the routes be added?").text
    assert "islands" in engine.compress(FERRY, words=8, query="Which islands?").text
    assert "fishermen" in engine.compress(STORY, words=8, query="Who complained?").text.lower()
    assert "bridge" in engine.compress(STORY, words=8, query="bridge approval").text


def test_ellipsis_marks_each_cut(engine):
    def marked(*drop):
        return engine.compress(
            "The old dog ran home today.", words=9, drop=drop, ellipsis=True
        ).text

    assert marked("old") == "The… dog ran home today."
    assert marked("The", "today") == "…old dog ran home…"


@pytest.mark.parametrize("text", [COUNCIL, STORY])
def test_alternatives_are_distinct_and_ranked(engine, text):
    result = engine.compress(text, words=10, alternatives=6)
    scores = [other.score for other in result.alternatives]
    assert len({other.text for other in result.alternatives}) == 6
    assert result.alternatives[0].text == result.text
    assert scores == sorted(scores, reverse=True)
    assert not any(other.optimal for other in result.alternatives[1:])


@pytest.mark.parametrize("style", ["edit", "news"])
@pytest.mark.parametrize("start", ["", "- **Note:** "])
def test_the_ladder_of_several_sentences_is_as_good_as_each_exact_answer(engine, style, start):
    text = f"{start}The old dog ran home today. We ate very well, and then went to bed early."
    rungs = engine.compress(text, ladder=True, style=style, words=15).ladder
    assert len(rungs) > 9
    for rung in rungs:
        exact = engine.compress(text, words=len(rung.text.split()), exact=True, style=style)
        assert rung.optimal and rung.score == pytest.approx(exact.score, abs=1e-3)


def test_the_ladder_has_the_exact_answer_for_every_feasible_length(engine):
    rungs = {len(r.text.split()): r.text for r in engine.compress(COUNCIL, ladder=True).ladder}
    rows = [{"text": COUNCIL, "words": words} for words in range(1, 18)]
    exact = zip(range(1, 18), engine.compress_many(rows, exact=True), strict=True)
    assert list(rungs.items()) == [(words, r.text) for words, r in exact if hasattr(r, "text")]


def test_sentences_share_a_budget_and_may_go_whole(engine):
    assert engine.compress(STORY, words=7).text.count(".") == 1
    result = engine.compress(STORY, words=30, tree=True)
    assert result.optimal
    assert 26 <= len(result.text.split()) <= 30
    assert [head for _, _, head in result.tree].count(-1) == result.text.count(".") == 3


def test_paragraphs_stay_apart(engine):
    assert engine.compress(f"{COUNCIL}\n\n{FERRY}", rate=0.8).text.count("\n\n") == 1


def test_the_end_of_a_transcript_counts_like_its_start(engine):
    text = " ".join([STORY.lower().replace(",", "").replace(".", "")] * 25)
    result = engine.compress(text, rate=0.3)
    late = sum(end - start for start, end in result.spans if start > len(text) / 2)
    assert len(result.text.split()) <= 0.3 * len(text.split())
    assert 0.25 < late / len(result.text) < 0.75


@pytest.mark.parametrize("change", [str.upper, str.lower, lambda text: text.rstrip(".")])
def test_case_and_final_stop_hardly_matter(engine, change):
    def words(text):
        return set(engine.compress(text, words=7).text.lower().rstrip(".").split())

    assert len(words(change(COUNCIL)) & words(COUNCIL)) >= 6


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_every_character_is_as_typed(engine, form):
    text = unicodedata.normalize(
        form, "Zoë met José in São Paulo 👩🏽‍🚀 and wrote 東京 on the card."
    )
    result = engine.compress(text, words=7, keep="são paulo")
    assert unicodedata.normalize(form, "São Paulo") in result.text
    assert set(result.text.rstrip(".").split()) <= set(text.rstrip(".").split())


def test_addresses_and_code_are_whole_or_gone(engine):
    wholes = [
        "https://a.org/x_(y)?q=1",
        "ann@a.org",
        "@ann",
        "#news",
        "`git log -p`",
        "{first name}",
    ]
    text = "Please send {} to {} or {}, tag it {}, run {} and greet {}.".format(*wholes)
    for rung in engine.compress(text, ladder=True, guards=False).ladder:
        rest = rung.text
        for whole in wholes:
            rest = rest.replace(whole, "")
        assert not set(rest) & set("/@#`{}_")


@pytest.mark.parametrize(
    "text",
    [
        "Le conseil municipal, après un long débat, n'a pas approuvé le pont. Il pleut.",
        "Городской совет после долгих споров не одобрил новый мост. Идёт дождь.",
        "经过长时间的辩论，市议会周一没有批准新桥。居民感到失望。工程将推迟到明年。",
    ],
)
def test_other_languages_keep_the_promises(engine, text):
    result = engine.compress(text, chars=len(text) * 2 // 3)
    assert 0 < len(result.text) <= len(text) * 2 // 3
    source = "".join(text[a:b] for a, b in result.spans)
    assert result.text.lower().replace(" ", "") == source.lower().replace(" ", "")


def test_past_the_limits(engine):
    with pytest.raises(ownwords.TooLargeError, match="2,000,000"):
        engine.compress("a" * (MOST_CHARACTERS + 1), words=5)
    with pytest.raises(ownwords.TooLargeError, match="ladder"):
        engine.compress("word " * 1001, ladder=True)


def test_a_time_limit_gives_the_best_so_far_or_a_timeout(engine, monkeypatch):
    with pytest.raises(ownwords.TimeLimitError):
        engine.compress(COUNCIL, words=7, time_limit=1e-9)
    looks = iter([False] * 5)
    monkeypatch.setattr(Deadline, "passed", property(lambda _: next(looks, True)))
    result = engine.compress(STORY, words=20, time_limit=5)
    assert not result.optimal
    assert 0 < len(result.text.split()) <= 20
    assert "fishermen" not in result.text
