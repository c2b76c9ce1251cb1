import json
import random
import re
from itertools import pairwise
from pathlib import Path

import pytest
from test_subtitles import letters, random_cues, srt

import ownwords

SETTLERS = (
    "The first settlers came to the valley in the spring, built a mill beside the river, "
    "and planted the orchards that still cover the southern slopes today."
)
FAST = "The old captain told us yesterday evening."  # 42 characters need 2.471 s


def retimed(text, **options):
    return ownwords.subtitles(text, retime=True, **options)


def said(result):
    return " ".join(cue.text for cue in result.cues).split()


def times(result):
    return [(cue.start, cue.end) for cue in result.cues]


def test_time_is_borrowed_before_a_word_is_cut_and_no_more_than_is_needed():
    file = srt((FAST, 2), ("We left.", 2), gap=3)
    assert ownwords.subtitles(file).cues[0].status == "cut"
    result = retimed(file)
    assert result.text == file.replace("00:00:02,000", "00:00:02,471")
    assert [cue.status for cue in result.cues] == ["retimed", "fits"]


def test_a_file_within_the_limits_is_left_alone():
    file = srt(("We saw the", 2), ("old\nmill.", 2))
    assert retimed(file).text == file


def test_a_word_goes_only_where_the_shifts_run_out():
    file = srt((FAST, 1.7), ("We left at once.", 3), gap=0)
    assert retimed(file, max_shift=0.2).cues[0].status == "cut"
    assert said(retimed(file, max_shift=0.9)) == [*FAST.split(), "We", "left", "at", "once."]
    over = retimed(file, max_shift=0.2, cut=False).cues[0]
    assert (over.status, over.text, over.end) == ("over", FAST, 1.817)


def test_a_slow_cue_is_split_at_its_clauses_with_every_word_and_its_look():
    result = retimed(srt((f"{{\\an8}}<i>{SETTLERS}</i>", 12), ("Yes.", 1)))
    *parts, last = result.text.strip().split("\n\n")
    assert said(result)[:-1] == SETTLERS.split() and not result.over
    assert len(parts) > 1 and last.startswith(f"{len(parts) + 1}\n")
    assert all(re.fullmatch(r"\d\n.*\n\{\\an8\}<i>[^<]*[,.]</i>", part) for part in parts)


def test_short_cues_of_one_sentence_are_merged():
    result = retimed(srt(*((f"<i>{word}</i>", 0.3) for word in ["We", "saw", "her", "go."]), gap=0))
    assert result.text == "1\n00:00:00,000 --> 00:00:01,200\n<i>We saw her go.</i>\n"
    assert result.cues[0].source_cues == (1, 2, 3, 4)


@pytest.mark.parametrize(
    "forms",
    [
        ("- {}", "- {}"),
        ("ANN: {}", "BOB: {}"),
        ("<v Ann>{}", "<v Bob>{}"),
        ('<font color="red">{}</font>', "{}"),
        ("{}?", "{}."),
    ],
)
def test_no_cue_is_merged_with_what_may_be_another_speakers(forms):
    cues = [(forms[k % 2].format(word), 0.3) for k, word in enumerate(["Go", "Home", "Now", "No"])]
    assert [cue.source_cues for cue in retimed(srt(*cues, gap=0)).cues] == [(1,), (2,), (3,), (4,)]


@pytest.mark.parametrize("width", [19, 24, 30])
def test_no_break_parts_words_that_belong_together(width):
    text = (
        "Mary Jane Watson did not tell him that the old harbour would close, "
        "so we have been waiting for a small boat near New York since the big storm."
    )
    result = retimed(srt((text, 11)), line_chars=width)
    shown = "\n".join(cue.text for cue in result.cues)
    assert shown.split() == text.split() and not result.over
    pairs = ["Mary Jane Watson", "did not tell him", "the old harbour", "would close", "New York"]
    assert all(each in shown for each in [*pairs, "have been waiting", "a small boat"])


def test_a_long_passage_is_parted_where_no_break_needs_to_move():
    pair = [("so we all went down to the old", 2.5), ("harbour and we looked at the boats,", 2.5)]
    result = retimed(srt(*pair * 9, gap=0))
    assert sum("old harbour" in cue.text for cue in result.cues) == 9


def test_cues_with_odd_times_keep_them_and_are_listed(run):
    spans = [(1, 3), (2, 4), (4, 4.2), (6, 6), (12, 12.5), (9, 9.5)]
    file = "\n".join(f"00:{a:06.3f} --> 00:{b:06.3f}\nCue {k}.\n" for k, (a, b) in enumerate(spans))
    result = retimed(file)
    assert [k for k, span in enumerate(times(result)) if span != spans[k]] == [2]
    assert result.cues[2].start == 4.083
    notes = ["overlaps"] * 2 + ["no duration"] + ["out of order"] * 2
    assert all(note in cue.reason for note, cue in zip(notes, result.over, strict=True))
    Path("film.srt").write_text(file)
    assert "film.srt:1: 00:00:01.000: it overlaps another cue." in run("subtitles", "film.srt")[2]


def test_ass_is_split_into_events_of_its_own_style_at_whole_hundredths():
    event = "Dialogue: 0,0:00:01.00,0:00:13.00,Main,Ann,0,0,0,,"
    result = retimed(f"[Events]\r\n{event}{{\\i1}}{SETTLERS}\r\n")
    events = result.text.split("\r\n")[1:-1]
    assert len(events) > 1 and all(",Main,Ann,0,0,0,,{\\i1}" in each for each in events)
    again = retimed(result.text, check=True)
    assert times(again) == times(result) and not again.over


