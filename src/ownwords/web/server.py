"""A socket, and Uvicorn on it."""

import errno
import os
import socket

import uvicorn
from starlette.types import ASGIApp

from ownwords.errors import BadInputError

_LAST_ANSWERS = 5  # seconds that running requests get when the server is told to stop


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda each: each[0] != socket.AF_INET)
        listener = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError) as error:
        raise BadInputError(f"There is no address for --host {host!r}.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInputError(
                f"Port {port} of {host} is in use. Choose another with --port, "
                "or --port 0 for any free one."
            ) from error
        reason = os.strerror(error.errno) if error.errno else error
        raise BadInputError(f"Cannot listen on port {port} of {host}: {reason}.") from error
    # Or a body, which is written after its headers, waits for the client's delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def configured(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_LAST_ANSWERS,
    )
    return uvicorn.Server(config)
