"""`align` as a way to compare two versions of a text."""

from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ownwords.cli.show import with_changes
from ownwords.pipeline.document import Clock
from ownwords.score.encoder import Encoder
from ownwords.tasks.align.anchors import anchor
from ownwords.tasks.align.changes import changes
from ownwords.tasks.align.version import FREE, Version
from ownwords.text.sentences import split_sentences

GOODS = ["salt", "timber", "wool", "coal", "glass", "paper", "rope", "barley", "slate", "tin"]
PORTS = ["Leeds", "York", "Hull", "Bath", "Derby", "Dover", "Exeter", "Luton", "Oxford", "Ely"]
CLAUSES = [f"The agent sends {good} to {port} by rail." for good in GOODS for port in PORTS]
RENT, PETS, STAIRS = (
    f"The tenant shall {x}." for x in ("pay rent", "keep no pets", "clean stairs")
)


def marks(engine, source, target, **options):
    """Each side's changes, as `kind: words (remark)`."""
    sides = changes(source, target, engine.align(source, target, **options))
    return [
        [
            f"{span.kind}: {text[span.start : span.end]}" + f" ({span.remark})" * bool(span.remark)
            for span in spans
            if span.kind != "same"
        ]
        for text, spans in zip((source, target), sides, strict=True)
    ]


@pytest.mark.parametrize("form", ["{} {}", "{}\n{}", "{1}\n{0}", "{}\n\n{}"])
def test_an_addition_that_echoes_the_text_is_all_that_is_marked(engine, form):
    signed, amended = "Signed on 3 May 2021", "Amended on 3 May 2021"
    ours, [added] = marks(engine, signed, form.format(signed, amended))
    assert not ours and added.startswith(f"added: {amended}")


@pytest.mark.parametrize("decoder", ["links", "ilp-phr", "ilp-phr-edg"])
def test_of_sentences_that_start_alike_the_missing_one_is_dropped_whole(engine, decoder):
    source, target = f"{RENT} {PETS} {STAIRS}", f"{RENT} {STAIRS}"
    assert marks(engine, source, target, decoder=decoder) == [[f"dropped: {PETS}"], []]
    result = engine.align(source, target, decoder=decoder)
    assert result.links == tuple((j + 7 * (j >= 6), j) for j in range(12))
    assert abs(result.score) < 300  # the anchors' own scores, not what forces them
    assert marks(engine, source, target.replace("clean", "wash"), decoder=decoder) == [
        [f"dropped: {PETS}", "reworded: clean"],
        ["reworded: wash"],
    ]


@pytest.mark.parametrize("heading", ["Terms\n\n", "Terms\n", "# Terms\n\n"])
def test_one_word_changed_under_a_heading_is_one_change(engine, heading):
    source = heading + " ".join(CLAUSES[:25])
    target = source.replace("timber to Bath by rail", "timber to Bath by barge")
    assert marks(engine, source, target) == [["reworded: rail"], ["reworded: barge"]]


@pytest.mark.parametrize(
    ("frame", "old", "new", "remark"),
    [
        ("Close your {} today.", "account", "Account", "case"),
        ("You {} close it.", "must", "may", "modal"),
        ("Close it within {} days.", "90", "30", "number"),
        ("{}", "90", "30", "number"),
        ("Close it within 30 {}.", "days", "months", "number"),
        ("It fell to {} degrees.", "-5", "5", "number"),
        ("Keep it for at {} six years.", "least", "most", "number"),
        ("Staff are {} to attend.", "required", "invited", "modal"),
        ("It costs {}.", "$1,500", "$1.500", "number"),
        ("{} signed the lease.", "Alice", "Robert", "name"),
        ("The {} repairs the roof.", "Tenant", "Landlord", "name"),
        ("We {} ship it.", "can", "can't", "denial"),
        ("The sale is {}.", "legal", "illegal", "denial"),
        ("We {} ship it.", "cannot", "can not", ""),
        ("We {} sell it.", "don't", "do not", ""),
        ("The match is {}", "over", "finished", ""),
        ("We ship {} boxes.", "three", "3", ""),
        ("It costs {} pounds.", "1,000", "1000", ""),
        ("{} say that it works.", "Doctors", "Physicians", ""),
        ("Run `pip install {} now` first.", "rope", "twine", ""),
    ],
)
def test_a_change_of_case_or_meaning_is_set_apart(engine, frame, old, new, remark):
    ending = f" ({remark})" * bool(remark)
    assert marks(engine, frame.format(old), frame.format(new)) == [
        [f"reworded: {old}{ending}"],
        [f"reworded: {new}{ending}"],
    ]


def test_a_denial_that_goes_or_strays_changes_the_meaning(engine):
    assert marks(engine, "It is not due.", "It is due.") == [["dropped: not (denial)"], []]
    frame = "The seller is {}liable and the buyer is {}liable."
    for side in marks(engine, frame.format("not ", ""), frame.format("", "not ")):
        assert [mark.partition(": ")[2] for mark in side] == ["not (denial)"]


def test_names_that_trade_places_are_changed_and_not_moved(engine):
    ours, _ = marks(engine, "Acme sued Borden.", "Borden sued Acme.")
    assert ours == ["reworded: Acme (name)", "reworded: Borden (name)"]


