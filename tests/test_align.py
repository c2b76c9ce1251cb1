from html.parser import HTMLParser
from pathlib import Path

import pytest
from conftest import records, write_rows

import ownwords
from ownwords.cli.show import with_changes

SOURCE = "On Monday the doctor bought a large house."
TARGET = "The physician purchased a big house on Monday."
PAIR = f"{SOURCE} ||| {TARGET}"
PLACES = ["Leeds", "York", "Hull", "Bath", "Derby", "Dover", "Exeter", "Luton", "Oxford", "Ely"]


def linked(source, target, result):
    ours, theirs = result.source_tokens, result.target_tokens
    return {(source[slice(*ours[i])], target[slice(*theirs[j])]) for i, j in result.links}


@pytest.mark.parametrize("decoder", ["links", "ilp-phr", "ilp-phr-edg"])
def test_it_links_synonyms_and_moved_words(engine, decoder):
    result = engine.align(SOURCE, TARGET, decoder=decoder)
    wanted = {("doctor", "physician"), ("bought", "purchased"), ("large", "big"), ("On", "on")}
    assert wanted <= linked(SOURCE, TARGET, result)
    assert (len(result.links), result.optimal) == (9, True)
    assert (3, 1) in result.edges and set(result.edges) <= set(result.links)


def test_possible_links_add_to_the_sure_ones(engine):
    pair = (
        "The talks broke down after a row over pay.",
        "Negotiations collapsed because of a wage dispute.",
    )
    assert set(engine.align(*pair).links) < set(engine.align(*pair, possible=True).links)


def test_max_phrase_limits_the_phrases(engine):
    pair = "He passed away at this moment.", "He died now."
    for longest in (1, 3):
        phrases = engine.align(*pair, decoder="ilp-phr", max_phrase=longest, possible=True).phrases
        assert max(k - i for i, k, _, _ in phrases) in ((1,), (2, 3))[longest > 1]


def test_unrelated_texts_have_few_links_and_an_empty_one_none(engine):
    assert len(engine.align("The ferry left at dawn.", "Our bakery sells rye bread.").links) <= 1
    empty = engine.align(" ", TARGET)
    assert (empty.links, len(empty.target_tokens)) == ((), 9)


def test_the_same_words_are_linked_one_to_one_however_they_repeat(engine):
    assert engine.align("no no no no", "no  no no no").pharaoh == "0-0 1-1 2-2 3-3"


def test_offsets_are_true_past_invisible_characters(engine):
    source, target = (
        "Zoe\u0308 met\u00a0José in São\u200b Paulo 👩🏽‍🚀.",
        "José met Zoe\u0308 there.",
    )
    assert ("José", "José") in linked(source, target, engine.align(source, target))


@pytest.mark.parametrize("decoder", ["links", "ilp-phr-edg"])
def test_a_long_text_is_aligned_to_its_end_through_moves_and_merges(engine, decoder):
    sentences = [
        f"The mayor of {place} opened {k} schools. Parents in {place} were glad."
        for k, place in enumerate(PLACES * 2, 2)
    ]
    merged = [s.replace(". Parents", ", and parents") for s in sentences]
    source, target = " ".join(sentences), " ".join([merged[5], *merged[:5], *merged[6:]])
    result = engine.align(source, target, decoder=decoder)
    pairs = linked(source, target, result)
    assert {(str(k), str(k)) for k in range(2, 22)} <= pairs
    assert not any(a != b for a, b in pairs if a in PLACES)
    assert result.links[-1] == (len(result.source_tokens) - 1, len(result.target_tokens) - 1)
    assert len({i for i, _ in result.links}) > 0.85 * len(result.source_tokens)
    assert not result.optimal


def test_past_the_limit_is_refused(engine):
    with pytest.raises(ownwords.TooLargeError, match="limit is 250,000"):
        engine.align("word " * 250_001, "word")


