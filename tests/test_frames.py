from graphlib import TopologicalSorter
from pathlib import Path

import penman
import pytest
from conftest import TRIMMED, records, trimmed, write_rows

import ownwords
from ownwords.english.predicates import predicate_graph
from ownwords.text.tokens import tokenize

TEXT = "On Monday Maria bought an old piano from a dealer, and she later sold her guitar."
DECODERS = ["ilp-2gr-sem", "ilp-dep-sem", "ilp-2gr-dep-sem"]
WANTS = "The boy does not want to go to the old market ."
AMR = """(w / want-01~e.4 :polarity - :ARG0 (b / boy~e.1)
    :ARG1 (g / go-02~e.6 :ARG0 b :ARG4 (m / market~e.10 :mod (o / old~e.9))))"""


def at(phrase):
    return [TEXT.index(phrase), TEXT.index(phrase) + len(phrase)]


FRAMES = [
    {
        "name": "Commerce_buy",
        "target": at("bought"),
        "elements": [
            {"role": "Buyer", "span": at("Maria")},
            {"role": "Goods", "span": at("an old piano")},
            {"role": "Seller", "span": at("from a dealer")},
            {"role": "Time", "span": at("On Monday"), "core": False},
        ],
    },
    {
        "name": "Commerce_sell",
        "target": at("sold"),
        "elements": [{"role": "Goods", "span": at("her guitar")}],
    },
]


@pytest.mark.parametrize(
    ("text", "frame", "roles"),
    [
        (
            "The bridge was closed by the council.",
            "close",
            {"patient": "The bridge", "actor": "the council"},
        ),
        ("Ann persuaded Bob to sell the car.", "sell", {"actor": "Bob", "patient": "the car"}),
        ("Ann promised to leave.", "leave", {"actor": "Ann"}),
        ("Ann opened the door and left.", "leave", {"actor": "Ann"}),
        ("The thief was caught and jailed.", "jail", {"patient": "The thief"}),
        ("I met the man who owns the mill.", "own", {"actor": "the man", "patient": "the mill"}),
        (
            "She did not give up on Monday.",
            "give_up",
            {"actor": "She", "negation": "not", "time": "on Monday"},
        ),
    ],
)
def test_built_in_roles_see_through_the_syntax(engine, text, frame, roles):
    analysis = engine.model.analyser.analyse(tokenize(text))
    graph = predicate_graph(analysis.sentence, analysis.parse)
    own = [role for role in graph.roles if graph.concepts[role.concept].name == frame]
    assert {role.name: text[slice(*role.filler)] for role in own} == roles


@pytest.mark.parametrize("decoder", [*DECODERS, "dp-2gr-dep"])
def test_a_frame_is_never_without_its_target_or_with_a_lost_word(engine, decoder):
    seen = set()
    for result in engine.compress(
        TEXT, frames=FRAMES, decoder=decoder, guards=False, ladder=True
    ).ladder:
        kept = {offset for start, end in result.spans for offset in range(start, end)}
        for frame in result.frames:
            assert kept.issuperset(range(*frame.target))
            assert all({each.span[0], each.span[1] - 1} <= kept for each in frame.elements)
        seen.add(len(result.frames))
    assert {1, 2} <= seen


@pytest.mark.parametrize("decoder", ["ilp-2gr-dep-sem", None])
def test_keep_frame_keeps_the_target_and_the_core_heads(engine, decoder):
    options = {"frames": FRAMES, "keep_frame": "commerce_buy", "decoder": decoder, "guards": False}
    result = engine.compress(TEXT, words=5, **options)
    assert result.text == "Maria bought piano from dealer."
    [frame] = result.to_record()["frames"]
    assert [(each["role"], TEXT[slice(*each["span"])]) for each in frame["elements"]] == [
        ("Buyer", "Maria"),
        ("Goods", "piano"),
        ("Seller", "from a dealer"),
    ]
    with pytest.raises(ownwords.InfeasibleError, match="at least 5 words"):
        engine.compress(TEXT, words=4, **options)


def test_a_kept_frame_is_in_the_record_however_it_scores(engine, monkeypatch):
    scorer = engine.model.scorer
    gains = scorer.graph_gains
    monkeypatch.setattr(scorer, "graph_gains", lambda grounded: gains(grounded) - 1)
    options = {"frames": FRAMES, "keep_frame": "Commerce_sell", "decoder": "ilp-2gr-sem"}
    [frame] = engine.compress(TEXT, words=14, **options).frames
    assert (frame.name, [each.role for each in frame.elements]) == ("Commerce_sell", ["Goods"])


def test_keep_frame_finds_a_built_in_frame_in_any_sentence(run):
    command = ["compress", "-t", "The mill burned down. " + TEXT, "--words", 5, "--json"]
    [record] = records(run(*command, "--keep-frame", "sell")[1])
    assert "sold" in record["text"] and [frame["name"] for frame in record["frames"]] == ["sell"]


