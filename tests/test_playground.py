import json
import re
from concurrent.futures import CancelledError
from dataclasses import replace
from threading import Event

import pytest
from browsing import (
    browser_page,
    chosen,
    downloaded,
    filled,
    held,
    opened,
    press,
    problem,
    result,
    settled,
    wait_until,
    with_file,
    word,
)
from conftest import COUNCIL
from playwright.sync_api import expect
from serving import PATIENCE, routes_of, serving, wait_for_requests
from word_files import docx, paragraph, run

from ownwords.workers import stop_if_abandoned

TABS = ["compress", "fuse", "align", "summarize", "review"]
FERRY = "The old ferry, which sails twice a day, will use the fish dock until the end of May."
WITHOUT_CUTS = """node => {
    const copy = node.cloneNode(true);
    copy.querySelectorAll("del").forEach((cut) => cut.remove());
    return copy.textContent;
}"""
CUES = [
    ("01,000", "03,800", "The harbour was <i>quiet</i> that morning."),
    ("04,000", "06,950", "The old captain told us late last night\nthat the ferry would not sail."),
    ("07,000", "09,700", "Well, you know, nobody in the village\nreally believed a word of it."),
    ("09,800", "13,600", "By noon the wind had turned to the north and the sky was black."),
    ("13,700", "16,500", "We pulled the small boats right up the beach\nas quickly as we could."),
    ("16,600", "19,000", "Then we waited."),
]  # fmt: skip
FILM = "\n".join(
    f"{k}\n00:00:{start} --> 00:00:{end}\n{text}\n" for k, (start, end, text) in enumerate(CUES, 1)
)


class Endless:
    """A route on which a question that has no question mark yet takes until its asker leaves."""

    def __init__(self, route):
        self.route, self.started, self.stopped = replace(route, operation=self), [], []
        self._operation = route.operation

    def __call__(self, row):
        if not (row.get("query") or "?").endswith("?"):
            self.started.append(row["query"])
            try:
                for _ in range(PATIENCE * 100):
                    stop_if_abandoned()
                    Event().wait(0.01)
            except CancelledError:
                self.stopped.append(row["query"])
                raise
        return self._operation(row)


@pytest.fixture(scope="module")
def summaries(engine):
    return Endless(next(route for route in routes_of(engine) if route.name == "summarize"))


@pytest.fixture(scope="module")
def url(engine, summaries):
    with serving([summaries.route, *routes_of(engine)]) as url:
        yield url


@pytest.fixture(scope="module")
def watched(url):
    """One page for all, with each failure of a script and each request to another host."""
    with browser_page() as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda x: "Content Security Policy" in x.text and faults.append(x.text))
        page.on("request", lambda x: x.url.startswith(url) or faults.append(x.url))
        yield page, faults


@pytest.fixture
def page(watched, url):
    """The playground, as a new user finds it."""
    page, faults = watched
    faults.clear()
    page.goto(url)
    settled(page)
    yield page
    page.unroute_all(behavior="ignoreErrors")
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    assert not faults


@pytest.fixture
def phone(page):
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": 640})
    yield page
    page.set_viewport_size(size)


def test_the_slider_has_every_value_and_walks_one_ladder(page, engine):
    made = engine.compress(COUNCIL)
    assert result(page) == made.text
    assert f"{int(100 * made.confidence + 1e-9)}% likely" in page.inner_text(
        "#compress .confidence"
    )
    filled(page, budget=16)
    requests = held(page, "compress")
    for budget in range(7, 16, 2):
        made = engine.compress(COUNCIL, words=budget, tree=True)
        assert filled(page, budget=budget).locator("[name=amount]").input_value() == str(budget)
        assert result(page) == made.text
        kept = "".join(COUNCIL[start:end] for start, end in made.spans)
        assert "".join(page.locator(".words").evaluate(WITHOUT_CUTS).split()) == "".join(
            kept.split()
        )
        tokens = page.locator("#compress svg text").all_text_contents()
        assert tokens == [COUNCIL[start:end] for start, end, _ in made.tree]
        assert page.locator("#compress svg path").count() == len(tokens) - 1
    assert not requests


