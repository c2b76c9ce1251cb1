import re
import textwrap
from pathlib import Path

import pytest
from conftest import records, write_rows

import ownwords
from ownwords.formats.markup import read_document
from ownwords.text.language import DEFAULT_LANGUAGE

FERRY = (Path(__file__).parent.parent / "examples" / "ferry.md").read_text("utf-8")
CODE = FERRY[FERRY.index("```") :].strip()
BAKERY = (
    "The market square has been a place of trade since the twelfth century. "
    "Maria Lopez opened a small bakery beside the church after the war. "
    "She sold the business to a supermarket chain in 1998. "
    "The town has changed a great deal over the years, and few old shops remain."
)
REPORTS = [
    "A fire destroyed the old mill in Leeds on Monday. Nobody was hurt in the blaze.",
    "Prices of bread rose again this week. A large fire destroyed the old mill in Leeds.",
    "A fire destroyed the old mill in Leeds on Monday. The owners plan to rebuild next year.",
]


def words_of(text):
    return [re.sub("^an$", "a", word) for word in re.findall(r"\w+", text.lower())]


def traced(documents, summary):
    return " ".join(documents[k][start:end] for k, start, end in summary.spans)


@pytest.mark.parametrize(
    "budget",
    [{"words": 9}, {"words": 70}, {"chars": 200}, {"rate": 0.8}, {"words": 40, "chars": 150}],
)
@pytest.mark.parametrize("extra", [{}, {"query": "pier repairs", "ellipsis": True}])
def test_own_words_within_the_budget(engine, budget, extra):
    documents = [FERRY, "", BAKERY]
    summary = engine.summarize(documents, **budget, **extra)
    most = budget.get("words", budget.get("rate", 1) * len(" ".join(documents).split()))
    assert 0 < len(summary.text.split()) <= most
    assert len(summary.text) <= budget.get("chars", 10**6)
    assert words_of(summary.text) == words_of(traced(documents, summary))
    assert list(summary.spans) == sorted(summary.spans)
    assert not summary.optimal


def test_an_exact_budget(engine):
    assert len(engine.summarize(BAKERY, words=23, exact=True).text.split()) == 23


def test_what_fits_is_unchanged_and_nothing_gives_nothing(engine):
    assert engine.summarize(FERRY, words=1000).text == FERRY
    assert engine.summarize(["One came.", "Rain fell."], words=9).text == "One came.\n\nRain fell."
    for empty in ([], [""], [" \n", ""]):
        assert engine.summarize(empty, words=5) == ownwords.Summary("", ())


@pytest.mark.parametrize("words", [20, 35, 200])
def test_nothing_is_said_twice(engine, words):
    assert engine.summarize(REPORTS, words=words).text.count("destroyed") == 1


WRECK = [
    "A ferry carrying 42 passengers ran aground off the Isle of Skye on Tuesday morning. Three "
    "were taken to hospital with minor injuries. The rest were brought ashore by lifeboat. The "
    "coastguard said the cause was not yet known.",
    "Forty-two people were rescued on Tuesday after their ferry hit rocks near Skye. Three "
    "passengers were treated in hospital for cuts and bruises. The others were ferried to land by "
    "a lifeboat crew. An investigation has been opened.",
]


@pytest.mark.parametrize("words", [30, 45, 65])
def test_an_event_is_told_once_and_before_its_details(engine, words):
    text = engine.summarize(WRECK, words=words).text
    assert all(text.count(word) <= 1 for word in ("Skye", "hospital", "lifeboat"))
    assert "ferry" in text.partition(".")[0]


@pytest.mark.parametrize("words", [7, 10, 16])
def test_a_summary_does_not_start_on_what_counts_back(engine, words):
    documents = [
        "A boat carrying twelve fishermen from the northern islands sank at dawn. Three were hurt. "
        "The rest were rescued.",
        "After a night of high winds, a trawler went down. Three were hurt. The rest were rescued.",
    ]
    assert not engine.summarize(documents, words=words).text.startswith(("Three", "The rest"))


def test_repeats_are_fused(engine):
    documents = ["Acme sued Borden in April.", "Acme sued Borden for patent theft."]
    summary = engine.summarize(documents, words=9)
    assert summary.text.count("sued") == 1 and "April" in summary.text and "theft" in summary.text
    assert {k for k, *_ in summary.spans} == {0, 1}


def test_sentences_that_differ_in_a_number_or_a_denial_are_no_repeats(engine):
    documents = ["The boat leaves at 9.", "The boat leaves at 11.", "The boat never leaves at 9."]
    assert engine.summarize(documents, words=40).text == "\n\n".join(documents)


@pytest.mark.parametrize("words", [8, 12, 16, 22, 30])
def test_a_pronoun_has_its_noun(engine, words):
    text = engine.summarize(BAKERY, words=words, query="When was the business sold?").text
    assert "She" not in text or "Lopez" in text
    assert words < 22 or "1998" in text