def test_webvtt_keeps_its_identifier_settings_and_valid_timestamps():
    text = SETTLERS.replace("built", "<00:06.000>built").replace("and", "<00:08.500>and")
    result = retimed(f"WEBVTT\n\nmill\n00:01.000 --> 00:13.000 line:0\n<v Ann>{text}\n\nNOTE end\n")
    assert result.text.count("mill\n00:") == 1 and result.text.endswith(".\n\nNOTE end\n")
    assert result.text.count(" line:0\n<v Ann>") == len(result.cues) > 1
    assert {cue.source_start for cue in result.cues} <= {1, 6, 8.5}
    for cue, block in zip(result.cues, result.text.split("\n\n")[1:], strict=False):
        assert all(cue.start < float(t) < cue.end for t in re.findall(r"<00:([\d.]+)>", block))


def transcript():
    """The second speaker starts after a long pause, and the number has no times."""
    words = [("We", 0), ("sold", 0.3), ("12", None), ("boats.", 1.2), ("Good", 9), ("work.", 9.4)]
    timed = [
        {"word": f" {word}"}
        | ({} if at is None else {"start": at, "end": at + 0.3, "speaker": "AB"[at > 5]})
        for word, at in words
    ]
    text = " We sold 12 boats. Good work."
    return json.dumps({"segments": [{"start": 0, "end": 9.7, "text": text, "words": timed}]})


def test_a_transcript_is_split_by_its_words_times_and_speakers():
    assert retimed(transcript(), to="vtt").text == (
        "WEBVTT\n\n00:00:00.000 --> 00:00:01.500\n<v A>We sold 12 boats.\n\n"
        "00:00:09.000 --> 00:00:09.833\n<v B>Good work.\n"
    )
    as_it_is = "1\n00:00:00,000 --> 00:00:09,700\nWe sold 12 boats. Good work.\n"
    assert ownwords.subtitles(transcript(), format="whisper").text == as_it_is


@pytest.mark.parametrize(
    ("options", "limits"),
    [
        ({"profile": "netflix"}, (40, None)),
        ({"profile": "netflix-children"}, (34, None)),
        ({"profile": "netflix", "cps": 10}, (20, None)),
        ({"profile": "bbc"}, (74, 6)),
        ({"cps": 15, "wpm": 120}, (30, 4)),
    ],
)
def test_a_profile_sets_limits_that_options_override(options, limits):
    [cue] = ownwords.subtitles(srt((FAST, 2)), check=True, **options).over
    assert (cue.limit, cue.word_limit) == limits


def test_words_a_minute_are_met_by_time_or_by_cuts():
    file = srt((FAST, 2))
    assert len(said(ownwords.subtitles(file, profile="bbc"))) <= 6
    [cue] = retimed(file, profile="bbc").cues
    assert (cue.end, cue.text.split()) == (2.334, FAST.split()) and "\n" in cue.text


@pytest.mark.parametrize(
    "options",
    [{"min_duration": 8}, {"min_duration": 2, "max_duration": 1}, {"cps": 0.1}],
)
def test_limits_that_contradict_each_other_are_refused_before_the_file_is_read(options):
    with pytest.raises(ownwords.BadInputError, match="max_duration"):
        retimed("not subtitles", **options)


def test_a_shift_past_its_limit_is_refused():
    with pytest.raises(ownwords.BadInputError, match=r"max_shift.*0 to 5"):
        retimed("", max_shift=60)


def check_promises(engine, seed):
    rng = random.Random(seed)
    cues, gap = list(random_cues(rng)), rng.choice([0, 0.04, 0.3])
    shift, lines, width = rng.choice([0, 0.2, 0.5]), rng.randint(1, 3), rng.randint(24, 50)
    options = {"retime": True, "max_shift": shift, "lines": lines, "line_chars": width}
    file = srt(*cues, gap=gap)
    old, result = engine.subtitles(file, check=True), engine.subtitles(file, **options)
    again = engine.subtitles(result.text, check=True, **options)
    assert times(again) == times(result) and said(again) == said(result)
    assert [cue.number for cue in again.over] == [cue.number for cue in result.over]
    assert all(a.end <= b.start for a, b in pairwise(result.cues))
    assert " ".join(cue.source for cue in result.cues).split() == said(old)
    assert {n for cue in result.cues for n in cue.source_cues} == set(range(1, len(cues) + 1))
    for cue in result.cues:
        first, last = (old.cues[cue.source_cues[k] - 1] for k in (0, -1))
        assert first.start <= cue.source_start <= cue.source_end <= last.end
        assert abs(cue.start - cue.source_start) <= shift + 1e-6
        assert -shift - 1e-6 <= cue.end - cue.source_end <= 1 + 1e-6
        kept = " ".join(cue.source[start:end] for start, end in cue.spans)
        assert letters(kept) == letters(cue.text)
        assert cue.status == "cut" or cue.text.split() == cue.source.split()
    for block in result.text.split("\n\n"):
        assert re.fullmatch(r"(?:[^<]|<i>[^<]*</i>)*", block)


@pytest.mark.parametrize("seed", range(6))
def test_the_promises_hold_for_any_times(engine, seed):
    check_promises(engine, seed)
