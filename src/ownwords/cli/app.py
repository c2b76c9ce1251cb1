"""The `ownwords` command, and the one place where errors become messages and exit statuses."""

import os
import sys
from typing import Annotated

import typer

from ownwords import __version__
from ownwords.cli import align, compress, evaluate, fuse, pyramids, train
from ownwords.errors import OwnwordsError

app = typer.Typer(add_completion=False, context_settings={"help_option_names": ["-h", "--help"]})
app.command()(compress.compress)
app.command()(fuse.fuse)
app.command()(align.align)
app.command()(pyramids.pyramids)
app.add_typer(evaluate.app, name="evaluate")
app.add_typer(train.app, name="train")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"ownwords {__version__}")
        raise typer.Exit


@app.callback()
def ownwords(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Shorten, merge and align text, using only its own words."""


def main() -> None:
    try:
        status = app(sys.argv[1:] or ["--help"], prog_name="ownwords", standalone_mode=False) or 0
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except typer.TyperException as error:
        status = _fail(error.format_message())
    except OwnwordsError as error:
        status = _fail(str(error))
    except OSError as error:
        status = _fail(f"{error.filename or 'Input or output'}: {error.strerror}.")
    except Exception as error:
        if os.environ.get("OWNWORDS_DEBUG"):
            raise
        status = _fail(f"A bug stopped the run: {error!r}. OWNWORDS_DEBUG=1 shows where.")
    sys.exit(status)


def _fail(message: str) -> int:
    print("ownwords:", " ".join(message.split()), file=sys.stderr)
    return 2
