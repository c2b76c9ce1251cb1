"""How awkward it is to end a line, or a cue, between two words."""

from collections.abc import Iterator

import numpy as np

from ownwords.arrays import Doubles
from ownwords.english import lexicon
from ownwords.english.reading import AUXILIARIES, SUBJECTS, Reading
from ownwords.tasks.subtitles.language import BOUND
from ownwords.text.tokens import Kind

_AFTER_A_MARK = 0.5
_LEANING = 18.0  # after a word that only introduces what follows
# Before the first word of a phrase, by the label of its head.
_BEFORE = {
    **dict.fromkeys(["advcl", "cc", "parataxis", "ROOT"], 2.0),
    **dict.fromkeys(["relcl", "ccomp", "conj"], 3.0),
    **dict.fromkeys(["prep", "agent", "acl", "xcomp", "appos"], 4.0),
    **dict.fromkeys([*AUXILIARIES, *SUBJECTS, "npadvmod"], 5.0),
}
_BEFORE_A_VERB, _BEFORE_OF, _BEFORE_ANY_OTHER = 5.0, 6.5, 7.0
_IN_A_CHAIN = 9.0  # of verbs: going to ask, have to leave
_MODIFIERS = ("det", "predet", "poss", "amod", "compound", "nummod", "quantmod", "nmod")
_REACH = 4  # tokens from an auxiliary or a pronoun to its verb; further off, a phrase is between


def break_costs(r: Reading) -> Doubles:
    """[i, j]: of a break after token i, when j comes next."""
    cost = np.tile([_before(r, token) for token in range(r.end + 1)], (r.end + 1, 1))
    for token in r.tokens:
        if token == 1 or r.labels[token] in ("cc", "mark", "preconj") or _introduces(r, token):
            cost[token] = _LEANING
    pauses = [token for token, kind in enumerate(r.kinds) if kind in (Kind.PAUSE, Kind.STOP)]
    cost[pauses] = _AFTER_A_MARK
    cost[[token + 1 for token in pauses if r.kinds[token + 1] == Kind.CLOSE]] = _AFTER_A_MARK
    for first, last in _bonds(r):
        cost[first:last, first + 1 : last + 1] = BOUND
    return cost


def _before(r: Reading, token: int) -> float:
    if not 0 < token < r.end:
        return 0.0
    if r.words[token] == "of":
        return _BEFORE_OF
    if r.tags[token] == "TO" and r.heads[r.heads[token]] == token - 1 and r.is_verb(token - 1):
        return _IN_A_CHAIN
    costs = [_BEFORE_A_VERB if r.is_verb(token) else _BEFORE_ANY_OTHER]
    for head in r.parse.ancestors(token):
        if min(r.subtree(head), default=token) < token:
            break
        costs.append(_BEFORE.get(r.labels[head], _BEFORE_ANY_OTHER))
    return min(costs)


def _introduces(r: Reading, token: int) -> bool:
    """A preposition with its object to come, a relative word, or an adverb of degree."""
    if r.tags[token] in ("IN", "TO") or r.labels[token] == "prep":
        return any(child > token for child in r.parse.children[token]) or r.heads[token] > token
    is_degree = r.labels[token] == "advmod" and r.heads[token] == token + 1
    return is_degree or r.tags[token].startswith("W") or r.words[token] in lexicon.LEANS_FORWARD


def _bonds(r: Reading) -> Iterator[tuple[int, int]]:
    """Spans of tokens that must stay on one line."""
    for token in r.tokens:
        head, label, tag = r.heads[token], r.labels[token], r.tags[token]
        following = token + 1
        if label in _MODIFIERS and token < head:
            yield token, head
        is_pronoun = tag in ("PRP", "EX")
        if head and (label in (*AUXILIARIES, "neg", "prt") or (is_pronoun and r.is_verb(head))):
            if abs(head - token) <= _REACH:
                yield min(token, head), max(token, head)
            elif token < head:
                yield token, following
        # These go by the words, for where the parse is wrong.
        if r.kinds[following] == Kind.WORD and (
            r.words[token] in lexicon.ARTICLE | lexicon.TITLE
            or tag in ("PRP$", "POS")
            or r.words[following] == "not"
            or (tag.startswith("JJ") and r.is_noun(following))
            or (label == "advmod" and head == following and r.tags[head].startswith(("JJ", "RB")))
            or (tag.startswith("NNP") and r.tags[following].startswith("NNP"))
            or _is_one_name(r, following)
        ):
            yield token, following


def _is_one_name(r: Reading, token: int) -> bool:
    """With the token before."""
    kind = r.name_type(token)
    return r.parse.names[token].startswith("I") and kind not in ("DATE", "TIME", "WORK_OF_ART")
