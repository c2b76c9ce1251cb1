"""Each kind of document keeps its structure, in both verbs."""

import json
import pickle
import re
import textwrap

import pytest
from conftest import records, write_rows

import ownwords
from ownwords.evaluation.structure import first_fault
from ownwords.formats.markup import read_document
from ownwords.text.language import DEFAULT_LANGUAGE
from ownwords.text.sentences import split_sentences
from ownwords.text.ties import ready_made

both_verbs = pytest.mark.parametrize("verb", ["compress", "summarize"])
LIFT = "The old lift in the east wing stopped twice on Friday."
ROOF = "Builders will mend the leaking roof early next week."


def outputs(engine, verb, text, rates=(0.9, 0.65, 0.4), **options):
    found = []
    for rate in rates:
        try:
            found.append(getattr(engine, verb)(text, rate=rate, **options).text)
        except ownwords.InfeasibleError:
            continue
        assert len(found[-1].split()) <= rate * len(text.split())
    assert found
    return found


def words(text):
    return set(re.findall(r"\w+", text.lower())) - {"a", "an"}


def blocks(text):
    return [(x.kind, x.marker, x.text) for x in read_document(text, DEFAULT_LANGUAGE).blocks]


@pytest.mark.parametrize(
    ("text", "wholes"),
    [
        ("They blamed ``old policies'' and the ``army's folly'' for it.", 0),
        ("A state-of-the-art 'materials lab' has opened.", 0),
        ("Set ``name = ''`` first.", 1),
    ],
)
def test_a_quotation_is_neither_code_nor_a_reply_to_repeat(text, wholes):
    assert len(read_document(text, DEFAULT_LANGUAGE).blocks[0].whole) == wholes


def test_a_preamble_is_a_label_only_among_other_lines():
    assert blocks(f"Please note: {LIFT}") == [("prose", "", f"Please note: {LIFT}")]
    assert blocks(f"Tenant: {LIFT}") == [("turn", "Tenant:", LIFT)]
    assert blocks(f"Note: {LIFT}\nUpdate: {ROOF}")[0] == ("turn", "Note:", LIFT)


@both_verbs
def test_every_word_follows_its_own_label(engine, verb):
    said = {"Tenant:": f"Hello there. {LIFT}", "**Site manager:**": f"Thanks for calling. {ROOF}"}
    for output in outputs(engine, verb, "\n".join(f"{k} {v}" for k, v in said.items())):
        for line in output.splitlines():
            [label] = filter(line.startswith, said)
            assert set() < words(line.removeprefix(label)) <= words(said[label])


@pytest.mark.parametrize(
    "label",
    [
        "Dr. Ames:",
        "user:",
        "SPEAKER_01:",
        "[00:01:02] Ann:",
        "Ann (10:02):",
        "Zoë:\n",
        "[Ann]:",
        "<ann>",
        "Speaker 1 00:03\n",
    ],
)
def test_labels(label):
    assert blocks(f"{label} {LIFT}") == [("turn", label.strip(), LIFT)]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "label", ["Ann Lee, CEO: ", "the porter: ", "3/4/25, 10:02 - +44 7700 900: ", "Ann:"]
)
def test_looser_labels_among_turns(label, gap):
    found = blocks(gap.join([f"Bob: {ROOF}", label + LIFT, f"Bob: {ROOF}"]))
    assert found[1][1:] == (label.strip(), LIFT)
    assert blocks(label + LIFT)[0][1] == ""


def test_a_clause_that_looks_like_a_label_keeps_its_speaker(engine):
    text = f"Ann: {ROOF}\nBob: Hello.\nHe said this: {LIFT}"
    output = engine.compress(text, words=16, keep="lift").text
    assert "Bob: Hello.\nHe said this: " in output


@both_verbs
def test_a_step_keeps_the_one_that_its_pronoun_points_at(engine, verb):
    text = "1. Fill a pan with water.\n2. Bring it to the boil.\n3. Add the rice and some salt."
    for output in outputs(engine, verb, text, rates=[0.65], keep="boil"):
        assert output.startswith("1. Fill")


@both_verbs
def test_json_parses_when_a_value_loses_its_first_line(engine, verb):
    record = {"a": ROOF, "b": f"Hello to you all.\n{LIFT}", "c": "12 High Street, Little Snoring"}
    short = json.loads(getattr(engine, verb)(json.dumps(record), words=26, drop="hello").text)
    assert list(short) == list(record) and short["c"] == record["c"]


