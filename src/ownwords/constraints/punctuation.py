"""What makes an output read as a sentence: whole words, paired marks, no stray punctuation."""

from collections.abc import Iterator

import numpy as np

from ownwords.arrays import Flags
from ownwords.decode.problem import Clause
from ownwords.text.parse import Parse
from ownwords.text.render import Renderer
from ownwords.text.tokens import Kind, Sentence

_MAY_FOLLOW = np.ones((len(Kind), len(Kind)), dtype=np.bool_)
_MAY_FOLLOW[:, Kind.CLITIC] = False
_MAY_FOLLOW[
    np.ix_([Kind.EDGE, Kind.OPEN, Kind.PAUSE], [Kind.CLOSE, Kind.PAUSE, Kind.STOP, Kind.EDGE])
] = False
_BRACKETS = "([{（"


def joinable(sentence: Sentence) -> Flags:
    """[i, j]: can token j follow token i, if they were not neighbours?"""
    kinds = sentence.kind_array
    allowed: Flags = _MAY_FOLLOW[kinds[:, None], kinds]
    spelling = np.array([hash(word) for word in sentence.lower])
    allowed &= spelling[:, None] != spelling  # a cut never makes "the the"
    return allowed


def allowed_bigrams(renderer: Renderer) -> Flags:
    sentence = renderer.sentence
    kinds, allowed = sentence.kind_array, joinable(sentence)
    neighbours = np.arange(len(sentence) + 1)
    allowed[neighbours, neighbours + 1] = True
    if sentence.pretokenized:  # there a mark costs a word of the budget, so none is forced
        return allowed
    for token in np.flatnonzero(kinds == Kind.PAUSE).tolist():
        if kinds[token - 1] <= Kind.CLITIC and kinds[token + 1] == Kind.WORD:
            allowed[token - 1, token + 1] = False
    if Kind.STOP in sentence.kinds:
        stop = sentence.kinds.index(Kind.STOP)
        # An abbreviation's own full stop ends a sentence too, and so does the mark of a cut.
        has_own = np.array([word.endswith(".") for word in sentence.words[:stop]])
        if renderer.ellipsis:
            has_own |= renderer.marked[:stop, stop]
        has_own &= (sentence.words[stop] == ".") & (kinds[:stop] <= Kind.CLOSE)
        has_own[-1] = False
        allowed[:stop, stop] &= ~has_own
        allowed[:stop, stop + 1 :] &= has_own[:, None]
    return allowed


def punctuation_clauses(sentence: Sentence, parse: Parse) -> Iterator[Clause]:
    if not sentence.pretokenized:
        yield from ((-token,) for token in sentence.unpaired)
    for opener, closer in sentence.pairs:
        yield from [(-opener, closer), (opener, -closer)]
        if opener == 1 and sentence.words[closer - 1] == "," and not sentence.pretokenized:
            yield (-closer, closer - 1)  # “We won,” she said: the quotes go with the speaker
        if sentence.words[opener] in _BRACKETS and not sentence.pretokenized:
            yield from ((-inside, opener) for inside in range(opener + 1, closer))
    opened: dict[int, int] = {}  # the head of a phrase, and the pause before that phrase
    for token, kind in enumerate(sentence.kinds):
        if kind == Kind.CLITIC:
            yield from [(-token, token - 1), (token, 1 - token)]
        elif kind == Kind.PAUSE:
            yield from _pause_clauses(sentence, parse, token, opened)


def _pause_clauses(
    sentence: Sentence, parse: Parse, pause: int, opened: dict[int, int]
) -> Iterator[Clause]:
    """A comma or dash stays only while both of the phrases that it parts do."""
    left, right = pause - 1, pause + 1
    while sentence.is_mark[left]:
        left -= 1
    while sentence.is_mark[right]:
        right += 1
    if left == 0 or right > len(sentence):
        return
    left_line, right_line = parse.ancestors(left), parse.ancestors(right)
    ending = [t for t in left_line if t not in right_line] or [left]
    starting = [t for t in right_line if t not in left_line] or [right]
    before, after = ending[-1], starting[-1]
    in_list = parse.labels[after] in ("conj", "cc")
    yield (-pause, after)
    if in_list and parse.labels[before] == "conj":
        yield (-pause, before, parse.heads[before])
    else:
        yield (-pause, before)

    # Two clauses with only a pause between them would run together without it.
    tags = sentence.language.tags
    are_verbs = all(parse.tags[t] in tags.CLAUSE_VERB for t in (before, after))
    is_bare = parse.labels[after] != "advcl" and parse.tags[right] not in tags.CONNECTIVE
    if are_verbs and is_bare and not sentence.pretokenized:
        joiners = [t for t in parse.children[before] if parse.labels[t] == "cc" and t < after]
        yield (-before, -after, pause, *joiners)

    # The second comma round an aside goes with the first.
    asides = [t for t in ending[:-1] if t in opened]
    if asides and not in_list:
        yield (-pause, opened[asides[-1]])
        if not sentence.pretokenized:
            yield (-opened[asides[-1]], -after, pause)
    if not in_list:
        opened[after] = pause
        if parse.labels[after] in ("appos", "relcl") and not (asides or sentence.pretokenized):
            yield (-before, -after, pause)
