"""The budgets that options set on a text."""

import math
import os
from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from ownwords.constraints.units import CHARACTER_UNITS, SENTENCES, WORDS, Unit, model_tokens
from ownwords.errors import BadInputError, InfeasibleError
from ownwords.pipeline.options import BudgetOptions
from ownwords.pipeline.records import Usage


@dataclass(frozen=True)
class Limit:
    unit: Unit
    high: int
    low: int = 0

    def holds(self, text: str) -> bool:
        return self.low <= self.unit.measure(text) <= self.high


def limits_of(text: str, options: BudgetOptions) -> list[Limit]:
    """The budgets, an exact one first and then the tightest."""
    words_in = len(text.split())
    limits = []
    if (words := word_budget(words_in, options)) is not None:
        if options["exact"] and words > words_in > 0:
            raise InfeasibleError(
                f"The text has {words_in} words, so it cannot give exactly {words}."
            )
        limits.append(Limit(WORDS, words, words if options["exact"] else 0))
    if options["chars"] is not None:
        limits.append(Limit(CHARACTER_UNITS[options["chars_unit"]], options["chars"]))
    if options["tokens"] is not None:
        limits.append(Limit(_token_unit(options), options["tokens"]))
    if len(limits) > 1:
        limits.sort(key=lambda limit: (not limit.low, limit.high / (limit.unit.measure(text) or 1)))
    if most := _most_sentences(options):  # last, since no cut brings a text nearer to it
        limits.append(Limit(SENTENCES, most))
    return limits


def usage_of(before: str, after: str, options: BudgetOptions) -> Usage | None:
    """In the unit of the first budget that is set, of words, characters, tokens and sentences."""
    unit: Unit
    if options["words"] is not None or options["rate"] is not None:
        unit = WORDS
    elif options["chars"] is not None:
        unit = CHARACTER_UNITS[options["chars_unit"]]
    elif options["tokens"] is not None:
        unit = _token_unit(options)
    elif _most_sentences(options):
        unit = SENTENCES
    else:
        return None
    return Usage(unit.name, unit.measure(before), unit.measure(after))


def _most_sentences(options: BudgetOptions) -> int | None:
    """Not every verb has this budget."""
    return cast(int | None, options.get("max_sentences"))


def word_budget(words_in: int, options: BudgetOptions) -> int | None:
    budgets = [] if options["words"] is None else [options["words"]]
    if options["rate"] is not None:
        # As a fraction, because 0.29 * 100 is 28.999... in floating point.
        budgets.append(max(math.floor(Fraction(str(options["rate"])) * words_in), 1))
    if options["exact"] and not budgets:
        raise BadInputError("exact needs a word budget: give words or rate too.")
    return min(budgets, default=None)


def units_of(options: BudgetOptions) -> list[Unit]:
    """What to count for a reader: words, characters, and tokens if there is a tokenizer."""
    units: list[Unit] = [WORDS, CHARACTER_UNITS[options["chars_unit"]]]
    return [*units, _token_unit(options)] if options["tokenizer"] else units


def check_tokenizer(options: BudgetOptions) -> None:
    if options["tokens"] or options["tokenizer"]:
        _token_unit(options)


def _token_unit(options: BudgetOptions) -> Unit:
    if not options["tokenizer"]:
        raise BadInputError("tokens needs a tokenizer: add --tokenizer NAME_OR_FILE.")
    return model_tokens(os.fspath(options["tokenizer"]))
