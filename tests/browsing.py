"""A browser for tests, and the things that a user of the playground does in it."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from serving import PATIENCE

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
PANEL = "[role=tabpanel]:not([hidden])"
expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def browser_page():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("The playground's tests need chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        page = browser.new_context(
            viewport={"width": 960, "height": 600},
            permissions=["clipboard-read", "clipboard-write"],
            reduced_motion="reduce",
        ).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        yield page


def settled(page):
    """The open panel, once it shows the outcome of its form as that is."""
    is_settled = (
        "x => ['idle', 'done', 'failed'].includes(document.querySelector(x)?.dataset.state)"
    )
    page.wait_for_function(is_settled, arg=PANEL, polling=10)
    return page.locator(PANEL)


def filled(page, **values):
    for name, value in values.items():
        page.fill(f"{PANEL} [name={name}]", str(value))
    return settled(page)


def chosen(page, **values):
    for name, value in values.items():
        page.select_option(f"{PANEL} [name={name}]", value)
    return settled(page)


def opened(page, tab, **values):
    page.evaluate("tab => document.getElementById(tab).click()", f"{tab}-tab")
    return filled(page, **values)


def with_file(page, name, content):
    """The panel, once the file is in it or has been refused."""
    field = page.locator(f"{PANEL} [type=file]").first
    field.set_input_files({"name": name, "mimeType": "", "buffer": content})
    expect(field).to_have_value("")
    return settled(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def result(page):
    return settled(page).locator(".result").text_content()


def problem(page):
    return " ".join(settled(page).locator(".problem p").all_text_contents())


def word(page, text):
    return page.locator(f'.word[aria-label^="{text},"]')


def held(page, route):
    """The requests to a route from now on, which wait until the test lets them go."""
    requests = []
    page.route(f"**/{route}", lambda request: requests.append(request))
    return requests


def wait_until(page, is_so):
    for _ in range(PATIENCE * 100):
        if is_so():
            return
        page.wait_for_timeout(10)
    pytest.fail("It never came to be so.")


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").press("Enter")
    return download.value.suggested_filename, download.value.path().read_bytes().decode()
