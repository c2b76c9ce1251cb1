"""Cutting hesitations, repeats and fillers, which go before any other word."""

import re

from ownwords.tasks.subtitles.language import Fillers
from ownwords.tasks.subtitles.speech import Speech
from ownwords.tasks.subtitles.turns import Turn
from ownwords.text import repairs

_NEXT_WORD = re.compile(r"[\"“‘(]*([^\W_][\w-]*)")


def cut_a_filler(turn: Turn, verbatim: bool) -> bool:
    """Cut the one that says least. False if there is none to cut."""
    speech = Speech([turn])
    earlier = Speech([turn.follows]).text + " " if turn.follows else ""
    fillers: Fillers = speech.language.part("fillers")
    spans = fillers.filler_spans(speech.text, earlier)
    return any(_cut(speech, fillers, *span, earlier, verbatim) for span in spans)


def _cut(
    speech: Speech, fillers: Fillers, start: int, end: int, earlier: str, verbatim: bool
) -> bool:
    text = speech.text
    before, following = text[:start], _NEXT_WORD.match(text, end)
    if speech.is_pinned(start, end) or not re.search(r"\w", before + text[end:]):
        return False
    opens_sentence, article = fillers.opens_sentence(earlier + before), fillers.last_article(before)
    if not following:
        # A repair would fall in the next cue, which may not be ours to change.
        if (opens_sentence and not text.rstrip('"”').endswith(tuple(".?!"))) or article:
            return False
        if end < len(text) and (opens_sentence or text[end] not in ".?!"):
            return False
        speech.cut(len(before.rstrip()), end)
        return True
    speech.cut(start, end, leave_space=text[start] == ",")
    if not verbatim and opens_sentence and text[start].isupper():
        speech.respell(*following.span(1), repairs.capitalised(following[1]))
    if not verbatim and article:
        suited = speech.language.writing.article_before(article[0], following[1], text.isupper())
        speech.respell(*article.span(), suited)
    return True
