"""About how many seconds a row will take, so that one that cannot be in time is refused at once.

The shape of each cost is fixed, and its scale is timed on this machine, for each model.
"""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

from ownwords.pipeline.declaration import Row, overridden
from ownwords.pipeline.limits import limits_of
from ownwords.score.model_set import Models
from ownwords.tasks.running import Runner, characters
from ownwords.tasks.verbs import COMPRESS
from ownwords.text.sentences import MOST_TOKENS

# To score and decode a sentence, in steps: for itself, for each word, and for each pair of words.
_SENTENCE, _WORD, _PAIR = 12, 1, 0.004
_SLIGHT = 2_000  # characters, which are not worth an estimate
_END = re.compile(r"(?<=\w\w)[.!?][\"')”’]*\s+(?![a-z])|\n\s*\n")
_SAMPLE = "The old council, after a long debate, did not approve the new bridge on Monday. " * 4


def seconds_for(runner: Runner[Any], row: Row) -> float:
    """0 where the verb's own limits are tighter."""
    verb = runner.verb
    if verb.name not in _STEPS or characters(map(row.get, verb.inputs)) <= _SLIGHT:
        return 0
    given = next(row[key] for key in verb.inputs if row.get(key))
    texts = [x for x in (given if isinstance(given, list) else [given]) if isinstance(x, str)]
    options = overridden(verb.options, runner.shared.options, row)
    return _STEPS[verb.name](texts, options) * pace(runner.shared.models)


@cache
def pace(models: Models) -> float:
    """The processor's seconds for a step, which other work on the machine does not lengthen."""
    runner, times = COMPRESS.over(lambda: models, {}), []
    for _ in range(3):
        started = time.thread_time()
        list(runner.many([{"text": _SAMPLE, "rate": 0.6}]))
        times.append(time.thread_time() - started)
    return min(times) / _cutting(_lengths(_SAMPLE))


def _compressing(texts: list[str], options: Any) -> float:
    text = "".join(texts)
    limits = limits_of(text, options)
    fits = limits and all(limit.holds(text) for limit in limits)
    return 0 if fits and not options["drop"] else _cutting(_lengths(text))


def _summarizing(texts: list[str], options: Any) -> float:
    """It cuts a few times what the budget holds, and each sentence to several lengths."""
    text = "\n\n".join(texts)
    limits, words = limits_of(text, options), len(text.split())
    if all(limit.holds(text) for limit in limits):
        return 0
    budget = min(limit.high / limit.unit.per_word for limit in limits)
    return 2 * min(2.5 * budget / words, 1) * _cutting(_lengths(text))


def _lengths(text: str) -> Iterator[int]:
    return (len(sentence.split()) for sentence in _END.split(text))


def _cutting(lengths: Iterable[int]) -> float:
    """A sentence past the decoder's limit is cut in parts."""
    return sum(_SENTENCE + n * (_WORD + _PAIR * (n if n < MOST_TOKENS else 50)) for n in lengths)


_STEPS: dict[str, Callable[[list[str], Any], float]] = {
    "compress": _compressing,
    "summarize": _summarizing,
}
