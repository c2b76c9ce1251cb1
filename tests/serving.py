"""Servers for tests, each on a free loopback port, and a client for them."""

import http.client
import json
import threading
import time
from contextlib import closing, contextmanager
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from ownwords.web import server
from ownwords.web.app import create_app
from ownwords.web.limits import Limits
from ownwords.web.operations import warm_routes

PATIENCE = 60  # seconds after which a wait is taken for a hang
routes_of = cache(warm_routes)


class Answer(NamedTuple):
    status: int
    record: Any
    headers: http.client.HTTPMessage

    @property
    def failure(self):
        assert set(self.record["error"]) == {"code", "message"}
        return self.status, self.record["error"]["code"]


def ask(url, body=None):
    """GET, or POST a row, bytes, or an iterator of chunks."""
    address = urlsplit(url)
    body = json.dumps(body).encode() if isinstance(body, dict) else body
    with closing(http.client.HTTPConnection(address.netloc, timeout=PATIENCE)) as connection:
        connection.request("GET" if body is None else "POST", address.path, body)
        response = connection.getresponse()
        text = response.read().decode()
    is_json = response.headers["Content-Type"] == "application/json"
    return Answer(response.status, json.loads(text) if is_json else text, response.headers)


@contextmanager
def asking(url, row):
    """A client that sends a row, and leaves without its answer."""
    address = urlsplit(url)
    with closing(http.client.HTTPConnection(address.netloc, timeout=PATIENCE)) as connection:
        connection.request("POST", address.path, json.dumps(row))
        yield


def wait_for_requests(url, count):
    deadline = time.monotonic() + PATIENCE
    while ask(f"{url}/health").record["requests"] != count:
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def serving(routes, jobs=2, **limits):
    """The address of a server on a thread of this process."""
    app = create_app(routes, Limits(**limits), jobs)
    running = server.configured(app)
    with server.listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield server.url_of(listener)
        finally:
            running.should_exit = True
            thread.join(PATIENCE)
