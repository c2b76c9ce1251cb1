import random
import re

import pytest

import ownwords
from ownwords.english.fillers import filler_spans
from ownwords.formats.subtitles.times import clock
from ownwords.tasks.verbs import SUBTITLES


def srt(*cues, gap=0.1):
    """Cues of (text, seconds)."""
    blocks, start = [], 0.0
    for number, (text, seconds) in enumerate(cues, 1):
        times = f"{clock(start)} --> {clock(start + seconds)}".replace(".", ",")
        blocks.append(f"{number}\n{times}\n{text}\n")
        start += seconds + gap
    return "\n".join(blocks)


@pytest.fixture
def fit(engine):
    """The new text, with its tags, of cues given as (text, the characters it has time for)."""

    def fit(*cues, gap=0.1, **options):
        file = srt(*((text, limit / 10) for text, limit in cues), gap=gap)
        result = SUBTITLES.over(lambda: engine, {"cps": 10, **options}).one({"text": file})
        return [block.split("\n", 2)[2] for block in result.text.rstrip("\n").split("\n\n")]

    return fit


@pytest.mark.parametrize(
    ("length", "seconds", "cps", "over"),
    [(34, 2, 17, False), (34, 1.995, 17, True), (57, 4.56, 12.5, False)],
)
def test_the_limit_is_never_rounded(length, seconds, cps, over):
    file = srt((f"<i>{'x' * 20}\n{{\\an8}}{'y' * (length - 20)}</i>", seconds))
    assert bool(ownwords.subtitles(file, cps=cps, check=True).over) == over


@pytest.mark.parametrize(
    "lines",
    [
        "The last ferry leaves at nine,\nso we have to hurry.",
        "We walked along the river\nuntil the sun went down.",
        "I never saw him again.\nHe went to live in the city.",
        "She left the letter\non the table in the kitchen.",
        "- Who's there?\n- It's only me, so open the door.",
        "<i>The last ferry leaves at nine,</i>\n<b>so we have to hurry.</b>",
    ],
)
def test_lines_are_rebroken_at_a_natural_place_before_any_word_goes(fit, lines):
    assert fit((lines.replace("\n", " "), 90)) == [lines]


def test_a_no_break_space_gives_way_only_where_it_must(fit):
    lines = "The last ferry leaves at nine,\nso we have to hurry."
    assert fit((re.sub(r"\s", "\u00a0", lines), 90)) == [lines]
    [text] = fit((lines.replace("\n", "\u00a0"), 90))
    assert "nine,\u00a0so" in text and "\n" in text


def test_too_many_lines_are_joined(fit):
    assert fit(("One\ntwo\nthree.", 90)) == ["One two three."]
    assert fit(("- Yes?\n- No.", 90), lines=1) == ["- Yes? - No."]


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("Um, I was at home.", "I was at home."),
        ("Well, we were, uh, lost.", "We were lost."),
        ("Well, we were, uh, lost.", "Well, we were lost."),
        ("I, I think it's the the best.", "I think it's the best."),
        ("We were- we were lost.", "We were lost."),
        ("If it rains, you know, we stay.", "If it rains, we stay."),
        ("It was cold, you know.", "It was cold."),
        ("He is a, um, engineer.", "He is an engineer."),
        ("It is an, um, boat.", "It is a boat."),
        ("The old man, um, sold it.", "The old man sold it."),
        ("The bus left, um, we stayed.", "The bus left, we stayed."),
        ("Run! Run! Run!", "Run!"),
        ("Oh. It's you.", "It's you."),
        ("WELL, WE WERE, UH, LOST.", "WE WERE LOST."),
        ("so um we left", "so we left"),
        ("- Well, hello.\n- Um, hello.", "- Hello.\n- Hello."),
        ("ANN: <i>Well, come in.</i>", "ANN: <i>Come in.</i>"),
        ("[sighs] Well, come in. ♪", "[sighs] Come in. ♪"),
    ],
)
def test_fillers_go_first_and_only_as_many_as_must(fit, said, left):
    assert fit((said, len(re.sub(r"<.*?>|\n", "", left)))) == [left]