@pytest.mark.parametrize(
    "mark", ["¹,²", "¹⁻³", "[7, 8]", "[1],[2]", "[3]: 45", "12,13", "*", "<sup>7</sup>"]
)
def test_a_list_of_citations_is_one_mark(mark):
    assert blocks(f"{LIFT}{mark} {ROOF}") == [("prose", "", f"{LIFT} {ROOF}")]


@pytest.mark.parametrize("hyphen", ["-\n\n", "¬\n", "- \r\n  "])
def test_other_ways_to_break_a_word(hyphen):
    assert blocks(LIFT.replace("stopped", f"stop{hyphen}ped")) == [("prose", "", LIFT)]


@pytest.mark.parametrize("width", [30, 50, 72])
def test_wrapping_moves_no_sentence_end(width):
    def sentences(text):
        read = read_document(text, DEFAULT_LANGUAGE).blocks
        return [x.words for block in read for x in block.sentences(DEFAULT_LANGUAGE)]

    text = f"{LIFT} Dr. Ames of the U.S. Navy said: it cost $4.50, i.e. very little. {ROOF} " * 3
    assert sentences(textwrap.fill(text, width)) == sentences(text)


@both_verbs
def test_a_cut_makes_no_new_weld(engine, verb):
    assert (
        "twice. Builders"
        in outputs(engine, verb, LIFT + ROOF, [0.95], drop="Friday", keep=["twice", "Builders"])[0]
    )


@pytest.mark.parametrize(
    "link", ["[the old plan](my plan.pdf)", "[the plan][7]", "[[The old plan]]"]
)
def test_a_link_that_does_not_parse_is_one_word(link):
    [block] = read_document(f"See {link} now.", DEFAULT_LANGUAGE).blocks
    assert next(block.sentences(DEFAULT_LANGUAGE)).words[2] == link


def test_a_reply_stays_with_its_condition(engine):
    text = f'{LIFT}\nIf you do not know, just say "I am sorry, I cannot tell." and nothing else.'
    assert "sorry" in engine.compress(text, words=20, keep="know").text


def test_the_statements_of_a_template_keep_their_lines(engine):
    text = f"{{% if late %}}\n{LIFT}\n{{% endif %}}\nGreet [Insert name] in $lang as <<ROLE>>."
    *statements, last = engine.compress(text, words=13, drop="lift").text.splitlines()
    assert statements == ["{% if late %}", "{% endif %}"]
    assert all(hole in last for hole in ("[Insert name]", "$lang", "<<ROLE>>"))


def test_a_struck_item_is_the_first_to_go(engine):
    text = f"- ~~Rents will double.~~\n- {LIFT}\n  <!-- Tell nobody. -->"
    assert engine.compress(text, words=19).text == f"- {LIFT}"


@both_verbs
def test_an_answer_keeps_its_question(engine, verb):
    text = f"Q: What broke?\nA: {LIFT}\nQ: What happens next?\nA: {ROOF}"
    for output in outputs(engine, verb, text, rates=(0.8, 0.5)):
        assert re.fullmatch(r"(Q: .*\?\nA: .*\n?)+", output)
        assert ("broke" in output) == ("lift" in output)


def test_turns_on_one_line_and_a_colon_that_is_no_label():
    assert [marker for _, marker, _ in blocks(f"Ann: {LIFT} Bob: {ROOF}")] == ["Ann:", "Bob:"]
    assert blocks("He said this: no.") == [("prose", "", "He said this: no.")]


@both_verbs
def test_code_and_its_introduction_go_together(engine, verb):
    code = "```sh\nlift --reset now\n```"
    for output in outputs(engine, verb, f"{LIFT} Run this command as root:\n\n{code}\n\n{ROOF}"):
        assert (f":\n\n{code}" in output) == ("reset" in output) == (":" in output)


@both_verbs
def test_json_keeps_its_keys_and_what_is_not_prose(engine, verb):
    record = {"n": 1, "a long key of words": [f'{LIFT}\n"Café" guests\tleft.', ROOF], "url": "a b"}
    for output in outputs(engine, verb, json.dumps(record, separators=(",", ":"))):
        short = json.loads(output)
        assert list(short) == list(record) and (short["n"], short["url"]) == (1, "a b")
        for ours, theirs in zip(*(x["a long key of words"] for x in (short, record)), strict=True):
            assert set() < words(ours) <= words(theirs)


