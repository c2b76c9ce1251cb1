"""Hesitations, repeats and fillers, found by pattern in what is said."""

import re
from collections.abc import Iterator

from ownwords.english import lexicon


def _any(entries: frozenset[str]) -> str:
    return "|".join(re.escape(entry).replace("'", "['’]") for entry in sorted(entries))


_START, _END = r"(?<![^\s\"“(—….])", r"(?![\w'’-])"
_PAUSE = r"(?:,|\.{3}|…| ?--| ?—)"
_HESITATION = re.compile(rf"{_START}(?:u+h+m*|u+m+|erm?|h+m+|a+h+){_END}{_PAUSE}? ?", re.I)
_REPEAT = re.compile(
    rf"{_START}((?:[^\W\d][\w'’]*+ ){{0,3}}?[^\W\d][\w'’]*+)({_PAUSE} ?|- | )(?=\1{_END})", re.I
)
_REPEATED_SENTENCE = re.compile(r"(?:^|(?<=[.?!] ))([^\W\d][^.?!]{1,40})[.?!]+ (?=\1[.?!])", re.I)
_FILLER = re.compile(
    rf"{_START}(?:(?P<anywhere>{_any(lexicon.FILLER)})|(?P<inside>{_any(lexicon.INNER_FILLER)})"
    rf"|{_any(lexicon.OPENING_FILLER)})(?:(?:,|\.{{3}}|…)(?: |$)|(?=[.?!](?: |$)))",
    re.I,
)
_SENTENCE_START = re.compile(r"(?:^|(?<!\.\.)(?<!\bM[rs])(?<!\bDr)[.?!][\"”]? |[\"“](?<!\S\"))\Z")
_CLAUSE_START = re.compile(r"(?:[,;:—…]|\.\.\.|--|\b(?:and|but|because|if|when)) ?\Z", re.I)
_COUNTED = re.compile(r"zero|oh|one|two|three|four|five|six|seven|eight|nine|ten|had|that|[b-hj-z]")
# No comma belongs after these words, or before those, once the filler between has gone.
_LEADS_ON = re.compile(
    rf"(?:\b(?:{_any(lexicon.NO_COMMA_AFTER)})|['’](?:s|re|m|ve|ll|d)|n['’]t), \Z", re.I
)
_FOLLOWS_ON = re.compile(rf"(?:{_any(lexicon.NO_COMMA_BEFORE)})\b", re.I)
# Nor between a short subject and its verb: The old man, um, sold it.
_SUBJECT = re.compile(r"(?:^|[.?!] )(?:The|My|Your|His|Her|Our|Their)(?: [a-z]+){1,2}, \Z")
_NO_VERB = re.compile(r"[^a-z]|(?:s?he|it|we|you|they|the\w*|an?|my|wh\w+|and|but|or|so|not)\b")


def filler_spans(text: str) -> Iterator[tuple[int, int]]:
    """First those that say least."""
    for match in _HESITATION.finditer(text):
        is_initials = match[0][:2].isupper() and not text.isupper()
        if not (is_initials or text[: match.end()].rstrip(", ").endswith("THE ER")):
            yield _with_its_marks(text, *match.span())
    yield from (match.span() for match in _REPEATED_SENTENCE.finditer(text))
    for match in _REPEAT.finditer(text):
        if _is_a_stumble(match, text[: match.start()]):
            yield match.span()
    for match in _FILLER.finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        is_last = after[:1] in (".", "?", "!")
        if _opens_sentence(before):
            is_filler = not is_last or match[0].lower() in ("oh", "well")
        else:  # but not: alive, well, and happy
            is_set_off = before.endswith(", ") and not after.startswith(("and ", "or "))
            is_filler = is_set_off and bool(match["anywhere"] or (match["inside"] and not is_last))
            is_filler &= after[:1] != "?"  # or a statement would be left as a question
        if is_filler:
            yield _with_its_marks(text, *match.span())


def _opens_sentence(before: str) -> bool:
    return bool(_SENTENCE_START.search(before))


def _is_a_stumble(match: re.Match[str], before: str) -> bool:
    """I, I think; the the. Not: I told you, you fool; Bora Bora; five five five."""
    said, again = match[1], match.string[match.end() :][: len(match[1])]
    is_name = again.istitle() and not re.match(r"I\b", again)
    if is_name or (said.lower() != "that" and _COUNTED.fullmatch(said.lower())):
        return False
    if said.lower() in lexicon.NEVER_DOUBLED or match[2] == "- ":
        return True
    return _opens_sentence(before) or bool(_CLAUSE_START.search(before))


def _with_its_marks(text: str, start: int, end: int) -> tuple[int, int]:
    before, after = text[:start], text[end:]
    if stop := re.match(r"[.?!]+(?: |$)", after):
        if _opens_sentence(before):
            return start, end + stop.end()
        return len(before.rstrip(", ")), end
    runs_on = _FOLLOWS_ON.match(after) or (_SUBJECT.search(before) and not _NO_VERB.match(after))
    if before.endswith(", ") and (runs_on or _LEADS_ON.search(before)):
        return start - 2, end
    return start, end
