"""Documents, from text to summary."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import TypeVar

import numpy as np

from ownwords.arrays import Floats
from ownwords.constraints.phrases import occurrences
from ownwords.constraints.units import WORDS
from ownwords.decode.deadline import Deadline
from ownwords.errors import InfeasibleError, TimeLimitError, TooLargeError
from ownwords.score.models import Models
from ownwords.tasks import checks
from ownwords.tasks.compress.limits import limits_of
from ownwords.tasks.compress.options import Options
from ownwords.tasks.compress.solving import Limit
from ownwords.tasks.summarize.cuts import Cutter
from ownwords.tasks.summarize.focus import Focus
from ownwords.tasks.summarize.layout import Layout
from ownwords.tasks.summarize.passages import Passage, read_passages
from ownwords.tasks.summarize.repeats import fusions, group_repeats
from ownwords.tasks.summarize.result import Summary
from ownwords.tasks.summarize.salience import Salience, Weights
from ownwords.tasks.summarize.selection import Selector
from ownwords.tasks.summarize.shortlist import shortlist
from ownwords.workers import in_order

Step = TypeVar("Step")
MOST_CHARACTERS, MOST_PASSAGES = 3_000_000, 100_000
_OWN_SHARE, _OWN_LENGTHS = 0.2, (25, 200)  # the words of a summary that has no budget
_CUTTING_SHARE = 0.7  # of a time limit
_MOST_FUSIONS = 30
_MOST_ENCODED = 1000  # passages; among more, counts alone show what is central


def summarize(
    models: Models,
    texts: Sequence[str],
    options: Options,
    *,
    ready_split: bool = False,
    jobs: int | None = None,
    weights: Weights = Weights(),  # noqa: B008 (frozen)
) -> Summary:
    """With `ready_split`, the texts are the sentences of one document."""
    _check(texts, "sentences" if ready_split else "documents")
    spans = tuple((k, 0, len(text)) for k, text in enumerate(texts) if text.strip())
    unchanged = Summary((" " if ready_split else "\n\n").join(texts[k] for k, *_ in spans), spans)
    if not spans:
        return unchanged
    own_length = int(np.clip(_OWN_SHARE * len(unchanged.text.split()), *_OWN_LENGTHS))
    limits = limits_of(unchanged.text, options) or [Limit(WORDS, own_length)]
    clock = _Clock(options.time_limit)
    passages = list(clock.steps(read_passages(texts, ready_split, options.pretokenized)))
    is_whole = not any(occurrences(p.sentence, phrase) for phrase in options.drop for p in passages)
    fits = is_whole and all(limit.holds(unchanged.text) for limit in limits)
    if fits and (ready_split or len(spans) == 1):
        return unchanged
    if not passages:
        return Summary("", ())

    model = models.model

    @cache
    def vector(passage: Passage) -> Floats:
        return model.analyser.encoder.for_sentences.vector(passage.text)

    vectors = focus = None
    if options.query or len(passages) <= _MOST_ENCODED:
        vectors = np.array(list(clock.steps(in_order(vector, passages, jobs))))
        focus = Focus(options.query, model.analyser, passages, vectors) if options.query else None
    salience = Salience(passages, vectors, weights)
    words = min(int(limit.high / limit.unit.per_word) for limit in limits)
    listed = shortlist(passages, salience, focus, options.keep, words)
    most_words = min(x.high if x.unit is WORDS else 2 * words + 2 for x in limits)
    cut = Cutter(model, options, salience, focus, most_words).candidate
    candidates = list(takewhile(lambda _: not clock.cutting.passed, in_order(cut, listed, jobs)))
    is_complete = len(candidates) == len(listed)
    keep = [x for x in options.keep if any(occurrences(p.sentence, x) for p in listed)]
    if not candidates:
        raise clock.error
    groups = group_repeats(sorted(candidates, key=lambda each: each.passage.number), vector)
    if fits and len(groups) == len(passages):
        return unchanged

    salience.stress(stem for each in candidates for stem in each.predicates)
    layout = Layout(ready_split, options.ellipsis, len(passages))
    selector = Selector(groups, salience, layout, limits, keep)
    chosen = selector.best()
    if chosen is None:
        if fits:
            return unchanged
        if not is_complete:
            raise clock.error
        shortest = selector.cheapest()
        whole = [layout.write(list(shortest.cuts.values()))[0]] if shortest else []
        raise _infeasible(whole + [unchanged.text] * is_whole, limits, keep)
    repeated = [k for k in chosen.cuts if len(groups[k]) > 1][:_MOST_FUSIONS]
    fused = {
        k: cuts
        for k in takewhile(lambda _: not clock.cutting.passed, repeated)
        if (cuts := list(fusions(models, groups[k], chosen.cuts[k], replace(options, query=None))))
    }
    for k, cuts in fused.items():
        selector.add(k, cuts)
    chosen = (selector.best() if fused else None) or chosen
    return Summary(*layout.write(list(chosen.cuts.values())), round(chosen.score, 4), False)


class _Clock:
    def __init__(self, seconds: float | None) -> None:
        self.cutting = Deadline.after(seconds and _CUTTING_SHARE * seconds)
        self.error = TimeLimitError(f"No summary was found within {seconds} seconds.")

    def steps(self, steps: Iterable[Step]) -> Iterator[Step]:
        for number, step in enumerate(steps):
            if self.cutting.passed:
                raise self.error
            if number == MOST_PASSAGES:
                raise TooLargeError(
                    f"The documents have over {MOST_PASSAGES:,} sentences, which is the limit."
                )
            yield step


def _check(texts: object, name: str) -> None:
    if (size := sum(map(len, checks.strings(name, texts)))) > MOST_CHARACTERS:
        raise TooLargeError(
            f"The {name} have {size:,} characters, and the limit is {MOST_CHARACTERS:,}. "
            "Summarize them in parts, and then the summaries."
        )


def _infeasible(valid: list[str], limits: Sequence[Limit], keep: list[str]) -> InfeasibleError:
    subject = "A summary" + (" that keeps " + " and ".join(f'"{x}"' for x in keep) if keep else "")
    if not valid:
        return InfeasibleError(f"{subject} cannot lose the phrases to drop, at any budget.")
    needs = [(min(map(limit.unit.measure, valid)), limit) for limit in limits]
    least, limit = max(needs, key=lambda need: need[0] > need[1].high)
    if least <= limit.high:
        return InfeasibleError(
            f"No summary was found that meets the budget exactly. The shortest has {least} "
            f"{limit.unit.name}.",
            least,
        )
    return InfeasibleError(
        f"{subject} needs at least {least} {limit.unit.name}; the budget is {limit.high}.", least
    )
