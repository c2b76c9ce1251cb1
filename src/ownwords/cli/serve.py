"""`ownwords serve`."""

import sys
from typing import Annotated

from typer import Option

from ownwords.cli import shared
from ownwords.extras import require
from ownwords.pipeline.values import SECONDS
from ownwords.web.limits import Limits


def serve(
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in, with no password.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0: any free one.")] = 8000,
    max_body: Annotated[
        int, Option(min=1, metavar="BYTES", help="A larger request gets 413.")
    ] = Limits.max_body,
    time_limit: Annotated[
        float, Option(metavar="S", help="A slower request gets 504.")
    ] = Limits.time_limit,
    queue: Annotated[
        int, Option(min=0, metavar="N", help="Requests that may wait; more get 503.")
    ] = Limits.queue,
    tokenizer: shared.Tokenizer = None,
    model: shared.Model = None,
    model_choice: Annotated[
        bool, Option(help="Let a request pick a shipped model, which may download it.")
    ] = True,
    encoder: shared.EncoderFolder = None,
    jobs: shared.Jobs = None,
) -> None:
    """Answer JSON rows over HTTP, and show the playground in a browser.

    Example: ownwords serve --port 8000
    """
    require("serve", "ownwords serve")
    limits = Limits(max_body, SECONDS.check("time_limit", time_limit), queue)

    from ownwords.web import server

    with server.listen(host, port) as listener:  # refuse a port before the slow imports
        from ownwords.engine import Engine
        from ownwords.web.app import create_app
        from ownwords.web.operations import warm_routes

        if sys.stderr.isatty():
            print("Loading the models…", file=sys.stderr)
        routes = warm_routes(Engine(model, encoder), tokenizer, model_choice)
        app = create_app(routes, limits, jobs)
        url = server.url_of(listener)
        print(f"Serving on {url} (the API is at {url}/docs). Ctrl+C stops.", file=sys.stderr)
        server.configured(app).run([listener])