@pytest.mark.parametrize(
    "said",
    [
        "I told you, you fool.",
        "We flew to Bora Bora.",
        "Dial five five five.",
        "She had had enough.",
        "As you know, it sank.",
        "He sings well, I hear.",
        "It sank, you know?",
        "Take him to the ER now.",
        "Uh-huh, it sank.",
    ],
)
def test_words_that_only_look_like_fillers_are_left_to_the_model(said):
    assert not list(filler_spans(said))


def test_verbatim_repairs_nothing(fit):
    assert fit(("Well, a, um, owl.", 6), verbatim=True) == ["a owl."]


def test_no_other_word_goes_while_a_filler_stays(fit):
    [text] = fit(("Well, um, the old captain sold his little boat last week.", 36))
    assert re.fullmatch(
        r"The (old )?captain sold his (little )?boat( last week)?\.", text.replace("\n", " ")
    )


def test_a_sentence_is_cut_as_one_and_its_words_stay_in_their_cues(fit):
    first, second = (
        "The old captain did not tell us yesterday",
        "that the harbour would close soon.",
    )
    cut = fit((first, 33), (second, 90), min_confidence=0)
    assert cut == ["The old captain did not tell us", second]
    assert fit((first, 90), (second, 24)) == [first, "the harbour would close."]


def test_a_cue_within_limits_keeps_its_fillers_and_what_it_needs_of_its_neighbour(fit):
    first, second = "We saw the very old house of", "um, my  dear aunt."
    new_first, new_second = fit((first, 20), (second, 90))
    assert (new_first, new_second) == ("We saw the house of", second)


def test_a_cue_that_cannot_fit_does_not_hold_back_the_rest_of_its_sentence(fit):
    first, second = "Um, the court did not find", "the young driver guilty on Monday."
    new_first, new_second = fit((first, 6), (second, 25))
    assert new_first == first
    assert "driver guilty" in new_second and len(new_second) <= 25


def test_continuation_ellipses_stay(fit):
    cues = fit(("The very old captain told us...", 26), ("...that the harbour would close.", 28))
    assert cues[0].endswith("captain told us...") and len(cues[0]) <= 26
    assert cues[1] == "...the harbour would close."


def test_speakers_share_the_time_and_each_keeps_to_a_line(fit):
    cue = "- Is it raining very hard?\n- We walked home along the old river road last night."
    asked, answered = fit((cue, 90))[0].split("\n")
    assert asked == "- Is it raining very hard?"
    assert answered.startswith("- We walked") and len(answered) <= 42


def test_keep_holds_against_the_model_and_the_fillers(fit):
    cue = ("Well, the old captain sold his boat on Monday.", 40)
    assert fit(cue) == ["The old captain sold his boat on Monday."]
    [text] = fit(cue, keep=["well", "OLD captain"])
    assert text.startswith("Well, the old captain") and len(text) <= 40


def test_a_guard_leaves_the_cue_as_it_was():
    file = srt(("The court did not find him guilty.", 1.3))
    result = ownwords.subtitles(file)
    assert result.text == file and not result.changed
    assert result.over[0].reason.endswith("time for 22; the shortest cut within the guards has 33")
    assert ownwords.subtitles(file, guards=False).changed


@pytest.mark.parametrize(
    "said", ["The old court did not find him guilty.", "Do you want to tell me what it's about?"]
)
def test_the_shortest_length_that_is_reported_is_the_least_that_works(fit, said):
    [cue] = ownwords.subtitles(srt((said, 0.3))).over
    shortest = int(cue.reason.split()[-1])
    assert fit((said, shortest - 1)) == [said] != fit((said, shortest))


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("Sure.", "Sure"),
        ("That's right.", "Right."),
        ("Thanks Mitchell.", "Thanks."),
        ("We'll be back.", "Be back."),
        ("I don't recall.", "Don't recall."),
        ("<i>Are you sure?</i>", "<i>You sure?</i>"),
        ("Mr. Hale, are you with us?", "Are you with us?"),
    ],
)
def test_what_the_viewer_supplies_goes_as_a_last_resort(fit, said, left):
    assert fit((said, len(re.sub("<.*?>", "", left)))) == [left]


@pytest.mark.parametrize("said", ["Ann?", "I don't run.", "He is sorry.", "Don't jump!"])
def test_nothing_is_left_unsaid_that_would_change_the_speaker_or_the_mood(fit, said):
    assert fit((said, len(said) - 3)) == [said]


