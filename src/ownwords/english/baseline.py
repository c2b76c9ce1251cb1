"""The linguistic constraints of Clarke and Lapata (2008), as Thadani 2015 lists them (note 35)."""

from collections.abc import Iterator

from ownwords.constraints.guards.reading import needs, together
from ownwords.decode.problem import Clause
from ownwords.english.reading import SUBJECTS, Reading
from ownwords.score.linear.columns import in_brackets
from ownwords.text.parse import Parse
from ownwords.text.tokens import Sentence

_MODIFIERS = (
    *("amod", "advmod", "compound", "nmod", "nummod", "npadvmod", "quantmod", "appos"),
    *("prep", "prt", "det", "predet"),
)


def baseline_clauses(sentence: Sentence, parse: Parse) -> Iterator[Clause]:
    reading = Reading(sentence, parse)
    bracketed = in_brackets(sentence)
    yield from ((-token,) for token, inside in enumerate(bracketed) if inside)  # (vii)
    tokens = [token for token in reading.tokens if not bracketed[token]]
    if verbs := tuple(token for token in tokens if parse.tags[token].startswith("VB")):
        yield verbs  # (iv)
    for token in tokens:
        label, head = parse.labels[token], parse.heads[token]
        if parse.tags[token] == "PRP":
            yield (token,)  # (viii)
        if label in ("prep", "agent"):
            yield from _introduces(token, reading.subtree(token))  # (v)
        if not head or bracketed[head]:
            continue
        is_argument = label in (*SUBJECTS, "dobj", "attr") and reading.is_verb(head)
        if is_argument or label in ("neg", "poss"):
            yield from together([token, head])  # (i), (iii)
        elif label in _MODIFIERS:
            yield needs(token, head)  # (ii)
        elif label == "mark":
            yield from _introduces(token, reading.subtree(head))  # (v)
        elif label == "conj":
            joiners = [joiner for joiner in reading.children(head, "cc") if joiner < token]
            yield from ((-head, -token, joiner) for joiner in joiners[-1:])  # (vi)


def _introduces(word: int, constituent: list[int]) -> Iterator[Clause]:
    others = [token for token in constituent if token != word]
    yield from (needs(token, word) for token in others)
    if others:
        yield needs(word, *others)
