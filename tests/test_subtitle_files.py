import os
import re
from pathlib import Path

import pytest
from conftest import records, start

import ownwords

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
TIMES = "00:00:01,000 --> 00:00:01,750"  # time for 12 characters
EDITS = {
    "vtt": [
        ("nine, so", "nine,\nso"),
        ("are, um, <c", "are <c"),
        ("evening\nbecause of the storm.", "evening."),
    ],
    "ass": [
        ("nine, so", r"nine,\Nso"),
        ("is, um, {", "is {"),
        (r"evening\Nbecause of the storm.", "evening."),
    ],
}


def example(format):
    return (EXAMPLES / f"ferry.{format}").read_text("utf-8")


@pytest.mark.parametrize("format", EDITS)
def test_all_but_the_changed_words_survives(format):
    expected = example(format)
    for old, new in EDITS[format]:
        assert old in expected
        expected = expected.replace(old, new)
    assert ownwords.subtitles(example(format)).text == expected


@pytest.mark.parametrize("format", ["srt", "vtt", "ass"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.rstrip("\n"),
        lambda text: re.sub(r"(?m)^\d\n", "", text),
        lambda text: re.sub(r"(:\d\d),(\d{3})", r"\1.\2", text),
        lambda text: re.sub(r"\n\n(?=\d\n)", "\n", text),
        lambda text: re.sub(r"\n\n(?=\d\n)", "\n \n\n", text),
    ],
)
def test_a_file_comes_back_as_it_was_saved(format, saved):
    clean = ownwords.subtitles(example(format))
    assert ownwords.subtitles(saved(example(format))).text == saved(clean.text)


@pytest.mark.parametrize(
    ("header", "old", "new"),
    [
        ("", '<font color="red">Well, come in.</font>', '<font color="red">Come in.</font>'),
        ("", "<i>Well,\ncome in.</i>", "<i>Come in.</i>"),
        ("", "Come <b>um</b> in now.", "Come <b></b>in now."),
        ("", "Well, 1 < 2 > 0.", "1 < 2 > 0."),
        ("WEBVTT\n\n", "Well, Tom &amp; I.", "Tom &amp; I."),
        (
            "WEBVTT\n\n",
            "um <00:01.200>come <00:01.500>in here",
            "<00:01.200>come <00:01.500>in here",
        ),
        ("WEBVTT\n\n", "<v Al>Well, hi.\n<v Bo>Um, hello.", "<v Al>Hi.\n<v Bo>Hello."),
    ],
)
def test_tags_stay_and_are_not_counted(header, old, new):
    assert ownwords.subtitles(f"{header}{TIMES}\n{old}\n").text == f"{header}{TIMES}\n{new}\n"


def test_a_number_is_text_unless_it_heads_the_next_cue():
    file = f"{TIMES}\n42\n\n{TIMES}\nGate\n7\n\n3\n{TIMES}\n\n4\n{TIMES}\n1999"
    assert [cue.source for cue in ownwords.subtitles(file).cues] == ["42", "Gate\n7", "", "1999"]


def test_ass_follows_its_format_line_and_keeps_karaoke_times():
    file = "[Events]\nFormat: End, Start, Text\nDialogue: 0:00:01.75,0:00:01.00,"
    result = ownwords.subtitles(file + r"{\k20}Well, {\k30}come {\k30}in.")
    assert result.text == file + r"{\k20}{\k30}Come {\k30}in."