def test_every_form_of_input_gives_the_same_links(run, engine):
    expected = engine.align(SOURCE, TARGET).pharaoh + "\n"
    for name, text in {
        "a": SOURCE,
        "b": TARGET + "\n\n\n",
        "bars": PAIR,
        "t.tsv": f"{SOURCE}\t{TARGET}\t",
    }.items():
        Path(name).write_bytes(f"\ufeff{text}".replace("\n", "\r\n").encode())
    for arguments in (
        ["bars"],
        ["t.tsv"],
        ["a", "b"],
        ["-t", PAIR],
        ["-t", SOURCE, "-t", TARGET],
        ["a", "b", "--per", "file"],
    ):
        assert run("align", *arguments)[:2] == (0, expected)
    assert run("align", "bars", "bars")[1] == expected * 2
    rows = write_rows(
        Path("in.jsonl"), [{"id": 4, "source": SOURCE, "target": TARGET, "possible": []}]
    )
    assert records(run("align", rows)[1]) == [{"id": 4, **engine.align(SOURCE, TARGET).to_record()}]


def test_pretokenized_links_count_tokens_as_spaces_part_them(run):
    assert (
        run("align", "--pretokenized", "-t", "it's a dog. ||| yes, it's a dog.")[1]
        == "0-1 1-2 2-3\n"
    )


def test_files_of_different_lengths_are_refused_before_any_output(run):
    Path("a").write_text("One.\nTwo.\nThree.\n")
    Path("b").write_text("One.\nTwo.\n")
    status, out, err = run("align", "a", "b", "--html", "page.html")
    assert (status, out, "a has 3 lines and b has 2" in err) == (2, "", True)
    assert not Path("page.html").exists()


def test_a_line_without_a_separator_fails_alone(run):
    Path("in.txt").write_text("Dogs bark ||| Dogs bark\nno separator\n\nDogs |||\n")
    status, out, err = run("align", "in.txt")
    assert (status, out, "in.txt:2: bad_input" in err) == (1, "0-0 1-1\n\n\n\n", True)


def test_show_marks_each_kind_of_change_without_colour():
    source, target = "a b c d e", "d a B2 c new"
    spans = [((0, 1), (2, 3), (4, 5), (6, 7), (8, 9)), ((0, 1), (2, 3), (4, 6), (7, 8), (9, 12))]
    alignment = ownwords.Alignment(((0, 1), (1, 2), (2, 3), (3, 0)), (), (), *spans)
    assert with_changes(source, target, alignment, colour=False) == (
        "source: a [1~ b] c [2> d] [-e-]\ntarget: [2> d] a [1~ B2] c {+new+}\n"
    )


def test_the_page_is_self_contained_and_shows_text_as_text(run):
    hostile = '<script>alert(1)</script> <img src="x"> & dogs bark'
    Path("<b>.txt").write_text(f"{hostile} ||| dogs bark </text>\n<i>\n")
    run("align", "<b>.txt", "--pretokenized", "--html", "page.html")
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed(Path("page.html").read_text())
    assert not {"script", "img", "link", "b", "i"} & set(tags)
    assert tags.count("rect") == tags.count("line") >= 2
    assert "<script>alert(1)</script>" in "".join(texts)


def test_evaluate_averages_precision_and_recall_before_combining_them(run):
    row = {
        "source": "dogs bark",
        "target": "dogs bark",
        "sure": [[0, 0], [1, 1]],
        "possible": [[0, 1]],
    }
    rows = write_rows(Path("rows.jsonl"), [row, row, row])
    links = [[[0, 0]], [[0, 0], [1, 1], [0, 1], [1, 0]], row["sure"]]
    saved = write_rows(Path("out.jsonl"), [{"links": each} for each in links])
    [sure] = records(run("evaluate", "align", rows, "--predictions", saved, "--json")[1])
    assert (sure["link_f1"], sure["link_f1_by_pair"], sure["perfect"]) == (83.33, 77.78, 33.33)
    assert sure["edge_recall"] == 66.67
    assert (
        records(run("evaluate", "align", rows, "--json", "--possible")[1])[0]["link_recall"]
        == 66.67
    )
    write_rows(rows, [{**row, "sure": [[2, 0]]}])
    assert "rows.jsonl:1" in run("evaluate", "align", rows)[2]
