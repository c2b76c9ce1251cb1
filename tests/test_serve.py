import json
import re
import signal
import socket
import sys
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import fields

import numpy as np
import pytest
from conftest import COUNCIL, restore_ctrl_c, start
from serving import PATIENCE, ask, asking, routes_of, serving, wait_for_requests
from tokenizers import Tokenizer, models, pre_tokenizers

from ownwords.decode.deadline import NEVER
from ownwords.decode.ilp.program import Program, Solver
from ownwords.errors import ModelError
from ownwords.score.model import ACCURATE_MODEL, NEWS_MODEL
from ownwords.score.model_set import Models
from ownwords.tasks.verbs import COMPRESS, VERBS
from ownwords.web import choices
from ownwords.web.openapi import SHAPES
from ownwords.web.operations import EXAMPLES, Route
from ownwords.workers import abandoned_by

LONG = f"{COUNCIL} " * 10_000


@pytest.fixture(scope="module")
def url(engine):
    with serving(routes_of(engine), max_body=50_000) as url:
        yield url


@contextmanager
def gated(**limits):
    """A server of one worker, on which a row with `wait` runs until the gate is opened."""
    gate, rows = threading.Event(), []

    def operation(row):
        rows.append(row)
        if row.get("wait"):
            gate.wait(PATIENCE)
        return {"text": "done"}

    with serving([Route("compress", operation, {})], 1, **limits) as url:
        try:
            yield url, gate, rows
        finally:
            gate.set()


@pytest.mark.parametrize("verb", sorted(VERBS.keys() & EXAMPLES.keys()))
def test_a_verb_answers_as_the_library_does(url, engine, verb):
    row = {**EXAMPLES[verb], "id": {"k": [1]}, "theirs": 5}
    expected = VERBS[verb].over(lambda: engine, {}).one(row).to_record()
    assert ask(f"{url}/{verb}", row)[:2] == (200, {**expected, "id": {"k": [1]}})


def test_changes_name_the_stretches_of_both_sides(url):
    row = {"source": "😀 The old dog left.", "target": "😀 The dog left."}
    record = ask(f"{url}/align/changes", row).record
    assert record["links"] == ask(f"{url}/align", row).record["links"]
    assert {"start": 6, "end": 9, "kind": "dropped", "number": None} in record["source_changes"]
    assert [each["kind"] for each in record["target_changes"]] == ["same"]