@both_verbs
def test_pasted_code_is_whole_or_gone_without_a_fence(engine, verb):
    code = "def reset(lift):\n    lift.stop()\n\nreset(east_lift)"
    for output in outputs(engine, verb, f"{LIFT} Try this:\n{code}\n\n{ROOF}", query="reset"):
        assert (f":\n{code}" in output) == ("reset" in output) == (":" in output)


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Day      Opens\nMonday   9\nSunday   12", "header row row"),
        ("Day | Opens\nMonday | 9", "header row"),
        ("+---+---+\n| a | b |\n+===+===+\n| 1 | 2 |\n+---+---+", "code"),
        (" id | name\n----+------\n  1 | Ann\n(1 row)", "code"),
        (f"ANN\n(quietly)\n{LIFT}", "heading prose prose"),
        ("Day\tOpens\nMonday\t9", "header row"),
        ('Traceback (most recent call last):\n  File "a", line 1\n    f()\nKeyError: 1', "code"),
        ("The two groups differed in age, at\np = 0.03\nand in nothing else.", "prose"),
        ("call the dentist about next week\nbuy milk\npay rent", "prose prose prose"),
        ("we called the dentist about\nnext week and then bought\nmilk", "prose"),
        ("on: push\njobs:\n  run: make it all again", "code"),
        ("Agent - Thanks for calling.\nCustomer - My lift is stuck.", "turn turn"),
        ('{"a": "The lift is stuck."}\n{"a": "The roof is leaking."}', "prose prose"),
        ("<p>We won.</p><div hidden><p>We lost.</p></div>", "prose other"),
        ("Best wishes,\nDana", "prose prose"),
        ("<table><tr><td>&nbsp;<td><p>We won.<p>They lost.</table>", "prose prose"),
        ("<table><tr><td><p>We won.<td><p>They lost.</table>", "row"),
    ],
)
def test_what_lines_are(text, kinds):
    assert [kind for kind, _, _ in blocks(text)] == kinds.split()


@both_verbs
def test_triple_quotes_stay_paired(engine, verb):
    for text in (f'Read this:\n"""\n{LIFT}\n\n{ROOF}\n"""', f'Read """{LIFT} {ROOF}""" now.'):
        for output in outputs(engine, verb, text, rates=[0.6]):
            assert re.findall('"+', output) == ['"""'] * 2


def test_a_summary_does_not_run_two_lists_together(engine):
    text = f"# Faults\n\n- {LIFT}\n\n# Works\n\n- {ROOF}\n\n# Staff\n\nThe porter retires in May."
    for output in outputs(engine, "summarize", text, rates=(0.7, 0.5), keep=["lift", "roof"]):
        assert "# Works" in output and ("porter" in output) == ("# Staff" in output)


def test_a_prompt_keeps_its_placeholders_and_its_reply_whole(engine):
    reply = '"I do not know. Please ask the desk."'
    text = "Help the guests of {hotel} with {{ task }}.\nIf unsure, say " + reply
    text += "\n\n```\n{log}\n```"
    for output in outputs(engine, "compress", text, rates=(0.95, 0.8, 0.6)):
        assert all(hole in output for hole in ("{hotel}", "{{ task }}", "{log}"))
        assert (reply in output) == ("desk" in output) == ("know" in output)
    assert not read_document("Use `f'{x}'` here.", DEFAULT_LANGUAGE).placeholders


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It opened in 1821.[7] Coal came.[8][citation needed] Trade fell.² It shut.", 4),
        ("We shut on Monday.Staff are away.The end is near.", 3),
        ("See example.com or Node.js and call path.Join to join them with Dr.Ames today.", 1),
        ("It fell in the UK.Shares cost $4.50.Buyers left the U.S.It is all over now?Yes.", 5),
        ("Great phone.Battery is on example.com.Call us.", 3),
        ("Use System.Text.Json or ASP.NET in the U.S.A. today.", 1),
        ("That makes sense to me. I am allergic.", 2),
    ],
)
def test_where_sentences_end(text, count):
    [block] = read_document(text, DEFAULT_LANGUAGE).blocks
    assert len(list(split_sentences(block.text))) == count


