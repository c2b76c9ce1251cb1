"""Any choice of words goes back into the XML, whatever the model would choose."""

import random
import re
from io import BytesIO

import pytest
from word_files import (
    NAMESPACE,
    OURS,
    W,
    content,
    docx,
    lines,
    paragraph,
    part,
    reviewed,
    table,
    unzipped,
    zipped,
)

from ownwords.formats.word.body import Body
from ownwords.formats.word.edits import Edits
from ownwords.formats.word.package import Package
from ownwords.tasks.compress.result import Compression
from ownwords.tasks.word import Revision


def revised(data, choose, track=True, tidy=False):
    """`choose` gives a body's spans, output and doubts. Returns the file and the text it claims."""
    package = Package(BytesIO(data), "x")
    body = Body(package, with_struck=True)
    spans, output, doubts = choose(body)
    edits, result = Edits(body, spans, output, tidy), Compression(output, spans, doubts=doubts)
    Revision(result, package, body, edits).write(written := BytesIO(), track)
    return written.getvalue(), edits.accepted(), output


def at_random(seed):
    def choose(body):
        chance, spans, doubts, outputs = random.Random(seed), [], [], []
        for each in body.paragraphs:
            share, words = chance.choice([0, 0.6, 0.9]) if each.row is None else 1, []
            for match in re.compile(r"\S+").finditer(body.text, each.start, each.end):
                is_fixed = any(
                    a < match.end() and match.start() < b for a, b in each.marks["fixed"]
                )
                if is_fixed or chance.random() < share:
                    word = {"a": "an"}.get(match[0], match[0])
                    words.append(word.title() if word.isalpha() and chance.random() < 0.2 else word)
                    spans.append(match.span())
                elif chance.random() < 0.1:
                    doubts.append(match.span())
            outputs += [" ".join(words)] * bool(words)
        return spans, "\n".join(outputs), doubts

    return choose


def keeping(*phrases, output=None, doubt=None):
    def choose(body):
        found = [re.search(re.escape(x), body.text).span() for x in [*phrases, doubt] if x]
        return found[: len(phrases)], output or "\n".join(phrases), found[len(phrases) :]

    return choose


@pytest.mark.parametrize("seed", range(12))
def test_accepting_gives_the_output_and_rejecting_the_original(seed):
    data, tidy = docx(), seed % 2
    tracked, claimed, output = revised(data, at_random(seed), tidy=tidy)
    accepted = lines(reviewed(tracked, accept=True))
    assert content(reviewed(tracked, accept=False)) == content(part(data))
    assert [x.split() for x in accepted] == [
        x.split() for x in output.replace("²", "2").split("\n")
    ]
    assert len(claimed) == len("\n".join(accepted))
    assert not tidy or len(claimed) <= len(output)
    changes = [x for name in ("ins", "del", "rPrChange") for x in part(tracked).iter(W + name)]
    assert len({x.get(f"{W}id") for x in changes}) == len(changes)
    assert part(tracked).find(f".//{W}ins/{W}ins") is None

    clean = part(revised(data, at_random(seed), track=False, tidy=tidy)[0])
    assert lines(clean) == accepted
    assert clean.find(f".//*{OURS}") is None
    for name in (
        "bookmarkStart",
        "bookmarkEnd",
        "commentReference",
        "txbxContent",
        "fldChar",
        "tc",
    ):
        assert len(clean.findall(f".//{W}{name}")) == len(part(data).findall(f".//{W}{name}"))


def test_a_repair_is_one_letter_and_takes_no_neighbour():
    data = docx(paragraph("Then an old nag ran."))
    tracked, text, _ = revised(data, keeping("an", "nag ran.", output="A nag ran."))
    deleted = ["".join(x.itertext()) for x in part(tracked).iter(f"{W}del")]
    assert (text, deleted) == ("A nag ran.", ["Then a", "n old"])


def test_a_lost_paragraph_leaves_no_gap_and_joins_no_tables():
    blank, grid = paragraph(), table(["Cell"])
    ends_section = paragraph("Four.", properties="<w:sectPr/>")
    blocks = [paragraph("One."), blank, paragraph("Two."), blank, ends_section, grid]
    data = docx("".join([*blocks, paragraph("Five."), paragraph("Six."), table(["Last"])]))
    [body] = part(revised(data, keeping("One.", "Cell", "Last"), track=False)[0])
    assert ["".join(x.itertext()) for x in body][:-1] == ["One.", "", "", "Cell", "", "Last"]
    assert body[2].find(f".//{W}sectPr") is not None


@pytest.mark.parametrize(
    "namespace", [NAMESPACE, "http://purl.oclc.org/ooxml/wordprocessingml/main"]
)
def test_a_comment_quotes_its_cut_as_text_and_other_parts_keep_their_bytes(namespace):
    before = unzipped(docx(paragraph("It is &lt;b&gt;not&amp; so."), comments=None))
    before = {
        name: xml.replace(NAMESPACE.encode(), namespace.encode()) for name, xml in before.items()
    }
    choose = keeping("It is", "so.", output="It is so.", doubt="<b>not&")
    tracked = revised(zipped(before), choose)[0]
    after, [comment] = unzipped(tracked), part(tracked, "comments")
    assert "“<b>not&”" in "".join(comment.itertext())
    order = [x.tag.removeprefix(f"{{{namespace}}}") for x in part(tracked)[0][0]]
    assert order == ["r", "commentRangeStart", "del", "commentRangeEnd", "r", "r"]
    changed = {name for name in after if after[name] != before.get(name)}
    assert changed == {
        *("word/document.xml", "word/comments.xml"),
        *("word/_rels/document.xml.rels", "[Content_Types].xml"),
    }
