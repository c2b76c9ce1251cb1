"""Own words, never over budget, honest status: over generated text, every unit and option."""

import re
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from ownwords import InfeasibleError

PROSE = (
    "The a an A old man did not say that he took $3 billion from New York if it's over and "
    "doesn't Zoë São 👩🏽‍🚀 東京 Москва état U.S. e-bike @name https://a.org/b?c=1 `x y` {n} ß İ"
)
WORDS = [
    *PROSE.split(),
    unicodedata.normalize("NFD", "José"),
    "zero\u200bwidth",
    "soft\u00adhyphen",
]
JOINS = [
    *[" "] * 12,
    ", ",
    ". ",
    "? ",
    " (",
    ") ",
    " “",
    "” ",
    '"',
    "'",
    "—",
    "…",
    "\u00a0",
    "\n",
    "\n\n",
    "  ",
    "。",
]
prose = st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(JOINS)), min_size=1, max_size=24)
texts = st.one_of(prose.map(lambda pairs: "".join(map("".join, pairs))), st.text(max_size=40))
budgets = st.fixed_dictionaries(
    {},
    optional={
        "words": st.integers(1, 16),
        "rate": st.floats(0.2, 1),
        "chars": st.integers(1, 90),
        "tokens": st.integers(1, 50),
    },
)
options = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(["guards", "verbatim", "pretokenized", "ellipsis"], st.booleans()),
        **dict.fromkeys(["tree", "ladder", "keep_attribution", "exact"], st.booleans()),
        "style": st.sampled_from(["edit", "headline"]),
        "decoder": st.sampled_from(["dp-2gr", "dp-dep"]),
        "alternatives": st.integers(1, 3),
        "keep": st.sampled_from(["old", "new york", "man did"]),
        "drop": st.sampled_from(["billion", "took"]),
        "query": st.sampled_from(["who took it?", "?", "東京"]),
        "time_limit": st.just(600),
    },
)
seeded = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.fixture(scope="module")
def tokenizer(tmp_path_factory):
    """Byte-level BPE, whose merges cross our tokens' borders."""
    bpe = Tokenizer(models.BPE())
    bpe.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=380, initial_alphabet=alphabet, show_progress=False)
    bpe.train_from_iterator([PROSE, *JOINS, "”. ), .” …,"], trainer)
    path = tmp_path_factory.mktemp("bpe") / "tokenizer.json"
    bpe.save(str(path))
    return path, lambda text: len(bpe.encode(text).ids)


def squeezed(text, chosen):
    text = "".join(text.split())
    text = text.replace("…", "") if chosen.get("ellipsis") else text
    if chosen.get("verbatim") or chosen.get("pretokenized"):
        return text
    return re.sub("an+", "a", text.lower())


@settings(seeded, max_examples=700)
@given(text=texts, budget=budgets, chosen=options)
def test_own_words_within_every_budget(engine, tokenizer, text, budget, chosen):
    path, count_tokens = tokenizer
    words = min(
        budget.get("words", 99), max(int(budget.get("rate", 99) * len(text.split()) + 1e-9), 1)
    )
    chosen["exact"] = chosen.get("exact", False) and bool({"words", "rate"} & set(budget))
    try:
        best = engine.compress(text, tokenizer=path, **budget, **chosen)
    except InfeasibleError:
        return
    for result in [best, *(best.alternatives or ()), *(best.ladder or ())]:
        assert len(result.text.split()) <= words
        assert len(result.text) <= budget.get("chars", 999)
        assert count_tokens(result.text) <= budget.get("tokens", 999)
        edges = [edge for span in result.spans for edge in span]
        assert edges == sorted(edges)
        source = " ".join(text[start:end] for start, end in result.spans)
        assert squeezed(result.text, chosen) == squeezed(source, chosen)
        if "old" in text.split() and chosen.get("keep") == "old":
            assert "old" in result.text.lower()
        if "drop" in chosen:
            assert chosen["drop"] not in result.text.lower().split()
    if chosen["exact"] and text.strip():
        assert len(best.text.split()) == words


@settings(seeded, max_examples=150)
@given(text=texts, unit=st.sampled_from(["words", "chars", "tokens"]), ellipsis=st.booleans())
def test_the_smallest_budget_that_is_named_works(engine, tokenizer, text, unit, ellipsis):
    def attempt(budget):
        return engine.compress(text, tokenizer=tokenizer[0], ellipsis=ellipsis, **{unit: budget})

    try:
        attempt(1)
    except InfeasibleError as error:
        assert attempt(error.minimum).text
        with pytest.raises(InfeasibleError):
            attempt(error.minimum - 1)


@settings(seeded, max_examples=100)
@given(text=texts, words=st.integers(1, 12), guards=st.booleans())
def test_nothing_on_the_ladder_beats_an_optimal_result(engine, text, words, guards):
    try:
        best = engine.compress(text, words=words, guards=guards, ladder=True)
    except InfeasibleError:
        return
    if best.optimal and best.score is not None:
        assert best.score == pytest.approx(max(rung.score for rung in best.ladder), abs=1e-2)
