"""What the commands draw on a terminal, and say on standard error."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TextIO

from ownwords.training.reporting import Reporter, Step


def tracked(steps: Iterable[Step], title: str, total: int | None = None) -> Iterator[Step]:
    """`steps`, with a progress bar on a terminal once they have taken a second."""
    remaining = iter(steps)
    started, done = time.monotonic(), 0
    for step in remaining:
        yield step
        done += 1
        if time.monotonic() - started > 1:
            break
    else:
        return
    if not sys.stderr.isatty():
        yield from remaining
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn(title),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
    )
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=total, completed=done)
        for step in remaining:
            yield step
            bar.advance(task)


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR")


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


class TerminalReporter(Reporter):
    def track(self, steps: Iterable[Step], title: str, total: int | None) -> Iterable[Step]:
        return tracked(steps, title, total)

    def say(self, line: str) -> None:
        say(line)
