from io import BytesIO
from pathlib import Path

import docx as python_docx
import pytest
from conftest import COUNCIL, records
from word_files import (
    OURS,
    W,
    content,
    docx,
    field,
    lines,
    paragraph,
    part,
    reviewed,
    unzipped,
    zipped,
)
from word_files import run as text_run

import ownwords
from ownwords.formats.word import package

REPORT = docx()
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
WORKBOOK = zipped({**unzipped(REPORT), "word/document.xml": "<workbook/>"})
WITH_DTD = '<!DOCTYPE d [<!ENTITY e "x">]><document><body/></document>'


def shortened(engine, data, **options):
    result = engine.compress_docx(data, written := BytesIO(), **options)
    return result, written.getvalue()


@pytest.mark.parametrize("budget", [{"words": 140}, {"rate": 0.65}, {"chars": 650}])
def test_the_document_fits_and_all_but_prose_stays(engine, budget):
    result, tracked = shortened(engine, REPORT, **budget)
    accepted, original = reviewed(tracked, accept=True), part(REPORT)
    text, size = "\n".join(lines(accepted)), len(" ".join(lines(original)).split())
    assert text.split() == result.text.replace("²", "2").split()
    assert len(text.split()) <= budget.get("words", budget.get("rate", 1) * size)
    assert len(text) <= budget.get("chars", 9999)
    assert content(reviewed(tracked, accept=False)) == content(original)
    for stays in ["The winter ferry", "Repairs", "£12", "Bicycle", "Moen & Sons", "x=3"]:
        assert stays in text
    assert text.count("Table 1") == 2
    for name in ("tr", "tc", "footnoteReference", "fldChar", "pict"):
        assert len(accepted.findall(f".//{W}{name}")) == len(original.findall(f".//{W}{name}"))
    comments = [x.author for x in python_docx.Document(BytesIO(tracked)).comments]
    assert comments == ["Ann"] + ["ownwords"] * len(result.doubts or ())


def test_a_link_and_an_insertion_go_only_if_they_must(engine):
    link = f'<w:hyperlink r:id="rId9">{text_run("the map")}</w:hyperlink>'
    theirs = f'<w:ins w:id="1" w:author="Ann">{text_run(" at noon")}</w:ins>'
    data = docx(paragraph(COUNCIL) + paragraph("People left", theirs, ", as shown on ", link, "."))
    assert shortened(engine, data, words=17)[0].text.endswith("at noon, as shown on the map.")
    result, tracked = shortened(engine, data, words=2)
    assert result.text == "People left."
    assert part(tracked).find(f".//{W}ins/{W}del{OURS}") is not None


def test_references_and_a_quotation_are_not_cut_into(engine):
    source = "Moen, A. (2019). The very long history of the old pier. Leith: Harbour Press."
    quotation = "We really must, after all, mend the old pier."
    styles = '<w:style w:styleId="Q"><w:name w:val="Intense Quote"/></w:style>'
    quoted = paragraph(quotation, properties='<w:pStyle w:val="Q"/>')
    body = paragraph(COUNCIL) + quoted + paragraph("7. Works cited") + paragraph(source)
    text = shortened(engine, docx(body, styles=styles), words=33)[0].text
    assert text.split("\n")[1:] == [quotation, "7. Works cited", source]


def test_a_character_style_can_strike_words_or_make_them_code():
    styles = (
        '<w:style w:styleId="A"><w:rPr><w:strike/></w:rPr></w:style>'
        '<w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>'
        '<w:style w:styleId="C"><w:name w:val="Verbatim Char"/></w:style>'
    )
    struck, code = text_run("never ", '<w:rStyle w:val="B"/>'), '<w:rStyle w:val="C"/>'
    data = docx(paragraph("We ", struck, "run ", text_run("make all", code), "."), styles=styles)
    [block] = ownwords.read_docx(data).blocks
    assert (block.text, block.whole) == ("We run make all.", [(7, 15)])


def test_a_citation_stays_with_its_stop_and_hides_no_sentence_end(engine):
    raised = text_run("1,2", '<w:vertAlign w:val="superscript"/>')
    cited = field("ADDIN CITATION", "[3]")
    data = docx(paragraph(COUNCIL, raised, f" {COUNCIL}", cited, " Nobody came."))
    [block] = ownwords.read_docx(data).blocks
    assert len([*block.sentences(engine.model.language)]) == 3
    result, tracked = shortened(engine, data, words=18)
    assert lines(reviewed(tracked, accept=True)) == [result.text.replace("¹,²", "1,2")]
    assert ".¹,² The" in result.text
    assert ".[3]" in result.text


def test_the_smallest_budget_works(engine):
    with pytest.raises(ownwords.InfeasibleError) as failure:
        shortened(engine, REPORT, words=5)
    least = failure.value.minimum
    assert len(shortened(engine, REPORT, words=least)[0].text.split()) == least


