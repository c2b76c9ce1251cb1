"""Hesitations, repeats and fillers, which go before any other word."""

from ownwords.tasks.subtitles.language import Fillers
from ownwords.text.language import Language

_MOST = 60  # in one passage


def filler_spans(text: str, language: Language) -> list[tuple[int, int]]:
    """First those that say least. Each is given alone, and with any others that it touches."""
    fillers: Fillers = language.part("fillers")
    spans = list(fillers.filler_spans(text))
    left = list(range(len(text)))  # the characters that are not yet taken out
    for _ in range(_MOST):
        rest = "".join(text[at] for at in left)
        if not (span := next(fillers.filler_spans(rest), None)):
            break
        start, end = span
        spans.append((left[start - 1] + 1 if start else 0, [*left, len(text)][end]))
        # "were, uh, lost" keeps a space.
        del left[start : end - (rest[start] == "," and rest[end - 1] == " ")]
    return list(dict.fromkeys(spans))
