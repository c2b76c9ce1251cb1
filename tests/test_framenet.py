"""The frame parser: reading a release, training on it, and `--frame-source framenet`."""

import shutil
import subprocess
import sys
from pathlib import Path
from xml.sax.saxutils import escape

import numpy as np
import pytest
from conftest import TRIMMED, records, trimmed, write_rows

import ownwords
from ownwords.formats.framenet import read_release
from ownwords.score.framenet.spans import Offer, fill, offer
from ownwords.training.frames.split import split

TEXT = "On Monday Maria bought an old piano from a dealer, and she later sold her guitar to Tom."
XMLNS = 'xmlns="http://framenet.icsi.berkeley.edu"'
EXAMPLE = (
    '<ex><fex name="Fer">The mate</fex> <t>ferried</t> <fex name="Cargo">the mail</fex>home.'
    ' <fex name="Time">DNI</fex></ex><ex>It has no target.</ex>'
)


def ferrying(who, what, day):
    text = f"{who} ferried {what} on {day} ."

    def label(name, phrase):
        start = text.index(phrase)
        return f'<label name="{name}" start="{start}" end="{start + len(phrase) - 1}"/>'

    elements = label("Ferrier", who) + label("Cargo", what) + label("Time", f"on {day}")
    return f"""<sentence><text>{text}</text><annotationSet status="UNANN"/>
        <annotationSet frameName="Ferrying" status="MANUAL">
        <layer rank="1" name="Target">{label("Target", "ferried")}</layer>
        <layer rank="1" name="FE">{elements}<label name="Goal" itype="DNI"/></layer>
        </annotationSet></sentence>"""


