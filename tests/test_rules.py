from pathlib import Path

import pytest

from ownwords import BadInputError
from ownwords.constraints import guards
from ownwords.constraints.guards import broken_rules, clauses_by_rule, guard_clauses
from ownwords.constraints.guards.reading import Reading, needs
from ownwords.constraints.guards.rules import Example, Rules
from ownwords.english import lexicon
from ownwords.english.guards import ATTRIBUTION, GUARDS, register_rule, unregister_rule
from ownwords.english.prose import PROSE
from ownwords.english.speech import DIALOGUE, elided_words
from ownwords.english.speech.elision import OPENINGS
from ownwords.text.lexicon import read_lexicon
from ownwords.text.tokens import tokenize

SHIP = "The old ship sailed to Leith at a steady pace."


def parsed(engine, text):
    sentence = tokenize(text)
    return sentence, engine.model.analyser.analyse(sentence).parse


@pytest.fixture
def restored_rules():
    before = list(GUARDS)
    yield
    GUARDS[:] = before


@pytest.mark.parametrize("rule", [*GUARDS, *ATTRIBUTION], ids=lambda rule: rule.name)
def test_a_rule_stops_its_example_and_allows_the_whole_sentence(engine, rule):
    sentence, parse = parsed(engine, rule.example.text)
    clauses = clauses_by_rule(sentence, parse, keep_attribution=rule in ATTRIBUTION)
    assert rule.name in broken_rules(clauses, rule.example.kept(sentence))
    assert broken_rules(clauses, range(1, len(sentence) + 1)) == []


@pytest.mark.parametrize("rule", [*DIALOGUE, *PROSE], ids=lambda rule: rule.name)
def test_a_rule_of_one_verb_stops_its_example_and_allows_the_whole_sentence(engine, rule):
    sentence, parse = parsed(engine, rule.example.text)
    reading = Reading(sentence, parse)
    clauses = Rules([rule]).clauses(reading)
    assert broken_rules(clauses, rule.example.kept(sentence)) == [rule.name]
    assert broken_rules(clauses, range(1, len(sentence) + 1)) == []


@pytest.mark.parametrize("marked", OPENINGS)
def test_an_opening_is_elided_as_its_example_shows(engine, marked):
    example = Example(marked)
    sentence, parse = parsed(engine, example.text)
    elided = elided_words(Reading(sentence, parse))
    assert [t for t in range(1, len(sentence) + 1) if t not in elided] == example.kept(sentence)


def test_no_rule_is_lost_to_another_of_its_name():
    sources = Path(lexicon.__file__).parent.glob("guards/*.py")
    declared = sum(path.read_text("utf-8").count("\n@register_rule(") for path in sources)
    assert len(GUARDS) == declared
    assert {rule.name for rule in GUARDS}.isdisjoint(rule.name for rule in ATTRIBUTION)


def test_an_example_gives_its_text_and_the_tokens_that_stay():
    example = Example("[Sadly,] she did[n't] sign.")
    sentence = tokenize(example.text)
    assert [sentence.words[t] for t in example.kept(sentence)] == ["she", "did", "sign", "."]


def steady_ships(r):
    for ship in r.spelled("ship"):
        yield from (needs(ship, word) for word in r.spelled("steady"))


def test_a_registered_rule_binds_until_it_is_unregistered(engine, restored_rules):
    def shortened(**options):
        return engine.compress(SHIP, words=8, keep="Leith", **options).text

    free = shortened()
    assert "ship" in free and "steady" not in free
    register_rule("truth", "The ship kept a [steady] pace.")(steady_ships)
    assert "steady" in shortened() or "ship" not in shortened()
    assert "steady" not in shortened(guards=False)
    unregister_rule("steady_ships")
    assert shortened() == free


def test_a_rule_replaces_one_of_its_name(restored_rules):
    count = len(GUARDS)
    for kind in ("truth", "grammar"):
        register_rule(kind, "A [steady] ship.")(steady_ships)
    assert len(GUARDS) == count + 1 and GUARDS[-1].kind == "grammar"


def test_a_mistake_in_registering_is_named():
    with pytest.raises(BadInputError, match='"truth" or "grammar"'):
        register_rule("style", "A [steady] ship.")
    with pytest.raises(BadInputError, match="square brackets"):
        register_rule("truth", "A steady ship.")
    with pytest.raises(BadInputError, match="negation"):
        unregister_rule("negatoin")


def test_rules_is_the_list_in_force_and_takes_a_bare_function(engine, restored_rules):
    sentence, parse = parsed(engine, SHIP)
    guards.RULES.append(steady_ships)
    assert (-3, 9) in guard_clauses(sentence, parse)
    reading = Reading(sentence, parse, False)
    assert (-3, 9) in [clause for rule in guards.RULES for clause in rule(reading)]


def test_a_lexicon_gives_a_property_to_one_form_or_to_all(tmp_path):
    path = tmp_path / "lexicon.txt"
    path.write_text("# a note\n\ntake (took): moving+ plain\nfar from: plain\n")
    assert read_lexicon(path, lambda lemma: [lemma + "s"]) == {
        "moving": {"take", "takes", "took"},
        "plain": {"take", "far from"},
    }


def test_the_lexicon_has_each_lemma_once_in_order_and_no_unknown_property():
    lines = Path(lexicon.__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    lemmas = [line.split(": ")[0].split(" (")[0] for line in lines if line and line[0] != "#"]
    assert lemmas == sorted(set(lemmas))
    assert [name for name in lexicon.WORDS_WITH if not hasattr(lexicon, name.upper())] == []