def test_a_last_resort_spares_a_phrase_to_keep(fit):
    assert fit(("That's right.", 6), keep="that's") == ["That's right."]


@pytest.mark.parametrize(
    ("said", "never"),
    [
        ("I'll call you as soon as I get to the airport.", r"as soon\."),
        ("My brother and I used to play here as kids.", r"brother used"),
        ("He said that I broke the kitchen window.", r"^I broke"),
        ("We could have been killed back there, you know?", r"^You know|(?<!know)\?"),
        ("Mr. Jones, could you tell the court?", r"^Jones"),
        ("You're the only person here I can trust.", r"the person"),
        ("If you touch her again, I swear I'll kill you.", r"swear\W*$"),
        ("That's the stupidest thing I've ever heard.", r"(the|'s)\sthing"),
        ("They're going to throw us out of the apartment.", r"us\W*$"),
        ("Promise me you won't do anything stupid tonight.", r"anything(?!\sstupid)"),
        ("It looks as though somebody got here before us.", r"^Somebody|looks\W*$"),
        ("I'm going to ask you one more time, where is she?", r"time\?"),
        ("You have no idea what I've been through today.", r"been(?!\sthrough)"),
        ("I'm asking you as a friend, not as your boss.", r"you\snot"),
        ("Nothing good ever happens after midnight.", r"happens\W*$"),
        ("Are you sure you want to go through with this?", r"^Are\?|through\?"),
        ("My mother always said I'd end up in prison.", r"^I'd|up\W*$"),
        ("Keep your hands where I can see them, both of you.", r"hands(?!\swhere)"),
        ("Did he go? No. He stayed at home all day.", r"^(?!Did he go\?\sNo\.)"),
    ],
)
def test_speech_keeps_its_meaning_at_every_limit(fit, said, never):
    texts = fit(*((said, limit) for limit in range(8, len(said), 3)), gap=5)
    assert not [text for text in texts if re.search(never, text)]


def test_cues_that_are_listed_and_left():
    ruby = "<ruby>Tokyo<rt>east capital</rt></ruby> is a very big and very old city."
    file = srt(("Well, hello.", 0), ("Well, hello.", -0.05), (ruby, 1.5), ("word " * 200, 9))
    result = ownwords.subtitles(file)
    assert result.text == file
    reasons = [cue.reason for cue in result.over]
    assert reasons[:2] == ["it has no duration"] * 2
    assert "ruby" in reasons[2] and "over 500 characters" in reasons[3]


SPEECH = """Well, I, I think we should, um, wait for a really old friend. She said, "It's an easy
    walk. Don't run." The firm didn't pay $3 million [coughs] to its staff—not yet. Oh. Zoë met
    José (my cousin) in São Paulo... and then, you know, we left! Is it an hour, or a day?"""


def random_cues(rng):
    words = SPEECH.split() * 2
    while words:
        size = rng.randint(1, 16)
        taken, words = words[:size], words[size:]
        marked = [rng.choice(["{}"] * 8 + ["<i>{}</i>", "{{\\b1}}{}"]).format(w) for w in taken]
        text = "".join(rng.choice([" "] * 12 + ["\n", "\n- ", "  "]) + word for word in marked)
        yield text.strip(), round(len(" ".join(taken)) / rng.uniform(12, 26), 3)


@pytest.mark.parametrize("seed", range(6))
def test_the_promises_hold_for_any_layout(engine, seed):
    rng = random.Random(seed)
    cues, lines, width = list(random_cues(rng)), rng.randint(1, 3), rng.randint(24, 50)
    file, options = srt(*cues), {"lines": lines, "line_chars": width}
    result = engine.subtitles(file, **options)
    assert result == engine.subtitles(file, jobs=1, **options)
    assert sum(cue.status == "cut" for cue in result.cues) >= 3
    blocks = zip(file.strip().split("\n\n"), result.text.strip().split("\n\n"), strict=True)
    for (old, new), (_, seconds), cue in zip(blocks, cues, result.cues, strict=True):
        tag = r"<.*?>|\{.*?\}"
        assert old.split("\n")[:2] == new.split("\n")[:2]
        assert re.findall(tag, old) == re.findall(tag, new)
        assert (old != new) == (cue in result.changed)
        seen = re.sub(tag, "", new).split("\n")[2:]
        fits = len(seen) <= lines and max(map(len, seen)) <= width
        assert (fits and len("".join(seen)) <= 17 * seconds + 1e-9) == (cue.status != "over")
        assert "\n".join(seen) == cue.text
        traced = " ".join(cue.source[start:end] for start, end in cue.spans)
        assert letters(traced) == letters(cue.text) != []
        assert cue.text.count("- ") + cue.text.count("-\n") == cue.source.count("- ")


