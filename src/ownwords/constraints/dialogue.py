"""What a subtitle needs beyond the guards. Those were written for news, and this is speech."""

from collections.abc import Iterator

import numpy as np

from ownwords.arrays import Floats
from ownwords.constraints.guards import lexicon
from ownwords.constraints.guards.reading import SUBJECTS, Reading, needs, together
from ownwords.decode.problem import Clause

_TITLES = ("mr.", "mrs.", "ms.", "dr.", "mr", "mrs", "ms", "dr", "miss")
_GIVING = ("give", "gives", "gave", "giving", "hand", "handed", "lend", "lent", "owe", "owes")
_OTHER_SPEAKERS = ("he", "she", "they", "you")
_IDIOMS = frozenset(
    [
        *("ladies and gentlemen", "an eye on", "take care of", "get rid of", "in love with"),
        *("more and more", "right away", "of course", "all right", "at all", "best friend"),
    ]
)
_VAGUE_NOUNS = ("something", "one", "idea", "thing", "way", "kind")
_QUESTION_WORDS = ("what", "how", "why", "where")
_POINTERS = ("this", "that", "these", "those")
# In the model's units, where a character that stays earns about 0.3.
_BARE_NOUN, _LOST_OWNER, _LOST_COMPLEMENT, _LOST_OF = 5.0, 7.0, 6.0, 2.0


def dialogue_clauses(r: Reading) -> Iterator[Clause]:
    yield from _tag_question(r)
    for place in r.find(_IDIOMS):
        yield from together(place)
    for token in r.tokens:
        word, head, label = r.words[token], r.heads[token], r.labels[token]
        if word in _TITLES and r.tags[token + 1] == "NNP":  # Mr. Jones
            yield from together([token, token + 1])
        if word == "as" and r.words[token + 2 : token + 3] == ["as"]:  # as soon as
            yield from together(range(token, token + 3))
        if not head or r.sentence.is_mark[head]:
            continue
        if (
            label == "conj"
            and r.labels[head] in SUBJECTS
            and "PRP" in (r.tags[token], r.tags[head])
        ):
            yield from together([head, token])  # my brother and I
        if (word, label) in (("too", "advmod"), ("only", "amod")):
            yield needs(head, token)
        if label == "det" or (label in ("acomp", "attr") and r.labels[head] == "relcl"):
            yield needs(token, head)  # with no rival: $4, which is more than we have
        if r.words[head] in _GIVING and (label == "dative" or (word, label) == ("to", "prep")):
            yield needs(head, token)
        if label == "relcl" and r.words[head] in ("everything", "anything", "all"):
            yield needs(head, token)  # all you could
        is_reported = label == "ccomp" and r.words[head] in lexicon.ATTRIBUTIONS
        if is_reported and any(r.words[t] in _OTHER_SPEAKERS for t in r.children(head, "nsubj")):
            yield needs(token, head)  # he said I lied


def _tag_question(r: Reading) -> Iterator[Clause]:
    """In "We won, right?" the tag alone asks. Without it the mark would question the statement."""
    if r.words[r.end - 1] != "?" or r.tags[1].startswith(("W", "MD", "VB")):
        return
    if r.words[r.end - 2] in ("right", "okay", "know", "huh") and "," in r.words[-5:]:
        yield (r.end - 2,)
        root = r.heads.index(0, 1)
        yield from ((statement,) for statement in (root, *r.children(root, "ccomp")))


def clipping_charges(r: Reading) -> Floats:
    """[i, j]: what a cut is charged for reading like a telegram, which is still allowed."""
    charges = np.zeros((r.end + 1, r.end + 1), np.float32)
    for token in r.tokens:
        head = r.heads[token]
        if not head or not (charge := _charge(r, token)):
            continue
        if r.words[token] in (*_QUESTION_WORDS, "than") and token < head:
            head = r.heads[head] or head  # it stands for its clause
        if token < head:  # the cut lands inside the token's phrase
            charges[:token, token + 1 : head + 1] += charge
        else:
            charges[head:token, token + 1 :] += charge
    return charges


def _charge(r: Reading, token: int) -> float:
    word, head, label = r.words[token], r.heads[token], r.labels[token]
    if label == "det":
        return _BARE_NOUN / 2 if r.tags[head] in ("NNS", "NNPS") else _BARE_NOUN
    if label == "poss":
        return _LOST_OWNER if r.tags[token] == "PRP$" or r.tags[head] == "NN" else 0
    if label == "prep" and word == "like" and r.words[token + 1] in _POINTERS:  # live like this
        return _LOST_COMPLEMENT
    if label == "prep" and word == "about" and token == head + 1 and r.is_verb(head):
        return _LOST_COMPLEMENT
    if label in ("relcl", "acl", "ccomp") and r.words[head] in _VAGUE_NOUNS:  # the one who
        return _LOST_COMPLEMENT
    if r.is_noun(token) and token > head and r.words[head] in ("got", "have", "has", "had"):
        return _LOST_COMPLEMENT
    if word == "than" or (word == "just" and r.words[token + 1] == "that"):
        return _LOST_COMPLEMENT
    if word in _QUESTION_WORDS and r.labels[head] == "ccomp":  # tell me what
        return _LOST_COMPLEMENT
    return _LOST_OF if label == "prep" and word == "of" else 0