def test_a_full_stop_that_no_longer_ends_a_sentence_is_unchanged(engine):
    ours, _ = marks(engine, "It rained. The match was off.", "It rained. the match was off.")
    assert ours == ["reworded: The (case)"]


def test_a_moved_paragraph_is_one_move_round_its_edit(engine):
    moved, rest = f"Duties\n\n{RENT} {PETS} {STAIRS}", " ".join(CLAUSES[:20])
    source = f"{moved}\n\n{rest}"
    assert marks(engine, source, f"{rest}\n\n{moved}") == [[f"moved: {moved}"]] * 2
    assert marks(engine, source, f"{rest}\n\n{moved.replace('shall keep', 'may keep')}")[0] == [
        f"moved: Duties\n\n{RENT} The tenant",
        "moved and reworded: shall (modal)",
        f"moved: keep no pets. {STAIRS}",
    ]


def test_an_item_of_a_list_moves_with_its_bullet(engine):
    source, target = "- salt\n- wool\n- coal", "- wool\n- coal\n- salt"
    assert marks(engine, source, target) == [["moved: - salt"]] * 2


def test_lines_with_no_stops_are_dropped_whole(engine):
    lines = [clause.rstrip(".") for clause in CLAUSES]
    target = "\n".join(line for k, line in enumerate(lines) if k not in (7, 61))
    assert marks(engine, "\n".join(lines), target) == [
        [f"dropped: {lines[k]}" for k in (7, 61)],
        [],
    ]


def test_a_change_among_copies_of_one_sentence_is_found_in_its_place(engine):
    edited = [RENT.replace("shall", "may") if k in (7, 31) else RENT for k in range(40)]
    source, target = " ".join([RENT] * 40), " ".join(edited)
    ours, _ = changes(source, target, engine.align(source, target))
    assert [span.start // (len(RENT) + 1) for span in ours if span.kind != "same"] == [7, 31]


def test_a_long_text_is_encoded_only_where_it_changed(engine, monkeypatch):
    sentences = [f"In week {week}, {clause}" for week in range(4) for clause in CLAUSES]
    edited = list(sentences)
    for k in Random(0).sample(range(len(edited)), 5):
        edited[k] = edited[k].replace("sends", "never sends")
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda e, s: encoded.append(s) or encode(e, s))
    found = marks(engine, " ".join(sentences), " ".join(edited))
    assert found == [[], ["added: never (denial)"] * 5]
    assert len(encoded) == 10


TEXTS = st.lists(
    st.sampled_from(["a", "b", "c", "A", "B.", ",", "\n\n", "A b c a b c."]), min_size=1
)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(TEXTS, TEXTS, TEXTS)
def test_anchors_tie_identical_tokens_one_to_one(shared, first, second):
    source, target = (
        Version(split_sentences(" ".join(words)))
        for words in (["a", *first, *shared], ["a", *shared, *second])
    )
    anchor(source, target, Clock.start(None))
    ties = {(i, j) for i, j in enumerate(source.twin) if j != FREE}
    assert ties == {(i, j) for j, i in enumerate(target.twin) if i != FREE}
    assert all(source.words[i] == target.words[j] for i, j in ties)


def test_show_and_the_page_name_what_changed(engine, run):
    source, target = "You must not close your account.", "You may close your Account."
    assert with_changes(source, target, engine.align(source, target), colour=False) == (
        "source: You [1~ must]{!modal} [-not-]{!denial} close your [2~ account]{case}.\n"
        "target: You [1~ may]{!modal} close your [2~ Account]{case}.\n"
    )
    run("align", "-t", source, "-t", target, "--html", "page.html")
    page = Path("page.html").read_text()
    assert '<mark class="reworded meaning" title="reworded: modal">must</mark>' in page
    assert '<del class="meaning">not</del>' in page and 'title="reworded: case">Account' in page


def test_show_compares_files_whole_when_their_lines_are_out_of_step(run):
    Path("a").write_text(f"{RENT}\n{PETS}\n")
    Path("b").write_bytes(f"\ufeff{STAIRS}\r\n{RENT}".encode())
    Path("c").write_text(f"{RENT}\n{STAIRS}\n\n")
    Path("d").write_text(f"{RENT}\n")
    for arguments, pairs in (["b"], 1), (["b", "--per", "line"], 2), (["c"], 2), (["d"], 1):
        status, out, _ = run("align", "--show", "a", *arguments)
        assert (status, out.count("source:")) == (0, pairs)
    assert out == f"source: {RENT}\n[-{PETS}-]\ntarget: {RENT}\n\n"


def test_a_record_keeps_its_kinds_and_adds_only_what_applies(engine):
    source, target = "Pay your account in 90 days.", "Pay your Account in 30 days."
    result = engine.align(source, target)
    assert [span.to_record() for span in changes(source, target, result)[0][:4]] == [
        {"start": 0, "end": 8, "kind": "same", "number": None},
        {"start": 9, "end": 16, "kind": "reworded", "number": 1, "case": True},
        {"start": 17, "end": 19, "kind": "same", "number": None},
        {"start": 20, "end": 22, "kind": "reworded", "number": 2, "meaning": ["number"]},
    ]
    assert not [name for name in result.to_record() if name.startswith("_")]
