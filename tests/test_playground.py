import os
import re
import shutil

import pytest
from conftest import COUNCIL
from playwright.sync_api import expect, sync_playwright
from serving import PATIENCE, routes_of, serving

TABS = ["compress", "fuse", "align", "summarize"]
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
WITHOUT_CUTS = """node => {
    const copy = node.cloneNode(true);
    copy.querySelectorAll("del").forEach((cut) => cut.remove());
    return copy.textContent;
}"""
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("The playground's tests need chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture(scope="module")
def url(browser, engine):
    with serving(routes_of(engine)) as url:
        yield url


@pytest.fixture
def page(browser, url):
    """The playground. A test fails if a script does, or if anything comes from another host."""
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda x: "Content Security Policy" in x.text and faults.append(x.text))
        page.on("request", lambda x: x.url.startswith(url) or faults.append(x.url))
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(url)
        settled(page)
        yield page
        assert not faults


def settled(page):
    """The open panel, once it shows the answer to what it last asked."""
    panel = "[role=tabpanel]:not([hidden])"
    page.wait_for_function("x => document.querySelector(x)?.ariaBusy === 'false'", arg=panel)
    return page.locator(panel)


def opened(page, tab, **texts):
    page.click(f"#{tab}-tab")
    for name, text in texts.items():
        page.fill(f"#{tab} [name={name}]", text)
    return settled(page)


def result(page):
    return settled(page).locator(".result").text_content()


def word(page, text):
    return page.locator(f'.word[aria-label^="{text},"]')


def test_the_slider_walks_one_ladder(page, engine):
    made = engine.compress(COUNCIL, ladder=True, tree=True)
    assert result(page) == made.text
    requests = []
    page.on("request", lambda request: requests.append(request.method))
    for rung in made.ladder[::4]:
        page.fill("#compress [name=budget]", str(len(rung.text.split())))
        assert result(page) == rung.text
        kept = page.locator(".words").evaluate(WITHOUT_CUTS)
        assert "".join(kept.split()) == "".join(COUNCIL[a:b] for a, b in rung.spans).replace(
            " ", ""
        )
        tokens = page.locator("#compress svg text").all_text_contents()
        assert tokens == [COUNCIL[start:end] for start, end, _ in rung.tree]
        assert page.locator("#compress svg path").count() == len(tokens) - 1
    assert "POST" not in requests


def test_a_click_pins_then_bans_then_frees(page):
    page.fill("#compress [name=budget]", "9")
    before = result(page)
    assert "Monday" not in before
    word(page, "Monday").click()
    assert "Monday" in result(page) and len(result(page).split()) <= 9
    word(page, "Monday").click()
    settled(page).locator("[name=budget]").press("End")
    assert "Monday" not in result(page) and "debate" in result(page)
    word(page, "Monday").click()
    settled(page).locator("[name=budget]").press("End")
    assert result(page) == COUNCIL


def test_it_works_by_keyboard(page):
    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    page.focus("#compress [name=guards]")
    press("Tab", "ArrowRight", "b", "End", "Enter")
    assert "city" not in result(page) and "Monday" in result(page)
    expect(page.locator(":focus")).to_have_attribute("aria-label", "Monday, pinned")
    press("Tab", "Enter")  # Free all
    assert settled(page).locator(".word.pinned, .word.banned").count() == 0
    page.focus("#compress-tab")
    press("ArrowLeft")
    assert settled(page).get_attribute("id") == "summarize"
    page.reload()
    assert settled(page).get_attribute("id") == "summarize"


def test_an_error_is_shown_and_can_be_undone(page):
    before = result(page)
    word(page, "not").press("b")
    assert "not" in settled(page).get_by_role("alert").text_content()
    assert result(page) == ""
    word(page, "not").press("b")
    assert result(page) == before
    assert page.locator("#compress .problem").text_content() == ""
    page.route("**/compress", lambda route: route.abort())
    assert "did not answer" in opened(page, "compress", text="Dogs bark.").text_content()


def test_a_stale_answer_is_ignored(page):
    held = []
    page.route("**/compress", lambda route: held.append(route), times=1)
    with page.expect_request("**/compress"):
        page.fill("#compress [name=text]", "Cats purr.")
    opened(page, "compress", text="Dogs bark.")
    held[0].fulfill(json={"text": "Cats purr.", "spans": [[0, 10]]})
    page.evaluate("fetch('health')")  # a round trip, in which a stale answer would arrive
    assert result(page) == "Dogs bark."


def test_a_long_text_asks_for_each_budget(page):
    panel = opened(page, "compress", text=f"{COUNCIL} " * 16)
    panel.locator("[name=budget]").fill("30")
    assert 20 < len(result(page).split()) <= 30


def test_offsets_are_code_points_and_markup_is_text(page):
    text = "𝒜𝒷 😀😀 <img src=x onerror=alert(1)> The old dog left <b>home</b> on Monday."
    panel = opened(page, "compress", text=text)
    word(page, "old").press("b")
    settled(page).locator("[name=budget]").press("End")
    assert panel.locator(".words").text_content() == text
    assert word(page, "old").locator("del").all_text_contents() == ["old"]
    assert word(page, "dog").locator("del").count() == 0

    panel = opened(page, "align", source=text, target=text.replace("old ", ""))
    assert panel.locator(".source").text_content() == text
    assert panel.locator(".source del").all_text_contents() == ["old"]
    assert opened(page, "fuse", sentences=text).locator("li").text_content() == text
    opened(page, "summarize").locator("textarea").first.fill(text)
    assert settled(page).locator("li").first.text_content() == text
    assert page.locator("main img, main b").count() == 0


def test_fusion_colours_each_word_by_its_source(page):
    sentences = ["Acme sued Borden in April.", "The firm sued Borden for a very odd theft."]
    panel = opened(page, "fuse", sentences="\n".join(sentences))
    slider, seen = panel.locator("[name=budget]"), set()
    for budget in range(int(slider.get_attribute("min")), int(slider.get_attribute("max")) + 1):
        slider.fill(str(budget))
        runs = panel.locator(".result [data-number]").evaluate_all(
            "runs => runs.map(x => [x.dataset.number, x.textContent, getComputedStyle(x).color])"
        )
        for number, text, colour in runs:
            own = re.findall(r"\w+", sentences[int(number) - 1].lower())
            assert set(re.findall(r"\w+", text.lower().replace(" an ", " a "))) <= set(own)
            seen.add((number, colour))
    assert len(seen) == len({colour for _, colour in seen}) == 2


def test_a_summary_follows_its_documents_query_and_budget(page, engine):
    panel = opened(page, "summarize", query="When do buses run?")
    panel.get_by_text("Add a document").click()
    page.keyboard.insert_text("Extra buses will run every hour to the fish dock.")
    settled(page).locator("[name=budget]").fill("12")
    documents = [field.input_value() for field in panel.locator("textarea").all()]
    assert result(page) == engine.summarize(documents, words=12, query="When do buses run?").text
    assert "buses" in panel.locator('.result [data-number="3"]').text_content()


def test_every_tab_opens_with_an_example_that_fits_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    for tab in TABS:
        assert len(opened(page, tab).locator(".answer .prose").first.inner_text().split()) > 4
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_api_page_sends_its_examples(page):
    page.get_by_role("link", name="API").click()
    section = page.locator("#compress.card")
    section.locator("textarea").fill('{"text": "<b>Hi</b>", "words": 5}')
    section.get_by_role("button", name="Send").click()
    expect(section.get_by_role("status")).to_have_text("200 OK")
    assert "<b>Hi</b>" in section.locator("pre").text_content()
    assert "At most this many words." in section.text_content()
