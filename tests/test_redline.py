import re
from html import unescape
from pathlib import Path

import pytest
from conftest import COUNCIL, records, write_rows

from ownwords.cli.redline import open_redline
from ownwords.cli.show import Source


def paragraphs(kind):
    return re.findall(f'<p class="{kind}"[^>]*>(.*?)</p>', Path("p.html").read_text(), re.S)


def plain(markup):
    return unescape(re.sub("<.*?>", "", markup))


@pytest.mark.parametrize("verb", ["compress", "summarize"])
def test_the_page_has_the_input_the_result_and_the_counts(run, verb):
    status, out, _ = run(verb, "-t", COUNCIL, "--words", 9, "--html", "p.html")
    short, (redline,) = out.strip(), paragraphs("redline")
    assert (status, out) == run(verb, "-t", COUNCIL, "--words", 9)[:2]
    assert plain(redline) == COUNCIL
    assert plain(re.sub("<del.*?</del>", "", redline)).replace(" ", "") == short.replace(" ", "")
    assert paragraphs("result") == [short]
    counts = f"17 → {len(short.split())} words, {len(COUNCIL)} → {len(short)} characters"
    assert paragraphs("counts")[0].startswith(counts)


def test_only_the_doubtful_part_of_a_cut_is_marked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with open_redline(Path("p.html")) as page:
        page.add("x", [Source("It is not so. Go on.", [(0, 5)], [(6, 12)])], "It is", 0.25)
    assert paragraphs("redline") == ['It is <del class="doubtful">not so</del><del>. Go on.</del>']
    assert "Doubtful cuts: 1<" in Path("p.html").read_text()


def test_rows_add_up_and_stay_text(run):
    rows = [{"id": "<b>", "text": "Use <script> & go."}, {"text": None}, {"text": COUNCIL}]
    status, out, _ = run(
        "compress", write_rows(Path("<i>.jsonl"), rows), "--words", 9, "--html", "p.html"
    )
    page, after = Path("p.html").read_text(), 4 + len(records(out)[2]["text"].split())
    assert status == 1
    assert f"Words<td>21<td>{after}<" in page
    assert "bad_input" in paragraphs("note")[0]
    assert not re.search("<(script|b|i)>", page)


def test_a_summary_names_its_files(run):
    Path("a.txt").write_text(COUNCIL)
    Path("b.txt").write_text("The ferry will run all winter.")
    assert run("summarize", "a.txt", "b.txt", "--words", 9, "--html", "p.html")[0] == 0
    assert re.findall("<h3>(.*?)<", Path("p.html").read_text()) == ["a.txt", "b.txt"]


@pytest.mark.parametrize("page", ["in.txt", "out.txt"])
def test_the_page_replaces_neither_the_input_nor_the_output(run, page):
    Path("in.txt").write_text(COUNCIL)
    assert run("compress", "in.txt", "-o", "out.txt", "--html", page)[0] == 2
    assert [path.read_text() for path in Path().iterdir()] == [COUNCIL]
