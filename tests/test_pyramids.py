from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pytest
from conftest import records

from ownwords.formats.pyramids import read_pyramid

LINES = [
    "-----",
    "D1.M.100.A.A",
    "The old mill burned down on Friday & nobody was hurt.",
    "Crews came late.",
    "On Friday night the mill burned down.",
    "The mill, long empty, burned down.",
    "Fire took the mill.",
    "It was the third fire this year in a town that has lost a school, a church and a mill.",
]
TEXT = "\n".join(LINES)
FIRST, SECOND = ["The old mill burned down on Friday"], ["the mill burned down"]


def pyramid(*units, doctype=""):
    def part(label):
        start = TEXT.index(label.lstrip("?")) + 3 * label.startswith("?")
        return f'<part label={quoteattr(label)} start="{start}" end="{start + len(label)}"/>'

    scus = "".join(
        f'<scu uid="{uid}" label={quoteattr(label)}>'
        + "".join(
            f"<contributor>{''.join(map(part, parts))}</contributor>" for parts in contributors
        )
        + "</scu>"
        for uid, (label, *contributors) in enumerate(units, 1)
    )
    lines = "".join(f"<line>{escape(line)}</line>\n" for line in LINES)
    Path("a.pyr").write_text(f"{doctype}<pyramid><text>{lines}</text>{scus}</pyramid>")
    return "a.pyr"


@pytest.mark.parametrize("line_break", ["&#10;", " ", ""])
def test_a_label_may_spell_a_line_break_in_any_way(line_break, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = Path(pyramid(("Crews were late", ["hurt.\nCrews came late"])))
    path.write_text(path.read_text().replace("hurt.&#10;Crews", f"hurt.{line_break}Crews"))
    [unit] = read_pyramid(path, pytest.fail)
    assert [each.text for each in unit.contributors] == ["hurt. Crews came late"]


def test_a_unit_becomes_a_row(run):
    file = pyramid(("The mill burned down on Friday", FIRST, ["Crews", "The mill,"]))
    assert "Filter 1 removed 0 SCUs and 1 contributors" in run("pyramids", file)[2]
    file = pyramid(("The mill burned down on Friday", FIRST, ["empty, burned down", "The mill"]))
    assert records(run("pyramids", file)[1]) == [
        {
            "id": "a/1",
            "sentences": [LINES[2], LINES[5]],
            "references": ["The mill burned down on Friday"],
            "contributors": [FIRST[0], "The mill...empty, burned down"],
        }
    ]


@pytest.mark.parametrize(
    ("number", "unit", "relaxed"),
    [
        (
            1,
            [
                "The crews came late on Friday",
                ["hurt.\nCrews came late"],
                ["late.\nOn Friday night the"],
            ],
            ["--contributor-sentences", 2],
        ),
        (2, ["The mill burned down on Friday", FIRST], ["--min-inputs", 1]),
        (4, ["The mill burned down", FIRST, SECOND], ["--min-label-words", 4]),
        (4, ["The old mill on Friday", FIRST, SECOND], ["--no-needs-verb"]),
        (
            5,
            ["The mill burned down on Friday", ["old mill"], ["night"]],
            ["--contributor-share", 0.1],
        ),
        (6, ["The mill burned down on Sunday", FIRST, SECOND], ["--new-words", 1]),
    ],
)
def test_each_filter_is_counted_and_can_be_relaxed(run, number, unit, relaxed):
    _, out, err = run("pyramids", pyramid(unit))
    assert (out, f"Filter {number} removed 1 SCUs" in err) == ("", True)
    assert len(records(run("pyramids", "a.pyr", *relaxed)[1])) == 1


def test_the_inputs_least_like_the_label_go(run):
    file = pyramid(("The mill burned down on Friday", ["Fire took the mill"], FIRST, SECOND))
    _, out, err = run("pyramids", file, "--max-inputs", 2)
    assert records(out)[0]["sentences"] == [LINES[2], LINES[4]]
    assert "Filter 3 removed 0 SCUs and 1 contributors" in err


def test_a_wrong_offset_loses_only_its_contributor(run):
    file = pyramid(("The mill burned down on Friday", FIRST, SECOND, ["?Fire took"]))
    status, out, err = run("pyramids", file)
    assert (status, len(records(out)[0]["sentences"])) == (0, 2)
    assert "a.pyr: SCU 1 loses the contributor" in err


def test_an_entity_is_never_read_and_a_bad_file_fails_alone(run):
    Path("secret.txt").write_text("hidden")
    doctype = '<!DOCTYPE pyramid [<!ENTITY x SYSTEM "secret.txt">]>'
    Path("b.pyr").write_text(doctype + "<pyramid><text><line>&x;</line></text></pyramid>")
    file = pyramid(
        ("The mill burned down on Friday", FIRST, SECOND), doctype="<!DOCTYPE pyramid []>"
    )
    status, out, err = run("pyramids", "b.pyr", file)
    assert (status, len(records(out)), "b.pyr: it declares an XML entity" in err) == (1, 1, True)
    assert run("pyramids", "b.pyr", "-o", "out.jsonl")[0] == 2
    assert not Path("out.jsonl").exists()
