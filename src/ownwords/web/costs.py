"""About how many seconds a row will take, so that one that cannot be in time is refused at once.

Work is counted in steps, and a step is timed on this machine, with the model that would run.
"""

import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any

from ownwords.errors import InfeasibleError
from ownwords.pipeline.declaration import Row, overridden
from ownwords.pipeline.limits import limits_of
from ownwords.score.model_set import Models
from ownwords.tasks.running import Runner, Verb, characters, texts_in
from ownwords.tasks.verbs import ALIGN, COMPRESS
from ownwords.text.sentences import MOST_TOKENS

# The steps to score and decode a sentence: for itself, for each word, and for each pair of words.
_SENTENCE, _WORD, _PAIR = 12, 1, 0.004
_READ_FOR_A_QUERY = 0.3  # steps a word
_SLIGHT = 2_000  # characters, which are not worth an estimate
_END = re.compile(r"(?<=\w\w)[.!?][\"')”’]*\s+(?![a-z])|\n\s*\n|\n *(?:[-*•]|\d+\.) ")
_SAMPLE = (
    "Kerrigan's council, after a long and angry debate, did not approve the £4.2m bridge on Monday."
    "\n\nIf the surveyors can't agree by 14 March, the ferry (which already sails half empty) will "
    'use the fish dock, and "nobody," she said, "is going to pay for a shelter there". Why not? '
    "Islanders who commute to the mainland blame overruns, tolls and the harbourmaster's caution."
)


def seconds_for(runner: Runner[Any], row: Row) -> float:
    """0 where the verb's own limits are tighter."""
    verb = runner.verb
    if verb.name not in _SECONDS or characters(map(row.get, verb.inputs)) <= _SLIGHT:
        return 0
    return _SECONDS[verb.name](runner, row, overridden(verb.options, runner.shared.options, row))


def _compressing(runner: Runner[Any], row: Row, options: Any) -> float:
    text = _joined(row["text"])
    limits = limits_of(text, options)
    asks_more = any(options[key] for key in ("drop", "drop_spans", "ladder", "alternatives"))
    if limits and all(limit.holds(text) for limit in limits) and not asks_more:
        return 0
    return _steps(_END.split(text)) * _cutting_pace(runner.shared.models, options["style"])


def _summarizing(runner: Runner[Any], row: Row, options: Any) -> float:
    """It cuts a few times what the budget holds, and each sentence to several lengths."""
    text = _joined([_joined(row.get(key)) for key in runner.verb.inputs])
    limits, words = limits_of(text, options), len(text.split())
    models = runner.shared.models
    # Every model has the same reranker, so that is priced by the small model that they share.
    seconds = _READ_FOR_A_QUERY * words * _cutting_pace(models, "news") if options["query"] else 0
    if not all(limit.holds(text) for limit in limits):
        budget = min(limit.high / limit.unit.per_word for limit in limits)
        passes = 1 if options["query"] or options["whole_sentences"] else 2
        steps = passes * min(2.5 * budget / words, 1) * _steps(_END.split(text))
        seconds += steps * _cutting_pace(models, options["style"])
    return seconds


def _subtitling(runner: Runner[Any], row: Row, options: Any) -> float:
    """Only speech that is too fast is cut, to several lengths. It takes no model to find it."""
    if options["check"] or not options["cut"]:
        return 0
    cues = runner.one({**row, "check": True, "edits": None}).over
    hurried = (cue.source for cue in cues if len(cue.source) > cue.limit)
    return 1.4 * _steps(hurried) * _cutting_pace(runner.shared.models, "edit")


def _aligning(runner: Runner[Any], row: Row, options: Any) -> float:
    """A sentence that is in both texts is not scored, and nor is all of one that is changed."""
    source, target = (set(_END.split(_joined(row.get(key)))) for key in runner.verb.inputs)
    return 0.8 * _steps(source ^ target) * _aligning_pace(runner.shared.models)


def _joined(texts: object) -> str:
    return "\n\n".join(texts_in(texts))


def _steps(sentences: Iterable[str]) -> float:
    """A sentence past the decoder's limit is cut in parts."""
    lengths = (len(sentence.split()) for sentence in sentences)
    return sum(_SENTENCE + n * (_WORD + _PAIR * (n if n < MOST_TOKENS else 50)) for n in lengths)


@cache
def _cutting_pace(models: Models, style: str) -> float:
    return _pace(COMPRESS, models, {"text": _SAMPLE, "rate": 0.6, "style": style})


@cache
def _aligning_pace(models: Models) -> float:
    return _pace(ALIGN, models, {"source": _SAMPLE[:190], "target": _SAMPLE[190:]})


def _pace(verb: Verb[Any], models: Models, sample: Row) -> float:
    """The processor's seconds for a step, which other work on the machine does not lengthen."""
    runner, times = verb.over(lambda: models, {}), []
    for _ in range(3):
        started = time.thread_time()
        with suppress(InfeasibleError):  # a user's own model need not suit the sample
            runner.one(sample)
        times.append(time.thread_time() - started)
    return min(times) / _steps(_END.split(_SAMPLE))


_SECONDS: dict[str, Callable[[Runner[Any], Row, Any], float]] = {
    "compress": _compressing,
    "summarize": _summarizing,
    "subtitles": _subtitling,
    "align": _aligning,
}
