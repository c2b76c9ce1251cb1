"""Charges for cuts that are true but read like a telegram."""

import numpy as np

from ownwords.arrays import Floats
from ownwords.english import lexicon
from ownwords.english.reading import Reading

# In the model's units, where a character that stays earns about 0.3.
_BARE_NOUN, _LOST_OWNER, _LOST_COMPLEMENT, _LOST_OF, _RUN_ON = 5.0, 7.0, 6.0, 2.0, 5.0


def clipping_charges(r: Reading) -> Floats:
    """[i, j]: what going from token i straight to j is charged."""
    charges = np.zeros((r.end + 1, r.end + 1), np.float32)
    for token in r.tokens:
        head = r.heads[token]
        if not head or not (charge := _charge(r, token)):
            continue
        if token < head and (r.words[token] in lexicon.QUESTION_WORD or r.words[token] == "than"):
            head = r.heads[head] or head  # it stands for its clause
        if token < head:  # the cut lands inside the token's phrase
            charges[:token, token + 1 : head + 1] += charge
        else:
            charges[head:token, token + 1 :] += charge
    for token in r.tokens:
        if r.words[token - 1] == "," and r.labels[token] in ("nsubj", "npadvmod"):
            ends_a_phrase = [
                tag.startswith(("NN", "VB", "JJ", "PRP")) for tag in r.tags[: token - 1]
            ]
            charges[np.flatnonzero(ends_a_phrase), token] += _RUN_ON  # the comma went from between
    return charges


def _charge(r: Reading, token: int) -> float:
    word, head, label = r.words[token], r.heads[token], r.labels[token]
    if label == "det":
        return _BARE_NOUN / 2 if r.tags[head] in ("NNS", "NNPS") else _BARE_NOUN
    if label == "poss":
        return _LOST_OWNER if r.tags[token] == "PRP$" or r.tags[head] == "NN" else 0
    if (
        label == "prep" and word == "like" and r.words[token + 1] in lexicon.DEMONSTRATIVE
    ):  # live like this
        return _LOST_COMPLEMENT
    if label == "prep" and word == "about" and token == head + 1 and r.is_verb(head):
        return _LOST_COMPLEMENT
    if label in ("relcl", "acl", "ccomp") and r.words[head] in lexicon.VAGUE_NOUN:  # the one who
        return _LOST_COMPLEMENT
    if r.is_noun(token) and token > head and r.words[head] in ("got", "have", "has", "had"):
        return _LOST_COMPLEMENT
    if label == "dative" and r.tags[token] == "PRP":  # pass me the salt
        return _LOST_COMPLEMENT
    if word == "than" or (word == "just" and r.words[token + 1] == "that"):
        return _LOST_COMPLEMENT
    if word in lexicon.QUESTION_WORD and r.labels[head] == "ccomp":  # tell me what
        return _LOST_COMPLEMENT
    return _LOST_OF if label == "prep" and word == "of" else 0