@pytest.fixture
def release(tmp_path):
    """Made up, in FrameNet's format."""
    folder = tmp_path / "release"
    frame = f"""<frame {XMLNS} name="Ferrying">
        <definition>{escape(f"<def-root>A crossing. {EXAMPLE}</def-root>")}</definition>
        <FE name="Ferrier" abbrev="Fer" coreType="Core"/><FE name="Cargo" coreType="Core"/>
        <FE name="Time" coreType="Peripheral"/>
        <lexUnit POS="V" name="ferry.v"><lexeme order="1" POS="V" name="ferry"/></lexUnit>
        </frame>"""
    crossings = {
        "one": [("Ann", "the sheep", "Monday"), ("The boy", "coal", "Friday")],
        "two": [("Bob", "a piano", "Sunday"), ("My aunt", "hay", "Tuesday")],
        "KBEval__MIT": [("Sue", "the goats", "Friday")],
        "KBEval__atm": [("Bob", "a piano", "Sunday")],
    }
    files = {
        "frRelation.xml": f"<frameRelations {XMLNS}/>",
        "frame/Ferrying.xml": frame,
        **{
            f"fulltext/{name}.xml": f"<fullTextAnnotation {XMLNS}>"
            f"{''.join(ferrying(*row) for row in rows)}</fullTextAnnotation>"
            for name, rows in crossings.items()
        },
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def said(text, frames, name):
    [frame] = [each for each in frames if each.name == name]
    return text[slice(*frame.target)], {
        e.role: (text[slice(*e.span)], e.core) for e in frame.elements
    }


def test_plain_text_gets_frames_whose_core_elements_are_framenet_s(engine):
    frames = engine.compress(TEXT, words=99, frame_source="framenet").frames
    assert said(TEXT, frames, "Commerce_buy") == (
        "bought",
        {
            "Time": ("On Monday", False),
            "Buyer": ("Maria", True),
            "Goods": ("an old piano", True),
            "Seller": ("from a dealer", False),  # core when selling, but not when buying
        },
    )
    assert said(TEXT, frames, "Commerce_sell")[1]["Buyer"] == ("to Tom", True)


@pytest.mark.parametrize(
    ("text", "frame", "target"),
    [
        ("She left her keys on the table.", "Abandonment", "left"),
        ("She left the city at dawn.", "Departing", "left"),
        ("They figured the answer out.", "Coming_to_believe", "figured"),
        ("The meeting took place in Rome.", "Event", "took place"),
    ],
)
def test_a_word_s_frame_depends_on_its_sentence(engine, text, frame, target):
    frames = engine.compress(text, words=99, frame_source="framenet").frames
    assert said(text, frames, frame)[0] == target


@pytest.mark.parametrize("options", [{}, {"style": "news"}, {"decoder": "ilp-2gr-sem"}])
def test_keep_frame_works_on_plain_text(engine, options):
    text = f"The mill burned down. {TEXT}"
    result = engine.compress(
        text, words=6, keep_frame="commerce sell", frame_source="framenet", **options
    )
    assert {"sold", "guitar", "to", "Tom."} <= set(result.text.split())
    assert {"Seller", "Goods", "Buyer"} <= set(said(text, result.frames, "Commerce_sell")[1])


def test_a_frame_that_is_asked_for_gets_the_benefit_of_the_doubt(engine):
    def names(text, **options):
        result = engine.compress(text, words=99, frame_source="framenet", **options)
        return [frame.name for frame in result.frames]

    text = "Doctors treated the injured climber with antibiotics before a helicopter flew her home."
    assert "Bringing" not in names(text) and "Bringing" in names(text, keep_frame="Bringing")
    with pytest.raises(ownwords.BadInputError, match="no frame"):
        names("The meeting took place in Rome.", keep_frame="Conquering")


def test_frames_that_a_row_brings_come_before_the_parser_s(engine):
    frames = [{"name": "Mine", "target": [0, 2], "elements": []}]
    result = engine.compress(TEXT, words=99, frame_source="framenet", frames=frames)
    assert result.to_record()["frames"] == frames


@pytest.mark.parametrize("text", ["Zyx qwv.", "(sold)", "He sold " + "red, " * 150 + "cars."])
def test_any_sentence_can_be_parsed(engine, text):
    result = engine.compress(text, words=999, frame_source="framenet")
    spans = [span for f in result.frames for span in (f.target, *(e.span for e in f.elements))]
    assert result.text == text and all(0 <= start < end <= len(text) for start, end in spans)


def test_an_unknown_frame_lists_the_sentence_s_own(run):
    command = ["compress", "-t", TEXT, "--words", 6, "--keep-frame"]
    status, _, error = run(*command, "Commerce_pay", "--frame-source", "framenet")
    assert status and "Commerce_buy" in error and "Commerce_sell" in error
    error = " ".join(run(*command, "Commerce_sell")[2].split())
    assert "buy, sell. For FrameNet's, add --frame-source framenet" in error


def test_the_parser_loads_only_when_asked_for():
    code = (
        "import sys, ownwords; ownwords.compress('Ann sold it.', words=9, keep_frame='sell');"
        "sys.exit(any('framenet' in name for name in sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_spans_follow_the_parse_and_leave_out_the_target(engine):
    text = "The man who sold the old car left."
    analysis = engine.model.analyser.analyse(engine.model.analyser.tokenize(text))
    spans = offer([(4,)], analysis.sentence, analysis.parse).tokens[:, :2].tolist()
    phrases = {" ".join(analysis.sentence.words[first : last + 1]) for first, last in spans}
    assert {"The man", "who", "the old car"} <= phrases
    assert "The man who sold the old car" not in phrases


def test_a_span_fills_one_role_and_no_two_elements_overlap():
    spans = np.array([[1, 2], [2, 3], [5, 5], [7, 7], [1, 1]])
    offered = Offer(np.array([0, 0, 0, 0, 1]), spans, spans)
    scores = np.array([[6, 5, 9], [-9, 5.5, 9], [-9, 5, 9], [-1, -9, 9], [9, 9, 3]], np.float32)
    assert fill(offered, scores, [2, 1], 0.25) == [[(0, 1, 2), (1, 5, 5)], [(0, 1, 1)]]


def test_a_release_is_read_with_the_examples_in_its_definitions(release):
    contents = read_release(release)
    [(text, [(frame, [target], elements)])] = contents.frames[0].examples
    assert (text, frame, text[slice(*target)]) == (
        "The mate ferried the mail home.",
        "Ferrying",
        "ferried",
    )
    assert [(role, text[a:b]) for role, (a, b) in elements] == [
        ("Ferrier", "The mate"),
        ("Cargo", "the mail"),
    ]
    text, [annotation] = contents.documents["one"][0]
    assert [text[a:b] for _, (a, b) in annotation.elements] == ["Ann", "the sheep", "on Monday"]


def test_held_out_documents_and_copies_of_their_sentences_are_not_learned(release):
    parts = split(read_release(release))
    assert (list(parts.dev), list(parts.test)) == (["KBEval__MIT"], ["KBEval__atm"])
    assert [each.text.split()[0] for own in parts.training.values() for each in own] == [
        "Ann",
        "The",
        "My",
    ]


@pytest.mark.parametrize(
    ("spoil", "folder", "message"),
    [
        (lambda: shutil.rmtree("release/fulltext"), "release", "it lacks fulltext/*.xml."),
        (lambda: None, ".", "lacks frame/*.xml, fulltext/*.xml, frRelation.xml. Did you mean rel"),
        (lambda: None, "nowhere", "no such folder"),
        (lambda: Path("fn.tar.xz").touch(), "fn.tar.xz", "Unpack it first"),
        (lambda: Path("release/frame/A.xml").write_text("<frame"), "release", "cannot read A.xml"),
        (lambda: Path("release/frame/A.xml").write_text("<p/>"), "release", "it lacks <frame>"),
    ],
)
def test_what_is_no_release_is_refused_by_what_it_lacks(run, release, spoil, folder, message):
    spoil()
    status, _, error = run("train", "frames", folder, "-o", "mine")
    assert status == 2 and message in " ".join(error.split()) and not Path("mine").exists()


def test_a_trained_parser_finds_its_own_frames(run, release):
    command = ["train", "frames", release, "-o", "mine", "--epochs", 12, "--cache", "cache"]
    assert run(*command)[0] == 0
    text = "Her uncle ferries timber on Saturday."
    result = ownwords.load("mine").compress(text, words=9, frame_source="framenet")
    assert said(text, result.frames, "Ferrying") == (
        "ferries",
        {"Ferrier": ("Her uncle", True), "Cargo": ("timber", True), "Time": ("on Saturday", False)},
    )


def test_a_linear_model_keeps_the_source_and_taxonomy_that_it_learned_with(run):
    rows = write_rows(Path("rows.jsonl"), TRIMMED[:5])
    command = ["train", "compress", rows, "--scorer", "linear", "--frame-source", "framenet"]
    assert "scores no frames" in run(*command, "-o", "mine")[2]
    assert run(*command, "--decoder", "ilp-2gr-sem", "--epochs", 2, "-o", "mine")[0] == 0
    engine = ownwords.load("mine")
    assert engine.model.manifest["taxonomy"]["Commerce_sell"] == ["Giving"]
    result = engine.compress(trimmed("goat", "the church", "Tuesday")["text"], words=99)
    assert "Roadways" in [frame.name for frame in result.frames]


def test_evaluate_counts_framenet_s_frames(run):
    test = write_rows(Path("test.jsonl"), [{"text": TEXT, "references": ["Maria bought it."]}])
    ours = write_rows(Path("ours.jsonl"), [{"text": "Maria purchased it."}])
    command = ["evaluate", "compress", test, "--predictions", ours, "--json", "--frame-source"]
    figures = [records(run(*command, source)[1])[0] for source in ("predicates", "framenet")]
    assert [each["frame_f1"] for each in figures] == [0, 100]
