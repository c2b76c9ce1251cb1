import dataclasses
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import COUNCIL

import ownwords

SENTENCES = [
    COUNCIL,
    "Prices rose 12.5% to $1,299.99 at 9:30 a.m. on 3/4/2026, the U.S. firm said.",
    "She doesn't own a state-of-the-art e-bike, and it's O'Neill's.",
    "“We will win,” the coach (a former player) said — with a grin — on Friday.",
    'The report, titled "Fish, Farms and Futures", was sent to the U.N. in May.',
]


def every_budget(engine, text, **options):
    rows = [{"text": text, "words": words} for words in range(1, len(text.split()))]
    outcomes = zip(rows, engine.compress_many(rows, **options), strict=True)
    results = [(row["words"], o) for row, o in outcomes if isinstance(o, ownwords.Compression)]
    assert results
    return results


@pytest.mark.parametrize("decoder", ["dp-2gr", "dp-dep", "dp-2gr-dep"])
@pytest.mark.parametrize("text", SENTENCES)
def test_outputs_fit_and_read_as_sentences(engine, text, decoder):
    whole_words = set(re.findall(r"\w[\w'.,:/-]*\w|\w", text))
    for words, result in every_budget(engine, text, decoder=decoder, verbatim=True, guards=False):
        output = result.text
        assert len(output.split()) <= words
        assert result.optimal
        assert "".join(text[a:b] for a, b in result.spans).replace(" ", "") == output.replace(
            " ", ""
        )
        assert set(re.findall(r"\w[\w'.,:/-]*\w|\w", output)) <= whole_words
        assert output.endswith(".")
        assert not re.search(r"^[,—]|[,—]”? ?[,.—]|\.\.| [,.)]|\( |\(\)|“”", output)
        assert [output.count(c) for c in "(“"] == [output.count(c) for c in ")”"]
        assert output.count('"') % 2 == 0


def test_exact_gives_the_length(engine):
    results = every_budget(engine, COUNCIL, exact=True, guards=False)
    assert [len(result.text.split()) for _, result in results] == list(range(1, 17))


def test_the_aside_goes_first(engine):
    output = engine.compress(COUNCIL, words=9).text
    assert "did not approve" in output
    assert "debate" not in output
    assert "," not in output


@pytest.mark.parametrize("text", ["", "   ", "Rain today.", " Rain  today. "])
def test_text_that_fits_is_unchanged(text):
    assert ownwords.compress(text, words=10).text == text


def test_rate_rounds_down_exactly(engine):
    text = " ".join(["the small dog ran home"] * 20)
    assert len(engine.compress(text, rate=0.29, exact=True, guards=False).text.split()) == 29
    assert len(engine.compress("Dogs bark loudly.", rate=0.1, guards=False).text.split()) == 1


def test_with_no_budget_a_headline_is_shorter_than_an_edit(engine):
    text = (
        "The regional transport authority announced on Tuesday that it will add three new ferry "
        "routes to the northern islands next summer, despite objections from local fishermen."
    )
    edit, headline = (engine.compress(text, style=style).text for style in ("edit", "headline"))
    assert len(headline) < len(edit) < len(text)


def test_pretokenized_counts_marks_and_repairs_nothing(engine):
    text = "Yesterday ,  the very old minister did n't resign ."
    for words, result in every_budget(engine, text, pretokenized=True, exact=True, guards=False):
        assert result.text.split(" ") == " ".join(text[a:b] for a, b in result.spans).split(" ")
        assert len(result.text.split()) == words


@pytest.mark.parametrize(
    "options", [{"words": 8}, {"words": 8, "decoder": "dp-2gr"}, {"words": 50}]
)
def test_the_tree_covers_the_output(engine, options):
    result = engine.compress(COUNCIL, tree=True, verbatim=True, **options)
    assert "".join(COUNCIL[a:b] for a, b, _ in result.tree) == result.text.replace(" ", "")
    (root,) = [COUNCIL[a:b] for a, b, head in result.tree if head == -1]
    assert root == "approve"


def test_a_long_sentence_is_cut_throughout(engine):
    clause = "the tenant shall promptly pay all the reasonable costs of repair {} to the landlord"
    text = ", and ".join(clause.format(k) for k in range(24)).capitalize() + "."
    result = engine.compress(text, rate=0.7, exact=True, guards=False)
    assert len(result.text.split()) == len(text.split()) * 7 // 10
    assert result.optimal or result.gap > 0
    assert (
        sum(
            min(b, len(text)) - max(a, len(text) // 2)
            for a, b in result.spans
            if b > len(text) // 2
        )
        > len(text) / 5
    )


def test_a_batch_is_lazy_ordered_and_survives_errors(engine):
    def endless():
        yield from [COUNCIL, {"text": None}, {"id": 7, "text": COUNCIL, "words": 6}]
        while True:
            yield COUNCIL

    outcomes = engine.compress_many(endless(), words=9)
    first, second, third = next(outcomes), next(outcomes), next(outcomes)
    assert first == engine.compress(COUNCIL, words=9)
    assert second.code == "bad_input"
    assert third == dataclasses.replace(engine.compress(COUNCIL, words=6), id=7)


def test_threads_and_jobs_change_nothing(engine):
    texts = SENTENCES * 4
    alone = [engine.compress(text, rate=0.8) for text in texts]
    assert list(engine.compress_many(texts, rate=0.8, jobs=3)) == alone
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: engine.compress(text, rate=0.8), texts)) == alone


@pytest.mark.parametrize(
    "options",
    [
        {"words": 0},
        {"words": 2.5},
        {"words": True},
        {"rate": 1.5},
        {"rate": float("inf")},
        {"style": "poem"},
        {"decoder": "magic"},
        {"exact": True},
        {"wrods": 3},
    ],
)
def test_bad_options(engine, options):
    with pytest.raises(ownwords.BadInputError, match=next(iter(options))):
        engine.compress(COUNCIL, **options)


def test_exact_cannot_lengthen(engine):
    with pytest.raises(ownwords.InfeasibleError, match="2 words"):
        engine.compress("Rain today.", words=3, exact=True)


def test_a_very_long_guarded_sentence_can_still_be_made_short(engine):
    clauses = [
        "the Tenant shall at all times keep the interior of the premises in good repair",
        "the Landlord may, upon giving not less than seven days' notice, enter the premises",
        "any notice served under this agreement must be delivered by hand or sent by post",
    ]
    result = engine.compress("; ".join(clauses * 9) + ".", words=30)
    assert 15 < len(result.text.split()) <= 30
