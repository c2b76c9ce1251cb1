import re
from pathlib import Path

import pytest

from ownwords import InfeasibleError
from ownwords.constraints.guards import guard_clauses
from ownwords.text.parse import Parse
from ownwords.text.tokens import tokenize


def meaning_cases():
    lines = (Path(__file__).parent / "meaning.txt").read_text(encoding="utf-8").splitlines()
    return [tuple(line.split(" | ")) for line in lines if line and not line.startswith("#")]


def has(text, words):
    edge = r"\b" if words[0].isalnum() else ""
    return re.search(edge + re.escape(words) + edge, text, re.IGNORECASE)


def forbidden_outputs(engine, text, rules, **options):
    """At every length in both styles, and at character budgets too."""
    outputs = set()
    for style in ("edit", "headline"):
        outputs |= {
            r.text for r in engine.compress(text, ladder=True, style=style, **options).ladder
        }
    rows = [{"text": text, "chars": chars} for chars in range(8, len(text), 8)]
    outputs |= {
        getattr(outcome, "text", "") for outcome in engine.compress_many(rows, jobs=1, **options)
    }
    forbidden = set()
    for rule in rules.split("; "):
        triggers, needed = rule.split(" > ")
        assert all(has(text, words) for words in [needed, *triggers.split(", ")]), rule
        for output in outputs:
            if any(has(output, words) for words in triggers.split(", ")) and not has(
                output, needed
            ):
                forbidden.add(output)
    return sorted(forbidden)


@pytest.mark.parametrize(("text", "rules"), meaning_cases())
def test_no_budget_changes_the_meaning(engine, text, rules):
    assert forbidden_outputs(engine, text, rules) == []


def test_without_guards_the_same_check_fails(engine):
    cases = meaning_cases()[::10]
    assert (
        sum(bool(forbidden_outputs(engine, *case, guards=False)) for case in cases) > len(cases) / 2
    )


@pytest.mark.parametrize(
    ("text", "kept", "needed"),
    [
        ("The court did not find him guilty", "find", "not"),
        ("No patients were harmed", "harmed", "No"),
        ("He allegedly stole it", "stole", "allegedly"),
        ("The drug may cause damage", "cause", "may"),
        ("She denied that he took it", "took", "denied"),
        ("They met fake doctors", "doctors", "fake"),
        ("If it breaks , it floods", "floods", "If"),
        ("Take at most 4 tablets", "4", "most"),
        ("It cost 3 billion", "3", "billion"),
        ("She left New York", "York", "New"),
    ],
)
def test_the_words_alone_protect_the_truth_when_the_parse_is_useless(text, kept, needed):
    sentence = tokenize(text)
    size = len(sentence) + 2
    flat = Parse(["NN"] * size, [0] * size, ["dep"] * size, ["O"] * size)
    implied = {sentence.words.index(kept)}
    for _ in range(size):
        implied |= {c[1] for c in guard_clauses(sentence, flat) if len(c) == 2 and -c[0] in implied}
    assert sentence.words.index(needed) in implied


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Police said on Monday that the old bridge has collapsed.", "Police said"),
        ("The old bridge has collapsed, police said on Monday.", "police said"),
        ("According to police, the old bridge has collapsed.", "According to police"),
    ],
)
def test_plain_attribution_may_go_unless_it_is_asked_for(engine, text, source):
    assert engine.compress(text, words=4, keep="collapsed").text == "The bridge has collapsed."
    for guards in (True, False):
        rungs = engine.compress(text, ladder=True, keep_attribution=True, guards=guards).ladder
        assert all(source in rung.text for rung in rungs if "collapsed" in rung.text)


def test_infeasible_names_the_smallest_budget_that_works(engine):
    text = "If the dam breaks, the town will flood."
    with pytest.raises(InfeasibleError, match="needs at least") as caught:
        engine.compress(text, words=2)
    least = caught.value.minimum
    assert len(engine.compress(text, words=least).text.split()) == least
    with pytest.raises(InfeasibleError):
        engine.compress(text, words=least - 1)


@pytest.mark.parametrize(
    "way_in",
    [
        "Hi Tom, just a quick note to say that",
        "I am writing to let you know that",
        "So what I'm trying to say is that",
        "Please keep in mind that",
        "It goes without saying that",
    ],
)
def test_an_opening_formula_may_go(engine, way_in):
    result = engine.compress(f"{way_in} the office will not open on Friday.", words=7)
    assert result.text == "The office will not open on Friday."