def test_concurrent_clients_get_their_own_answers(url, engine):
    rows = [{"id": k, "text": COUNCIL, "words": 5 + k % 12} for k in range(32)]
    with ThreadPoolExecutor(16) as clients:
        records = list(clients.map(lambda row: ask(f"{url}/compress", row).record, rows))
    assert records == [each.to_record() for each in engine.compress_many(rows)]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (b"", "not JSON"),
        (b'{"text":\n oops}', "line 2, column 2"),
        (b'["text"]', "one JSON object"),
        (b"null", "one JSON object"),
        (b'{"text": "caf\xe9"}', "not UTF-8"),
        (b"[" * 20_000, "nested too deeply"),
        (b'{"text": "Hi.", "id": 1e999}', "huge number"),
        (b"{}", 'no "text"'),
        (b'{"\\ud800": 1}', "Its keys are: \ud800"),
        (b'{"text": 5}', "must be a string"),
        (b'{"text": "Hi.", "words": "few"}', "whole number"),
        (b'{"text": "Hi.", "time_limit": -1}', "above 0"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_body_gets_an_error_record(url, body, said):
    answer = ask(f"{url}/compress", body)
    assert answer.failure == (422, "bad_input")
    assert said in answer.record["error"]["message"]


@pytest.mark.parametrize("route", EXAMPLES)
def test_lone_surrogates_are_text_like_any_other(url, route):
    row = json.loads(json.dumps(EXAMPLES[route]).replace("The ", "The \\ud83d "))
    answer = ask(f"{url}/{route}", {**row, "id": "\udc00"})
    assert (answer.status, answer.record["id"]) == (200, "\udc00")


def test_errors_have_their_statuses_and_the_rows_id(url):
    answer = ask(f"{url}/compress", {"id": 0, "text": COUNCIL, "words": 1})
    assert (answer.failure, answer.record["id"]) == ((422, "infeasible"), 0)
    least = int(answer.headers["Smallest-Budget"])
    statuses = [ask(f"{url}/compress", {"text": COUNCIL, "words": least - k})[0] for k in (0, 1)]
    assert statuses == [200, 422]
    ladder = {"text": "Dogs bark. " * 600, "ladder": True}
    assert ask(f"{url}/compress", ladder).failure == (413, "too_large")
    assert ask(f"{url}/compress", {"text": COUNCIL, "time_limit": 1e-9}).failure == (504, "timeout")
    assert ask(f"{url}/nowhere").failure == (404, "bad_input")
    assert ask(f"{url}/static/../app.py").failure == (404, "bad_input")
    answer = ask(f"{url}/compress")
    assert (answer.failure, answer.headers["Allow"]) == ((405, "bad_input"), "POST")


@pytest.mark.parametrize("chunked", [False, True])
def test_the_body_limit_is_exact(url, chunked):
    def send(size):
        body = b'{"text": "Hi."}'.ljust(size)
        return ask(f"{url}/compress", iter([body[:30_000], body[30_000:]]) if chunked else body)

    assert send(50_000).status == 200
    assert send(50_001).failure == send(3_000_000).failure == (413, "too_large")


@pytest.fixture
def tokenizer(tmp_path):
    """One that counts words and marks."""
    made = Tokenizer(models.WordLevel({"?": 0}, unk_token="?"))
    made.pre_tokenizer = pre_tokenizers.Whitespace()
    made.save(str(tmp_path / "tokenizer.json"))
    return str(tmp_path / "tokenizer.json")


@pytest.mark.parametrize("verb", sorted(VERBS.keys() & EXAMPLES.keys()))
def test_a_row_names_no_file(url, tokenizer, tmp_path, verb):
    missing = dict.fromkeys(["model", "encoder", "tokenizer", "output"], str(tmp_path / "none"))
    plain = ask(f"{url}/{verb}", EXAMPLES[verb])
    assert ask(f"{url}/{verb}", {**EXAMPLES[verb], **missing})[:2] == plain[:2]
    if verb not in ("align", "subtitles"):
        answer = ask(f"{url}/{verb}", {**EXAMPLES[verb], "tokens": 9, "tokenizer": tokenizer})
        assert "needs a tokenizer" in answer.record["error"]["message"]


def test_a_slow_request_stalls_no_other():
    with ThreadPoolExecutor() as clients, gated() as (url, gate, _):
        slow = clients.submit(ask, f"{url}/compress", {"wait": True})
        wait_for_requests(url, 1)
        assert ask(f"{url}/compress", {}).status == 200
        assert not slow.done()
        gate.set()
        assert slow.result().status == 200


def test_a_full_queue_says_when_to_retry():
    with ThreadPoolExecutor(8) as clients, gated(queue=1) as (url, gate, _):

        def insist():
            while (answer := ask(f"{url}/compress", {"wait": True})).status == 503:
                gate.wait(0.05)
            return answer.status

        admitted = [clients.submit(insist) for _ in range(5)]  # a worker, 3 stand-ins, the queue
        wait_for_requests(url, 5)
        answer = ask(f"{url}/compress", {"id": "late"})
        assert (answer.failure, answer.record["id"]) == ((503, "busy"), "late")
        assert answer.headers["Retry-After"] == "1"
        gate.set()
        assert [each.result() for each in admitted] == [200] * 5
        assert ask(f"{url}/compress", {}).status == 200


def test_the_time_limit_gives_504_and_work_that_runs_on_is_counted():
    with gated(time_limit=0.5) as (url, gate, _):
        answer = ask(f"{url}/compress", {"id": 7, "wait": True})
        assert (answer.failure, answer.record["id"]) == ((504, "timeout"), 7)
        assert ask(f"{url}/health").record["requests"] == 1
        gate.set()
        wait_for_requests(url, 0)


def test_the_time_limit_is_passed_down_and_a_row_can_only_shorten_it():
    with gated(time_limit=100) as (url, _, rows):
        for row in [{}, {"time_limit": 1e6}, {"time_limit": 2}]:
            ask(f"{url}/compress", row)
    unset, longer, shorter = (row["time_limit"] for row in rows)
    assert 100 < unset <= 150 and 100 < longer <= 150 and shorter == 2


def test_a_long_text_is_not_sent_half_read(engine):
    unpriced = [Route(route.name, route.operation) for route in routes_of(engine)]
    with serving(unpriced, time_limit=0.3) as url:
        assert ask(f"{url}/compress", {"text": LONG, "rate": 0.5}).failure == (504, "timeout")
        wait_for_requests(url, 0)


def test_work_that_cannot_be_in_time_is_refused_by_its_cost(engine):
    with serving(routes_of(engine), time_limit=10) as url:
        for verb, row in [("compress", {"text": LONG}), ("summarize", {"documents": [LONG]})]:
            answer = ask(f"{url}/{verb}", {**row, "rate": 0.5})
            assert answer.failure == (413, "too_large")
            assert "seconds of work" in answer.record["error"]["message"]
        assert ask(f"{url}/compress", {"text": LONG, "rate": 1}).record["text"] == LONG
        assert ask(f"{url}/compress", {"text": LONG, "time_limit": 0.05}).status != 413


def test_a_cost_follows_the_work_and_not_the_size(engine):
    def cost(name, **row):
        return next(route.cost(row) for route in routes_of(engine) if route.name == name)

    plain, curt, endless = (
        cost("compress", text=f"{'Dogs bark, ' * n}cats purr. " * (600 // n)) for n in (10, 1, 250)
    )
    assert plain < min(curt, endless)
    old, new = (" ".join(f"Room {k} is {state}." for k in range(400)) for state in ("shut", "open"))
    for name in ("align", "align/changes"):
        edited = cost(name, source=old, target=old.replace("Room 7 ", "Hall 7 "))
        assert 0 < 100 * edited < cost(name, source=old, target=new)
    film = "".join(f"{k}\n00:{k:02}:00,000 --> 00:{k:02}:02,000\n{COUNCIL}\n\n" for k in range(50))
    for name in ("subtitles", "subtitles/review"):
        assert cost(name, text=film, cps=50) == 0 < cost(name, text=film)


@pytest.mark.parametrize(
    ("verb", "row"),
    [
        ("compress", {"text": LONG, "rate": 0.5}),
        ("summarize", {"documents": [LONG[: len(LONG) // 4]], "query": "Who?"}),
    ],
)
def test_clients_that_leave_hold_up_nobody(engine, verb, row):
    [route], started, ends = (x for x in routes_of(engine) if x.name == verb), threading.Event(), []

    def operation(row):
        started.set()
        try:
            return route.operation(row)
        except Exception as error:
            ends.append(type(error))
            raise

    with serving([Route(verb, operation)], 1, time_limit=10_000) as url:
        with ExitStack() as clients:
            for _ in range(8):
                clients.enter_context(asking(f"{url}/{verb}", row))
            wait_for_requests(url, 8)
            assert started.wait(PATIENCE)
        assert ask(f"{url}/{verb}", EXAMPLES[verb]).status == 200
        wait_for_requests(url, 0)
    assert set(ends) == {CancelledError}


def test_an_abandoned_ilp_stops():
    """Splitting a market in two is known to take a solver hours."""
    shares, program = np.random.default_rng(0).integers(100, size=(6, 50)), Program()
    columns, half = program.add_variables(np.ones(50)), shares.sum(axis=1) // 2
    program.add_rows(6, (np.arange(6)[:, None], columns, shares), low=half, high=half)
    leaving = threading.Event()
    threading.Timer(0.1, leaving.set).start()
    with abandoned_by(leaving), pytest.raises(CancelledError):
        Solver(program).solve(NEVER)


def test_a_shipped_model_opens_only_once_a_row_picks_it(engine, monkeypatch):
    opened, news, gate = [], Models(NEWS_MODEL), threading.Event()

    def open_models(folder, _):
        opened.append(folder)
        if len(opened) == 1:
            raise ModelError("No network.")
        gate.wait(PATIENCE)
        return news

    def models_for(name, offered):
        return offered.runner(COMPRESS, {"model": name}).shared.models

    monkeypatch.setattr(choices, "Models", open_models)
    monkeypatch.setattr(choices, "_WAITS", 3)
    offered, locked = choices.Choices(engine, None, True), choices.Choices(engine, None, False)
    for name in [None, "default", str(ACCURATE_MODEL), "../accurate", ["accurate"]]:
        assert models_for(name, offered) is engine
    assert models_for("accurate", locked) is engine and not opened
    with pytest.raises(ModelError):
        models_for("accurate", offered)
    with pytest.raises(choices.BusyError):
        models_for("accurate", offered)
    gate.set()
    assert models_for("accurate", offered) is news and opened == [ACCURATE_MODEL] * 2


def test_a_server_with_no_tokenizer_can_count_word_pieces(url):
    row = {"text": COUNCIL, "tokens": 9, "tokenizer": "wordpiece"}
    assert 5 < len(re.findall(r"\w+|\S", ask(f"{url}/compress", row).record["text"])) <= 9


def test_a_bug_is_a_record_too(caplog):
    with serving([Route("compress", lambda row: row["secret"], {})]) as url:
        answer = ask(f"{url}/compress", {})
    assert answer.failure == (500, "error")
    assert "secret" in caplog.text and "secret" not in str(answer.record)


@pytest.mark.parametrize("route", EXAMPLES)
def test_openapi_describes_every_field_with_a_true_example(url, route):
    operation, shape = (
        ask(f"{url}/openapi.json").record["paths"][f"/{route}"]["post"],
        SHAPES[route],
    )
    row = operation["requestBody"]["content"]["application/json"]
    record = operation["responses"]["200"]["content"]["application/json"]
    options = {*shape.verb.options.__annotations__}
    assert options - set(row["schema"]["properties"]) == options & {"protect"}
    assert set(record["schema"]["properties"]) >= {
        field.name for field in fields(shape.record or shape.verb.result)
    }
    assert ask(f"{url}/{route}", row["example"]).record == record["example"]
    assert set(record["schema"]["required"]) <= set(record["example"])


@pytest.mark.parametrize("path", ["/", "/docs", "/static/playground.js", "/health", "/nowhere"])
def test_every_answer_forbids_other_hosts(url, path):
    policy = ask(url + path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r"(?<=[a-z] )[^;]+", policy)) == {"'none'", "'self'"}


def test_the_command_serves_on_loopback_with_its_tokenizer_until_stopped(tokenizer):
    arguments = "serve", "--port", 0, "--tokenizer", tokenizer, "--max-body", 200
    with start(*arguments, preexec_fn=restore_ctrl_c) as process:
        try:
            [url] = re.findall(r"Serving on (http://127\.0\.0\.1:\d+)", process.stderr.readline())
            text = ask(f"{url}/compress", {"text": COUNCIL, "tokens": 8}).record["text"]
            assert 0 < len(re.findall(r"\w+|\S", text)) <= 8
            assert ask(f"{url}/compress", {"text": COUNCIL * 3}).status == 413
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=PATIENCE) == ("", "")
            assert process.returncode == 130
        finally:
            process.kill()


def test_a_port_in_use_is_said_plainly(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, said = run("serve", "--port", port)
    assert status == 2 and f"Port {port} of 127.0.0.1 is in use" in said


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [("--time-limit", 0, "above 0"), ("--model", "zz", "zz"), ("--tokenizer", "x.json", "x.json")],
)
def test_a_bad_option_stops_the_start(run, option, value, said):
    status, _, error = run("serve", "--port", 0, option, value)
    assert status == 2 and said in error and "Serving" not in error


def test_a_missing_extra_says_what_to_install(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    status, _, said = run("serve")
    assert status == 2 and 'pip install ".[serve]"' in said
