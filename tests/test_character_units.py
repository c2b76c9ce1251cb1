import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ownwords
from ownwords.constraints.units import CHARACTER_UNITS
from ownwords.decode.problem import along
from ownwords.text.render import Renderer
from ownwords.text.tokens import tokenize

ASTRONAUT, FLAG = "👩🏽\u200d🚀", "🇧🇷"
TEXT = f"Zoe\u0308 {ASTRONAUT} met her very old friend Jose\u0301 {FLAG} in the busy market today."


@pytest.mark.parametrize(
    ("unit", "sizes"),
    [("code-points", [4, 2, 2, 2]), ("utf-16", [7, 4, 2, 2]), ("graphemes", [1, 1, 1, 1])],
)
def test_measures(unit, sizes):
    texts = [ASTRONAUT, FLAG, "e\u0308", "\r\n"]
    assert [CHARACTER_UNITS[unit].measure(text) for text in texts] == sizes


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    pieces=st.lists(
        st.sampled_from(
            [*"    (),—.", " a ", " an ", "egg", ASTRONAUT, FLAG, *"\u0301\u0600\u200d𐐨\xa0\ud800"]
        ),
        max_size=14,
    ),
    kept=st.sets(st.integers(2, 9)),
    ellipsis=st.booleans(),
)
def test_prices_add_up_to_the_measure(pieces, kept, ellipsis):
    sentence = tokenize("".join(["So ", *pieces]))
    renderer = Renderer(sentence, ellipsis=ellipsis)
    for tokens in [{1, *kept}, kept]:
        tokens = [token for token in sorted(tokens) if token <= len(sentence)]
        for unit in CHARACTER_UNITS.values() if tokens else ():
            assert along(unit.prices(renderer), tokens) == unit.measure(renderer.text(tokens))


@pytest.mark.parametrize("unit", CHARACTER_UNITS)
def test_every_verb_counts_in_the_unit(engine, unit):
    measure = CHARACTER_UNITS[unit].measure
    size, options = measure(TEXT), {"chars_unit": unit, "keep": ASTRONAUT}
    assert engine.compress(TEXT, chars=size, **options).text == TEXT
    cut = engine.compress(TEXT, chars=size - 1, **options)
    assert cut.optimal
    assert measure(cut.text) < size
    assert engine.compress(TEXT, chars=measure(cut.text), **options).text == cut.text
    assert engine.summarize(TEXT, chars=size, **options).text == TEXT
    assert measure(engine.summarize(TEXT, chars=size - 1, **options).text) < size
    assert engine.fuse([TEXT, TEXT], **options).text == TEXT
    assert measure(engine.fuse([TEXT, TEXT], chars=size - 1, **options).text) < size


def test_errors_name_the_unit(engine):
    with pytest.raises(ownwords.InfeasibleError, match="7 UTF-16 code units"):
        engine.compress(ASTRONAUT, chars=6, chars_unit="UTF-16")
    with pytest.raises(ownwords.BadInputError, match="utf-16 or graphemes"):
        engine.compress(TEXT, chars=6, chars_unit="bytes")
