from pathlib import Path

import pytest
from test_subtitles import srt

import ownwords
from ownwords.tasks.subtitles.review import for_review, review
from ownwords.tasks.verbs import SUBTITLES

FERRY = Path(__file__).parent.parent / "examples" / "ferry.srt"
TAGGED = "<i>The very old captain</i> told us <b>the news</b> yesterday evening."


@pytest.fixture(scope="module")
def fit(engine):
    return SUBTITLES.over(lambda: engine, {}).one


def changes(fit, row):
    return review(fit(for_review(row)), row)["changes"]


def test_the_least_sure_cut_comes_first_between_its_neighbours(fit):
    row = {"text": FERRY.read_text("utf-8")}
    listed, cues = changes(fit, row), fit(row).cues
    assert [each["status"] for each in listed] == [*["cut"] * 4, "over", "rebroken"]
    sureness = [each["confidence"] for each in listed[:4]]
    assert sureness == sorted(sureness) and "before" not in listed[-1]
    for each in listed[:-1]:
        assert each["before"]["text"] == cues[each["number"] - 2].text
        assert each["after"]["text"] == cues[each["number"]].text


def test_rejecting_every_change_gives_the_file_back(fit):
    row = {"text": FERRY.read_text("utf-8")}
    edits = [each["rejected"] for each in changes(fit, row)]
    assert fit({**row, "edits": edits}).text == row["text"]


def test_a_change_to_a_repeated_text_can_be_rejected(fit):
    said = ["The", "very old captain told us the news yesterday"]
    cues = (f"<u>{said[0]}</u> {said[1]}.", 1), (f"{said[0]} <u>{said[1]}</u>.", 1.2)
    row = {"text": srt(*cues, gap=0)}
    edits = [each["rejected"] for each in changes(fit, row)]
    assert edits and fit({**row, "edits": edits}).text == row["text"]


def test_a_move_is_undone_as_far_as_the_neighbours_allow(fit):
    row = {"text": srt(("We left the harbour at nine.", 1.4), ("Go.", 2), gap=0), "retime": True}
    first, second = (each["rejected"] for each in changes(fit, row))
    assert (first["end"], second["start"]) == (1.4, fit(row).cues[0].end)
    assert fit({**row, "edits": [first]}).cues[0].status == "over"


def test_alternatives_differ_and_fit_and_keep_their_tags(fit):
    row = {"text": srt((TAGGED, 3))}
    [change] = changes(fit, row)
    texts = [each["text"] for each in change["alternatives"]]
    assert len({change["text"], *texts}) == len(texts) + 1 > 2
    for text in texts:
        result = fit({**row, "edits": [{"number": 1, "text": text}]})
        assert (result.cues[0].status, result.cues[0].text) == ("edited", text)
        assert "captain</i>" in result.text


def test_a_cue_left_over_is_offered_the_doubtful_cuts(fit):
    row = {"text": srt(("Your mother called three times.", 1.7))}
    [change] = changes(fit, row)
    best = change["alternatives"][0]
    assert change["status"] == "over" and best["confidence"] < 0.7
    assert not fit({**row, "edits": [{"number": 1, "text": best["text"]}]}).over


@pytest.mark.parametrize(
    ("header", "typed", "written"),
    [
        ("", "The skipper told\r\n\nus the news", "<i>The skipper</i> told\nus <b>the news</b>"),
        ("WEBVTT\n\n", "The captain told <u>&us", "captain</i> told &lt;u&gt;&amp;us"),
    ],
)
def test_a_typed_text_takes_the_cues_tags_and_stays_text(fit, header, typed, written):
    result = fit({"text": header + srt((TAGGED, 3)), "edits": [{"number": 1, "text": typed}]})
    assert written in result.text and result.cues[0].confidence is None


@pytest.mark.parametrize(
    "edit",
    [
        {"number": 2, "text": "Hi"},
        {"number": 1, "text": " "},
        {"number": 1, "text": "Hi\n00:00:09,000 --> 00:00:10,000"},
        {"number": 1, "start": "soon"},
        {"text": "Hi"},
        "Hi",
    ],
)
def test_a_bad_edit_is_refused(fit, edit):
    with pytest.raises(ownwords.BadInputError, match=r"edit|cue 1"):
        fit({"text": srt(("Hello.", 2)), "edits": [edit]})


def test_the_page_lists_the_changes_in_that_order_as_text(run):
    Path("in.srt").write_text(srt(("1 < 2 <script>", 2), (TAGGED, 3), ("Do not jump!", 0.3)))
    assert run("subtitles", "in.srt", "--html", "page.html", "-o", "out.srt")[0] == 1
    page = Path("page.html").read_text()
    assert page.index("Cue 2, 00:00:02.100: cut") < page.index("Cue 3, ") and "Cue 1," not in page
    assert "<del" in page and "1 &lt; 2 &lt;script&gt;" in page and "<script" not in page
