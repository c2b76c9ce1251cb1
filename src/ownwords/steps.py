"""Work that pauses between its stages, so that several items can go through each stage together.

A stage's weights and code then stay in the processor's caches. No result depends on the company.
"""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

Outcome = TypeVar("Outcome")
Steps: TypeAlias = Generator[None, None, Outcome]


def finish(steps: Steps[Outcome]) -> Outcome:
    """Run one item alone."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        outcome: Outcome = end.value
        return outcome


def at_once(outcome: Outcome) -> Steps[Outcome]:
    yield from ()
    return outcome
