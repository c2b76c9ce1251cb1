"""Every decoder, from text to result."""

import pytest
from conftest import COUNCIL

import ownwords
from ownwords.decode import DECODERS

SHIPPED = [name for name, d in DECODERS.items() if {"bigram", "arc", "graph"} >= set(d.parts)]
TWO = "The old ferry will not run on Sunday. Tickets, which are dear, stay valid for a year."


@pytest.mark.parametrize("decoder", SHIPPED)
def test_the_shipped_model_keeps_the_promises_with_each_decoder(engine, decoder):
    for text, budget in [(COUNCIL, 45), (TWO, 60)]:
        result = engine.compress(text, chars=budget, words=11, decoder=decoder, verbatim=True)
        assert len(result.text) <= budget and len(result.text.split()) <= 11
        kept = "".join(text[start:end] for start, end in result.spans)
        assert kept.replace(" ", "") == result.text.replace(" ", "")
        assert "not" in result.text or not ("approve" in result.text or "run" in result.text)


@pytest.mark.parametrize("objective", ["2gr", "dep", "2gr-dep"])
def test_the_ilp_confirms_the_fast_path_under_guards(engine, objective):
    fast, exact = (
        engine.compress(COUNCIL, words=9, keep="bridge", decoder=f"{kind}-{objective}")
        for kind in ("dp", "ilp")
    )
    assert (fast.text, fast.optimal, exact.optimal) == (exact.text, True, True)
    assert fast.score == pytest.approx(exact.score, abs=1e-3)


def test_subtree_deletion_uses_only_the_inputs_arcs(engine):
    def arcs(tree):
        return {(tree[head][0] if head >= 0 else -1, start) for start, _, head in tree}

    whole = engine.compress(COUNCIL, words=99, tree=True)
    cut = engine.compress(COUNCIL, words=4, tree=True, guards=False, decoder="ilp-2gr-sub")
    assert arcs(cut.tree) < arcs(whole.tree)


def test_reordering_never_scores_less_and_keeps_who_did_what(engine):
    text = "On Monday, after a long delay, an angry tenant sued the bank."
    ordered = engine.compress(text, chars=44, decoder="ilp-2gr")
    free = engine.compress(text, chars=44, reorder=True)
    assert free.optimal and free.score >= ordered.score - 1e-3
    assert len(free.text) <= 44
    assert free.text.index("tenant") < free.text.index("sued") < free.text.index("bank")


def test_a_reordered_output_has_its_spans_in_output_order(engine, monkeypatch):
    from ownwords.score.neural import compression

    monkeypatch.setattr(compression, "_STEP_BACK", -30.0)
    text = "On Monday the tenant sued an agent in court."
    result = engine.compress(text, words=8, reorder=True, verbatim=True, style="news")
    assert list(result.spans) != sorted(result.spans)
    assert "".join(text[a:b] for a, b in result.spans).replace(" ", "") == result.text.replace(
        " ", ""
    )
    assert result.text.index("tenant") < result.text.index("sued") < result.text.index("agent")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decoder": "ilp-3gr"}, "needs trigram scores.*choose from: dp-2gr, .*dual-mst"),
        ({"decoder": "dp-2gr", "reorder": True}, "cannot reorder.*from: ilp-2gr, ilp-2gr-dep"),
        ({"psi": 0.5}, "psi is for dual-lp"),
        ({"reorder": True, "ellipsis": True}, "cannot go with reorder"),
    ],
)
def test_a_pairing_that_cannot_work_says_what_does(engine, options, message):
    with pytest.raises(ownwords.BadInputError, match=message):
        engine.compress(COUNCIL, words=7, **options)