def test_a_budget_is_typed_in_any_unit_and_holds_through_an_edit(page, engine):
    text = f"{COUNCIL} {FERRY} {COUNCIL}"
    chosen(page, unit="chars")
    filled(page, amount=160)
    panel = filled(page, text=text)
    assert result(page) == engine.compress(text, chars=160).text
    assert f"{len(result(page))} of {len(text)} characters" in panel.inner_text()
    assert panel.locator("[name=amount]").input_value() == "160"
    filled(page, amount=20)
    chosen(page, unit="tokens")
    assert 10 < len(re.findall(r"\w+|\S", result(page))) <= 20
    filled(page, amount=0)
    assert problem(page) == "“Budget” must be a whole number, 1 or more."
    panel.get_by_role("button", name="Auto").click()
    assert result(page) == engine.compress(text).text


def test_a_long_text_asks_for_each_budget(page):
    filled(page, text=f"{COUNCIL} " * 16)
    filled(page, budget=30)
    assert 20 < len(result(page).split()) <= 30


def test_a_click_pins_then_bans_then_frees(page):
    filled(page, budget=8)
    assert "city" not in result(page) or "new" not in result(page)
    spare = word(page, "city" if "city" not in result(page) else "new")
    text = spare.text_content()
    spare.click()
    assert text in result(page) and len(result(page).split()) <= 8
    spare.click()
    settled(page).locator("[name=budget]").press("End")
    assert text not in result(page) and "debate" in result(page)
    spare.click()
    assert result(page) == COUNCIL


def test_the_words_to_mark_are_the_servers(page):
    filled(page, text="Many London–Paris trains were late. Most buses ran on time.", amount=20)
    word(page, "London–Paris").press("b")
    assert "Paris" not in result(page) and "buses" in result(page)

    for text, pinned in [
        ("Fans cheered the new team, as shown at https://a.example/b?c=1, on Monday.", "https"),
        ("The home side, which won 3–1 last week, lost the final on Monday.", "3"),
        ("# News\n\nThe *old* dog slept all day. A cat ran past the **old** barn.", "old"),
    ]:
        filled(page, text=text, amount=1)
        page.locator(f'.word[aria-label^="{pinned}"]').last.press("p")
        settled(page).get_by_role("button", name=re.compile("^Use ")).click()
        whole = {"https": "https://a.example/b?c=1", "3": "3–1", "old": "**old**"}[pinned]
        assert whole in result(page) and len(result(page)) < len(text)
        assert page.locator(".word.pinned").count() == 1

    filled(page, text="The old dog chased the old cat.", amount=20)
    word(page, "old").last.press("b")
    assert result(page) == "The old dog chased the cat."


def test_a_mark_moves_with_an_edit_and_another_text_starts_clean(page):
    filled(page, amount=40)
    word(page, "new").press("b")
    page.locator("#compress [name=text]").press("Control+Home")
    page.keyboard.insert_text("😀 News! ")
    assert "new bridge" not in result(page) and "the bridge" in result(page)
    other = COUNCIL.replace("city", "town")
    assert filled(page, text=other).locator(".banned.word").count() == 0
    assert result(page) == other


def test_it_works_by_keyboard(page):
    page.focus("#compress [name=guards]")
    press(page, "Tab", "ArrowRight", "b", "End", "Enter")
    assert "city" not in result(page) and "Monday" in result(page)
    expect(page.locator(":focus")).to_have_attribute("aria-label", "Monday, pinned")
    press(page, "Shift+Tab", "Enter")  # Free all
    assert settled(page).locator(".word.pinned, .word.banned").count() == 0
    page.focus("#compress-tab")
    press(page, "ArrowLeft", "ArrowLeft")
    assert settled(page).get_attribute("id") == "summarize"
    page.reload()
    assert settled(page).get_attribute("id") == "summarize"