def letters(text):
    """The words, with the two repairs undone."""
    return ["a" if word == "an" else word for word in re.findall(r"\w+", text.lower())]


@pytest.mark.parametrize(
    "options", [{"cps": 0}, {"cps": "fast"}, {"lines": 0}, {"format": "sub"}, {"words": 3}]
)
def test_a_bad_option_is_named(options):
    with pytest.raises(ownwords.BadInputError, match=next(iter(options))):
        ownwords.subtitles("", **options)


@pytest.mark.parametrize("retime", [False, True])
def test_a_rolling_line_is_read_once_and_shown_alike(retime):
    first, second = "today we fix an old bike", "that um i found in the shed"
    lines = [first, first, f"{first}\n{second}", second, f"{second}\nlast week"]
    file = srt(*zip(lines, [1.5, 0.01, 1.45, 0.01, 1], strict=True), gap=0)
    result = ownwords.subtitles(file, retime=retime)
    assert result.text == file.replace("um ", "") and not result.over


def test_repeats_of_a_text_share_their_time_and_their_cut():
    words = ["Well,", "we", "should", "leave", "now."]
    lit = [" ".join(f"<u>{w}</u>" if w == word else w for w in words) for word in words]
    assert not ownwords.subtitles(srt(*((text, 0.4) for text in lit), gap=0)).changed
    result = ownwords.subtitles(srt(*((text, 0.25) for text in lit), gap=0))
    assert {cue.text for cue in result.cues} == {"We should leave now."}
    assert "We <u>should</u> leave" in result.text


@pytest.mark.parametrize("label", ["[SPEAKER_00]:", "Speaker 2:", "SPEAKER_01:", "Dr. Hale:"])
def test_a_label_stays_whole_before_its_words(fit, label):
    [text] = fit((f"{label} So, I already sent the first draft yesterday.", len(label) + 26))
    assert re.match(rf"{re.escape(label)} I\s", text) and len(text) < len(label) + 28


def test_every_voice_keeps_a_word_and_gets_a_line(fit):
    [text] = fit(("<v Ann>Well, wait.</v><v Bob>No, we go now, you know.</v>", 20))
    assert text == "<v Ann>Wait.</v>\n<v Bob>No, we go now.</v>"


@pytest.mark.parametrize(
    "line",
    ["No quiero volver a casa esta noche.", "Ich will heute nicht nach Hause.", "Я не хочу домой."],
)
def test_a_line_in_another_language_is_untouched_and_alone(fit, line):
    [text] = fit((f"{line}\nWell, I don't want to go home.", len(line) + 25))
    assert text == f"{line}\nI don't want to go home."


def test_a_cue_that_stays_over_is_still_rebroken():
    text = "The court did not find him guilty, and the jury did not say that he had not lied to us."
    [cue] = ownwords.subtitles(srt((text, 0.5))).over
    assert cue.text.split() == text.split() and max(map(len, cue.text.split("\n"))) <= 42


def test_a_doubtful_cut_is_made_only_on_request(fit):
    said = "Your mother called three times."
    cue = (said, 28)
    assert fit(cue) == [said]
    assert fit(cue, min_confidence=0) != [said] != fit(cue, guards=False)


def test_a_sentence_keeps_its_stop_and_a_long_one_its_subject(fit):
    for said, limit in ("Ann met Bob.", 10), ("I'm not going to ask you a second time.", 35):
        [text] = fit((said, limit))
        assert text[0] + text[-1] == said[0] + "."


def test_a_least_confidence_holds_for_a_whole_sentence_of_cues():
    texts = [
        "The very old captain did not tell us yesterday",
        "that the small harbour would close.",
    ]
    for least in 0.5, 0.8, 0.95:
        result = ownwords.subtitles(srt(*zip(texts, [2.2, 1.7], strict=True)), min_confidence=least)
        assert all(cue.confidence >= least for cue in result.cues)
        assert result.changed or least > 0.5