@both_verbs
def test_both_halves_of_a_broken_word_stay_or_neither(engine, verb):
    text = "The board reviewed the environ-\nmental cost of the pro-\nposed dam on Friday."
    for output in outputs(engine, verb, text):
        assert ("environ-\nmental" in output) == ("mental" in output) == ("environ" in output)
        assert ("pro-\nposed" in output) == ("posed" in output) == ("pro-" in output)


@both_verbs
@pytest.mark.parametrize(
    "hidden",
    [
        "~~{}~~ ",
        "<del>{}</del> ",
        "<!-- {} --> ",
        "<!--\n\n{}\n-->\n",
        "~{}~ ",
        "Hi. <!-- Note\n\n{} -->\n\n",
        "{{# {} #}}\n\n",
        '<span style="text-decoration: line-through">{}</span> ',
    ],
)
def test_struck_text_and_comments_never_come_out(engine, verb, hidden):
    text = hidden.format("Rents will double.") + LIFT
    assert "ouble" not in outputs(engine, verb, text, rates=[0.6], query="Will rents double?")[0]


@both_verbs
def test_escapes_are_read_and_written_as_typed(engine, verb):
    text = r"Fresh fish &amp; chips cost \$5 at the old harbour."
    assert blocks(text)[0][2] == "Fresh fish & chips cost $5 at the old harbour."
    assert r"ish &amp; chips cost \$5" in outputs(engine, verb, text, [0.8], keep="chips")[0]


@both_verbs
@pytest.mark.parametrize(
    "term", ["blood pressure (BP)", "BP (blood pressure)", 'blood pressure ("BP")']
)
def test_an_abbreviation_keeps_its_definition(engine, verb, term):
    text = f"Nurses took the {term} of each guest. BP fell."
    for output in outputs(engine, verb, text, (0.9, 0.5, 0.25), query="What fell?"):
        assert "BP" not in output or term.lower() in output.lower()


@both_verbs
def test_what_is_protected_stays_unchanged(engine, verb):
    text = (
        f"# Works\n\n{LIFT} See [the plan](p.html).\n\nIt is in room\n12, up the old stairs. {ROOF}"
    )
    patterns = [r"room\s\d+", r"p\.html", "# Works"]
    with pytest.raises(ownwords.InfeasibleError) as failure:
        getattr(engine, verb)(text, words=2, protect=patterns)
    output = getattr(engine, verb)(text, words=failure.value.minimum, protect=patterns).text
    assert all(part in output for part in ("# Works\n", "[the plan](p.html)", "room\n12"))


@both_verbs
def test_protection_spoils_no_article_and_overrules_no_drop(engine, verb):
    text, shorten = "He bought a very old map of the north coast.", getattr(engine, verb)
    assert "a very" in shorten(text, words=6, protect="bought a").text
    with pytest.raises(ownwords.InfeasibleError):
        shorten(text, words=9, protect="north", drop="north")


def test_a_row_gives_spans_and_no_pattern(run, tmp_path):
    rows = [{"text": LIFT, "protect_spans": [[20, 29]]}, {"text": LIFT, "protect": "east"}]
    rows += [{"text": LIFT, "protect_spans": spans} for spans in ([[3, 999]], [[5, 2]], "x")]
    path = write_rows(tmp_path / "a.jsonl", rows)
    first, *failed = records(run("compress", path, "--words", 7)[1])
    assert "east wing" in first["text"]
    assert ["protect" in each["error"]["message"] for each in failed] == [True] * 4


def test_a_document_that_is_read_by_lines_gets_a_hint(run, tmp_path):
    (path := tmp_path / "a.md").write_text(f"# Works\n\n{LIFT}\n")
    assert "--per file" in run("compress", path, "--words", 99)[2]
    assert not run("compress", path, "--words", 99, "--per", "line")[2]


def test_a_fusion_has_plain_words_with_true_offsets(engine):
    texts = [
        "~~Rents will double.~~ The **old lift** in [the east wing](a.html) stopped on Friday.",
        "<p>The old <b>lift in the east</b> wing stopped twice.<!-- Tell nobody. --></p>",
    ]
    plain = ["The old lift in the east wing stopped on Friday.", LIFT.replace(" on Friday", "")]
    fusion = engine.fuse(texts, words=10)
    assert fusion.text == engine.fuse(plain, words=10).text
    taken = "".join(texts[k][start:end] for k, start, end in fusion.spans)
    assert taken.replace(" ", "").lower() == fusion.text.replace(" ", "").lower()