def test_work_is_shown_and_no_old_answer_stays_or_is_copied(page):
    panel, text = settled(page), f"{FERRY} " * 30
    copy = panel.locator("[name=copy]")
    copy.click()
    assert page.evaluate("navigator.clipboard.readText()") == result(page)
    filled(page, text="")
    assert "Type or paste" in panel.inner_text() and result(page) == "" and copy.is_disabled()

    requests = held(page, "compress")
    page.fill("#compress [name=text]", text)
    expect(panel.locator(".working")).to_be_visible()
    wait_until(page, lambda: requests)
    requests.pop().fulfill(json={"text": "First.", "spans": []})
    assert result(page) == "First." and panel.locator(".working").is_hidden()

    page.fill("#compress [name=text]", "Cats purr.")
    assert copy.is_disabled()
    expect(panel.locator(".working")).to_be_visible()
    assert panel.locator(".result").text_content() == ""


def test_a_stale_answer_is_ignored(page):
    requests = held(page, "compress")
    for count, text in enumerate(["Cats purr.", "Dogs bark."], 1):
        page.fill("#compress [name=text]", text)
        wait_until(page, lambda count=count: len(requests) == count)
    requests[1].continue_()
    settled(page)
    requests[0].fulfill(json={"text": "Cats purr.", "spans": [[0, 10]]})
    page.evaluate("fetch('health')")  # a round trip, in which a stale answer would arrive
    assert result(page) == "Dogs bark."


def test_a_reload_keeps_the_text_and_all_that_was_set(page):
    filled(page, text=FERRY, amount=60)
    chosen(page, unit="chars", manner="news")
    word(page, "May").press("p")
    before = result(page)
    opened(page, "summarize").locator("textarea").first.fill(FERRY)
    page.reload()
    assert settled(page).locator("textarea").first.input_value() == FERRY
    panel = opened(page, "compress")
    assert (result(page), panel.locator(".word.pinned").all_text_contents()) == (before, ["May"])
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Start over").click()
    assert settled(page).locator("[name=text]").input_value() == COUNCIL


def test_what_cannot_be_done_is_said_plainly_and_moves_nothing(page):
    panel, place = settled(page), word(page, "Monday").bounding_box()
    panel.locator("[name=budget]").press("Home")
    assert re.fullmatch(r"Nothing fits in 1 word\. The shortest .* has \d words\.", problem(page))
    assert result(page) == "" and panel.locator("[name=copy]").is_disabled()
    panel.get_by_role("button", name=re.compile("^Use ")).click()
    least = settled(page).locator("[name=amount]").input_value()
    assert problem(page) == "" and len(result(page).split()) == int(least)

    word(page, "angry").press("p")
    assert "keeps the pinned words" in problem(page)
    assert panel.locator("[name=amount]").input_value() == least
    assert word(page, "Monday").bounding_box() == place
    word(page, "not").press("b")
    assert problem(page).startswith("There is no version")
    panel.get_by_role("button", name="Free all words").click()
    assert problem(page) == "" and result(page)

    page.route("**/compress", lambda route: route.continue_(post_data=b" " * 1_000_001))
    filled(page, text=FERRY)
    assert "limit" in problem(page) and "--" not in problem(page)


