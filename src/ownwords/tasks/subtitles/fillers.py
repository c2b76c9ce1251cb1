"""Hesitations, repeats and fillers, which are found by rule and go before any other word."""

import re
from collections.abc import Iterator

from ownwords.tasks.subtitles.speech import Speech
from ownwords.tasks.subtitles.turns import Turn
from ownwords.text import repairs

_START, _END = r"(?<![^\s\"“(—….])", r"(?![\w'’-])"
_PAUSE = r"(?:,|\.{3}|…| ?--| ?—)"
_HESITATION = re.compile(rf"{_START}(?:u+h+m*|u+m+|erm?|h+m+|a+h+){_END}{_PAUSE}? ?", re.I)
_REPEAT = re.compile(
    rf"{_START}((?:[^\W\d][\w'’]*+ ){{0,3}}?[^\W\d][\w'’]*+)({_PAUSE} ?|- | )(?=\1{_END})", re.I
)
_REPEATED_SENTENCE = re.compile(r"(?:^|(?<=[.?!] ))([^\W\d][^.?!]{1,40})[.?!]+ (?=\1[.?!])", re.I)
_FILLER = re.compile(
    rf"{_START}(?:(?P<anywhere>you know|y['’]know|i mean|you see|basically|actually)"
    r"|(?P<inside>like|well|oh)|okay|ok|so|look|listen|anyway|all right|alright|hey)"
    r"(?:(?:,|\.{3}|…)(?: |$)|(?=[.?!](?: |$)))",
    re.I,
)
_SENTENCE_START = re.compile(r"(?:^|(?<!\.\.)(?<!\bM[rs])(?<!\bDr)[.?!][\"”]? |[\"“](?<!\S\"))\Z")
_CLAUSE_START = re.compile(r"(?:[,;:—…]|\.\.\.|--|\b(?:and|but|because|if|when)) ?\Z", re.I)
_NEVER_DOUBLED = frozenset(["the", "a", "an", "my", "our", "your", "and", "but", "very", "really"])
_COUNTED = re.compile(r"zero|oh|one|two|three|four|five|six|seven|eight|nine|ten|had|that|[b-hj-z]")
# No comma belongs after these words, or before those, once the filler between has gone.
_LEADS_ON = re.compile(
    r"(?:\b(?:an?|the|my|your|his|our|their|and|but|or|so|because|if|that|of|to|in|on|at|for|with"
    r"|from|about|i|we|he|she|they|is|are|was|were|am|be|been|ha(?:s|ve|d)|will|would|can|could"
    r"|should|just|very|really|some|think|thought|need|wants?|wanted|got|get"
    r"|(?:do|did|are|can|could|will|would|have) you)"
    r"|['’](?:s|re|m|ve|ll|d)|n['’]t), \Z",
    re.I,
)
_FOLLOWS_ON = re.compile(r"(?:to|of|about|with|for|from|than|at|in|on)\b", re.I)
# Nor between a short subject and its verb: The old man, um, sold it.
_SUBJECT = re.compile(r"(?:^|[.?!] )(?:The|My|Your|His|Her|Our|Their)(?: [a-z]+){1,2}, \Z")
_NO_VERB = re.compile(r"[^a-z]|(?:s?he|it|we|you|they|the\w*|an?|my|wh\w+|and|but|or|so|not)\b")
_NEXT_WORD = re.compile(r"[\"“‘(]*([^\W_][\w-]*)")


def cut_a_filler(turn: Turn, verbatim: bool) -> bool:
    """Cut the one that says least. False if there is none to cut."""
    speech = Speech([turn])
    earlier = Speech([turn.follows]).text + " " if turn.follows else ""
    for start, end in _candidates(speech.text, earlier):
        if _cut(speech, start, end, _opens_sentence(earlier + speech.text[:start]), verbatim):
            return True
    return False


def _opens_sentence(before: str) -> bool:
    return bool(_SENTENCE_START.search(before))


def _candidates(text: str, earlier: str) -> Iterator[tuple[int, int]]:
    for match in _HESITATION.finditer(text):
        is_initials = match[0][:2].isupper() and not text.isupper()
        if not (is_initials or text[: match.end()].rstrip(", ").endswith("THE ER")):
            yield _with_its_marks(text, *match.span(), earlier)
    yield from (match.span() for match in _REPEATED_SENTENCE.finditer(text))
    for match in _REPEAT.finditer(text):
        if _is_a_stumble(match, earlier + text[: match.start()]):
            yield match.span()
    for match in _FILLER.finditer(text):
        before, after = earlier + text[: match.start()], text[match.end() :]
        is_last = after[:1] in (".", "?", "!")
        if _opens_sentence(before):
            is_filler = not is_last or match[0].lower() in ("oh", "well")
        else:  # but not: alive, well, and happy
            is_set_off = before.endswith(", ") and not after.startswith(("and ", "or "))
            is_filler = is_set_off and bool(match["anywhere"] or (match["inside"] and not is_last))
            is_filler &= after[:1] != "?"  # or a statement would be left as a question
        if is_filler:
            yield _with_its_marks(text, *match.span(), earlier)


def _is_a_stumble(match: re.Match[str], before: str) -> bool:
    """I, I think; the the. Not: I told you, you fool; Bora Bora; five five five."""
    said, again = match[1], match.string[match.end() :][: len(match[1])]
    is_name = again.istitle() and not re.match(r"I\b", again)
    if is_name or (said.lower() != "that" and _COUNTED.fullmatch(said.lower())):
        return False
    if said.lower() in _NEVER_DOUBLED or match[2] == "- ":
        return True
    return _opens_sentence(before) or bool(_CLAUSE_START.search(before))


def _with_its_marks(text: str, start: int, end: int, earlier: str) -> tuple[int, int]:
    before, after = text[:start], text[end:]
    if stop := re.match(r"[.?!]+(?: |$)", after):
        if _opens_sentence(earlier + before):
            return start, end + stop.end()
        return len(before.rstrip(", ")), end
    runs_on = _FOLLOWS_ON.match(after) or (_SUBJECT.search(before) and not _NO_VERB.match(after))
    if before.endswith(", ") and (runs_on or _LEADS_ON.search(before)):
        return start - 2, end
    return start, end


def _cut(speech: Speech, start: int, end: int, opens_sentence: bool, verbatim: bool) -> bool:
    text = speech.text
    before, following = text[:start], _NEXT_WORD.match(text, end)
    if speech.is_pinned(start, end) or not re.search(r"\w", before + text[end:]):
        return False
    article = re.search(r"(?:(?<!\S)an?|^An?|(?<=[.?!] )An?)(?= ?\Z)", before)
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
        takes_an = repairs.takes_an(following[1], text.isupper())
        speech.respell(*article.span(), repairs.article(article[0], takes_an, text.isupper()))
    return True