def test_text_is_read_as_it_shows_and_never_as_markup():
    document = ownwords.read_docx(REPORT)
    assert "will run four times a day" in document.text
    assert "will cost two million" in document.text
    assert "40 m² of" in document.text
    assert "Adult return\t£12\n" in document.text
    assert not any(words in document.text for words in ["REF", "in a box", "minutes"])
    marked = "# Use *stars* and <!-- notes --> freely."
    [block] = ownwords.read_docx(docx(paragraph(text_run(marked.replace("<", "&lt;"))))).blocks
    assert (block.kind, block.text) == ("prose", marked)


def test_the_command_tracks_applies_or_prints(run):
    Path("IN.DOCX").write_bytes(docx(paragraph(COUNCIL)))
    short = run("compress", "-t", COUNCIL, "--words", 7)[1]
    command = "compress", "IN.DOCX", "--words", 7
    assert run(*command) == (0, short, "")
    status, out, err = run(*command, "-o", "a.docx", "--html", "a.html")
    assert (status, out) == (0, "")
    assert err.startswith("a.docx: 17 words to 7")
    assert "17 → 7 words" in Path("a.html").read_text()
    assert part(Path("a.docx").read_bytes()).find(f".//{W}del{OURS}") is not None
    [record] = records(run(*command, "-o", "b.docx", "--no-track", "--json")[1])
    assert python_docx.Document("b.docx").paragraphs[0].text == record["text"] == short.strip()
    assert run("summarize", "IN.DOCX", "--words", 9) == run(
        "summarize", "-t", COUNCIL, "--words", 9
    )
    shown = run("align", "IN.DOCX", "a.docx", "--show")
    assert shown == run("align", "-t", COUNCIL, "-t", short.strip(), "--show")
    Path("a.txt").write_text(short)
    assert shown == run("align", "IN.DOCX", "a.txt", "--show", "--per", "paragraph")


def test_a_failure_writes_nothing(run):
    Path("in.docx").write_bytes(REPORT)
    Path("out.docx").write_text("old")
    status, _, err = run("compress", "in.docx", "--words", 5, "-o", "out.docx")
    assert (status, "infeasible" in err) == (1, True)
    for wrong in (
        ["-o", "in.docx"],
        ["-o", "out.pdf"],
        ["in.docx", "-o", "out.docx"],
        ["-t", "Hi."],
        ["--per", "paragraph"],
    ):
        assert run("compress", "in.docx", *wrong)[0] == 2
    assert run("compress", "-t", COUNCIL, "-o", "out.docx")[0] == 2
    assert run("summarize", "in.docx", "-o", "out.docx")[0] == 2
    assert [x.read_bytes() for x in sorted(Path().iterdir())] == [REPORT, b"old"]


@pytest.mark.parametrize(
    ("name", "data", "named"),
    [
        ("a.docx", OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.docx", REPORT[:-40], "damaged"),
        ("a.docx", REPORT[:90] + bytes(9) + REPORT[99:], "damaged"),
        ("a.docx", docx(body="<w:p>"), "damaged"),
        ("a.docx", zipped({**unzipped(REPORT), "word/document.xml": WITH_DTD}), "DTD"),
        ("a.docx", docx(body='<w:altChunk r:id="rId7"/>'), "another format"),
        ("a.docx", zipped({"notes.txt": "Hello."}), "no Word document"),
        ("a.docx", b"", "empty"),
        ("a.docx", WORKBOOK, "Excel"),
        ("a.docx", b"%PDF-1.7\n", "PDF"),
        ("a.docx", OLE, ".doc."),
        ("a.doc", OLE, ".doc."),
        ("a.pdf", b"%PDF-1.7\n%\xe2\xe3\n", "PDF"),
        ("a.zip", REPORT, "--format docx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_refused_by_what_it_is(run, name, data, named):
    Path(name).write_bytes(data)
    status, out, err = run("compress", name)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert named in err
    assert "--encoding" not in err


@pytest.mark.parametrize("verb", ["summarize", "align", "subtitles", "fuse"])
def test_every_verb_knows_a_pdf(run, verb):
    Path("a.pdf").write_bytes(b"%PDF-1.7\n%\xe2\xe3\n")
    status, _, err = run(verb, "a.pdf")
    assert (status, "this is a PDF" in err) == (2, True)


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_XML_BYTES"])
def test_a_zip_that_unpacks_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(package, limit, 50_000)
    assert ownwords.read_docx(REPORT).text
    with pytest.raises(ownwords.TooLargeError, match="unpacks to more than 50,000"):
        ownwords.read_docx(docx(paragraph("word " * 20_000)))