def test_words_are_aligned_through_their_markup(engine):
    marked = "The **old lift** in [the east wing](a.html) stopped <i>twice on Friday.</i>"
    found = engine.align(marked, LIFT)
    linked = [marked[slice(*found.source_tokens[i])] for i, _ in found.links]
    assert linked == re.findall(r"\w+|\.", LIFT)


@both_verbs
@pytest.mark.parametrize("before", [" ", "\n\n", "\ufeff", "  *Oh.* "])
def test_offsets_count_what_stands_before_the_text(engine, verb, before):
    result = getattr(engine, verb)(before + LIFT, words=8, verbatim=True)
    taken = "".join((before + LIFT)[slice(*span[-2:])] for span in result.spans)
    assert taken.replace(" ", "") == result.text.replace(" ", "")


@pytest.mark.parametrize("text", ["<!-- It is never closed.", "~~It is all struck.~~", "*\n\n-"])
def test_a_text_with_nothing_to_read_is_whole_or_infeasible(engine, text):
    assert engine.compress(text, ladder=True, alternatives=2).text == text
    with pytest.raises(ownwords.InfeasibleError) as failure:
        engine.compress(text, words=1)
    assert failure.value.minimum == len(text.split())


def test_a_bad_pattern_is_named(run):
    status, _, message = run("compress", "-t", LIFT, "--protect", "a(b")
    assert status == 2 and "'a(b'" in message


def test_phrases_reach_whole_blocks(engine):
    text = f"{LIFT}\n\n| Day | Cost |\n|-|-|\n| Monday | 4 |\n| Sunday | 9 |"
    assert "Sunday" in engine.compress(text, words=11, keep="sunday").text
    assert engine.compress(text, words=99, drop="monday").text == text.replace(
        "| Monday | 4 |\n", ""
    )


def test_a_ready_made_document_is_not_parsed(engine):
    text = f"*Works*\n{LIFT}\n{ROOF}"
    spans = [match.span() for match in re.finditer(".+", text)]
    document = ready_made(text, zip(["heading", "cell", "cell"], spans, strict=True))
    lines = engine.compress(pickle.loads(pickle.dumps(document)), words=12).text.splitlines()
    assert len(lines) == 3 and lines[0] == "*Works*"


@pytest.mark.parametrize(
    "broken",
    [
        "<a <a ",
        "<div>",
        "<b>",
        "</p>",
        "[a](",
        "> ",
        "- ",
        "*a ",
        "<![",
        "`",
        '{"a":',
        "&#",
        "<!--",
    ],
)
def test_markup_that_is_not_well_formed_is_read(broken):
    for text in (broken * 150 + LIFT, f"<p>{LIFT} {broken * 150}", f"{LIFT}\n\n{broken}"):
        document = read_document(text, DEFAULT_LANGUAGE)
        assert any("lift" in text[slice(*block.extent)] for block in document.blocks)


@pytest.mark.parametrize(
    "output",
    ["a b](u)", "a\n\n```\nx\n```", "a b\nc", "|h|\n|-|", "- d", "a *b*", "a [b](v)", "c\n\na"],
)
def test_the_measure_finds_broken_structure(output):
    original = "a [b](u)\n\nc\n\n```\nx y\n```\n\n|h|\n|-|\n|r|\n\nd"
    assert not first_fault(original, "[b](u)\n\nd", is_html=False)
    assert first_fault(original, output, is_html=False)


def test_drop_spans_ban_a_place_and_not_a_spelling(engine):
    text = "The old dog chased the old cat."
    assert (
        engine.compress(text, words=9, drop_spans=[[24, 25]]).text == "The old dog chased the cat."
    )
    assert engine.compress(text, words=9, drop_spans=[[3, 4]]).text == text
    marked = "The *old* dog slept.\n\n```\nwake()\n```"
    assert engine.compress(marked, words=9, drop_spans=[[5, 8], [26, 30]]).text == "The dog slept."
    with pytest.raises(ownwords.InfeasibleError, match="protected"):
        engine.compress(text, drop_spans=[[4, 7]], protect="old")
    with pytest.raises(ownwords.BadInputError, match="31 characters"):
        engine.compress(text, drop_spans=[[4, 99]])
