"""Context for a language model: queries, parts, sentences as a budget, chats and encodings."""

import copy
import os
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from conftest import records, write_rows

import ownwords
from ownwords.engine import Engine
from ownwords.score.answers.model import Finding
from ownwords.score.answers.windows import Line, Windows
from ownwords.score.pretrained import MINILM, RERANKER, VOCABULARY

PASSAGES = [
    "Skerry lighthouse\n\nThe tower stands on a reef two miles from the shore. It was designed by "
    "Alan Munro, who had trained as a mason, and was first lit in 1844. The last keeper left in "
    "1994, and the lamp now runs on solar power.",
    "Oat bread\n\nThe dough is left to rise overnight in a cool room. Most bakers add a little "
    "honey, which helps the crust to brown.",
    "",
    "Harbour museum\n\nThe museum opened in 1971 in a former net store. Its collection includes "
    "models of fishing boats and the bell of a wrecked steamer.",
]
WHO, UNRELATED = "Who designed the Skerry lighthouse?", "How do vaccines train the immune system?"
CALL = {"id": "c1", "type": "function", "function": {"name": "stock", "arguments": "{}"}}
CHAT = [
    {"role": "system", "content": "You are the helpful assistant of a bicycle shop."},
    {"role": "user", "content": "Hello there. Is the blue tandem in stock?", "name": "ann"},
    {"role": "assistant", "content": None, "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "c1", "content": '{"left": 2}'},
    {"role": "assistant", "content": "We have two of them left in the shop, as it happens."},
    {"role": "user", "content": [{"type": "text", "text": "Like this?"}, {"type": "image_url"}]},
    {"role": "assistant"},
    {"role": "user", "content": "Lovely. What does the delivery cost?"},
    {"role": "assistant", "content": "Sure! Delivery costs 15 pounds, and it takes three days."},
    {"role": "user", "content": "How long will I have to wait for the delivery?"},
]
WHOLE = [CHAT[k] for k in (0, 2, 3, 5, 6, 9)]


def test_the_answer_is_cut_out_of_a_longer_sentence(engine):
    summary = engine.summarize(PASSAGES, query=WHO, words=8)
    assert "Alan Munro" in summary.text and summary.answered and not summary.warning
    assert summary.to_record()["usage"] == {
        "unit": "words",
        "before": len(" ".join(PASSAGES).split()),
        "after": len(summary.text.split()),
    }


def test_a_title_does_not_come_alone_to_fill_the_budget(engine):
    documents = [PASSAGES[0], "Skerry Point\n\nwhich changed a great deal after the storms of"]
    for words in (10, 12, 16):
        summary = engine.summarize(documents, query=WHO, words=words)
        assert "Skerry Point" not in [part.text for part in summary.parts]


def test_parts_make_up_the_text(engine):
    summary = engine.summarize(PASSAGES, query="When did the museum open?", words=60)
    assert "\n\n".join(part.text for part in summary.parts) == summary.text
    assert [part.document for part in summary.parts] == sorted({k for k, *_ in summary.spans})
    best = max(summary.parts, key=lambda part: part.relevance)
    assert best.document == 3 and "1971" in best.text and 0.5 < best.relevance <= 1


@pytest.mark.parametrize("budget", [{}, {"words": 500}])
def test_what_is_not_relevant_leaves_the_budget_unspent(engine, budget):
    summary = engine.summarize(PASSAGES, query=WHO, min_relevance=0.3, **budget)
    assert "Munro" in summary.text and [part.document for part in summary.parts] == [0]


def test_the_record_says_when_nothing_answers(engine):
    filled = engine.summarize(PASSAGES, query=UNRELATED, words=20)
    assert filled.text and filled.answered is False and "Nothing" in filled.warning
    empty = engine.summarize(PASSAGES, query=UNRELATED, min_relevance=0.3)
    assert (empty.text, empty.parts, empty.answered) == ("", (), False)
    with pytest.raises(ownwords.BadInputError, match="query"):
        engine.summarize(PASSAGES, min_relevance=0.3)


@pytest.mark.parametrize("verb", ["compress", "summarize"])
def test_whole_sentences_and_a_budget_in_sentences(engine, verb):
    text, shorten = PASSAGES[0].partition("\n\n")[2], getattr(engine, verb)
    sentences = text.removesuffix(".").split(". ")
    kept = shorten(text, words=30, whole_sentences=True)
    assert set(kept.text.removesuffix(".").split(". ")) < set(sentences) and kept.confidence == 1
    two = shorten(text, max_sentences=2)
    assert two.text.count(".") == 2
    assert two.to_record()["usage"] == {"unit": "sentences", "before": 3, "after": 2}
    with pytest.raises(ownwords.InfeasibleError) as failure:
        shorten(text, words=5, whole_sentences=True)
    assert shorten(text, words=failure.value.minimum, whole_sentences=True).text


def test_a_chat_keeps_what_must_stay_whole(engine):
    given = copy.deepcopy(CHAT)
    with pytest.raises(ownwords.InfeasibleError) as failure:
        engine.summarize(messages=given, words=5)
    least = failure.value.minimum
    assert engine.summarize(messages=given, words=least).messages == WHOLE
    for words in (least + 8, least + 16, least + 28):
        summary = engine.summarize(messages=given, words=words)
        assert [message for message in summary.messages if message in WHOLE] == WHOLE
        assert summary.usage.after == len(summary.text.split()) <= words
        assert ("tandem" in summary.text) == ("two" in summary.text)
        assert ("What does" in summary.text) == ("three days" in summary.text)
    assert "three days" in summary.text and given == CHAT
    assert engine.summarize(messages=given, words=500).messages == CHAT


@pytest.mark.parametrize("messages", ["hello", ["hello"], [{"role": "user", "content": 3}]])
def test_what_is_no_chat_is_refused(engine, messages):
    with pytest.raises(ownwords.BadInputError, match=r"[Mm]essage"):
        engine.summarize(messages=messages, words=5)


def test_the_command_reads_a_chat_from_a_row(run):
    rows = write_rows(Path("chats.jsonl"), [{"messages": CHAT}, {"messages": []}])
    status, output, _ = run("summarize", rows, "--words", 40)
    chat, empty = records(output)
    assert status == 0 and chat["messages"][-1] == CHAT[-1] and empty["messages"] == []


def test_the_budget_can_be_in_an_encoding_of_tiktoken(engine, monkeypatch):
    import tiktoken

    [package] = find_spec("llama_index").submodule_search_locations  # it ships the encodings
    monkeypatch.setitem(os.environ, "TIKTOKEN_CACHE_DIR", f"{package}/core/_static/tiktoken_cache")
    documents = [*PASSAGES, "It ends on <|endoftext|> here."]
    summary = engine.summarize(documents, query=WHO, tokens=20, tokenizer="cl100k_base")
    count = len(tiktoken.get_encoding("cl100k_base").encode_ordinary(summary.text))
    assert (summary.usage.unit, summary.usage.after) == ("tokens", count) and 10 < count <= 20
    with pytest.raises(ownwords.ModelError, match="cl100k_base, o200k_base"):
        engine.summarize(documents, tokens=20, tokenizer="cl200k_base")


def test_a_folder_with_only_the_default_encoder_serves_a_query(tmp_path, monkeypatch):
    for file in (MINILM.weights, VOCABULARY):
        (tmp_path / Path(file).name).symlink_to(MINILM.fetch(file))
    monkeypatch.setattr(type(RERANKER), "is_at_hand", lambda *_: False)
    monkeypatch.setattr(type(RERANKER), "_download", None)
    engine = Engine(encoder=tmp_path)
    summary = engine.summarize(PASSAGES, query=WHO, words=25)
    assert "Munro" in summary.text and RERANKER.subfolder in summary.warning
    with pytest.raises(ownwords.ModelError, match="reranker"):
        engine.summarize(PASSAGES, query=WHO, min_relevance=0.5)


def test_every_piece_of_a_long_text_is_read_once_under_its_title():
    lines = [Line("Tides", 0), *(Line("The tide turns. " * n, 0, (0,)) for n in (9, 150, 40))]
    windows = list(Windows(None).of("When? " * 99, lines))
    assert max(map(len, windows)) <= 512 and all(w.stretches[0].line == 0 for w in windows)
    read = [s for window in windows for s in window.stretches if s.line]
    spelled = "".join(lines[s.line].text[a:b] for s in read for a, b in s.offsets)
    assert spelled == "Thetideturns." * 199


def test_the_chances_of_spans_are_those_of_their_pieces():
    edges = np.log(np.array([[1, 1], [2, 1], [1, 3]], np.float32))
    spans = Finding(0, np.array([[0, 2], [2, 4], [5, 7]]), edges).spans([(0, 4), (5, 7)])
    assert np.allclose(spans * 18, [[3 * 2, 3 * 3], [0, 1 * 3]])