def test_text_that_fits_keeps_all_its_frames(engine):
    assert engine.compress(TEXT, words=99, frames=FRAMES).to_record()["frames"] == FRAMES


def test_a_sentence_with_no_predicate_is_compressed_as_usual(engine):
    text = "A very cold night in the far north."
    result = engine.compress(text, words=4, decoder="ilp-2gr-dep-sem")
    assert (result.text, result.frames) == (engine.compress(text, words=4).text, ())


@pytest.mark.parametrize("decoder", ["ilp-2gr-dep-sem", None])
def test_an_amr_keeps_its_re_entrancy_and_polarity_and_loses_what_was_cut(engine, decoder):
    result = engine.compress(
        WANTS, amr=AMR, drop="old", words=99, pretokenized=True, decoder=decoder
    )
    assert set(penman.decode(result.amr).triples) == {
        t for t in penman.decode(AMR).triples if "o" not in t
    }


@pytest.mark.parametrize("options", [{"decoder": "ilp-2gr-sem", "words": 3}, {"words": 99}])
def test_a_cyclic_amr_comes_out_acyclic(engine, options):
    cyclic = "(a / chase~e.1 :ARG0 (b / dog~e.0 :mod (c / cat~e.2 :mod a)))"
    graph = penman.decode(engine.compress("Dogs chase cats daily", amr=cyclic, **options).amr)
    assert (len(graph.variables()), len(graph.edges())) == (3, 2)
    TopologicalSorter({edge.target: [edge.source] for edge in graph.edges()}).prepare()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"frames": [{"name": "X", "target": [0, 999]}]}, "outside the text"),
        ({"frames": [{"name": "X", "target": [0, 3], "elements": [{"span": [0, 3]}]}]}, '"role"'),
        ({"frames": "buy"}, "list of objects"),
        ({"keep_frame": "fly"}, "The frames are: want, go"),
        ({"amr": AMR[:-2]}, "malformed"),
        ({"amr": "(b / boy~e.1 :mod)"}, "malformed"),
        ({"amr": "(b / boy~e.77)"}, "token 77"),
        ({"amr": "(b / boy)"}, "no token alignments"),
    ],
)
def test_a_bad_graph_fails_its_item_with_the_cause(run, fields, message):
    rows = write_rows(Path("in.jsonl"), [{"text": WANTS, **fields}, {"text": WANTS}])
    status, out, _ = run("compress", rows, "--words", 99)
    bad, good = records(out)
    assert (status, message in bad["error"]["message"], good["text"]) == (1, True, WANTS)


@pytest.mark.parametrize("flags", [[], ["--inference", "exact", "--learner", "mira"]])
def test_a_linear_model_learns_frames_and_their_taxonomy(run, flags):
    def framed(row, name):
        target = [row["text"].index("crossed"), row["text"].index("crossed") + 7]
        return {
            **row,
            "frames": [
                {
                    "name": name,
                    "target": target,
                    "elements": [{"role": "Theme", "span": [0, target[0] - 1]}],
                }
            ],
        }

    Path("frRelation.xml").write_text(
        '<frameRelations xmlns="http://framenet.icsi.berkeley.edu">'
        '<frameRelationType name="Inheritance">'
        + "".join(
            f'<frameRelation subFrameName="{name}" superFrameName="Motion"/>'
            for name in ("Traversing", "Wading")
        )
        + "</frameRelationType></frameRelations>"
    )
    rows = write_rows(Path("rows.jsonl"), [framed(row, "Traversing") for row in TRIMMED])
    command = [
        "train",
        "compress",
        rows,
        "--scorer",
        "linear",
        "--decoder",
        "ilp-2gr-sem",
        "--framenet",
        ".",
    ]
    assert run(*command, *flags, "--epochs", 3, "-o", "mine")[0] == 0
    unseen = framed(trimmed("goat", "the church", "Tuesday"), "Wading")
    engine = ownwords.load("mine")
    result = engine.compress(unseen["text"], frames=unseen["frames"], words=7, exact=True)
    assert result.text == unseen["references"][0]
    assert [(frame.name, len(frame.elements)) for frame in result.frames] == [("Wading", 1)]
    assert engine.model.manifest["taxonomy"]["Wading"] == ["Motion"]


def test_evaluate_counts_frames_and_elements(run):
    row = {
        "text": "Ann sold the car and Bob left.",
        "references": ["Ann sold the car and Bob left."],
    }
    test = write_rows(Path("test.jsonl"), [row])
    ours = write_rows(Path("ours.jsonl"), [{"text": "Ann sold the car."}])
    [figures] = records(run("evaluate", "compress", test, "--predictions", ours, "--json")[1])
    assert (figures["frame_precision"], figures["frame_recall"], figures["element_f1"]) == (
        100,
        50,
        80,
    )
