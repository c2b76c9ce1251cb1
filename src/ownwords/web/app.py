"""The application: its routes, and the way of one request through them."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import partial
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ownwords import __version__
from ownwords.errors import BadInputError, OwnwordsError, TimeLimitError, TooLargeError
from ownwords.pipeline.declaration import Row
from ownwords.pipeline.values import SECONDS
from ownwords.web.limits import BusyError, Limits
from ownwords.web.messages import SAFETY, parse_body, read_body, refuse, respond
from ownwords.web.openapi import describe
from ownwords.web.operations import Route, with_id
from ownwords.web.pool import Pool
from ownwords.workers import all_cores

Endpoint = Callable[[Request], Awaitable[Response]]
# A verb starts to cut corners some way before its time limit. With this much more time than the
# client will wait, an answer that arrives is never a hurried one, and late work still stops.
_OVERTIME = 1.5
_PAGES = {"playground.html": "/", "reference.html": "/docs"}
_MEDIA = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_log = logging.getLogger("ownwords")


def create_app(routes: Sequence[Route], limits: Limits, jobs: int | None = None) -> FastAPI:
    # FastAPI's own pages load from another host, and the verbs check their rows themselves.
    app = FastAPI(openapi_url=None, exception_handlers={HTTPException: _no_such_route})
    pool, description = Pool(jobs or all_cores(), limits.queue), describe(routes, limits)

    async def health(_: Request) -> Response:
        return respond({"status": "ok", "version": __version__, "requests": pool.unfinished})

    async def openapi(_: Request) -> Response:
        return respond(description)

    for route in routes:
        app.add_route(f"/{route.name}", _answering(route, pool, limits), ["POST"])
    app.add_route("/health", health, ["GET"])
    app.add_route("/openapi.json", openapi, ["GET"])
    for file in files(__package__).joinpath("static").iterdir():
        if media := _MEDIA.get(PurePath(file.name).suffix):
            path = _PAGES.get(file.name, f"/static/{file.name}")
            app.add_route(path, _sending(file.read_bytes(), media), ["GET"])
    return app


def _answering(route: Route, pool: Pool, limits: Limits) -> Endpoint:
    def too_late() -> TimeLimitError:
        return TimeLimitError(
            f"The request was not done within this server's limit of {limits.time_limit:g} "
            'seconds. Send less, or set a shorter "time_limit" to get the best output so far.'
        )

    def work(row: Row, deadline: float) -> Response:
        seconds = _OVERTIME * (deadline - time.monotonic())
        if seconds <= 0:
            raise too_late()
        if row.get("time_limit") is not None:
            seconds = min(seconds, SECONDS.check("time_limit", row["time_limit"]))
        is_hurried = time.monotonic() + seconds < deadline
        if not is_hurried and (cost := route.cost(row)) > limits.time_limit:
            raise TooLargeError(
                f"This is about {math.ceil(cost)} seconds of work, and this server's limit is "
                f"{limits.time_limit:g}. Split the text. Or use the command, which has no such "
                "limit, or start the server with a longer --time-limit."
            )
        record = route.operation({**row, "time_limit": seconds})
        if time.monotonic() > deadline:
            raise too_late()
        return respond(with_id(row, record))

    async def answer(request: Request) -> Response:
        deadline = time.monotonic() + limits.time_limit
        row: Row = {}
        try:
            async with asyncio.timeout(limits.time_limit):
                row = parse_body(await read_body(request, limits.max_body))
                return await _while_awaited(request, pool.run(partial(work, row, deadline)))
        except TimeoutError:
            return refuse(too_late(), row)
        except asyncio.CancelledError:
            return refuse(BusyError("The server is stopping."), row)
        except ClientDisconnect:
            return refuse(BadInputError("The client left."), row)
        except OwnwordsError as error:
            return refuse(error, row)
        except Exception as error:
            _log.error("A bug stopped a request to %s: %r", request.url.path, error)
            return refuse(OwnwordsError("A bug stopped this request. The server logged it."), row)

    return answer


async def _while_awaited(request: Request, work: Coroutine[Any, Any, Response]) -> Response:
    """Once its body has been read, all that a client can send is that it has left."""
    working, leaving = asyncio.create_task(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()


def _sending(content: bytes, media: str) -> Endpoint:
    async def send(_: Request) -> Response:
        return Response(content, 200, {**SAFETY, "Cache-Control": "no-cache"}, media)

    return send


async def _no_such_route(request: Request, error: HTTPException) -> Response:
    refusal = BadInputError(
        f"There is no route {request.method} {request.url.path:.100}. /docs lists the routes."
    )
    return respond(refusal.to_record(), error.status_code, error.headers or {})
