import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ownwords.decode.problem import along
from ownwords.english.detokenize import detokenize
from ownwords.english.writing import takes_an
from ownwords.text.render import Renderer
from ownwords.text.repairs import capitalised
from ownwords.text.sentences import split_sentences
from ownwords.text.tokens import Kind, tokenize


@pytest.mark.parametrize(
    "marked",
    [
        "Prices| rose| 12.5%| to| $1,299.99| at| 9:30| a.m.| on| 3/4/2026|,| the| U.S.| said|.",
        "She| does|n't| own| a| state-of-the-art| e-bike|,| and| it|'s| O'Neill|'s|.",
        "See| (|https://a.org/b_(c)|)|,| a@b.co|,| @name|,| #tag|,| `rm -rf x`| or| {first name}|.",
        "He| left|—|“|for| good|,|”| she| said|—|in| the| '90s|.",
        "Yahoo!| and| Acme| Inc.|,| the| boys|'| firms|,| sued|?!",
        "(s)he| wrote| f(x)| and| [a](b)",
    ],
)
def test_tokens(marked):
    words = tokenize(marked.replace("|", "")).words[1:-1]
    assert words == [word.strip() for word in marked.split("|")]


def test_quotes_pair_and_apostrophes_do_not():
    sentence = tokenize("""The boys' "big 'bad' (old) dog" ate a 12" pizza.""")
    assert [sentence.words[a] + sentence.words[b] for a, b in sentence.pairs] == ["''", "()", '""']
    assert sentence.kinds.count(Kind.CLITIC) == 2


def without(text, *cut, **options):
    sentence = tokenize(text)
    tokens = [t for t in range(1, len(sentence) + 1) if sentence.words[t] not in cut]
    return Renderer(sentence, **options).text(tokens)


@pytest.mark.parametrize(
    ("text", "cut", "expected"),
    [
        ("He bought a very old map.", ["very"], "He bought an old map."),
        ("It is an old map.", ["old"], "It is a map."),
        ("A BIG OLD MAP", ["BIG"], "AN OLD MAP"),
        ("Plan A really is over.", ["really"], "Plan A is over."),
        ("Today, the shop shut.", ["Today", ","], "The shop shut."),
        ("today the shop shut", ["today"], "the shop shut"),
        ("The iPhone sold.", ["The"], "iPhone sold."),
        ("He left—for good—today.", ["—", "for", "good"], "He left today."),
        ("She said “very well” twice.", ["very", "twice"], "She said “well”."),
        ("It costs 5\u00a0km  more today.", ["today"], "It costs 5\u00a0km  more."),
    ],
)
def test_rendering(text, cut, expected):
    assert without(text, *cut) == expected


def test_verbatim_repairs_nothing():
    assert without("Then a very old map fell.", "Then", "very", verbatim=True) == "a old map fell."


def test_a_or_an_goes_by_sound():
    an = "hour honest apple umbrella uninvited unusual FBI MRI 8 11 18,000 80th x-ray SUV élite"
    a = "house unit university European one-off useful NATO UN 1 110 1,100 year U.S. SWAT uniform"
    assert [word for word in an.split() if not takes_an(word)] == []
    assert [word for word in a.split() if takes_an(word)] == []


def test_a_capital_never_changes_the_length_or_an_address():
    assert [capitalised(w) for w in ["ßeta", "example.com", "a@b.co", "e-bike"]] == [
        "ßeta",
        "example.com",
        "a@b.co",
        "E-bike",
    ]


def test_detokenize():
    assert detokenize("`` It is n't $ 5 , '' he said .") == "“It isn't $5,” he said."


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.text("ab A n't\"'“”()`{}.,—-…!\u00a0\u200b\né" + unicodedata.normalize("NFD", "ë")),
    st.data(),
)
def test_tokens_lose_nothing_and_costs_are_true(text, data):
    sentence = tokenize(text, pretokenized=data.draw(st.booleans()))
    assert "".join("".join(sentence.words).split()) == "".join(text.split())
    tokens = [t for t in range(1, len(sentence) + 1) if data.draw(st.booleans())]
    if tokens:
        renderer = Renderer(sentence)
        assert along(renderer.word_costs, tokens) == len(renderer.text(tokens).split())


@pytest.mark.parametrize(
    "sentences",
    [
        ["Doors open at 7 p.m. Friday at the hall.", "Entry is free."],
        ["It starts at 9 a.m. Feb. 1 in Room 4."],
        ["It starts at 9:30 A.M. EST, 3 March.", "Be early."],
        ["We met at 9 a.m. 3 March and left at 5 p.m. Monday.", "Is that all?"],
        ["We close at 7 p.m.", "Friday is a holiday."],
        ["We close at 7 p.m.", "Monday's hours are longer."],
        ["We close at 7 p.m.", "May I help you?"],
    ],
)
def test_a_time_stays_with_its_day(sentences):
    text = " ".join(sentences)
    found = [text[x.spans[1][0] : x.spans[-2][1]] for x in split_sentences(text)]
    assert found == sentences