def test_keep_and_drop_hold(engine):
    text = engine.summarize(FERRY, words=30, keep=["dogs", "fish dock"], drop="winter").text
    assert "Dogs" in text and "fish dock" in text and "winter" not in text
    assert "curl" not in engine.summarize(FERRY, words=500, drop="curl").text


def test_infeasible_names_a_budget_that_works(engine):
    with pytest.raises(ownwords.InfeasibleError, match="wooden piles") as failure:
        engine.summarize(FERRY, words=3, keep="wooden piles")
    assert "piles" in engine.summarize(FERRY, words=failure.value.minimum, keep="wooden piles").text


def test_a_row_comes_with_its_header_and_code_comes_whole(engine):
    lines = engine.summarize(FERRY, words=13, query="price of a child ticket").text.splitlines()
    assert lines == ["| Ticket | Price |", "|---|---|", "| Child return | £5 |"]
    for words in (4, 13, 30):
        text = engine.summarize(FERRY, words=words, query="curl timetable.json").text
        assert (CODE in text) == ("curl" in text) == (":\n" in text) == (words > 4)


def test_blocks_stand_on_their_own_lines(engine):
    lines = engine.summarize(FERRY, rate=0.9).text.splitlines()
    assert {"## Fares", "## Repairs"} <= set(lines)
    assert any(line.startswith("- Bicycles") and "Dogs" not in line for line in lines)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: textwrap.fill(text, 40),
        lambda text: textwrap.fill(text, 60).replace("\n", "\r\n"),
        lambda text: textwrap.fill(text, 60, initial_indent="\t"),
        lambda text: textwrap.indent(textwrap.fill(text, 50), "> "),
        lambda text: text.replace("Maria Lopez", "[**Maria Lopez**](a_(b).html)"),
    ],
)
def test_wrapping_and_markup_change_nothing(engine, rewrite):
    document = rewrite(BAKERY)
    summary = engine.summarize(document, words=25)
    assert summary.text == engine.summarize(BAKERY, words=25).text
    assert words_of(summary.text) == words_of(traced([document], summary))


def test_plain_text_has_titles_bullets_and_indented_code():
    document = (
        "Harbour news\nThe board met on Monday, and it agreed on two things to do:\n"
        "• Mend the pier\n• Buy a boat\n\nRun this.\n\n    x = f(1)\n\n    y = 2\n"
    )
    kinds = [block.kind for block in read_document(document, DEFAULT_LANGUAGE).blocks]
    assert kinds == ["heading", "prose", "item", "item", "prose", "code"]


def test_the_command_reads_files_together_and_rows_apart(run):
    for k, report in enumerate(REPORTS):
        Path(f"{k}.txt").write_bytes(report.replace(" the ", "\r\nthe ").encode("utf-8-sig"))
    status, output, _ = run("summarize", "0.txt", "1.txt", "2.txt", "--words", 20, "--json")
    [record] = records(output)
    assert status == 0 and record["text"] == ownwords.summarize(REPORTS, words=20).text

    rows = [{"id": 1, "sentences": BAKERY.split(". "), "words": 12}, {"documents": [3]}, {}]
    status, output, _ = run("summarize", write_rows(Path("rows.jsonl"), rows))
    first, *failed = records(output)
    assert status == 1 and first["id"] == 1 and len(first["text"].split()) <= 12
    assert [record["error"]["code"] for record in failed] == ["bad_input"] * 2


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0", "Café.".encode("cp1252")])
def test_a_file_that_is_not_text_is_refused_by_name(run, content):
    Path("odd.bin").write_bytes(content)
    status, output, message = run("summarize", "odd.bin", "--words", 5)
    assert (status, output) == (2, "") and "odd.bin" in message and "--encoding" in message


def test_the_input_survives_being_named_as_the_output(run):
    Path("a.txt").write_text(BAKERY)
    assert run("summarize", "a.txt", "-o", "a.txt")[0] == 2
    assert Path("a.txt").read_text() == BAKERY


def test_limits(engine):
    with pytest.raises(ownwords.TooLargeError, match="3,000,000"):
        engine.summarize(["word " * 700_000])
    with pytest.raises(ownwords.TimeLimitError):
        engine.summarize(FERRY, time_limit=1e-9)


def test_evaluate(run):
    rows = [{"id": "a", "documents": REPORTS, "references": ["A fire destroyed the old mill."]}]
    test = write_rows(Path("test.jsonl"), rows)
    [ours] = records(run("evaluate", "summarize", test, "--json")[1])
    assert ours["word_f1_1"] > 70
    saved = write_rows(Path("saved.jsonl"), [{"id": "a", "text": "A fire"}])
    assert "50.00" in run("evaluate", "summarize", test, "--predictions", saved)[1]


def test_no_break_spaces_do_not_hide_markup(engine):
    typed = FERRY.replace("# ", "#\u00a0").replace("\n- ", "\n-\u00a0")
    for words in (40, 90):
        ours, expected = (engine.summarize(text, words=words).text for text in (typed, FERRY))
        assert ours.split() == expected.split()