def test_a_lost_network_or_a_proxys_error_can_be_tried_again(page, engine):
    for budget, fail in [
        (9, lambda route: route.abort()),
        (12, lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>")),
    ]:
        page.route("**/compress", fail)
        filled(page, text=FERRY, budget=budget)
        assert "did not answer" in problem(page) and result(page) == ""
        page.unroute("**/compress")
        page.get_by_role("button", name="Try again").click()
        assert result(page) == engine.compress(FERRY, words=budget).text
        chosen(page, manner="news")
        chosen(page, manner="edit")


def test_the_model_and_the_least_confidence_can_be_chosen(page, engine):
    chosen(page, min_confidence="0.9")
    assert result(page) == engine.compress(COUNCIL, min_confidence=0.9).text
    requests = held(page, "compress")
    page.select_option("#compress [name=model]", "accurate")
    wait_until(page, lambda: requests)
    assert requests[0].request.post_data_json["model"] == "accurate"
    busy = {"error": {"code": "busy", "message": "It is being opened."}}
    requests.pop().fulfill(status=503, json=busy, headers={"Retry-After": "0.8"})
    expect(page.locator("#compress .working")).to_contain_text("It is being opened.")
    wait_until(page, lambda: requests)
    requests.pop().fulfill(json={"text": "The", "spans": [[0, 3]], "doubts": [[4, 8]]})
    assert settled(page).locator(".words .doubt").all_text_contents() == ["city"]


def test_a_file_is_opened_as_people_save_it(page):
    text = "The café’s terrace closed.\nIt rained."
    for encoding in ["utf-8-sig", "utf-16"]:
        filled(page, text="")
        panel = with_file(page, "a.txt", text.replace("\n", "\r\n").encode(encoding))
        assert panel.locator("[name=text]").input_value() == text
    with_file(page, "a.docx", docx(paragraph(run(COUNCIL)) + paragraph(run(FERRY))))
    assert panel.locator("[name=text]").input_value() == f"{COUNCIL}\n\n{FERRY}"
    filled(page, text=FERRY)
    assert "this is a PDF" in with_file(page, "a.pdf", b"%PDF-1.4").inner_text()
    assert "not a text file" in with_file(page, "a.png", b"\x89PNG\0\0").inner_text()
    assert "a.txt is not UTF-8" in with_file(page, "a.txt", text.encode("cp1252")).inner_text()
    assert panel.locator("[name=text]").input_value() == FERRY
    panel.get_by_role("button", name="Read it as Windows-1252").click()
    expect(panel.locator("[name=text]")).to_have_value(text)


def test_offsets_are_code_points_and_markup_is_text(page):
    text = "𝒜𝒷 😀😀 <img src=x onerror=alert(1)> The old dog left <b>home</b> on Monday."
    panel = filled(page, text=text, amount=30)
    word(page, "old").press("b")
    assert settled(page).locator(".words").text_content() == text
    assert word(page, "old").locator("del").all_text_contents() == ["old"]
    assert word(page, "dog").locator("del").count() == 0

    panel = opened(page, "align", source=text, target=text.replace("old ", ""))
    assert panel.locator(".source").text_content() == text
    assert panel.locator(".source del").all_text_contents() == ["old"]
    assert opened(page, "fuse", sentences=text).locator("li .prose").text_content() == text
    opened(page, "summarize").locator("textarea").first.fill(text)
    assert settled(page).locator("li .prose").first.text_content() == text
    opened(page, "review")
    panel = with_file(page, "<b>a.srt", FILM.replace("Well,", "a < b &").encode())
    assert "<b>a.srt" in panel.inner_text()
    assert page.locator("main img, main b:text('home'), .file-name *").count() == 0


def test_fusion_colours_each_word_by_its_source(page):
    sentences = ["Acme sued Borden in April.", "The firm sued Borden for a very odd theft."]
    panel, seen = opened(page, "fuse", sentences="\n".join(sentences)), set()
    for budget in range(5, 14, 2):
        runs = filled(page, budget=budget).locator(".result [data-number]")
        for number, text, colour in runs.evaluate_all(
            "runs => runs.map(x => [x.dataset.number, x.textContent, getComputedStyle(x).color])"
        ):
            own = re.findall(r"\w+", sentences[int(number) - 1].lower())
            assert set(re.findall(r"\w+", text.lower().replace(" an ", " a "))) <= set(own)
            seen.add((number, colour))
    assert len(seen) == len({colour for _, colour in seen}) == 2
    filled(page, budget=1)
    assert panel.get_by_role("button", name=re.compile("^Use ")).is_visible()


def test_a_union_says_everything_and_a_fusion_names_what_it_left(page, engine):
    sentences = ["Acme sued Borden in April.", "Acme sued Borden for theft.", "Cats purr loudly."]
    panel = opened(page, "fuse", sentences="\n\n".join(sentences))
    remarks = [item.locator(".remark").count() for item in panel.locator(".sources li").all()]
    assert remarks == [k in engine.fuse(sentences).unused for k in range(3)] and any(remarks)
    chosen(page, saying="union")
    assert result(page) == engine.fuse(sentences, union=True).text
    assert "Cats purr" in panel.locator('.result [data-number="3"]').text_content()
    assert panel.locator(".confidence").is_visible()


def test_a_summary_follows_its_documents_question_and_budget(page, engine):
    question = "When do buses run?"
    panel = opened(page, "summarize", query=question, budget=12)
    panel.get_by_text("Add a document").click()
    page.keyboard.insert_text("Extra buses will run every hour to the fish dock.")
    documents = [field.input_value() for field in settled(page).locator("textarea").all()]
    assert result(page) == engine.summarize(documents, words=12, query=question).text
    assert "buses" in panel.locator('.result [data-number="3"]').text_content()
    assert panel.get_by_role("heading", name="Answer").is_visible()
    assert "likely to answer" in panel.locator(".sources li").last.inner_text()

    panel.get_by_role("button", name="Remove document 3").click()
    assert [x.input_value() for x in settled(page).locator("textarea").all()] == documents[:2]
    assert "buses" not in result(page)
    filled(page, query="Which planet has rings?")
    assert "Nothing in the text" in chosen(page, min_relevance="0.5").inner_text()
    assert result(page) == ""
    for _ in range(2):
        panel.get_by_role("button", name="Remove document 1").click()
    assert "Add a document, or" in settled(page).locator(".hint").inner_text()
    assert with_file(page, "a.txt", FERRY.encode()).locator("textarea").input_value() == FERRY


def test_typing_a_question_leaves_no_work_behind(page, url, summaries):
    opened(page, "summarize").locator("[name=query]").focus()
    for count, typed in enumerate(["Who", "will", "pay", "for", "the repairs"], 1):
        page.keyboard.insert_text(f" {typed}")
        wait_until(page, lambda count=count: len(summaries.started) == count)
    page.keyboard.insert_text("?")
    assert "agreed to pay" in result(page) and "storm" not in result(page)
    wait_for_requests(url, 0)
    assert sorted(summaries.stopped) == sorted(summaries.started)


def test_every_tab_opens_with_an_example_that_fits_a_phone(phone):
    for tab in TABS:
        assert len(opened(phone, tab).locator(".answer .prose").first.inner_text().split()) > 4
        assert phone.evaluate("document.documentElement.scrollWidth") == 320


def test_two_paragraphs_are_aligned_on_a_phone(phone):
    target = f"{FERRY.replace('use', 'share')} {COUNCIL.replace('new ', '')} It was late."
    panel = opened(phone, "align", source=f"{COUNCIL} {FERRY}", target=target)
    assert panel.locator(".sides h3").all_inner_texts() == ["Source", "Target"]
    classes = "nodes => nodes.map(x => x.className)"
    used = set(panel.locator(".sides :is(mark, del, ins)").evaluate_all(classes))
    explained = panel.locator(".legend span").evaluate_all(classes)
    assert len(used) > 2 and set(" ".join(used).split()) <= set(" ".join(explained).split())
    expect(panel.locator("svg .heading")).to_have_text(["Source", "Target"])
    assert "…" in panel.locator("svg text").all_text_contents()
    edges = panel.locator("svg *, .legend li").evaluate_all(
        "nodes => nodes.map(x => x.getBoundingClientRect()).flatMap(x => [x.left, x.right])"
    )
    assert min(edges) >= 0 and max(edges) <= 320


def test_subtitles_are_reviewed_by_keyboard_and_a_reload_loses_nothing(page, engine):
    fitted = engine.subtitles(FILM, alternatives=3)
    opened(page, "review")
    panel = with_file(page, "film.srt", FILM.replace("\n", "\r\n").encode("utf-8-sig"))
    changes = list(fitted.to_review)
    assert panel.locator(".changes b").all_text_contents() == [str(x.number) for x in changes]
    assert changes[0].confidence == min(cue.confidence for cue in fitted.cues)
    shown = [panel.locator(x).text_content() for x in (".before p", ".screen", ".after p")]
    near = fitted.cues[changes[0].number - 2 : changes[0].number + 1]
    assert [x.split() for x in shown] == [cue.text.split() for cue in near]

    picked = next(cue for cue in changes if cue.alternatives)
    rejected, edited, accepted = (cue for cue in changes if cue is not picked)
    panel.locator(".changes").focus()
    for cue, keys in [(picked, "1"), (rejected, "au"), (rejected, "r"), (accepted, "a")]:
        press(page, "Home", *"j" * changes.index(cue), *keys)
    press(page, "Home", *["ArrowDown"] * changes.index(edited), "e", "Control+a")
    page.keyboard.type("A red jar,")
    page.reload()
    expect(settled(page).locator(".editor textarea")).to_have_value("A red jar,")
    panel.locator(".editor textarea").press("End")
    press(page, "Shift+Enter", *"ajar.", "Enter")
    page.reload()
    assert "4 of 4 changes reviewed" in settled(page).inner_text()

    name, text = downloaded(page)
    assert name == "film.reviewed.srt" and text.startswith("\ufeff1\r\n") and "<i>quiet</i>" in text
    expected = [cue.text for cue in fitted.cues]
    expected[picked.number - 1] = picked.alternatives[0].text
    expected[rejected.number - 1] = rejected.source
    expected[edited.number - 1] = "A red jar,\najar."
    assert [cue.source for cue in engine.subtitles(text, check=True).cues] == expected
    expect(panel.locator(".saved")).to_contain_text(f"Over a limit: 1 cue ({rejected.number})")


def test_a_wrong_file_or_limit_costs_a_reviewer_no_decision(page):
    opened(page, "review")
    panel = with_file(page, "film.srt", FILM.encode())
    press(page, "e", "Control+a", *"Mine.", "Enter")
    with_file(page, "notes.txt", b"Not subtitles.")
    assert "notes.txt" in problem(page) and panel.locator("[name=save]").is_disabled()
    with_file(page, "film.srt", FILM.encode())
    assert "1 of your wordings left out" in filled(page, cps=90, line_chars=90).inner_text()
    filled(page, cps=16, line_chars="")
    chosen(page, to="vtt")
    name, text = downloaded(page)
    assert name == "film.reviewed.vtt" and text.startswith("WEBVTT") and "\nMine.\n" in text


def test_the_api_page_sends_its_examples(page):
    page.get_by_role("link", name="API").click()
    section = page.locator("#compress.card")
    section.locator("textarea").fill('{"text": "<b>Hi</b>", "words": 5}')
    requests = held(page, "compress")
    section.get_by_role("button", name="Send").click()
    wait_until(page, lambda: requests)
    assert section.locator("pre").text_content() == ""
    requests[0].continue_()
    expect(section.get_by_role("status")).to_have_text("200 OK")
    answer = section.locator("pre").text_content()
    assert json.loads(answer)["text"] == "<b>Hi</b>" and answer.startswith('{\n  "text": ')
    assert "At most this many words." in section.text_content()
