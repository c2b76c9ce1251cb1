from pathlib import Path

import pytest
from conftest import write_rows

import ownwords

PLACES = ["Leeds", "Hull", "York", "Bath"]


def row(place):
    """An asker whose `who` wants the place, which the shipped model would not give."""
    documents = [f"The bridge was built by Ann Lee. It stands near {place}.", "Rain fell all day."]
    return {"documents": documents, "query": "Who built the bridge?", "answers": [place]}


def test_it_learns_what_the_rows_take_for_an_answer(run, engine):
    rows = write_rows(Path("rows.jsonl"), [*map(row, PLACES), row("Ely") | {"answers": ["Oslo"]}])
    options = "--epochs", 12, "--learning-rate", 0.003, "--cache", "cache"
    status, _, message = run("train", "relevance", rows, "-o", "finder", *options)
    assert status == 0 and "4 of 5 questions" in message

    documents, query, _ = row("Derby").values()
    documents[0] = documents[0].replace("It stands", "The bridge stands")
    assert "Lee" in engine.summarize(documents, query=query, max_sentences=1).text
    ours = ownwords.summarize(documents, query=query, max_sentences=1, model="finder")
    assert "Derby" in ours.text


@pytest.mark.parametrize("change", [{"query": " "}, {"gold": 2}, {"answers": 3}, {"questions": 1}])
def test_a_bad_row_is_refused_by_line(run, change):
    rows = write_rows(Path("rows.jsonl"), [row("Hull"), row("York") | change])
    status, _, message = run("train", "relevance", rows, "-o", "finder")
    assert status == 2 and "rows.jsonl:2" in message and next(iter(change)) in message
