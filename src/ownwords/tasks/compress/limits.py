"""The budgets that options set on a text."""

from ownwords.constraints.units import CHARACTERS, WORDS, model_tokens
from ownwords.errors import InfeasibleError
from ownwords.tasks.compress.options import Options
from ownwords.tasks.compress.solving import Limit


def limits_of(text: str, options: Options) -> list[Limit]:
    """The budgets, an exact one first and then the tightest."""
    words_in = len(text.split())
    limits = []
    if (words := options.word_budget(words_in)) is not None:
        if options.exact and words > words_in > 0:
            raise InfeasibleError(
                f"The text has {words_in} words, so it cannot give exactly {words}."
            )
        limits.append(Limit(WORDS, words, words if options.exact else 0))
    if options.chars is not None:
        limits.append(Limit(CHARACTERS, options.chars))
    if options.tokens is not None:
        limits.append(Limit(model_tokens(options.tokenizer_for_tokens()), options.tokens))
    if len(limits) > 1:
        limits.sort(key=lambda limit: (not limit.low, limit.high / (limit.unit.measure(text) or 1)))
    return limits