def test_an_ass_sentence_runs_on_past_another_style():
    events = [
        ("00.00", "03.00", "Main", "He sang that song very"),
        ("01.00", "04.00", "Sign", "HARBOUR."),
        ("03.00", "04.00", "Main", "well, I think, too."),
    ]
    lines = [
        f"Dialogue: 0,0:00:{a},0:00:{b},{style},,0,0,0,,{text}" for a, b, style, text in events
    ]
    assert ownwords.subtitles("\n".join(["[Events]", *lines])).cues[2].text.startswith("well")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0", "film.srt: this is binary, or not utf-8 text"),
        (f"1\n{TIMES}\nHi".encode("utf-16-le"), "film.srt: this is binary.*--encoding"),
        (f"1\n{TIMES}\nZoë".encode("cp1252"), "film.srt: .*--encoding"),
        (b"Dear Ann,\nsee you at 9:30.", "film.srt: this is not SRT, WebVTT, ASS, SBV or Whisper"),
        (b"1\n00:00:01,000 -> 00:00:02,000\nHi", "film.srt:2: cannot read the times"),
        (b"[Events]\nDialogue: 0,0:00:01.00,Hi", "film.srt:2: this Dialogue has 3 fields"),
        (b"[Events]\nDialogue: 0,soon,later,,,0,0,0,,Hi", "film.srt:2: cannot read the time"),
        (b"[Events]\nFormat: Text, Start, End", "film.srt:2: .*Text last"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_the_output_is_spared(run, content, message):
    Path("film.srt").write_bytes(content)
    Path("out.srt").write_text("old")
    status, out, err = run("subtitles", "film.srt", "-o", "out.srt")
    assert (status, out) == (2, "") and re.search(message, err)
    assert Path("out.srt").read_text() == "old"


@pytest.mark.parametrize("content", ["", "\n", "WEBVTT\n\nNOTE none yet\n"])
def test_a_file_with_no_cues_comes_back(run, content):
    Path("film.vtt").write_text(content)
    assert run("subtitles", "film.vtt") == (0, content, "0 cues: 0 changed, 0 still over.\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_the_output_is_utf_8_with_the_inputs_line_ends(run, encoding):
    Path("film.srt").write_bytes(f"1\r\n{TIMES}\r\nWell, it's Zoë.\r\n".encode(encoding))
    assert run("subtitles", "film.srt", "--encoding", encoding, "-o", "out.srt")[0] == 0
    written = encoding if encoding == "utf-8-sig" else "utf-8"
    assert Path("out.srt").read_bytes() == f"1\r\n{TIMES}\r\nIt's Zoë.\r\n".encode(written)


def test_the_input_is_never_replaced(run):
    Path("film.srt").write_text(example("srt"))
    os.link("film.srt", "same.srt")
    for output in "film.srt", "same.srt":
        status, _, err = run("subtitles", "film.srt", "-o", output)
        assert status == 2 and "also the input" in err
    assert run("subtitles", "film.srt", "--check", "-o", "out.srt")[0] == 2
    assert Path("film.srt").read_text() == example("srt")


def test_show_with_an_output_file_gives_both(run):
    status, out, _ = run("subtitles", EXAMPLES / "ferry.vtt", "--show", "-o", "out.vtt")
    assert status == 0 and "are[-, um,-] late" in out
    assert Path("out.vtt").read_text() == ownwords.subtitles(example("vtt")).text


def test_json_has_a_record_for_every_cue(run):
    status, out, _ = run("subtitles", EXAMPLES / "ferry.srt", "--json")
    statuses = [record["status"] for record in records(out)]
    assert status == 1 and statuses == ["rebroken", *["cut"] * 4, "over", "fits"]
    shown, _ = out.splitlines()[3].split('"confidence"')  # whose last digit varies by processor
    assert shown in (ROOT / "docs" / "subtitles.md").read_text("utf-8")


def test_standard_input():
    process = start("subtitles")
    out, err = process.communicate(f"{TIMES}\nWell, come in.\n")
    assert (out, err) == (f"{TIMES}\nCome in.\n", "1 cue: 1 changed, 0 still over.\n")
    assert process.returncode == 0


def with_times(line):
    return f"1\n{TIMES}\nOne.\n\n2\n{line}\nTwo.\n"


@pytest.mark.parametrize(
    "time", ["00.00.04,500", "00:00:04, 500", "00:00:04:500", "00.00.04.500", "0:0:4,5"]
)
def test_times_are_read_as_players_read_them(time):
    file = with_times(f"{time} --> 00:00:06,000")
    result = ownwords.subtitles(file)
    assert result.text == file and [cue.start for cue in result.cues] == [1, 4.5]


@pytest.mark.parametrize(
    "line",
    [
        "00:00:04:12 --> 00:00:06:00",
        "00:00:04,000 00:00:06,000",
        "00:00:04,000 → 00:00:06,000",
        "OO:00:04,000 --> 00:00:06,000",
        "00:00:04,000 -->",
        "4 --> 6",
        "00:00:04,000",
    ],
)
def test_times_that_cannot_be_read_are_never_text(line):
    with pytest.raises(ownwords.BadInputError, match="text:6: cannot read the times"):
        ownwords.subtitles(with_times(line))


@pytest.mark.parametrize(
    ("file", "texts"),
    [
        (f"1\n{TIMES}\n[Events]\nA --> B\n9:30 - 10:30", ["[Events]\nA --> B\n9:30 - 10:30"]),
        (f"WEBVTT\n\nNOTE it runs\n1:05 -> 1:30\n\n{TIMES}\nHi\n \nHo\n\nNOTE x", ["Hi\n \nHo"]),
        (f"WEBVTT\n \n{TIMES}\nHi\n \nnext\n{TIMES}\nHo\n \nNOTE x", ["Hi", "Ho"]),
        ("0:00:01.000,0:00:02.000\nHi[br]Ho\n\n0:00:03.000,0:00:04.000\n7\n", ["Hi\nHo", "7"]),
        ("[Events]\nDialogue: 0,0:00:01,0:00:02,,,,,,,\\{a\\}\\nb", ["{a} b"]),
        ("[Events]\nDialogue: 0,0:00:01,0:00:02,,,,,,,{\\q2}a\\nb", ["a\nb"]),
        (
            "[Script Info]\nWrapStyle: 2\n[Events]\nDialogue: 0,0:00:01,0:00:02,,,,,,,a\\nb",
            ["a\nb"],
        ),
    ],
)
def test_a_cues_text_is_what_a_player_shows(file, texts):
    assert [cue.source for cue in ownwords.subtitles(file, check=True).cues] == texts


@pytest.mark.parametrize(
    "rest", [r",{\pos(9,9)}MENU\NSoup\NFish", "Banner;20," + "Late ferry. " * 9]
)
def test_signs_and_banners_are_left_alone(rest):
    file = f"[Events]\nDialogue: 0,0:00:01.00,0:00:01.50,Main,,0,0,0,{rest}\n"
    result = ownwords.subtitles(file, retime=True)
    assert result.text == file and not result.over


@pytest.mark.parametrize(
    ("file", "to", "written"),
    [
        ("0:00:01.000,0:00:01.750\nWell, come in.\n", None, "0:00:01.000,0:00:01.750\nCome in.\n"),
        ("0:00:01.000,0:00:01.750\nWell, come in.\n", "srt", f"1\n{TIMES}\nCome in.\n"),
        (f"WEBVTT\n\n{TIMES}\n<v Al><i>A &amp; B</i>", "srt", f"1\n{TIMES}\n<i>A & B</i>\n"),
        (
            "[Events]\nDialogue: 0,0:00:01.00,0:00:01.75,,,,,,,{\\i1\\fs9}1 < 2",
            "vtt",
            f"WEBVTT\n\n{TIMES.replace(',', '.')}\n<i>1 &lt; 2</i>\n",
        ),
    ],
)
def test_a_file_is_written_in_the_format_that_is_asked_for(file, to, written):
    assert ownwords.subtitles(file, to=to).text == written


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ('{"segments": [\n{]}', "text:2: this is not JSON"),
        ('{"text": "Hi"}', 'no list of "segments"'),
        ('[{"text": "Hi", "start": 1, "end": null}]', "segment 1 needs"),
    ],
)
def test_a_broken_transcript_is_refused(file, message):
    with pytest.raises(ownwords.BadInputError, match=message):
        ownwords.subtitles(file)
