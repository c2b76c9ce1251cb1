"""The `ownwords` command, and the one place where errors become messages and exit statuses."""

import os
import sys
from functools import partial
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_command, get_group

from ownwords import __version__
from ownwords.cli import wildcards
from ownwords.errors import OwnwordsError

INTERRUPTED = 130
# A command is the function of that name in the module of that name, or else the module's `app`.
_COMMANDS = {
    "compress": "Shorten each line or row by deleting words.",
    "fuse": "Say in one sentence what several share.",
    "align": "Link the words of two texts that say the same.",
    "summarize": "Fit whole documents to one budget.",
    "subtitles": "Fit a subtitle file to a reading speed.",
    "prepare": "Download and compile everything now.",
    "serve": "Answer over HTTP, and show the playground.",
    "pyramids": "Build a fusion corpus from pyramid files.",
    "evaluate": "Measure a model, or saved outputs, against references.",
    "train": "Train a model.",
}


class _LazyCommands(TyperGroup):
    """Builds only the command that is asked for, and lists the others by their summaries."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if (name := args[0]) in _COMMANDS:
            module, own = import_module(f"ownwords.cli.{name}"), _plain_app(add_completion=False)
            if hasattr(module, "app"):
                own.add_typer(module.app, name=name)
                self.commands[name] = get_group(own).commands[name]
            else:
                own.command()(getattr(module, name))
                self.commands[name] = get_command(own)
            if not wildcards.SHELL_EXPANDS:
                wildcards.expand_file_arguments(self.commands[name])
        return super().resolve_command(ctx, args)


_plain_app = partial(typer.Typer, rich_markup_mode=None)  # Rich would double the time of --help
app = _plain_app(cls=_LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
for _name, _summary in _COMMANDS.items():
    app.command(_name, help=_summary)(lambda: None)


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
    """Shorten, merge and align text, using only its own words.

    Example: ownwords compress --words 12 report.txt
    """


def main() -> None:
    try:
        status = app(sys.argv[1:] or ["--help"], prog_name="ownwords", standalone_mode=False) or 0
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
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
